//! One host as V8 sees it: its objects, its queue of calls, and the memory that they hold.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use onionskin::Image;
use onionskin::call::Entered;
use onionskin_golden::Tape;
use onionskin_page::embed::{Function, Host, Native, Result, functions};

use super::api::{Handle, Js, Reference};
use super::objects::Objects;
use super::queue::Queue;

/// A change in what the host holds is not worth telling the collector until it is this large.
const GRAIN: usize = 256 << 10;
/// A sweep waits for at least this many more bytes, or this many more objects.
const SWEEP_AFTER: (usize, usize) = (4 << 20, 4096);
/// About 200 MB. Past it a new tape starts, and the goldens of older canvases hold pixels.
const MOST_TAPED_CALLS: usize = 2_000_000;

/// A host and its objects.
pub struct World {
    pub(super) js: Js,
    pub(crate) host: Rc<Host>,
    /// Each with its group. A queued call names one by its place here.
    pub(super) functions: Vec<(&'static str, Function)>,
    pub(super) objects: Objects,
    pub(super) queue: Queue,
    /// The symbol under which an object carries its number.
    pub(super) key: Reference,
    /// The objects that the calls in progress have looked at, and so may have changed.
    pub(super) touched: RefCell<Vec<usize>>,
    tape: RefCell<Option<(Tape, Entered)>>,
    /// The bytes that the collector knows of.
    told: Cell<usize>,
    /// The bytes and the objects at which to sweep.
    sweep_at: Cell<(usize, usize)>,
}

impl World {
    pub(crate) fn new(js: Js, host: Rc<Host>) -> Result<Self> {
        let world = Self {
            js,
            host,
            functions: functions().collect(),
            objects: Objects::new(js),
            queue: Queue::new(js)?,
            key: Reference::strong(js, js.symbol("onionskin")?)?,
            touched: RefCell::default(),
            tape: RefCell::default(),
            told: Cell::new(0),
            sweep_at: Cell::new(SWEEP_AFTER),
        };
        world.settle();
        Ok(world)
    }

    /// What a value holds, if it is an object that holds anything.
    #[inline]
    pub fn native(&self, value: Handle) -> Option<&RefCell<Native>> {
        if self.js.type_of(value) != napi::sys::ValueType::napi_object {
            return None;
        }
        let number = self.js.get(value, self.key.get()?).ok()?;
        let number = self.js.as_number(number)? as usize;
        self.touched.borrow_mut().push(number);
        self.objects.get(number)
    }

    /// Brings the script's view up to date, after native code has run.
    #[inline]
    pub fn settle(&self) {
        for number in self.touched.borrow_mut().drain(..) {
            self.queue.describe(number, self.objects.get(number));
        }
        // A queued call has no stack to trace.
        self.queue.set_open(!self.host.is_tracing());
        let (bytes, (most_bytes, most_objects)) = (self.host.bytes(), self.sweep_at.get());
        if bytes >= most_bytes || self.objects.count() >= most_objects {
            self.sweep(false);
        } else if bytes.abs_diff(self.told.get()) >= GRAIN {
            self.tell(bytes);
        }
    }

    fn tell(&self, bytes: usize) {
        let change = bytes as i64 - self.told.replace(bytes) as i64;
        self.js.count_outside(change);
    }

    /// Drops what dead objects held. If it is `urgent`, the collector runs first.
    pub fn sweep(&self, urgent: bool) {
        // A queued call may name an object that has died since.
        if !self.queue.is_empty() {
            return;
        }
        if urgent {
            // Node-API cannot ask for a collection, but V8 answers this much growth with one.
            const VAST: i64 = 1 << 36;
            // The first may only finish a collection that began while the garbage was in use.
            for _ in 0..2 {
                self.js.count_outside(VAST);
                self.js.count_outside(-VAST);
            }
        }
        self.objects.sweep();
        let (bytes, count) = (self.host.bytes(), self.objects.count());
        // A sweep looks at every object, so the more there are, the longer the next one waits.
        let more_bytes = SWEEP_AFTER.0.max(count * 1024);
        (self.sweep_at).set((bytes + more_bytes, count + SWEEP_AFTER.1.max(count / 2)));
        self.tell(bytes);
    }
}

/// # For goldens
impl World {
    /// Lends the pixels of a canvas to `read`, unless it has none.
    pub fn with_picture<T>(
        &self,
        canvas: Handle,
        read: impl FnOnce(&Image) -> T,
    ) -> napi::Result<Option<T>> {
        self.flush();
        let canvas = self
            .native(canvas)
            .and_then(|native| native.borrow().canvas());
        Ok(canvas
            .ok_or_else(|| napi::Error::from_reason("not a canvas"))?
            .with_picture(read))
    }

    pub fn tape(&self) -> Option<Tape> {
        self.tape.borrow().as_ref().map(|(tape, _)| tape.clone())
    }

    pub fn set_taping(&self, on: bool) {
        self.tape.take();
        self.tape
            .replace(on.then(Tape::new).map(|tape| (tape.clone(), tape.enter())));
        self.set_tracing(self.host.is_tracing());
    }

    pub fn set_tracing(&self, on: bool) {
        let tape = self.tape().inspect(|tape| tape.set_tracing(on));
        self.host.set_tracing(on && tape.is_some());
        self.queue.set_open(!self.host.is_tracing());
    }

    pub(super) fn limit_tape(&self) {
        if self
            .tape()
            .is_some_and(|tape| tape.calls() > MOST_TAPED_CALLS)
        {
            self.set_taping(true);
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        self.tell(0);
    }
}
