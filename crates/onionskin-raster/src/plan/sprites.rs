//! What is known of the source rectangles that are drawn again and again.
//!
//! This is the one place where a sprite's pixels are looked into ahead of painting. It finds whether
//! they are opaque, and where they are clear: as a [`Stamp`] for draws that copy them, or a [`Hull`]
//! for draws that resample them.

use rustc_hash::FxHashMap;

use super::{Hull, Stamp};
use crate::bitmap::all_opaque;
use crate::{Bitmap, Level, Part};

/// Looking costs several draws, so a rectangle has to come up this often first.
const FEWEST_USES: u32 = 4;

/// The count starts again after this many lists without it. A scrolling strip goes through the same
/// rectangles on every lap, and stamps of them all would only take memory.
const LONGEST_ABSENCE: u32 = 16;

/// Everything is forgotten once stamps take this much memory, or this many rectangles are counted.
const MOST_BYTES: usize = 8 << 20;
const MOST_RECTANGLES: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Source-over at full strength, which may paint an opaque pixel twice.
    Stamp,
    StyledStamp,
    Hull,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    /// Among the stamps or the hulls.
    pub index: u32,
    pub opaque: bool,
    /// A large rectangle has no stamp.
    pub stamped: bool,
}

#[derive(Clone, Copy, Debug)]
enum Entry {
    Seen { uses: u32, list: u32 },
    Known(Known),
}

#[derive(Debug, Default)]
pub(crate) struct Sprites {
    /// The pixels in a vector, and in a row of the picture. Stamps are laid out for both.
    layout: [usize; 2],
    /// The number of the list being planned.
    list: u32,
    /// By the source's version with the purpose, and the rectangle.
    entries: FxHashMap<(u64, u64), Entry>,
    stamps: Vec<Stamp>,
    hulls: Vec<Hull>,
    bytes: usize,
}

impl Sprites {
    /// Makes ready for a list on a picture that is `stride` pixels wide.
    #[inline]
    pub fn start(&mut self, level: Level, stride: usize) {
        let layout = [level.lanes(), stride];
        if self.layout != layout || self.is_full() {
            *self = Self {
                layout,
                ..Self::default()
            };
        }
        self.list = self.list.wrapping_add(1);
    }

    /// What is known of `part` of `source`, if it has earned a look.
    #[inline(always)]
    pub(super) fn find(&mut self, source: &Bitmap, part: Part, purpose: Purpose) -> Option<Known> {
        let key = (source.version() << 2 | purpose as u64, part.bits());
        match self.entries.get(&key) {
            Some(&Entry::Known(known)) => Some(known),
            _ => self.count(key, source, part, purpose),
        }
    }

    #[inline(always)]
    pub fn stamp(&self, index: u32) -> &Stamp {
        &self.stamps[index as usize]
    }

    #[inline(always)]
    pub fn hull(&self, index: u32) -> Option<&Hull> {
        self.hulls.get(index as usize)
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.bytes >= MOST_BYTES || self.entries.len() >= MOST_RECTANGLES
    }

    #[inline(never)]
    fn count(
        &mut self,
        key: (u64, u64),
        source: &Bitmap,
        part: Part,
        purpose: Purpose,
    ) -> Option<Known> {
        let (rect, now) = (part.area(), self.list);
        if rect.is_empty() || self.is_full() {
            return None;
        }
        let entry = self
            .entries
            .entry(key)
            .or_insert(Entry::Seen { uses: 0, list: now });
        if let Entry::Seen { uses, list } = entry {
            *uses = if now.wrapping_sub(*list) <= LONGEST_ABSENCE {
                *uses + 1
            } else {
                1
            };
            *list = now;
            if *uses < FEWEST_USES {
                return None;
            }
        }
        let opaque = source.rows(rect).all(all_opaque);
        let stamped = purpose != Purpose::Hull && rect.len() <= Stamp::LARGEST;
        let index = if stamped {
            self.stamps.len()
        } else {
            self.hulls.len()
        } as u32;
        if stamped {
            let stamp = Stamp::new(source, rect, self.layout, opaque, purpose == Purpose::Stamp);
            self.bytes += stamp.bytes();
            self.stamps.push(stamp);
        } else if purpose == Purpose::Hull {
            self.hulls.push(Hull::of(source, rect));
        }
        let known = Known {
            index,
            opaque,
            stamped,
        };
        *entry = Entry::Known(known);
        Some(known)
    }
}
