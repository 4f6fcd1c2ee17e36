//! Encodes frames on the threads that also draw, with results in order and few frames in memory.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use tiny_skia::Pixmap;

/// Waiting frames may take up about this many bytes, however many cores there are.
const BACKLOG_BYTES: usize = 256 << 20;

/// A queue of jobs that each give a `T`.
pub(super) struct Workers<T> {
    /// How many jobs may be under way. With none, they run where they are given.
    backlog: usize,
    results: VecDeque<Receiver<T>>,
}

impl<T: Send + 'static> Workers<T> {
    pub fn new() -> Self {
        let backlog = match onionskin_raster::threads() {
            // If each of the pool's own threads waited for a job, none would be left to do it.
            _ if rayon_core::current_thread_index().is_some() => 0,
            1 => 0,
            threads if threads < rayon_core::current_num_threads() => threads - 1,
            threads => 2 * threads,
        };
        Self {
            backlog,
            results: VecDeque::new(),
        }
    }

    /// Starts a job on a frame like `picture`. Once the queue is full, waits for its oldest result.
    pub fn push(
        &mut self,
        picture: &Pixmap,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        if self.backlog == 0 {
            return Some(job());
        }
        let (sender, receiver) = mpsc::sync_channel(1);
        rayon_core::spawn_fifo(move || drop(sender.send(job())));
        self.results.push_back(receiver);
        let room = (BACKLOG_BYTES / picture.data().len()).max(1);
        if self.results.len() > self.backlog.min(room) {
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
