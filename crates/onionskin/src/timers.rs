//! The virtual clock's timeouts and intervals, ordered and clamped as a browser's are.

use std::collections::{BTreeMap, HashMap};

/// Timers nested deeper than this wait at least [`NESTED_DELAY_MS`].
const FREE_NESTING: u32 = 5;
const NESTED_DELAY_MS: f64 = 4.0;

/// Names a timeout or an interval. Ids count up from 1 and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimerId(pub u64);

/// Due time, then arming order. Times are never negative, so their bits sort as they do.
type Turn = (u64, u64);

/// A timer whose time has come. Run its payload, then hand it to [`Timers::finish`].
#[derive(Debug)]
pub struct DueTimer<T> {
    /// What was given when the timer was set.
    pub payload: T,
    id: TimerId,
    delay_ms: f64,
    repeats: bool,
    depth: u32,
}

/// The current time and the timers that wait for it. `T` is whatever a timer should run.
///
/// ```
/// let mut timers = onionskin::internal::Timers::default();
/// timers.set_interval(10.0, "tick");
/// let mut times = Vec::new();
/// while let Some(timer) = timers.next_due(25.0) {
///     times.push(timers.now());
///     timers.finish(timer);
/// }
/// assert_eq!((times, timers.now()), (vec![10.0, 20.0], 25.0));
/// ```
#[derive(Debug)]
pub struct Timers<T> {
    now: f64,
    depth: u32,
    ids: u64,
    armings: u64,
    queue: BTreeMap<Turn, DueTimer<T>>,
    /// Every timer not yet cleared or spent, the running one included. Never iterated.
    live: HashMap<TimerId, Turn>,
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self {
            now: 0.0,
            depth: 0,
            ids: 0,
            armings: 0,
            queue: BTreeMap::new(),
            live: HashMap::new(),
        }
    }
}

impl<T> Timers<T> {
    /// Milliseconds since the start. While a timer runs, this is its due time.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// Fires once after `delay_ms`, cut to whole milliseconds; negative or NaN counts as 0.
    pub fn set_timeout(&mut self, delay_ms: f64, payload: T) -> TimerId {
        self.set(delay_ms, false, payload)
    }

    /// Fires every `delay_ms`, cut as for [`set_timeout`](Self::set_timeout), until cleared.
    pub fn set_interval(&mut self, delay_ms: f64, payload: T) -> TimerId {
        self.set(delay_ms, true, payload)
    }

    /// Cancels a timer, even from inside itself. Unknown and spent ids are ignored.
    pub fn clear(&mut self, id: TimerId) {
        if let Some(turn) = self.live.remove(&id) {
            self.queue.remove(&turn);
        }
    }

    /// Moves the clock to the next timer due by `end_ms` and returns it.
    /// When there is none, moves the clock to `end_ms`.
    pub fn next_due(&mut self, end_ms: f64) -> Option<DueTimer<T>> {
        match self.queue.first_entry() {
            Some(first) if f64::from_bits(first.key().0) <= end_ms => {
                let ((due, _), timer) = first.remove_entry();
                self.now = f64::from_bits(due);
                self.depth = timer.depth;
                Some(timer)
            }
            _ => {
                self.now = self.now.max(end_ms);
                self.depth = 0;
                None
            }
        }
    }

    /// Ends a timer's turn: an interval that was not cleared meanwhile is armed again.
    pub fn finish(&mut self, timer: DueTimer<T>) {
        if self.live.remove(&timer.id).is_some() && timer.repeats {
            self.arm(timer);
        }
    }

    fn set(&mut self, delay_ms: f64, repeats: bool, payload: T) -> TimerId {
        self.ids += 1;
        let id = TimerId(self.ids);
        let delay_ms = if delay_ms >= 1.0 {
            delay_ms.trunc()
        } else {
            0.0
        };
        self.arm(DueTimer {
            payload,
            id,
            delay_ms,
            repeats,
            depth: 0,
        });
        id
    }

    fn arm(&mut self, mut timer: DueTimer<T>) {
        let least = if self.depth > FREE_NESTING {
            NESTED_DELAY_MS
        } else {
            0.0
        };
        let due = self.now + timer.delay_ms.max(least);
        let turn = (due.to_bits(), self.armings);
        self.armings += 1;
        timer.depth = self.depth.saturating_add(1);
        self.live.insert(timer.id, turn);
        self.queue.insert(turn, timer);
    }
}
