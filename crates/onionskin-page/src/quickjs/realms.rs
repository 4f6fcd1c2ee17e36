//! Realms: the page and each of its workers have their own globals and their own copy of the shim,
//! in one engine.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::ptr::NonNull;
use std::rc::Rc;

use rquickjs::{Ctx, Error, Module, Object, Result, Value, qjs};

use super::call::{Code, Own, World, create};
use super::object::keep_exports;
use super::raw::{run_microtask, run_script};
use super::scope::{Arguments, thrown};
use crate::bindings::{self, Call};
use crate::script;
use crate::shim::{SHIM_SCHEME, shim_source};

/// The host functions that each engine has in its own way.
const FUNCTIONS: &[(&str, usize, Own)] = &[
    ("createWorker", 1, create_worker),
    ("runModule", 3, run_module),
    ("runScript", 2, evaluate),
    // As `runScript`, for an expression whose value is wanted.
    ("compile", 2, evaluate),
    ("runMicrotasks", 0, run_microtasks),
];

/// Gives a realm its `host`, runs the shim's module at `path` there, and returns its exports.
pub(super) fn furnish<'js>(
    ctx: &Ctx<'js>,
    world: &Rc<World>,
    path: &str,
    creator: Value<'js>,
) -> Result<Object<'js>> {
    let host = Object::new(ctx.clone())?;
    for (group, (name, required, code)) in bindings::functions() {
        if !group.is_empty() && !host.contains_key(group)? {
            host.set(group, Object::new(ctx.clone())?)?;
        }
        let holder = host.get::<_, Option<Object>>(group)?;
        let function = create(ctx, world, (name, required, Code::Shared(code)))?;
        holder.as_ref().unwrap_or(&host).set(name, function)?;
    }
    for &(name, required, code) in FUNCTIONS {
        host.set(name, create(ctx, world, (name, required, Code::Own(code)))?)?;
    }
    host.set("creator", creator)?;
    ctx.globals().set("host", host)?;
    let name = format!("{SHIM_SCHEME}{path}");
    let (module, done) = Module::declare(ctx.clone(), name.as_str(), shim_source(&name))?.eval()?;
    done.finish::<()>()?;
    let exports = module.namespace()?;
    keep_exports(&exports)?;
    Ok(exports)
}

/// `createWorker(creator)` makes a realm, and returns the exports of its shim.
fn create_worker<'js>(
    given: &Arguments<'_, 'js>,
    _: &Call<'_>,
    world: &Rc<World>,
) -> script::Result<Value<'js>> {
    let new_realm = || {
        // SAFETY: this thread holds the runtime. `Ctx` takes a reference of its own, as does each
        // function of the realm, so the collector frees it once nothing leads there.
        unsafe {
            let context = qjs::JS_NewContext(qjs::JS_GetRuntime(given.ctx.as_raw().as_ptr()));
            let ctx = Ctx::from_raw(NonNull::new(context).ok_or(Error::Allocation)?);
            qjs::JS_FreeContext(context);
            // Only a runtime's first realm gets it unasked.
            if qjs::JS_AddIntrinsicDOMException(context) < 0 {
                return Err(Error::Allocation);
            }
            Ok(ctx)
        }
    };
    let exports =
        new_realm().and_then(|ctx| furnish(&ctx, world, "/workers/scope.js", given.argument(0)));
    exports.map(Object::into_value).map_err(thrown)
}

/// `runModule(source, url, site)` returns a promise. With no site, the module is the file at `url`.
fn run_module<'js>(
    given: &Arguments<'_, 'js>,
    call: &Call<'_>,
    _: &Rc<World>,
) -> script::Result<Value<'js>> {
    let (ctx, source, url, site) = (&given.ctx, call.text(0)?, call.text(1)?, call.text(2)?);
    let start = || {
        if site.is_empty() {
            return Module::import(ctx, url.as_str());
        }
        let (file, line) = call.host.name_script(&site, Some(&url));
        let source = "\n".repeat(line.saturating_sub(1) as usize) + &source;
        let module = Module::declare(ctx.clone(), file, source)?;
        module.meta()?.set("url", url.as_str())?;
        Ok(module.eval()?.1)
    };
    Ok(start().map_err(thrown)?.into_value())
}

/// `runScript(source, site, url?)`.
fn evaluate<'js>(
    given: &Arguments<'_, 'js>,
    call: &Call<'_>,
    _: &Rc<World>,
) -> script::Result<Value<'js>> {
    let (source, site) = (call.text(0)?, call.text(1)?);
    let (file, line) = call
        .host
        .name_script(&site, call.optional_text(2)?.as_deref());
    run_script(&given.ctx, &source, file, line).map_err(thrown)
}

fn run_microtasks<'js>(
    given: &Arguments<'_, 'js>,
    call: &Call<'_>,
    _: &Rc<World>,
) -> script::Result<Value<'js>> {
    while call.host.budget.stopped().is_none() && run_microtask(&given.ctx).map_err(thrown)? {}
    Ok(Value::new_undefined(given.ctx.clone()))
}
