//! The arguments of a call that V8 makes directly.

use std::cell::RefCell;

use napi::sys::ValueType;
use onionskin_page::embed::{Native, Record, Result, Scope, Throw, Type, Value};

use super::api::{Handle, Js};
use super::realm::{Helper, Realm};

pub(super) struct Arguments<'a> {
    pub realm: &'a Realm,
    pub this: Handle,
    pub given: &'a [Handle],
}

impl Arguments<'_> {
    #[inline]
    fn js(&self) -> Js {
        self.realm.world.js
    }

    /// A missing one is `undefined`.
    #[inline]
    fn argument(&self, index: usize) -> Result<Handle> {
        (self.given.get(index)).map_or_else(|| self.js().undefined(), |value| Ok(*value))
    }

    /// `depth` is how many more lists or objects may lie inside one another.
    fn read(&self, value: Handle, depth: u32) -> Result<Value> {
        let js = self.js();
        Ok(match js.type_of(value) {
            ValueType::napi_number => js.as_number(value).into(),
            ValueType::napi_boolean => js.truthy(value).into(),
            ValueType::napi_string => js.as_text(value).into(),
            ValueType::napi_object if depth > 0 => {
                let inner = |value| self.read(value, depth - 1);
                if let Some(items) = js.items(value) {
                    Value::List(items?.into_iter().map(inner).collect::<Result<_>>()?)
                } else if let Some(native) = self.realm.world.native(value) {
                    native
                        .borrow()
                        .canvas()
                        .map_or(Value::Undefined, Value::Canvas)
                } else {
                    let properties = js.keys(value)?.into_iter().map(|key| {
                        let name = js.as_text(key).unwrap_or_default();
                        Ok((name.into(), inner(js.get(value, key)?)?))
                    });
                    Value::Record(Record(properties.collect::<Result<_>>()?))
                }
            }
            _ => Value::Undefined,
        })
    }
}

impl Scope for Arguments<'_> {
    fn count(&self) -> usize {
        self.given.len()
    }

    fn type_of(&self, index: usize) -> Type {
        match self.given.get(index).map(|value| self.js().type_of(*value)) {
            None | Some(ValueType::napi_undefined) => Type::Undefined,
            Some(ValueType::napi_null) => Type::Null,
            Some(ValueType::napi_string) => Type::Text,
            Some(_) => Type::Other,
        }
    }

    fn numbers(&self, first: usize, numbers: &mut [f64]) -> Result<()> {
        for (index, number) in (first..).zip(numbers) {
            let (js, value) = (self.js(), self.argument(index)?);
            let converted = || js.as_number(self.realm.help(Helper::ToNumber, &[value]).ok()?);
            *number = js
                .as_number(value)
                .or_else(converted)
                .ok_or(Throw::Pending)?;
        }
        Ok(())
    }

    fn truthy(&self, index: usize) -> bool {
        (self.given.get(index)).is_some_and(|value| self.js().truthy(*value))
    }

    fn lend_text(&self, index: usize, read: &mut dyn FnMut(&str)) -> Result<()> {
        let (js, value) = (self.js(), self.argument(index)?);
        (js.lend_text(value, read))
            .or_else(|_| js.lend_text(self.realm.help(Helper::ToText, &[value])?, read))
    }

    fn lend_bytes(&self, index: usize, work: &mut (dyn FnMut(&mut [u8]) + Send)) -> Result<()> {
        (self.js().lend_bytes(self.argument(index)?, work))
            .ok_or_else(|| Throw::new("TypeError", "expected an ArrayBuffer or an array of bytes"))
    }

    fn value(&self, index: usize) -> Result<Value> {
        self.read(self.argument(index)?, Value::DEEPEST)
    }

    fn native(&self, index: Option<usize>) -> Option<&RefCell<Native>> {
        let value = index.map_or(Some(&self.this), |index| self.given.get(index))?;
        self.realm.world.native(*value)
    }

    fn stack(&self, index: Option<usize>) -> Option<String> {
        let stack = match index {
            None => self.realm.help(Helper::Stack, &[]),
            Some(index) => (self.realm).help(Helper::StackOf, &[self.argument(index).ok()?]),
        };
        // With no room for another call, there is no line to name.
        let stack = stack.inspect_err(|_| _ = self.js().catch());
        self.js().as_text(stack.ok()?)
    }

    fn collect(&self, urgent: bool) {
        self.realm.world.sweep(urgent);
    }

    fn call_shim(&self, name: &str, mut arguments: Vec<Value>) -> Result<Value> {
        arguments.insert(0, name.into());
        self.js().briefly(|| {
            let arguments = self.realm.make_all(arguments, self.given)?;
            self.read(self.realm.help(Helper::Shim, &arguments)?, Value::DEEPEST)
        })
    }
}
