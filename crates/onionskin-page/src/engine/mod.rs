//! QuickJS, set up to run a page: its budgets, its modules, and the way in and out of native code.

mod allocator;
mod call;
mod modules;
mod object;
mod pow;
mod raw;

use std::cell::Cell;
use std::rc::Rc;

use rquickjs::function::IntoArgs;
use rquickjs::{Context, Ctx, FromJs, Module, Object, Runtime};

pub(crate) use call::{Answer, Call, Function, Reply, create, define};
pub(crate) use modules::SHIM_SCHEME;
pub(crate) use object::Objects;
pub(crate) use raw::{run_microtask, run_script};

use crate::PageError;
use crate::host::{self, Host};

/// QuickJS asks whether to go on once in 10,000 calls and branches, and a step is four of them.
const STEPS_PER_INTERRUPT: u64 = 2500;
/// A page that keeps catching its stack overflows makes an error, with a trace, at each step.
const OVERFLOW_WEIGHT: u64 = 400;
const OVERFLOW_MARGIN: usize = 16 << 10;
/// Stack beyond the script's own, for the native code that its deepest call may run.
const NATIVE_STACK: usize = 1 << 20;

/// A page's script engine, with the shim loaded.
pub(crate) struct Engine {
    context: Context,
    host: Rc<Host>,
    /// With less of the thread's stack left than this, a script is about to overflow its own.
    stack_brink: Rc<Cell<usize>>,
}

impl Engine {
    pub fn new(host: &Rc<Host>) -> Result<Self, PageError> {
        let fault = |error: rquickjs::Error| {
            host.stop_error()
                .unwrap_or_else(|| PageError::Stopped(error.to_string()))
        };
        let runtime =
            Runtime::new_with_alloc(allocator::Counting(host.budget.clone())).map_err(fault)?;
        let stack_brink = Rc::new(Cell::new(0));
        let (budget, brink) = (host.budget.clone(), stack_brink.clone());
        runtime.set_interrupt_handler(Some(Box::new(move || {
            let overflowing = stacker::remaining_stack().is_some_and(|left| left < brink.get());
            budget.spend(STEPS_PER_INTERRUPT * if overflowing { OVERFLOW_WEIGHT } else { 1 });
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
            stack_brink,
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
                self.stack_brink.set(
                    stacker::remaining_stack()
                        .unwrap_or(0)
                        .saturating_sub(stack)
                        + OVERFLOW_MARGIN,
                );
                let outcome = work(&ctx).map_err(|error| self.host.ended_by(&ctx.catch(), &error));
                self.host.stop_error().map_or(outcome, Err)
            })
        })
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
