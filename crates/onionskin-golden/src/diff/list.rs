//! A list that grows at its end, whose earlier states cost nothing to keep.

use std::rc::Rc;

use crate::calls::Digest;

pub(super) struct List<T> {
    last: Option<Rc<Node<T>>>,
    pub len: usize,
    /// Of everything that was ever pushed.
    pub hash: u64,
}

struct Node<T> {
    item: T,
    before: Option<Rc<Node<T>>>,
}

impl<T> List<T> {
    pub fn push(&mut self, item: T, hash: u64) {
        let before = self.last.take();
        self.last = Some(Rc::new(Node { item, before }));
        (self.len, self.hash) = (self.len + 1, Digest::of((self.hash, hash)));
    }

    /// Lets go of the items, and keeps the hash.
    pub fn forget(&mut self) {
        (self.last, self.len) = (None, 0);
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.last.as_deref(), |node| node.before.as_deref())
            .map(|node| &node.item)
    }

    pub fn in_order(&self) -> Vec<&T> {
        let mut items: Vec<_> = self.latest_first().collect();
        items.reverse();
        items
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            last: None,
            len: 0,
            hash: 0,
        }
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        Self {
            last: self.last.clone(),
            ..*self
        }
    }
}

/// A long list would overflow the stack if each node dropped the next.
impl<T> Drop for Node<T> {
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut node) = next.and_then(Rc::into_inner) {
            next = node.before.take();
        }
    }
}
