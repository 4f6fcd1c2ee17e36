//! A counting sort, for items whose keys are small numbers.

/// Tells each item its place in the order of the keys. Items with one key keep their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buckets {
    /// For each key, the place of its next item.
    next: Vec<u32>,
}

impl Buckets {
    /// Starts again, for keys below `limit`.
    #[inline]
    pub fn reset(&mut self, limit: usize) {
        self.next.clear();
        self.next.resize(limit, 0);
    }

    /// The first pass: counts one item.
    #[inline(always)]
    pub fn count(&mut self, key: usize) {
        self.next[key] += 1;
    }

    /// Ends the first pass, and returns the number of items.
    #[inline]
    pub fn total(&mut self) -> usize {
        let mut total = 0;
        for next in &mut self.next {
            total += std::mem::replace(next, total);
        }
        total as usize
    }

    /// The second pass: the place of one of the items that were counted.
    #[inline(always)]
    pub fn place(&mut self, key: usize) -> usize {
        self.next[key] += 1;
        self.next[key] as usize - 1
    }

    /// After the second pass: one past the last place with this key or a lower one.
    #[inline(always)]
    pub fn end(&self, key: usize) -> usize {
        self.next[key] as usize
    }
}
