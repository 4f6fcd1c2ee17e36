//! A call's arguments, and values to and from QuickJS.
//!
//! Numbers and text go straight through its C interface: a frame is thousands of calls with up to
//! nine numbers each, and rquickjs's own wrappers count a reference for every argument.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::borrow::Cow;
use std::cell::RefCell;
use std::slice;

use rquickjs::function::Rest;
use rquickjs::{ArrayBuffer, Ctx, Error, Exception, IntoJs, Object, qjs};

use super::object::{Objects, shim};

use crate::native::Native;
use crate::script::{Record, Result, Scope, Throw, Type, Value};

pub(super) struct Arguments<'a, 'js> {
    pub ctx: Ctx<'js>,
    pub objects: &'a Objects,
    /// These are borrowed, and live for as long as this does.
    pub this: qjs::JSValue,
    pub args: &'a [qjs::JSValue],
}

pub(super) fn thrown(error: Error) -> Throw {
    match error {
        Error::Exception => Throw::Pending,
        other => Throw::new("TypeError", &other.to_string()),
    }
}

pub(super) fn stack_of(error: &rquickjs::Value<'_>) -> Option<String> {
    let stack = error.as_object()?.get::<_, Option<String>>("stack");
    stack.inspect_err(|_| drop(error.ctx().catch())).ok()?
}

impl<'a, 'js> Arguments<'a, 'js> {
    /// Those of no call.
    pub fn none(ctx: &Ctx<'js>, objects: &'a Objects) -> Self {
        Self {
            ctx: ctx.clone(),
            objects,
            this: qjs::JS_UNDEFINED,
            args: &[],
        }
    }

    fn raw_context(&self) -> *mut qjs::JSContext {
        self.ctx.as_raw().as_ptr()
    }

    /// A borrowed argument; a missing one is `undefined`.
    #[inline]
    fn raw(&self, index: usize) -> qjs::JSValue {
        self.args.get(index).copied().unwrap_or(qjs::JS_UNDEFINED)
    }

    pub fn argument(&self, index: usize) -> rquickjs::Value<'js> {
        // SAFETY: the argument is live for the call, and the new reference is the `Value`'s own.
        unsafe {
            let raw = qjs::JS_DupValue(self.raw_context(), self.raw(index));
            rquickjs::Value::from_raw(self.ctx.clone(), raw)
        }
    }

    pub fn make(&self, value: Value) -> rquickjs::Result<rquickjs::Value<'js>> {
        let ctx = &self.ctx;
        match value {
            Value::Undefined | Value::Canvas(_) => ().into_js(ctx),
            Value::Bool(flag) => flag.into_js(ctx),
            Value::Number(number) => number.into_js(ctx),
            Value::Text(text) => text.into_js(ctx),
            // A copy in the engine's own memory, where it is counted.
            Value::Bytes(bytes) => ArrayBuffer::new_copy(ctx.clone(), bytes)?.into_js(ctx),
            Value::List(items) => self.make_all(items)?.into_js(ctx),
            Value::Record(Record(properties)) => {
                let object = Object::new(ctx.clone())?;
                for (name, value) in properties {
                    object.set(&*name, self.make(value)?)?;
                }
                Ok(object.into_value())
            }
            Value::Argument(index) => Ok(self.argument(index)),
            Value::Object(prototype, native) => {
                self.objects.create(&self.argument(prototype), *native)
            }
            Value::Paint(prototype, native) => match self.objects.find_paint(ctx, &native) {
                Some(object) => Ok(object),
                None => self.make(Value::Object(prototype, native)),
            },
        }
    }

    fn make_all(&self, items: Vec<Value>) -> rquickjs::Result<Vec<rquickjs::Value<'js>>> {
        items.into_iter().map(|item| self.make(item)).collect()
    }

    /// `depth` is how many more lists or objects may lie inside one another.
    fn read(&self, value: rquickjs::Value<'js>, depth: u32) -> rquickjs::Result<Value> {
        Ok(if let Some(number) = value.as_number() {
            Value::Number(number)
        } else if let Some(flag) = value.as_bool() {
            Value::Bool(flag)
        } else if value.is_string() {
            Value::Text(value.get()?)
        } else if let Some(native) = self.objects.native_of(&value) {
            native
                .borrow()
                .canvas()
                .map_or(Value::Undefined, Value::Canvas)
        } else if let Some(array) = value.as_array().filter(|_| depth > 0) {
            let items = array.iter().map(|item| self.read(item?, depth - 1));
            Value::List(items.collect::<rquickjs::Result<_>>()?)
        } else if let Some(object) = value.as_object().filter(|_| depth > 0) {
            let properties = object.props().map(|property| {
                let (name, value): (String, _) = property?;
                Ok((name.into(), self.read(value, depth - 1)?))
            });
            Value::Record(Record(properties.collect::<rquickjs::Result<_>>()?))
        } else {
            Value::Undefined
        })
    }
}

