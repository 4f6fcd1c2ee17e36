//! What a page may spend, of what is counted: memory, depth and steps. Time is the watchdog's.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

const MIB: usize = 1 << 20;

/// How far a page may go before it is stopped. See also [`Page::timeout`](crate::Page::timeout).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Millions of steps for loading the page, and again for each frame. A step is four function
    /// calls or branches of a script. Default 0, which is no limit.
    pub million_steps: u32,
    /// MiB for script objects, the document, canvases, images and fonts together. Default 1024.
    pub memory_mib: u32,
    /// MiB of call stack, where each call counts as 512 bytes in every build. Default 6, which is
    /// 12,288 calls deep.
    pub stack_mib: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Limits {
    /// The defaults, for a constant.
    pub const DEFAULT: Self = Self {
        million_steps: 0,
        memory_mib: 1024,
        stack_mib: 6,
    };

    /// Sets [`million_steps`](Self::million_steps).
    #[must_use]
    pub const fn with_million_steps(mut self, million_steps: u32) -> Self {
        self.million_steps = million_steps;
        self
    }

    /// Sets [`memory_mib`](Self::memory_mib).
    #[must_use]
    pub const fn with_memory_mib(mut self, memory_mib: u32) -> Self {
        self.memory_mib = memory_mib;
        self
    }

    /// Sets [`stack_mib`](Self::stack_mib).
    #[must_use]
    pub const fn with_stack_mib(mut self, stack_mib: u32) -> Self {
        self.stack_mib = stack_mib;
        self
    }

    pub(crate) fn most_depth(self) -> u32 {
        self.stack_mib.clamp(1, 1024) * 2048
    }
}

/// Why a page was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Stop {
    #[error(
        "the page was stopped after {0} million steps without finishing; if that is not an endless loop, raise --max-steps"
    )]
    Steps(u32),
    #[error(
        "the page was stopped for needing more than {0} MiB of memory; if it is not running away, raise --max-memory"
    )]
    Memory(u32),
    #[error(
        "the page was stopped after {} s of processor time without finishing; if that is not an endless loop, raise --timeout",
        .0.as_secs_f64()
    )]
    Time(Duration),
    #[error("interrupted")]
    Interrupted,
    #[error("the page was stopped by a fault in onionskin; please report it")]
    Fault,
}

/// The running account.
#[derive(Debug)]
pub(crate) struct Budget {
    limits: Limits,
    /// Calls and branches in this frame.
    branches: Cell<u64>,
    bytes: Cell<usize>,
    stop: Cell<Option<Stop>>,
}

impl Budget {
    /// Left free, so that a page that has run out of memory can still be unwound and reported.
    const RESERVE: usize = 4 * MIB;

    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            branches: Cell::new(0),
            bytes: Cell::new(0),
            stop: Cell::new(None),
        }
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    #[inline]
    pub fn stopped(&self) -> Option<Stop> {
        self.stop.get()
    }

    pub fn stop(&self, reason: Stop) {
        self.stop.set(self.stop.get().or(Some(reason)));
    }

    /// Lets scripts run again.
    pub fn resume(&self) {
        self.stop.set(None);
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    pub fn begin_frame(&self) {
        self.branches.set(0);
    }

    #[inline]
    pub fn count_branches(&self, count: u32) {
        const BRANCHES_IN_A_MILLION_STEPS: u64 = 4_000_000;
        let most = self.limits.million_steps;
        self.branches.set(self.branches.get() + u64::from(count));
        if most > 0 && self.branches.get() > u64::from(most) * BRANCHES_IN_A_MILLION_STEPS {
            self.stop(Stop::Steps(most));
        }
    }

    /// The bytes that can still be taken.
    pub fn room(&self) -> usize {
        let reserve = if self.stopped().is_some() {
            Self::RESERVE
        } else {
            0
        };
        let limit = (self.limits.memory_mib as usize).saturating_mul(MIB);
        limit
            .saturating_add(reserve)
            .saturating_sub(self.bytes.get())
    }

    /// Stops the page unless `bytes` more would fit.
    pub fn admit(&self, bytes: usize) -> bool {
        let fits = bytes <= self.room();
        if !fits {
            self.stop(Stop::Memory(self.limits.memory_mib));
        }
        fits
    }

    /// Notes that something has changed from `old` bytes to `new`.
    pub fn resize(&self, old: usize, new: usize) {
        self.bytes.set((self.bytes.get() + new).saturating_sub(old));
    }
}

/// Memory held outside the script engine, given back when this is dropped.
#[derive(Debug)]
pub struct Charge {
    budget: Rc<Budget>,
    bytes: Cell<usize>,
}

impl Charge {
    pub(crate) fn new(budget: &Rc<Budget>) -> Self {
        Self {
            budget: budget.clone(),
            bytes: Cell::new(0),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes.get()
    }

    /// Changes the amount. If the new one does not fit, the page is stopped and this is false.
    pub(crate) fn set(&self, bytes: usize) -> bool {
        let fits = self.budget.admit(bytes.saturating_sub(self.bytes()));
        if fits {
            self.budget.resize(self.bytes.replace(bytes), bytes);
        }
        fits
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.budget.resize(self.bytes(), 0);
    }
}
