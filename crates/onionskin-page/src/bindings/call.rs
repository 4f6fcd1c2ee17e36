//! One call of a native function, on whichever engine.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::budget::Stop;
use crate::host::Host;
use crate::native::Native;
use crate::script::{Ctx, FromValue, Result, Throw, Type, Value};

pub(crate) type Answer = Result<Value>;

/// A native function: its name, how many arguments it requires, and its code.
pub type Function = (&'static str, usize, fn(&Call<'_>) -> Result<Value>);

/// A call in progress.
pub struct Call<'a> {
    /// The realm that made it, with its arguments.
    pub ctx: Ctx<'a>,
    /// What it acts on.
    pub host: &'a Host,
}

impl Call<'_> {
    /// Runs a native function's `code`, unless it has too few arguments. A panic stops the page,
    /// and a page that has been stopped gets no answer.
    #[inline]
    pub fn run<T>(
        &self,
        name: &str,
        required: usize,
        code: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let count = self.count();
        if count < required {
            let message = format!("{name} needs {required} arguments, but was given {count}");
            return Err(self.type_error(&message));
        }
        let answer = catch_unwind(AssertUnwindSafe(|| code(self)));
        match answer {
            Ok(answer) if self.host.budget.stopped().is_none() => answer,
            _ => {
                // The first reason is the one that is kept.
                self.host.budget.stop(Stop::Fault);
                Err(Throw::Stop)
            }
        }
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.ctx.0.count()
    }

    #[inline]
    pub(crate) fn is_undefined(&self, index: usize) -> bool {
        self.ctx.0.type_of(index) == Type::Undefined
    }

    pub(crate) fn is_text(&self, index: usize) -> bool {
        self.ctx.0.type_of(index) == Type::Text
    }

    /// An argument that already has the right type, as those from the shim do.
    pub(crate) fn get<T: FromValue>(&self, index: usize) -> Result<T> {
        self.ctx.0.value(index)?.get()
    }

    /// An argument converted to a number. That can run script, so borrow nothing across it.
    #[inline]
    pub(crate) fn number(&self, index: usize) -> Result<f64> {
        self.numbers(index).map(|[number]| number)
    }

    /// `N` arguments from `first` on, converted to numbers.
    #[inline]
    pub(crate) fn numbers<const N: usize>(&self, first: usize) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        self.ctx.0.numbers(first, &mut numbers)?;
        Ok(numbers)
    }

    #[inline]
    pub(crate) fn truthy(&self, index: usize) -> bool {
        self.ctx.0.truthy(index)
    }

    /// Lends an argument, converted to text, to `read`.
    #[inline]
    pub(crate) fn with_text<T>(&self, index: usize, read: impl FnOnce(&str) -> T) -> Result<T> {
        let (mut read, mut result) = (Some(read), None);
        let once = &mut |text: &str| result = read.take().map(|read| read(text));
        self.ctx.0.lend_text(index, once)?;
        result.ok_or(Throw::Pending)
    }

    pub(crate) fn text(&self, index: usize) -> Result<String> {
        self.with_text(index, str::to_owned)
    }

    /// An argument as text, unless it is `undefined` or `null`.
    pub(crate) fn optional_text(&self, index: usize) -> Result<Option<String>> {
        match self.ctx.0.type_of(index) {
            Type::Undefined | Type::Null => Ok(None),
            _ => self.text(index).map(Some),
        }
    }

    /// Lends the bytes of an `ArrayBuffer` or a byte array to `work`, which cannot reach the engine.
    pub(crate) fn with_bytes<T: Send>(
        &self,
        index: usize,
        work: impl FnOnce(&mut [u8]) -> T + Send,
    ) -> Result<T> {
        let (mut work, mut result) = (Some(work), None);
        let once = &mut |bytes: &mut [u8]| result = work.take().map(|work| work(bytes));
        self.ctx.0.lend_bytes(index, once)?;
        result.ok_or(Throw::Pending)
    }

    /// The data of an argument, if it is an object that holds any.
    #[inline]
    pub(crate) fn native(&self, index: usize) -> Option<&RefCell<Native>> {
        self.ctx.0.native(Some(index))
    }

    #[inline]
    pub(crate) fn native_this(&self) -> Option<&RefCell<Native>> {
        self.ctx.0.native(None)
    }

    /// Replies with an object whose prototype is the argument at `prototype`.
    pub(crate) fn create_object(&self, prototype: usize, native: Native) -> Answer {
        Ok(Value::Object(prototype, Box::new(native)))
    }

    #[inline]
    pub(crate) fn reply(&self, value: impl Into<Value>) -> Answer {
        Ok(value.into())
    }

    pub(crate) fn type_error(&self, message: &str) -> Throw {
        Throw::new("TypeError", message)
    }

    pub(crate) fn range_error(&self, message: &str) -> Throw {
        Throw::new("RangeError", message)
    }

    pub(crate) fn dom_error(&self, name: &str, message: &str) -> Throw {
        Throw::new(name, message)
    }
}
