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
    /// Each with its weight.
    things: VecDeque<(Operand, usize)>,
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
        let weight = weight(&thing);
        self.bytes += weight;
        while self.bytes > MOST_BYTES
            && let Some((_, oldest)) = self.things.pop_front()
        {
            self.bytes -= oldest;
            self.first += 1;
        }
        self.things.push_back((thing, weight));
        self.count() - 1
    }

    /// The same, for writing, which needs of the earlier things only what [`like`](Self::like) gives.
    pub fn put_lightly(&mut self, thing: Operand) -> usize {
        let size = pixels_of(&thing).map(|(size, _)| size);
        for (age, (earlier, _)) in (1..=NEAR).zip(self.things.iter_mut().rev()) {
            if age == NEAR || pixels_of(earlier).is_none_or(|(its, _)| Some(its) == size) {
                *earlier = Operand::None;
            }
        }
        self.put(thing)
    }

    /// How many things have been put on it.
    pub fn count(&self) -> usize {
        self.first + self.things.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<&Operand> {
        Some(&self.things.get(number.checked_sub(self.first)?)?.0)
    }

    /// The pixels of the latest picture of this size.
    pub fn like(&self, size: (u32, u32)) -> Option<&[u8]> {
        let near = self.things.iter().rev().take(NEAR);
        let (_, bytes) = near
            .filter_map(|it| pixels_of(&it.0))
            .find(|(its, _)| *its == size)?;
        Some(bytes)
    }
}
