//! The memory that `package/lib/realm/batch.js` queues calls in, and `batch.rs` runs them from.

use std::cell::RefCell;

use onionskin_page::embed::{Native, Result};

use super::api::{Js, Shared};

/// With the text, it fits the second-level cache beside what it draws.
const NUMBERS: usize = 4096;
const LETTERS: usize = 16 << 10;
/// The most that one call takes of each.
pub(super) const LONGEST: (usize, usize) = (11, 128);
/// Objects with higher numbers are never in a queued call.
const DESCRIBED: usize = 1 << 20;

/// The places in `Queue::marks`: where each buffer ends, and the last end at which a call may be added.
pub(super) const END: usize = 0;
const LIMIT: usize = 1;
pub(super) const TEXT_END: usize = 2;
const TEXT_LIMIT: usize = 3;

pub(super) struct Queue {
    pub numbers: Shared<f64>,
    pub letters: Shared<u8>,
    pub marks: Shared<i32>,
    /// The [`Role`](onionskin_page::embed::Role) of each object.
    pub roles: Shared<u8>,
}

impl Queue {
    pub fn new(js: Js) -> Result<Self> {
        let queue = Self {
            numbers: Shared::new(js, NUMBERS)?,
            letters: Shared::new(js, LETTERS)?,
            marks: Shared::new(js, 4)?,
            roles: Shared::new(js, DESCRIBED)?,
        };
        queue.marks.cells()[TEXT_LIMIT].set((LETTERS - LONGEST.1) as i32);
        Ok(queue)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.marks.cells()[END].get() == 0
    }

    #[inline]
    pub fn set_open(&self, open: bool) {
        let limit = if open {
            (NUMBERS - LONGEST.0) as i32
        } else {
            -1
        };
        self.marks.cells()[LIMIT].set(limit);
    }

    #[inline]
    pub fn describe(&self, number: usize, native: Option<&RefCell<Native>>) {
        if let Some(role) = self.roles.cells().get(number) {
            let native = native.and_then(|native| native.try_borrow().ok());
            role.set(native.map_or(0, |native| native.role() as u8));
        }
    }
}
