//! Realms: the page and each of its workers have their own globals and their own copy of the shim,
//! in one engine.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::ptr::NonNull;
use std::rc::Rc;

use rquickjs::function::IntoArgs;
use rquickjs::{Ctx, Error, FromJs, Module, Object, Result, Value, qjs};

use super::modules::{SHIM_SCHEME, shim_source};
use super::{Answer, Call};
use crate::host::{self, Host};

/// Gives a realm its `host`, runs the shim's module at `path` there, and returns its exports.
pub(super) fn furnish<'js>(
    ctx: &Ctx<'js>,
    host: &Rc<Host>,
    path: &str,
    creator: Value<'js>,
) -> Result<Object<'js>> {
    host::install(ctx, host)?.set("creator", creator)?;
    let name = format!("{SHIM_SCHEME}{path}");
    let (module, done) = Module::declare(ctx.clone(), name.as_str(), shim_source(&name))?.eval()?;
    done.finish::<()>()?;
    let exports = module.namespace()?;
    let context = ctx.as_raw().as_ptr();
    // Each realm has a slot for the prototype of each class, which it frees with itself. Our objects
    // are always given theirs, so the slot can keep the exports.
    // SAFETY: the class is registered, and the slot takes over a new reference.
    unsafe {
        qjs::JS_SetClassProto(
            context,
            class_of(ctx)?,
            qjs::JS_DupValue(context, exports.as_raw()),
        );
    }
    Ok(exports)
}

fn class_of(ctx: &Ctx<'_>) -> Result<qjs::JSClassID> {
    ctx.userdata().map(|class| *class).ok_or(Error::Unknown)
}

/// Calls one of the exports of the realm's shim: `js/main.js`, or a worker's `js/workers/scope.js`.
pub(crate) fn shim<'js, T: FromJs<'js>>(
    ctx: &Ctx<'js>,
    name: &str,
    args: impl IntoArgs<'js>,
) -> Result<T> {
    // SAFETY: the class is registered, and the `Value` owns the new reference.
    let exports = unsafe {
        Value::from_raw(
            ctx.clone(),
            qjs::JS_GetClassProto(ctx.as_raw().as_ptr(), class_of(ctx)?),
        )
    };
    let function: rquickjs::Function = exports.get::<Object>()?.get(name)?;
    function.call(args)
}

/// `createWorker(creator)` makes a realm, and returns the exports of its shim.
pub(crate) fn create_worker(call: &Call<'_>) -> Answer {
    // SAFETY: this thread holds the runtime. `Ctx` takes a reference of its own, as does each
    // function of the realm, so the collector frees it once nothing leads there.
    let ctx = unsafe {
        let context = qjs::JS_NewContext(qjs::JS_GetRuntime(call.raw_context()));
        let ctx = Ctx::from_raw(NonNull::new(context).ok_or(Error::Allocation)?);
        qjs::JS_FreeContext(context);
        // Only a runtime's first realm gets it unasked.
        if qjs::JS_AddIntrinsicDOMException(context) < 0 {
            return Err(Error::Allocation);
        }
        ctx
    };
    call.reply(furnish(
        &ctx,
        call.host,
        "/workers/scope.js",
        call.value(0),
    )?)
}