impl Scope for Arguments<'_, '_> {
    fn count(&self) -> usize {
        self.args.len()
    }

    fn type_of(&self, index: usize) -> Type {
        let value = self.argument(index);
        match value.type_of() {
            rquickjs::Type::Undefined => Type::Undefined,
            rquickjs::Type::Null => Type::Null,
            rquickjs::Type::String => Type::Text,
            _ => Type::Other,
        }
    }

    fn numbers(&self, first: usize, numbers: &mut [f64]) -> Result<()> {
        for (index, number) in (first..).zip(numbers) {
            let value = self.raw(index);
            // SAFETY: the argument is live for the call, and each payload is read under its own tag.
            unsafe {
                match qjs::JS_VALUE_GET_NORM_TAG(value) {
                    qjs::JS_TAG_INT => *number = qjs::JS_VALUE_GET_INT(value).into(),
                    qjs::JS_TAG_FLOAT64 => *number = qjs::JS_VALUE_GET_FLOAT64(value),
                    _ if qjs::JS_ToFloat64(self.raw_context(), number, value) == 0 => {}
                    _ => return Err(Throw::Pending),
                }
            }
        }
        Ok(())
    }

    fn truthy(&self, index: usize) -> bool {
        // SAFETY: the argument is live for the call.
        unsafe { qjs::JS_ToBool(self.raw_context(), self.raw(index)) > 0 }
    }

    fn lend_text(&self, index: usize, read: &mut dyn FnMut(&str)) -> Result<()> {
        let (context, mut length) = (self.raw_context(), 0);
        // SAFETY: QuickJS returns null or `length` bytes that stay valid until they are freed below.
        unsafe {
            let start = qjs::JS_ToCStringLen2(context, &raw mut length, self.raw(index), false);
            if start.is_null() {
                return Err(Throw::Pending);
            }
            match String::from_utf8_lossy(slice::from_raw_parts(start.cast(), length as usize)) {
                Cow::Owned(text) => read(&text.replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}")),
                Cow::Borrowed(text) => read(text),
            }
            qjs::JS_FreeCString(context, start);
        }
        Ok(())
    }

    fn lend_bytes(&self, index: usize, work: &mut (dyn FnMut(&mut [u8]) + Send)) -> Result<()> {
        let (context, value, mut length) = (self.raw_context(), self.raw(index), 0);
        // SAFETY: QuickJS returns null or `length` bytes, and `work` cannot reach the engine.
        unsafe {
            let start = if qjs::JS_IsArrayBuffer(value) {
                qjs::JS_GetArrayBuffer(context, &raw mut length, value)
            } else {
                qjs::JS_GetUint8Array(context, &raw mut length, value)
            };
            if start.is_null() {
                return Err(Throw::Pending);
            }
            work(slice::from_raw_parts_mut(start, length as usize));
        }
        Ok(())
    }

    fn value(&self, index: usize) -> Result<Value> {
        self.read(self.argument(index), Value::DEEPEST)
            .map_err(thrown)
    }

    fn native(&self, index: Option<usize>) -> Option<&RefCell<Native>> {
        // SAFETY: `this` and the arguments are live for the call.
        unsafe { (self.objects).native(index.map_or(self.this, |index| self.raw(index))) }
    }

    fn stack(&self, index: Option<usize>) -> Option<String> {
        match index {
            Some(index) => stack_of(&self.argument(index)),
            None => stack_of(
                Exception::from_message(self.ctx.clone(), "")
                    .ok()?
                    .as_value(),
            ),
        }
    }

    fn collect(&self, _urgent: bool) {
        self.ctx.run_gc();
    }

    fn call_shim(&self, name: &str, arguments: Vec<Value>) -> Result<Value> {
        let arguments = Rest(self.make_all(arguments).map_err(thrown)?);
        let result = shim(&self.ctx, name, (arguments,)).map_err(thrown)?;
        self.read(result, Value::DEEPEST).map_err(thrown)
    }
}
