//! Shares work among the threads of rayon's pool, which frame output uses too.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::Work;

/// The work that makes up for waking one more thread.
const WORK_PER_THREAD: Work = 3 << 20;

static THREADS: AtomicUsize = AtomicUsize::new(0);

/// Sets the most threads that any canvas in this process draws on. The pixels do not depend on it.
///
/// 0 restores the default: `ONIONSKIN_THREADS` if that is a number, or else one for each core.
pub fn set_threads(threads: usize) {
    THREADS.store(threads, Ordering::Relaxed);
}

/// The most threads that work in this process may use.
pub fn threads() -> usize {
    static DEFAULT: LazyLock<usize> = LazyLock::new(|| {
        let asked = std::env::var("ONIONSKIN_THREADS")
            .ok()
            .and_then(|text| text.parse().ok());
        asked
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get)
    });
    NonZero::new(THREADS.load(Ordering::Relaxed)).map_or_else(|| *DEFAULT, NonZero::get)
}

/// How many threads `work` is worth.
#[inline]
pub(crate) fn worth(work: Work) -> usize {
    match work / WORK_PER_THREAD {
        0 | 1 => 1,
        worth => worth.min(threads() as Work) as usize,
    }
}

/// Does `work` for each of `jobs`, on a thread for each of `states`, of which this is one.
#[inline]
pub(crate) fn share<S: Send, T>(
    states: &mut [S],
    jobs: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut S, T) + Sync,
) {
    let [own, others @ ..] = states else { return };
    // A thread of the pool would take up other tasks while it waited, and one might read this canvas.
    if others.is_empty() || rayon_core::current_thread_index().is_some() {
        return jobs.for_each(|job| work(own, job));
    }
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through = &|state: &mut S| std::iter::from_fn(next).for_each(|job| work(state, job));
    rayon_core::in_place_scope(|scope| {
        for state in others {
            scope.spawn(move |_| work_through(state));
        }
        work_through(own);
    });
}
