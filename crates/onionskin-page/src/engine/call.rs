//! Native functions that scripts call.
//!
//! They go straight through QuickJS's C interface: a frame is thousands of calls with up to nine
//! numbers each, and rquickjs's own wrappers count a reference for every argument.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::borrow::Cow;
use std::ffi::{CString, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::rc::Rc;
use std::slice;

use rquickjs::{ArrayBuffer, Ctx, Error, Exception, FromJs, IntoJs, Object, Result, Value, qjs};

use crate::budget::Stop;
use crate::host::Host;

/// A value on its way back to the script, which takes over its reference.
pub(crate) struct Reply(pub(super) qjs::JSValue);

impl Reply {
    pub const UNDEFINED: Self = Self(qjs::JS_UNDEFINED);

    #[inline]
    pub fn number(value: f64) -> Self {
        Self(qjs::JS_NewFloat64(value))
    }
}

pub(crate) type Answer = Result<Reply>;

/// A native function: its name, how many arguments it requires, and its code.
pub(crate) type Function = (&'static str, usize, fn(&Call<'_>) -> Answer);

/// One call in progress.
pub(crate) struct Call<'js> {
    pub ctx: Ctx<'js>,
    pub host: &'js Rc<Host>,
    pub(super) this: qjs::JSValue,
    args: &'js [qjs::JSValue],
}

impl<'js> Call<'js> {
    pub(super) fn raw_context(&self) -> *mut qjs::JSContext {
        self.ctx.as_raw().as_ptr()
    }

    /// A borrowed argument; a missing one is `undefined`.
    #[inline]
    pub(super) fn raw(&self, index: usize) -> qjs::JSValue {
        self.args.get(index).copied().unwrap_or(qjs::JS_UNDEFINED)
    }

    /// How many arguments were given.
    pub fn count(&self) -> usize {
        self.args.len()
    }

    pub fn value(&self, index: usize) -> Value<'js> {
        // SAFETY: the argument is live for the call, and the new reference is the `Value`'s own.
        unsafe {
            Value::from_raw(
                self.ctx.clone(),
                qjs::JS_DupValue(self.raw_context(), self.raw(index)),
            )
        }
    }

    /// An argument that already has the right type, as those from the shim do.
    pub fn get<T: FromJs<'js>>(&self, index: usize) -> Result<T> {
        self.value(index).get()
    }

    /// An argument converted to a number. That can run script, so borrow nothing across it.
    #[inline]
    pub fn number(&self, index: usize) -> Result<f64> {
        let value = self.raw(index);
        let mut number = 0.0;
        // SAFETY: the argument is live for the call, and each payload is read under its own tag.
        unsafe {
            match qjs::JS_VALUE_GET_NORM_TAG(value) {
                qjs::JS_TAG_INT => Ok(qjs::JS_VALUE_GET_INT(value).into()),
                qjs::JS_TAG_FLOAT64 => Ok(qjs::JS_VALUE_GET_FLOAT64(value)),
                _ if qjs::JS_ToFloat64(self.raw_context(), &raw mut number, value) == 0 => {
                    Ok(number)
                }
                _ => Err(Error::Exception),
            }
        }
    }

    /// `N` arguments from `first` on, converted to numbers.
    #[inline]
    pub fn numbers<const N: usize>(&self, first: usize) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        for (offset, number) in numbers.iter_mut().enumerate() {
            *number = self.number(first + offset)?;
        }
        Ok(numbers)
    }

    pub fn truthy(&self, index: usize) -> bool {
        // SAFETY: the argument is live for the call.
        unsafe { qjs::JS_ToBool(self.raw_context(), self.raw(index)) > 0 }
    }

    /// Lends an argument, converted to text, to `read`. Half a surrogate pair becomes U+FFFD.
    pub fn with_text<T>(&self, index: usize, read: impl FnOnce(&str) -> T) -> Result<T> {
        let mut length = 0;
        // SAFETY: QuickJS returns null or `length` bytes that stay valid until they are freed below.
        unsafe {
            let start =
                qjs::JS_ToCStringLen2(self.raw_context(), &raw mut length, self.raw(index), false);
            if start.is_null() {
                return Err(Error::Exception);
            }
            let text =
                match String::from_utf8_lossy(slice::from_raw_parts(start.cast(), length as usize))
                {
                    Cow::Owned(text) => text.replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}").into(),
                    whole => whole,
                };
            let result = read(&text);
            qjs::JS_FreeCString(self.raw_context(), start);
            Ok(result)
        }
    }

    pub fn text(&self, index: usize) -> Result<String> {
        self.with_text(index, str::to_owned)
    }

    /// An argument as text, unless it is `undefined` or `null`.
    pub fn optional_text(&self, index: usize) -> Result<Option<String>> {
        let value = self.value(index);
        (!value.is_undefined() && !value.is_null())
            .then(|| self.text(index))
            .transpose()
    }

    /// Lends the bytes of an `ArrayBuffer` or a byte array to `work`.
    ///
    /// Script could move or free them. Nothing that reaches the engine is `Send`, so the bound
    /// keeps `work` from running any, and from borrowing the bytes a second time.
    pub fn with_bytes<T>(
        &self,
        index: usize,
        work: impl FnOnce(&mut [u8]) -> T + Send,
    ) -> Result<T> {
        let (context, value, mut length) = (self.raw_context(), self.raw(index), 0);
        // SAFETY: QuickJS returns null or `length` bytes, and `work` cannot reach the engine.
        unsafe {
            let start = if qjs::JS_IsArrayBuffer(value) {
                qjs::JS_GetArrayBuffer(context, &raw mut length, value)
            } else {
                qjs::JS_GetUint8Array(context, &raw mut length, value)
            };
            if start.is_null() {
                return Err(Error::Exception);
            }
            let bytes = slice::from_raw_parts_mut(start, length as usize);
            Ok(work(bytes))
        }
    }

    /// A copy of `bytes` in the engine's own memory, where it is counted.
    pub fn buffer(&self, bytes: &[u8]) -> Result<ArrayBuffer<'js>> {
        ArrayBuffer::new_copy(self.ctx.clone(), bytes)
    }

    pub fn reply(&self, value: impl IntoJs<'js>) -> Answer {
        let value = value.into_js(&self.ctx)?;
        // SAFETY: `value` is live, and the reply keeps a reference of its own.
        Ok(Reply(unsafe {
            qjs::JS_DupValue(self.raw_context(), value.as_raw())
        }))
    }

    pub fn type_error(&self, message: &str) -> Error {
        Exception::throw_type(&self.ctx, message)
    }

    pub fn dom_error(&self, name: &str, message: &str) -> Error {
        Exception::throw_dom(&self.ctx, name, message)
    }

    /// Throws what no script can catch, so that a stopped page unwinds at once.
    fn throw_stop(&self) -> qjs::JSValue {
        if !self.ctx.has_exception() {
            Exception::throw_internal(&self.ctx, "stopped");
        }
        let error = self.ctx.catch();
        self.host.note_stop(&error);
        // SAFETY: `error` is live; QuickJS ignores a value that is not an error.
        unsafe { qjs::JS_SetUncatchableError(self.raw_context(), error.as_raw()) };
        self.ctx.throw(error);
        qjs::JS_EXCEPTION
    }
}

