//! Encodes frames on several threads, with results in order and few frames in memory.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tiny_skia::Pixmap;

/// Waiting frames may take up about this many bytes, however many cores there are.
const BACKLOG_BYTES: usize = 256 << 20;

/// A queue of jobs that each give a `T`.
pub(super) struct Workers<T> {
    /// Apart from the rasterizer's threads, so drawing never queues behind encoding. With one
    /// thread there is no pool, and jobs run where they are given.
    pool: Option<ThreadPool>,
    results: VecDeque<Receiver<T>>,
}

impl<T: Send + 'static> Workers<T> {
    pub fn new() -> Self {
        let threads = onionskin_raster::threads();
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        Self {
            pool: pool.flatten(),
            results: VecDeque::new(),
        }
    }

    /// Starts a job on a frame like `picture`. Once the queue is full, waits for its oldest result.
    pub fn push(
        &mut self,
        picture: &Pixmap,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let Some(pool) = &self.pool else {
            return Some(job());
        };
        let (sender, receiver) = mpsc::sync_channel(1);
        pool.spawn_fifo(move || drop(sender.send(job())));
        self.results.push_back(receiver);
        let backlog = (2 * pool.current_num_threads())
            .min(BACKLOG_BYTES / picture.data().len())
            .max(1);
        if self.results.len() > backlog {
            self.pop()
        } else {
            None
        }
    }

    /// Waits for the oldest result.
    pub fn pop(&mut self) -> Option<T> {
        self.results
            .pop_front()
            .map(|result| result.recv().expect("every job sends its result"))
    }
}
