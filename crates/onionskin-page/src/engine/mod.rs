//! QuickJS, set up to run a page: its budgets, its modules, and the way in and out of native code.

mod allocator;
mod call;
mod modules;
mod object;
mod pow;
mod raw;

use std::rc::Rc;

use rquickjs::function::IntoArgs;
use rquickjs::{Context, Ctx, FromJs, Module, Object, Runtime, Value};

pub(crate) use call::{Answer, Call, Function, Reply, create, define};
pub(crate) use modules::SHIM_SCHEME;
pub(crate) use object::Objects;
pub(crate) use raw::{run_microtask, run_script};

use crate::PageError;
use crate::host::{self, Host};

/// QuickJS asks whether to go on once in this many calls and backward jumps.
const STEPS_PER_INTERRUPT: u64 = 10_000;
/// Stack beyond the script's own, for the native code that its deepest call may run.
const NATIVE_STACK: usize = 1 << 20;

/// A page's script engine, with the shim loaded.
pub(crate) struct Engine {
    context: Context,
    host: Rc<Host>,
}

impl Engine {
    pub fn new(host: &Rc<Host>) -> Result<Self, PageError> {
        let fault = |error: rquickjs::Error| {
            host.stop_error()
                .unwrap_or_else(|| PageError::Stopped(error.to_string()))
        };
        let runtime =
            Runtime::new_with_alloc(allocator::Counting(host.budget.clone())).map_err(fault)?;
        let budget = host.budget.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || {
            budget.spend(STEPS_PER_INTERRUPT);
            budget.stopped().is_some()
        })));
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            |ctx, promise, reason, handled| {
                // This fails only when the stack or a budget is spent, which the page meets again at once.
                if shim::<()>(&ctx, "trackRejection", (promise, reason, handled)).is_err() {
                    ctx.catch();
                }
            },
        )));
        runtime.set_loader(
            modules::Modules(host.clone()),
            modules::Modules(host.clone()),
        );
        let engine = Self {
            context: Context::full(&runtime).map_err(fault)?,
            host: host.clone(),
        };
        engine.enter(|ctx| {
            host.objects.register(ctx)?;
            host::install(ctx, host)?;
            let main = format!("{SHIM_SCHEME}/main.js");
            let (module, done) =
                Module::declare(ctx.clone(), main.as_str(), modules::shim_source(&main))?.eval()?;
            done.finish::<()>()?;
            ctx.store_userdata(module.namespace()?)?;
            Ok(())
        })?;
        Ok(engine)
    }

    /// Runs `work` in the engine, on a stack that is deep enough whatever thread this is.
    pub fn enter<T>(
        &self,
        work: impl FnOnce(&Ctx<'_>) -> rquickjs::Result<T>,
    ) -> Result<T, PageError> {
        let stack = self.host.budget.limits().stack_bytes();
        let needed = stack.saturating_add(NATIVE_STACK);
        stacker::maybe_grow(needed, needed, || {
            self.context.with(|ctx| {
                raw::limit_stack(&ctx, stack);
                let outcome = work(&ctx).map_err(|error| self.describe(&ctx, &error));
                self.host.stop_error().map_or(outcome, Err)
            })
        })
    }

    /// The shim catches what pages throw, so what gets here has ended the run.
    fn describe(&self, ctx: &Ctx<'_>, error: &rquickjs::Error) -> PageError {
        let thrown: Value = ctx.catch();
        self.host.note_stop(&thrown);
        let detail = thrown
            .as_exception()
            .map_or_else(|| error.to_string(), ToString::to_string);
        PageError::Stopped(format!("the page cannot go on: {}", detail.trim_end()))
    }
}

/// Calls one of the exports of `js/main.js`.
pub(crate) fn shim<'js, T: FromJs<'js>>(
    ctx: &Ctx<'js>,
    name: &str,
    args: impl IntoArgs<'js>,
) -> rquickjs::Result<T> {
    let exports = ctx.userdata::<Object>().ok_or(rquickjs::Error::Unknown)?;
    let function: rquickjs::Function = exports.get(name)?;
    function.call(args)
}
