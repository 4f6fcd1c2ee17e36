//! The only part of a page's run that reads real time. It watches from a thread of its own, and can
//! end a run but never change a pixel.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use crate::budget::Stop;

const TICK: Duration = Duration::from_millis(25);
const NOTICE_AFTER: Duration = Duration::from_secs(3);
/// How long past its timeout a page has to reach a point where it can be stopped.
const GRACE: Duration = Duration::from_secs(2);

/// Whoever waits on a page, such as a person at a terminal. `()` writes to standard error.
pub trait Supervisor: Send + Sync {
    /// Told once in a run that a frame is taking long, and which line is running.
    fn notice(&self, message: &str) {
        eprintln!("{message}");
    }

    /// Whether to stop the page now, in the middle of its frame.
    fn interrupted(&self) -> bool {
        false
    }

    /// Told, on another thread, that the page is well past its timeout inside one operation that
    /// cannot be stopped. The run ends when that returns; a command can exit at once.
    fn stuck(&self, message: &str) {
        self.notice(message);
    }
}

impl Supervisor for () {}

/// What the watchdog asks of the page's thread.
#[derive(Clone, Copy)]
pub(crate) enum Alarm {
    Slow = 1,
    Late = 2,
    Interrupted = 3,
}

#[derive(Default)]
struct Shared {
    /// The frame under way, from 1; 0 while loading.
    turn: AtomicU32,
    busy: AtomicBool,
    alarm: AtomicU8,
}

/// The default one watches nothing.
#[derive(Default)]
pub(crate) struct Watchdog {
    shared: Arc<Shared>,
    /// Dropping it ends the thread.
    _leash: Option<Sender<()>>,
}

impl Watchdog {
    /// A `timeout` of zero is none.
    pub fn start(timeout: Duration, supervisor: Arc<dyn Supervisor>) -> Self {
        let (shared, (leash, released)) = (Arc::<Shared>::default(), mpsc::channel());
        let watched = shared.clone();
        thread::spawn(move || {
            watch(&watched, timeout, &*supervisor, || {
                released.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
            });
        });
        Self {
            shared,
            _leash: Some(leash),
        }
    }

    pub fn begin_frame(&self, index: u32) {
        self.shared.turn.store(index + 1, Relaxed);
    }

    /// Runs `work` on the frame's time.
    pub fn timing<T>(&self, work: impl FnOnce() -> T) -> T {
        self.shared.busy.store(true, Relaxed);
        let result = work();
        self.shared.busy.store(false, Relaxed);
        result
    }

    #[inline]
    pub fn take_alarm(&self) -> Option<Alarm> {
        if self.shared.alarm.load(Relaxed) == 0 {
            return None;
        }
        let raised = self.shared.alarm.swap(0, Relaxed);
        [Alarm::Slow, Alarm::Late, Alarm::Interrupted]
            .into_iter()
            .find(|&alarm| alarm as u8 == raised)
    }

    /// The notice for [`Alarm::Slow`].
    pub fn notice(&self, timeout: Duration, site: &str) -> String {
        let place = if site.is_empty() { "" } else { ", now at " };
        let end = if timeout.is_zero() {
            String::new()
        } else {
            format!("; --timeout stops it at {} s", timeout.as_secs_f64())
        };
        let (turn, seconds) = (
            name_of(self.shared.turn.load(Relaxed)),
            NOTICE_AFTER.as_secs(),
        );
        format!("note: {turn} is still running after {seconds} s{place}{site}{end}")
    }
}

fn name_of(turn: u32) -> String {
    turn.checked_sub(1)
        .map_or_else(|| "loading".into(), |frame| format!("frame {frame}"))
}

fn watch(shared: &Shared, timeout: Duration, supervisor: &dyn Supervisor, wait: impl Fn() -> bool) {
    let raise = |alarm: Alarm| shared.alarm.fetch_max(alarm as u8, Relaxed);
    let (mut turn, mut spent, mut noticed) = (0, Duration::ZERO, false);
    let mut last = (Instant::now(), ProcessTime::now());
    while wait() {
        // Time that the process spends paused or waiting its turn is not the page's, and several
        // busy threads do not make it pass faster.
        let step = last.0.elapsed().min(last.1.elapsed());
        last = (Instant::now(), ProcessTime::now());
        let current = shared.turn.load(Relaxed);
        if current != turn {
            (turn, spent) = (current, Duration::ZERO);
        } else if shared.busy.load(Relaxed) {
            spent += step;
        }
        if supervisor.interrupted() {
            raise(Alarm::Interrupted);
        } else if !timeout.is_zero() && spent > timeout {
            let unheard = raise(Alarm::Late) == Alarm::Late as u8;
            if unheard && spent - timeout > GRACE {
                return supervisor.stuck(&format!("{}: {}", name_of(turn), Stop::Time(timeout)));
            }
        } else if spent > NOTICE_AFTER && !noticed {
            noticed = true;
            raise(Alarm::Slow);
        }
    }
}
