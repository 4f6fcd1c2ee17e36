//! Values on their way to or from a script, as plain data.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Result, Throw};
use crate::native::{Native, Surface};

/// A value that belongs to no engine.
pub enum Value {
    /// `undefined`; from a script, `null` too.
    Undefined,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Value>),
    /// An object with these properties.
    Record(Record),
    /// To a script: an `ArrayBuffer`.
    Bytes(Vec<u8>),
    /// To a script: the argument at this index, of the call in progress.
    Argument(usize),
    /// To a script: a new object that holds native data, whose prototype is the argument at this index.
    Object(usize, Box<Native>),
    /// The same, unless an object that still lives holds [that very paint](Native::is_same_paint).
    Paint(usize, Box<Native>),
    /// From a script: a canvas.
    Canvas(Rc<Surface>),
}

/// The properties of an object.
#[derive(Default)]
pub struct Record(pub Vec<(Cow<'static, str>, Value)>);

impl Record {
    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.0.push((name.into(), value.into()));
        self
    }

    pub(crate) fn take<T: FromValue>(&mut self, name: &str) -> Result<T> {
        let place = self.0.iter().position(|(key, _)| key == name);
        place
            .map_or(Value::Undefined, |place| self.0.swap_remove(place).1)
            .get()
    }
}

impl Value {
    /// How many lists or objects inside one another are read from a script.
    pub const DEEPEST: u32 = 4;

    /// It as a `T`, which it must already be: nothing is converted.
    pub fn get<T: FromValue>(self) -> Result<T> {
        T::from_value(self).ok_or_else(|| Throw::new("TypeError", "a value has the wrong type"))
    }
}

macro_rules! into_value {
    ($($from:ty => |$it:pat_param| $value:expr;)*) => {$(
        impl From<$from> for Value {
            #[inline]
            fn from($it: $from) -> Self {
                $value
            }
        }
    )*};
}

into_value! {
    () => |()| Self::Undefined;
    bool => |it| Self::Bool(it);
    f64 => |it| Self::Number(it);
    f32 => |it| Self::Number(it.into());
    u8 => |it| Self::Number(it.into());
    i32 => |it| Self::Number(it.into());
    u32 => |it| Self::Number(it.into());
    usize => |it| Self::Number(it as f64);
    String => |it| Self::Text(it);
    &str => |it| Self::Text(it.to_owned());
    Cow<'_, str> => |it| Self::Text(it.into_owned());
    Record => |it| Self::Record(it);
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Undefined, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! tuples {
    ($(($($item:ident $place:tt),*))*) => {$(
        /// A list.
        impl<$($item: Into<Value>),*> From<($($item,)*)> for Value {
            fn from(items: ($($item,)*)) -> Self {
                Self::List(vec![$(items.$place.into()),*])
            }
        }
    )*};
}

tuples!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4, F 5, G 6));

/// What a [`Value`] can be taken as.
pub trait FromValue: Sized {
    /// Nothing if it is of another type.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! from_value {
    ($($to:ty: $shape:pat => $result:expr;)*) => {$(
        impl FromValue for $to {
            fn from_value(value: Value) -> Option<Self> {
                if let $shape = value { $result } else { None }
            }
        }
    )*};
}

from_value! {
    bool: Value::Bool(it) => Some(it);
    f64: Value::Number(it) => Some(it);
    u32: Value::Number(it) => (f64::from(it as u32) == it).then_some(it as u32);
    String: Value::Text(it) => Some(it);
    Record: Value::Record(it) => Some(it);
    Rc<Surface>: Value::Canvas(it) => Some(it);
}

/// Whatever it is.
impl FromValue for () {
    fn from_value(_: Value) -> Option<Self> {
        Some(())
    }
}

impl FromValue for Value {
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Undefined => Some(None),
            other => T::from_value(other).map(Some),
        }
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: Value) -> Option<Self> {
        let Value::List(items) = value else {
            return None;
        };
        items.into_iter().map(T::from_value).collect()
    }
}
