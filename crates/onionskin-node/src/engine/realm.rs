//! A realm: the test's own, a page's or a worker's. Node-API makes every object in the thread's
//! main realm, where it would be no `instanceof` this one's classes, so the realm lends functions
//! that make them.

use std::rc::Rc;

use onionskin_page::embed::{Record, Result, Throw, Value};

use super::api::{Handle, Reference};
use super::world::World;

/// The functions of `package/lib/realm/host.js`, in its order.
#[derive(Clone, Copy)]
pub(super) enum Helper {
    ToNumber,
    ToText,
    Error,
    List,
    Append,
    Record,
    Buffer,
    Object,
    Stack,
    StackOf,
    Shim,
}

pub(crate) struct Realm {
    pub world: Rc<World>,
    /// Weak, or the realm and its functions would keep each other for ever.
    pub helpers: Vec<Reference>,
}

impl Realm {
    pub(super) fn help(&self, helper: Helper, arguments: &[Handle]) -> Result<Handle> {
        let function = self.helpers.get(helper as usize).and_then(Reference::get);
        let result = (self.world.js).call(function.ok_or(Throw::Pending)?, arguments);
        // A conversion or the shim may have drawn.
        self.world.flush();
        result
    }

    pub fn list(&self, items: &[Handle]) -> Result<Handle> {
        // Arguments take stack.
        let mut parts = items.chunks(4096);
        let list = self.help(Helper::List, parts.next().unwrap_or_default())?;
        for part in parts {
            self.help(Helper::Append, &[list, self.help(Helper::List, part)?])?;
        }
        Ok(list)
    }

    /// `value` for the script, which has passed these `arguments`.
    pub fn make(&self, value: Value, arguments: &[Handle]) -> Result<Handle> {
        let World { js, objects, .. } = &*self.world;
        let argument = |index| arguments.get(index).map_or(js.undefined(), |it| Ok(*it));
        match value {
            Value::Undefined | Value::Canvas(_) => js.undefined(),
            Value::Bool(flag) => js.boolean(flag),
            Value::Number(number) => js.number(number),
            Value::Text(text) => js.text(&text),
            Value::Argument(index) => argument(index),
            Value::List(items) => self.list(&self.make_all(items, arguments)?),
            Value::Record(Record(properties)) => {
                let mut parts = Vec::new();
                for (name, value) in properties {
                    parts.extend([js.text(&name)?, self.make(value, arguments)?]);
                }
                self.help(Helper::Record, &parts)
            }
            Value::Bytes(bytes) => {
                let buffer = self.help(Helper::Buffer, &[js.number(bytes.len() as f64)?])?;
                js.lend_bytes(buffer, &mut |room| room.copy_from_slice(&bytes));
                Ok(buffer)
            }
            Value::Paint(prototype, native) => match objects.find(|it| it.is_same_paint(&native)) {
                Some(object) => Ok(object),
                None => self.make(Value::Object(prototype, native), arguments),
            },
            Value::Object(prototype, native) => objects.add(*native, |number| {
                self.world.touched.borrow_mut().push(number);
                self.help(
                    Helper::Object,
                    &[argument(prototype)?, js.number(number as f64)?],
                )
            }),
        }
    }

    pub fn make_all(&self, items: Vec<Value>, arguments: &[Handle]) -> Result<Vec<Handle>> {
        let items = items.into_iter().map(|item| self.make(item, arguments));
        items.collect()
    }
}