struct Binding {
    host: Rc<Host>,
    function: Function,
}

unsafe extern "C" fn enter(
    context: *mut qjs::JSContext,
    this: qjs::JSValue,
    count: c_int,
    args: *mut qjs::JSValue,
    _magic: c_int,
    binding: *mut c_void,
) -> qjs::JSValue {
    // SAFETY: QuickJS passes a live context, `count` live arguments, and the pointer that `create`
    // gave it, which stays valid while the function is being called.
    let (call, (name, required, run)) = unsafe {
        let Binding { host, function } = &*binding.cast();
        let args = if count > 0 {
            slice::from_raw_parts(args, count as usize)
        } else {
            &[]
        };
        (
            Call {
                ctx: Ctx::from_raw(NonNull::new_unchecked(context)),
                host,
                this,
                args,
            },
            *function,
        )
    };
    let budget = &call.host.budget;
    let answer = if call.count() < required {
        Err(call.type_error(&format!(
            "{name} needs {required} arguments, but was given {count}"
        )))
    } else {
        catch_unwind(AssertUnwindSafe(|| run(&call))).unwrap_or_else(|_| {
            budget.stop(Stop::Fault);
            Ok(Reply::UNDEFINED)
        })
    };
    match answer {
        Ok(reply) if budget.stopped().is_none() => reply.0,
        Ok(reply) => {
            // SAFETY: the reply owns its reference, and will not reach the script.
            unsafe { qjs::JS_FreeValue(context, reply.0) };
            call.throw_stop()
        }
        Err(_) if budget.stopped().is_some() => call.throw_stop(),
        Err(Error::Exception) => qjs::JS_EXCEPTION,
        Err(other) => {
            call.type_error(&format!("{name}: {other}"));
            qjs::JS_EXCEPTION
        }
    }
}

unsafe extern "C" fn release(binding: *mut c_void) {
    // SAFETY: QuickJS calls this once, with the box that `create` gave it.
    drop(unsafe { Box::from_raw(binding.cast::<Binding>()) });
}

/// Makes the script's side of a native function.
pub(crate) fn create<'js>(
    ctx: &Ctx<'js>,
    host: &Rc<Host>,
    function: Function,
) -> Result<Value<'js>> {
    let name = CString::new(function.0)?;
    let binding = Box::into_raw(Box::new(Binding {
        host: host.clone(),
        function,
    }));
    // SAFETY: the function owns `binding` until `release`, and the `Value` owns the function.
    let value = unsafe {
        let context = ctx.as_raw().as_ptr();
        let raw = qjs::JS_NewCClosure(
            context,
            Some(enter),
            name.as_ptr(),
            Some(release),
            function.1 as c_int,
            0,
            binding.cast(),
        );
        Value::from_raw(ctx.clone(), raw)
    };
    if value.is_exception() {
        Err(Error::Exception)
    } else {
        Ok(value)
    }
}

/// Makes each function a property of `target`.
pub(crate) fn define(target: &Object<'_>, host: &Rc<Host>, functions: &[Function]) -> Result<()> {
    functions
        .iter()
        .try_for_each(|&function| target.set(function.0, create(target.ctx(), host, function)?))
}
