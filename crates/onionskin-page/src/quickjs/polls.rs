//! Takes a turn every few calls and branches of a script: to stop it, and to limit its depth.
//!
//! QuickJS limits recursion by bytes of native stack, which differ five-fold between builds, and by
//! itself it polls once in 10,000 calls and branches, which is hours if each is a slow built-in. It
//! offers no setting for either, but both follow from setting the counter that it polls by.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::rc::Rc;
use std::slice;

use rquickjs::{Ctx, Error, Function, Result, qjs};

/// What QuickJS sets its counter to just before it polls. A regular expression polls as often.
const COUNTER_START: c_int = 10_000;
const POLL_EVERY: u32 = 64;
/// Native functions are levels of the stack that QuickJS will not name. No more come in a row.
const NATIVE_RUN: u32 = 4;

/// Told how many more calls and branches are about to run; false stops the script.
type MayGoOn = Box<dyn Fn(&Ctx<'_>, u32) -> bool>;

pub(super) struct Polls {
    most_depth: u32,
    stack_bytes: usize,
    may_go_on: MayGoOn,
    /// Which `int` of a `JSContext` is the counter.
    counter: usize,
    /// How many more calls are sure not to reach `most_depth`.
    headroom: Cell<u32>,
}

/// Finds the counter, a private field, as the one word that a call lowers by one.
fn find_counter(ctx: &Ctx<'_>) -> Result<usize> {
    let context = ctx.as_raw().as_ptr();
    // SAFETY: the context is one zeroed block of the engine's own, and is only read.
    let words = || unsafe {
        let size = qjs::js_malloc_usable_size(context, context.cast()) as usize;
        slice::from_raw_parts(context.cast::<c_int>(), size.min(1024) / size_of::<c_int>()).to_vec()
    };
    let nothing: Function = ctx.eval("Function.prototype")?;
    let sample = || nothing.call::<_, ()>(()).map(|()| words());
    let (before, after) = (sample()?, sample()?);
    let mut found = (0..before.len()).filter(|&index| {
        (1..=COUNTER_START).contains(&before[index]) && after[index] == before[index] - 1
    });
    match (found.next(), found.next()) {
        (Some(index), None) => Ok(index),
        _ => Err(Error::Unknown),
    }
}

impl Polls {
    /// Starts polling. The result must be kept for as long as scripts are run.
    pub fn install(
        ctx: &Ctx<'_>,
        most_depth: u32,
        stack_bytes: usize,
        may_go_on: MayGoOn,
    ) -> Result<Rc<Self>> {
        let polls = Rc::new(Self {
            most_depth,
            stack_bytes,
            may_go_on,
            counter: find_counter(ctx)?,
            headroom: Cell::new(0),
        });
        // SAFETY: QuickJS polls only while it runs a script, and the engine keeps `polls` that long.
        unsafe {
            let runtime = qjs::JS_GetRuntime(ctx.as_raw().as_ptr());
            qjs::JS_SetInterruptHandler(runtime, Some(poll), Rc::as_ptr(&polls).cast_mut().cast());
        }
        Ok(polls)
    }

    /// Measures the native stack from here, and polls at the next call.
    pub fn enter(&self, ctx: &Ctx<'_>) {
        let context = ctx.as_raw().as_ptr();
        // SAFETY: the context is live, this thread holds its runtime, and the counter is inside it.
        unsafe {
            qjs::JS_UpdateStackTop(qjs::JS_GetRuntime(context));
            context.cast::<c_int>().add(self.counter).write(1);
        }
        self.allow_calls(ctx, true);
    }

    /// With no stack to use, QuickJS throws its own `RangeError` at the next call.
    fn allow_calls(&self, ctx: &Ctx<'_>, allowed: bool) {
        let bytes = if allowed { self.stack_bytes } else { 1 };
        // SAFETY: the context is live, and this thread holds its runtime.
        unsafe { qjs::JS_SetMaxStackSize(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), bytes as _) };
    }

    /// How many calls and branches may run before the next poll.
    fn grant(&self, ctx: &Ctx<'_>) -> u32 {
        if self.headroom.get() == 0 {
            // Each question walks the stack, so they start with the one that is settled for longest.
            let room = [4096, 1024, 256, 64, 16].into_iter().find(|room| {
                let depth = self.most_depth.checked_sub(room + NATIVE_RUN);
                depth.is_some_and(|depth| !is_as_deep_as(ctx, depth))
            });
            self.allow_calls(ctx, room.is_some() || !is_as_deep_as(ctx, self.most_depth));
            self.headroom.set(room.unwrap_or(1));
        }
        let granted = self.headroom.get().min(POLL_EVERY);
        self.headroom.set(self.headroom.get() - granted);
        granted
    }
}

fn is_as_deep_as(ctx: &Ctx<'_>, depth: u32) -> bool {
    let context = ctx.as_raw().as_ptr();
    // SAFETY: the context is live, and the atom is freed once.
    (depth..depth + NATIVE_RUN).any(|level| unsafe {
        let file = qjs::JS_GetScriptOrModuleName(context, level as c_int - 1);
        qjs::JS_FreeAtom(context, file);
        file != qjs::JS_ATOM_NULL
    })
}

unsafe extern "C" fn poll(context: *mut qjs::JSContext, polls: *mut c_void) -> c_int {
    // SAFETY: QuickJS passes a live context and the pointer from `install`. Every context has its
    // counter in the same place, and QuickJS does not read it until this returns.
    unsafe {
        let polls = &*polls.cast::<Polls>();
        let ctx = Ctx::from_raw(NonNull::new_unchecked(context));
        let counter = context.cast::<c_int>().add(polls.counter);
        let is_regular_expression = counter.read() != COUNTER_START;
        let granted = if is_regular_expression {
            COUNTER_START as u32
        } else {
            let granted = polls.grant(&ctx);
            counter.write(granted as c_int);
            granted
        };
        let goes_on = catch_unwind(AssertUnwindSafe(|| (polls.may_go_on)(&ctx, granted)));
        c_int::from(!goes_on.unwrap_or(false))
    }
}
