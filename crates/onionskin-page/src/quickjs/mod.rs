//! QuickJS, set up to run a page: its budgets, its modules, and the way in and out of native code.

mod allocator;
mod call;
mod modules;
mod object;
mod polls;
mod pow;
mod raw;
mod realms;
mod scope;

use std::rc::Rc;

use onionskin::Settings;
use onionskin::run::{Animation, AnyError, Playback};
use rquickjs::{Context, Ctx, Exception, Runtime, Value};

use self::call::{World, raise};
use self::object::{Objects, shim};
use self::polls::Polls;
use self::scope::{Arguments, stack_of, thrown};
use crate::host::Host;
use crate::script::{self, Engine};
use crate::session::Session;
use crate::{Page, PageError};

/// Native stack for each call that a script may be deep: enough in a build with no optimisation,
/// so that it is the count that ends a recursion. Only what is used takes memory.
const STACK_PER_CALL: usize = 8 << 10;
const MOST_STACK: usize = 1 << 30;
/// Stack beyond the script's own, for the native code that its deepest call may run.
const NATIVE_STACK: usize = 1 << 20;

/// A page's script engine, with the shim loaded.
struct QuickJs {
    context: Context,
    world: Rc<World>,
    polls: Rc<Polls>,
    stack_bytes: usize,
}

impl QuickJs {
    fn new(host: &Rc<Host>) -> Result<Self, PageError> {
        let fault = |error: rquickjs::Error| {
            host.stop_error()
                .unwrap_or_else(|| PageError::Stopped(error.to_string()))
        };
        let runtime =
            Runtime::new_with_alloc(allocator::Counting(host.budget.clone())).map_err(fault)?;
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            |ctx, promise, reason, handled| {
                // This fails only when the stack or a budget is spent, which the page meets again at once.
                if shim(&ctx, "trackRejection", (promise, reason, handled)).is_err() {
                    ctx.catch();
                }
            },
        )));
        runtime.set_loader(
            modules::Modules(host.clone()),
            modules::Modules(host.clone()),
        );
        let context = Context::full(&runtime).map_err(fault)?;
        let world = Rc::new(World {
            host: host.clone(),
            objects: Objects::default(),
        });
        let (depth, polled) = (host.budget.limits().most_depth(), world.clone());
        let stack_bytes = (depth as usize)
            .saturating_mul(STACK_PER_CALL)
            .min(MOST_STACK);
        let may_go_on = Box::new(move |ctx: &Ctx<'_>, branches| {
            let scope = Arguments::none(ctx, &polled.objects);
            polled.host.may_go_on(&script::Ctx(&scope), branches)
        });
        let polls = context.with(|ctx| Polls::install(&ctx, depth, stack_bytes, may_go_on));
        let engine = Self {
            context,
            world: world.clone(),
            polls: polls.map_err(fault)?,
            stack_bytes,
        };
        engine.run(|ctx| {
            world.objects.register(ctx).map_err(thrown)?;
            let exports =
                realms::furnish(ctx, &world, "/main.js", Value::new_undefined(ctx.clone()));
            exports.map(drop).map_err(thrown)
        })?;
        Ok(engine)
    }

    /// Runs `work` in the engine, on a stack that is deep enough whatever thread this is.
    fn run(&self, work: impl FnOnce(&Ctx<'_>) -> script::Result<()>) -> Result<(), PageError> {
        let (needed, host) = (self.stack_bytes + NATIVE_STACK, &*self.world.host);
        stacker::maybe_grow(needed, needed, || {
            self.context.with(|ctx| {
                self.polls.enter(&ctx);
                let outcome = work(&ctx).map_err(|throw| {
                    raise(&ctx, host, throw);
                    let error = ctx.catch();
                    let cause = error.as_exception().and_then(Exception::message);
                    host.ended_by(stack_of(&error), cause.as_deref().unwrap_or("an exception"))
                });
                host.stop_error().map_or(outcome, Err)
            })
        })
    }
}

impl Engine for QuickJs {
    fn enter(
        &self,
        work: &mut dyn FnMut(&script::Ctx<'_>) -> script::Result<()>,
    ) -> Result<(), PageError> {
        self.run(|ctx| work(&script::Ctx(&Arguments::none(ctx, &self.world.objects))))
    }
}

impl Animation for Page {
    fn allows(&self, kind: &str) -> bool {
        self.accepts(kind)
    }

    fn start(&self, settings: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError> {
        let starter = |host: &Rc<Host>| Ok(Box::new(QuickJs::new(host)?) as Box<dyn Engine>);
        Ok(Box::new(Session::start(self, settings, logging, &starter)?))
    }

    fn start_again(
        &self,
        settings: &Settings,
        logging: bool,
    ) -> Result<Box<dyn Playback>, AnyError> {
        self.clone().console(|_| {}).start(settings, logging)
    }
}
