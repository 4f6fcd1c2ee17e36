//! QuickJS, set up to run a page: its budgets, its modules, and the way in and out of native code.

mod allocator;
mod call;
mod modules;
mod object;
mod polls;
mod pow;
mod raw;
mod realms;

use std::rc::Rc;

use rquickjs::{Context, Ctx, Runtime, Value};

pub(crate) use call::{Answer, Call, Function, Reply, create, define};
pub(crate) use modules::SHIM_SCHEME;
pub(crate) use object::Objects;
pub(crate) use raw::{run_microtask, run_script};
pub(crate) use realms::{create_worker, shim};

use self::polls::Polls;
use crate::PageError;
use crate::host::Host;

/// Native stack for each call that a script may be deep: enough in a build with no optimisation,
/// so that it is the count that ends a recursion. Only what is used takes memory.
const STACK_PER_CALL: usize = 8 << 10;
const MOST_STACK: usize = 1 << 30;
/// Stack beyond the script's own, for the native code that its deepest call may run.
const NATIVE_STACK: usize = 1 << 20;

/// A page's script engine, with the shim loaded.
pub(crate) struct Engine {
    context: Context,
    host: Rc<Host>,
    polls: Rc<Polls>,
    stack_bytes: usize,
}

impl Engine {
    pub fn new(host: &Rc<Host>) -> Result<Self, PageError> {
        let fault = |error: rquickjs::Error| {
            host.stop_error()
                .unwrap_or_else(|| PageError::Stopped(error.to_string()))
        };
        let runtime =
            Runtime::new_with_alloc(allocator::Counting(host.budget.clone())).map_err(fault)?;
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
        let context = Context::full(&runtime).map_err(fault)?;
        let (depth, polled) = (host.budget.limits().most_depth(), host.clone());
        let stack_bytes = (depth as usize)
            .saturating_mul(STACK_PER_CALL)
            .min(MOST_STACK);
        let may_go_on = Box::new(move |ctx: &Ctx<'_>, branches| polled.may_go_on(ctx, branches));
        let polls = context.with(|ctx| Polls::install(&ctx, depth, stack_bytes, may_go_on));
        let engine = Self {
            context,
            host: host.clone(),
            polls: polls.map_err(fault)?,
            stack_bytes,
        };
        engine.enter(|ctx| {
            host.objects.register(ctx)?;
            realms::furnish(ctx, host, "/main.js", Value::new_undefined(ctx.clone())).map(drop)
        })?;
        Ok(engine)
    }

    /// Runs `work` in the engine, on a stack that is deep enough whatever thread this is.
    pub fn enter<T>(
        &self,
        work: impl FnOnce(&Ctx<'_>) -> rquickjs::Result<T>,
    ) -> Result<T, PageError> {
        let needed = self.stack_bytes + NATIVE_STACK;
        stacker::maybe_grow(needed, needed, || {
            self.context.with(|ctx| {
                self.polls.enter(&ctx);
                let outcome = work(&ctx).map_err(|error| self.host.ended_by(&ctx.catch(), &error));
                self.host.stop_error().map_or(outcome, Err)
            })
        })
    }
}
