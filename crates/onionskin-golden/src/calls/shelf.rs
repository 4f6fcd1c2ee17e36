//! Large operands are written once and then named by number. Writing and reading keep the same
//! shelf of them, from which the oldest go when it is full.

use std::collections::VecDeque;

use onionskin::call::{FontChange, Operand};

use super::pixels::pixels_of;

const MOST_BYTES: usize = 256 << 20;
/// A generated picture may be stored as its changes from one of this many latest things.
const NEAR: usize = 32;

#[derive(Default)]
pub(super) struct Shelf {
    things: VecDeque<Operand>,
    /// The number of the first of them.
    first: usize,
    bytes: usize,
}

/// The same on every machine, as it decides what a file may refer to.
fn weight(thing: &Operand) -> usize {
    let words = |change: &FontChange| match change {
        FontChange::Add {
            family,
            descriptors,
            ..
        } => {
            family.len()
                + descriptors
                    .iter()
                    .map(|word| 32 + word.len())
                    .sum::<usize>()
        }
        FontChange::Alias { name, family } => name.len() + family.len(),
    };
    1024 + match thing {
        Operand::Path(path) => path.len() * 64,
        Operand::Fonts(changes) => changes.iter().map(|change| 128 + words(change)).sum(),
        other => pixels_of(other).map_or(0, |(_, bytes)| bytes.len()),
    }
}

impl Shelf {
    /// Adds `thing`, and gives its number.
    pub fn put(&mut self, thing: Operand) -> usize {
        self.bytes += weight(&thing);
        while self.bytes > MOST_BYTES
            && let Some(oldest) = self.things.pop_front()
        {
            self.bytes -= weight(&oldest);
            self.first += 1;
        }
        self.things.push_back(thing);
        self.count() - 1
    }

    /// How many things have been put on it.
    pub fn count(&self) -> usize {
        self.first + self.things.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<&Operand> {
        self.things.get(number.checked_sub(self.first)?)
    }

    /// The pixels of the latest picture of this size.
    pub fn like(&self, size: (u32, u32)) -> Option<&[u8]> {
        let near = self.things.iter().rev().take(NEAR);
        let (_, bytes) = near.filter_map(pixels_of).find(|(its, _)| *its == size)?;
        Some(bytes)
    }
}
