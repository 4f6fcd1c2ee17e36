//! What is known of the source rectangles that are drawn again and again.
//!
//! This is the one place where a sprite's pixels are looked into ahead of painting. It finds whether
//! they are opaque, and where they are clear: as a [`Stamp`] for draws that copy them, or a [`Hull`]
//! for draws that resample them.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Hull, Kernel, Stamp};
use crate::bitmap::all_opaque;
use crate::{Bitmap, Level, Part};

/// Looking costs several draws, so a rectangle has to come up this often first.
const FEWEST_USES: u8 = 4;

/// The count starts again after this many lists without it. A scrolling strip goes through the same
/// rectangles on every lap, and stamps of them all would only take memory.
const LONGEST_ABSENCE: u8 = 16;

/// So many rectangles are counted at once.
const TALLIES: usize = 1 << 10;

/// So many can be found with no search.
const RECENT: usize = 1 << 9;

/// Everything is forgotten once stamps take this much memory, or this many rectangles are known.
const MOST_BYTES: usize = 8 << 20;
const MOST_RECTANGLES: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Source-over at full strength, which may paint an opaque pixel twice.
    Plain,
    /// Source-over at less.
    Faded,
    /// Under another operator.
    Blended,
    /// Resampled.
    Hull,
}

impl Purpose {
    /// For source-over at `alpha`.
    #[inline(always)]
    pub fn over(alpha: u8) -> Self {
        if alpha == 255 {
            Self::Plain
        } else {
            Self::Faded
        }
    }
}

/// A source's version with a purpose, and a rectangle.
type Key = (u64, u64);
const NO_KEY: Key = (u64::MAX, 0);

#[inline(always)]
fn key(source: &Bitmap, part: Part, purpose: Purpose) -> Key {
    (source.version() << 2 | purpose as u64, part.bits())
}

#[inline(always)]
fn place((source, part): Key) -> usize {
    ((source << 8)
        .wrapping_add(part)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        >> (64 - RECENT.ilog2())) as usize
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    /// Among the stamps or the hulls.
    pub index: u32,
    /// It is opaque, and its purpose does not itself let anything through.
    pub replaces: bool,
    /// What paints its stamp. Some rectangles are not worth one.
    pub kernel: Option<Kernel>,
}

/// How often a rectangle has come up. Two may be taken for one, which only has it looked at sooner.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    /// Some bits of its hash.
    mark: u16,
    uses: u8,
    /// The low bits of the last list that it was in.
    list: u8,
}

#[derive(Debug, Default)]
pub(crate) struct Sprites {
    /// The pixels in a vector, and in a row of the picture. Stamps are laid out for both.
    layout: [usize; 2],
    /// The number of the list being planned.
    list: u8,
    known: FxHashMap<Key, Known>,
    /// The latest of those to be found at each [`place`]. It has [`RECENT`] entries, or none yet.
    recent: Vec<(Key, Known)>,
    /// For the rest, by their hash. It has [`TALLIES`] entries, or none yet.
    tallies: Vec<Tally>,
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
        if let Some(&known) = self.recent(source, part, purpose) {
            return Some(known);
        }
        let key = key(source, part, purpose);
        let known = match self.known.get(&key).copied() {
            Some(known) => known,
            None if self.has_earned_a_look(key) => self.look(key, source, part, purpose)?,
            None => return None,
        };
        self.recent.resize(RECENT, (NO_KEY, known));
        self.recent[place(key)] = (key, known);
        Some(known)
    }

    /// The same if it was found lately, which is quick to tell.
    #[inline(always)]
    pub(super) fn recent(&self, source: &Bitmap, part: Part, purpose: Purpose) -> Option<&Known> {
        let key = key(source, part, purpose);
        let (there, known) = self.recent.get(place(key))?;
        (*there == key).then_some(known)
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
        self.bytes >= MOST_BYTES || self.known.len() >= MOST_RECTANGLES
    }

    /// Counts one more use.
    #[inline(never)]
    fn has_earned_a_look(&mut self, key: Key) -> bool {
        self.tallies.resize(TALLIES, Tally::default());
        let (hash, list) = (FxBuildHasher.hash_one(key), self.list);
        let (tally, mark) = (
            &mut self.tallies[hash as usize % TALLIES],
            (hash >> 16) as u16,
        );
        let absence = list.wrapping_sub(tally.list);
        if tally.mark == mark && absence <= LONGEST_ABSENCE {
            (tally.uses, tally.list) = (tally.uses + 1, list);
        } else if tally.uses == 0 || absence > 1 {
            // One that is still coming up keeps its place, or two might take turns for ever.
            *tally = Tally {
                mark,
                uses: 1,
                list,
            };
        }
        let earned = tally.uses == FEWEST_USES;
        if earned {
            tally.uses = 0;
        }
        earned
    }

    #[inline(never)]
    fn look(&mut self, key: Key, source: &Bitmap, part: Part, purpose: Purpose) -> Option<Known> {
        let rect = part.area();
        if rect.is_empty() || self.is_full() {
            return None;
        }
        let opaque = source.rows(rect).all(all_opaque);
        let mut known = Known {
            index: 0,
            replaces: opaque && matches!(purpose, Purpose::Plain | Purpose::Hull),
            kernel: None,
        };
        if purpose == Purpose::Hull {
            known.index = self.hulls.len() as u32;
            self.hulls.push(Hull::of(source, rect));
        } else if Stamp::is_worthwhile(rect, self.layout[0], opaque) {
            let stamp = Stamp::new(source, rect, self.layout, purpose);
            known.index = self.stamps.len() as u32;
            known.kernel = Some(match (purpose, &stamp) {
                (Purpose::Plain, Stamp::Packed(_)) => Kernel::PackedStamp,
                (Purpose::Plain, Stamp::Runs(_)) => Kernel::Stamp,
                _ => Kernel::StyledStamp,
            });
            self.bytes += stamp.bytes();
            self.stamps.push(stamp);
        }
        self.known.insert(key, known);
        Some(known)
    }
}
