//! Makes native functions callable from QuickJS.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::ffi::{CString, c_int, c_void};
use std::ptr::NonNull;
use std::rc::Rc;
use std::slice;

use rquickjs::{Ctx, Error, Exception, qjs};

use super::object::Objects;
use super::scope::{Arguments, stack_of, thrown};
use crate::bindings::Call;
use crate::host::Host;
use crate::script::{self, Result, Throw, Value};

/// What every function of one engine acts on.
pub(super) struct World {
    pub host: Rc<Host>,
    pub objects: Objects,
}

/// The code of a function that only QuickJS has, which answers with a value of its own.
pub(super) type Own =
    for<'js> fn(&Arguments<'_, 'js>, &Call<'_>, &Rc<World>) -> Result<rquickjs::Value<'js>>;

#[derive(Clone, Copy)]
pub(super) enum Code {
    Shared(fn(&Call<'_>) -> Result<Value>),
    Own(Own),
}

struct Binding {
    world: Rc<World>,
    name: &'static str,
    required: usize,
    code: Code,
}

impl Binding {
    /// The answer, whose reference the script takes over.
    #[inline]
    fn answer(&self, arguments: &Arguments<'_, '_>) -> Result<qjs::JSValue> {
        let call = Call {
            ctx: script::Ctx(arguments),
            host: &self.world.host,
        };
        let value = match self.code {
            Code::Shared(code) => match call.run(self.name, self.required, code)? {
                Value::Undefined => return Ok(qjs::JS_UNDEFINED),
                Value::Number(number) => return Ok(qjs::JS_NewFloat64(number)),
                other => arguments.make(other).map_err(thrown)?,
            },
            Code::Own(code) => call.run(self.name, self.required, |call| {
                code(arguments, call, &self.world)
            })?,
        };
        // SAFETY: `value` is live, and the answer is a reference of its own.
        Ok(unsafe { qjs::JS_DupValue(arguments.ctx.as_raw().as_ptr(), value.as_raw()) })
    }
}

/// Makes `throw` the engine's exception. That of a stopped page cannot be caught, so that the page
/// unwinds at once.
#[cold]
pub(super) fn raise(ctx: &Ctx<'_>, host: &Host, throw: Throw) {
    if host.budget.stopped().is_some() {
        if !ctx.has_exception() {
            Exception::throw_internal(ctx, "stopped");
        }
        let error = ctx.catch();
        host.note_stop(|| stack_of(&error));
        // SAFETY: `error` is live; QuickJS ignores a value that is not an error.
        unsafe { qjs::JS_SetUncatchableError(ctx.as_raw().as_ptr(), error.as_raw()) };
        ctx.throw(error);
    } else if let Throw::Error(error) = throw {
        match (error.0.as_str(), &error.1) {
            ("TypeError", message) => Exception::throw_type(ctx, message),
            ("RangeError", message) => Exception::throw_range(ctx, message),
            (name, message) => Exception::throw_dom(ctx, name, message),
        };
    }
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
    let (binding, ctx, args) = unsafe {
        let args = match count {
            1.. => slice::from_raw_parts(args, count as usize),
            _ => &[],
        };
        let ctx = Ctx::from_raw(NonNull::new_unchecked(context));
        (&*binding.cast::<Binding>(), ctx, args)
    };
    let World { host, objects } = &*binding.world;
    let arguments = Arguments {
        ctx,
        objects,
        this,
        args,
    };
    binding.answer(&arguments).unwrap_or_else(|throw| {
        raise(&arguments.ctx, host, throw);
        qjs::JS_EXCEPTION
    })
}

unsafe extern "C" fn release(binding: *mut c_void) {
    // SAFETY: QuickJS calls this once, with the box that `create` gave it.
    drop(unsafe { Box::from_raw(binding.cast::<Binding>()) });
}

/// Makes the script's side of a native function.
pub(super) fn create<'js>(
    ctx: &Ctx<'js>,
    world: &Rc<World>,
    (name, required, code): (&'static str, usize, Code),
) -> rquickjs::Result<rquickjs::Value<'js>> {
    let c_name = CString::new(name)?;
    let binding = Box::into_raw(Box::new(Binding {
        world: world.clone(),
        name,
        required,
        code,
    }));
    // SAFETY: the function owns `binding` until `release`, and the `Value` owns the function.
    let value = unsafe {
        let raw = qjs::JS_NewCClosure(
            ctx.as_raw().as_ptr(),
            Some(enter),
            c_name.as_ptr(),
            Some(release),
            required as c_int,
            0,
            binding.cast(),
        );
        rquickjs::Value::from_raw(ctx.clone(), raw)
    };
    if value.is_exception() {
        Err(Error::Exception)
    } else {
        Ok(value)
    }
}
