//! Sprites that are drawn again and again, laid out for painting.
//!
//! A stamp is the runs of pixels that show in a source rectangle, packed together, each with its place
//! on the canvas. Painting one is a flat loop, and its clear parts cost no memory traffic.

use fearless_simd::Simd;
use rustc_hash::FxHashMap;

use super::Opacity;
use crate::kernel::lanes::{MOST_LANES, lanes, to_cache_line};
use crate::{Area, Bitmap, Pixel};

/// The largest rectangle that becomes a stamp, in pixels.
const LARGEST: usize = 1 << 16;

/// From this width on, a stamp has longer runs, and its opaque ones are worth a loop of their own.
const WIDE: usize = 48;

/// So are those of a narrower stamp whose rows have room for this many.
const FEWEST_RUNS: usize = 4;

/// Opaque tiles whose rows divide into runs this long are copied at the speed of memory.
pub(crate) const TILE_RUN: usize = 32;

/// Up to this width, runs are no longer than this, and so touch fewer cache lines.
const NARROW: usize = 8;

/// Making a stamp costs several draws, so a rectangle has to come up this often first.
const FEWEST_USES: u32 = 4;

/// The count starts again after this many lists without it. A scrolling strip goes through the same
/// rectangles on every lap, and stamps of them all would only take memory.
const LONGEST_ABSENCE: u32 = 16;

/// Everything is forgotten once there are this many pixels in stamps, or rectangles counted.
const MOST_PIXELS: usize = 2 << 20;
const MOST_RECTANGLES: usize = 1 << 14;

#[derive(Clone, Copy, Debug)]
enum Entry {
    Seen { uses: u32, list: u32 },
    Made(u32),
}

/// A draw of a stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub stamp: u32,
    /// The row of the picture that its first row goes on.
    pub top: i32,
    /// It is source-over, at full strength.
    pub plain: bool,
}

#[derive(Debug)]
pub(crate) struct Stamp {
    /// Its first entry in [`Stamps::rows`].
    first_row: u32,
    pub(super) opacity: Opacity,
    /// The pixels in each of its runs: one vector, or a narrower one, [`MOST_LANES`] or [`TILE_RUN`].
    pub run_length: u8,
    /// Every pixel of it is opaque.
    pub opaque: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Stamps {
    lanes: usize,
    /// The width of the picture being painted.
    stride: usize,
    /// The number of the list being planned.
    list: u32,
    /// By the source's version, the stride, whether the draw is plain, and the rectangle.
    entries: FxHashMap<(u64, u64), Entry>,

    made: Vec<Stamp>,
    /// The memory that they hold besides their runs, in pixels.
    size: usize,
    /// For each row of each stamp and one more, where it starts in each of `lists`.
    rows: Vec<[Start; 2]>,
    /// The runs that have to be blended, and those that are opaque.
    lists: [Runs; 2],
}

#[derive(Clone, Copy, Debug)]
struct Start {
    run: u32,
    pixel: u32,
}

#[derive(Debug, Default)]
struct Runs {
    /// For each run, how many pixels after its stamp's corner it goes.
    offsets: Vec<u32>,
    /// Its capacity never changes, so runs stay aligned.
    pixels: Vec<Pixel>,
}

impl Stamps {
    /// Makes ready for a picture that is `stride` pixels wide.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, _: S, stride: usize) {
        if self.lanes != lanes::<S>() || self.is_full() {
            *self = Self {
                lanes: lanes::<S>(),
                ..Self::default()
            };
        }
        (self.stride, self.list) = (stride, self.list.wrapping_add(1));
    }

    /// The stamp of the pixels `rect` of `source`, if they have earned one.
    /// One that is for `plain` draws may paint an opaque pixel twice.
    #[inline(always)]
    pub fn find(&mut self, source: &Bitmap, rect: Area, plain: bool) -> Option<u32> {
        let place = [rect.left, rect.top, rect.right, rect.bottom]
            .into_iter()
            .fold(0, |all, edge| all << 16 | edge as u64);
        let key = (
            (source.version() << 16 | self.stride as u64) << 1 | u64::from(plain),
            place,
        );
        match self.entries.get(&key) {
            Some(&Entry::Made(stamp)) => Some(stamp),
            _ if rect.len() > LARGEST || self.is_full() => None,
            _ => self.count(key, source, rect, plain),
        }
    }

    #[inline(always)]
    pub fn get(&self, placed: Placed) -> &Stamp {
        &self.made[placed.stamp as usize]
    }

    /// The offsets and the pixels of the runs in `count` rows of `stamp`, from row `first`: those
    /// to blend, and those that are opaque.
    #[inline(always)]
    pub fn runs(&self, stamp: &Stamp, first: usize, count: usize) -> [(&[u32], &[Pixel]); 2] {
        let rows = &self.rows[stamp.first_row as usize + first..];
        [
            self.lists[0].between(rows[0][0], rows[count][0]),
            self.lists[1].between(rows[0][1], rows[count][1]),
        ]
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.size + self.lists[0].pixels.len() + self.lists[1].pixels.len() >= MOST_PIXELS
            || self.entries.len() >= MOST_RECTANGLES
    }

    #[inline(never)]
    fn count(&mut self, key: (u64, u64), source: &Bitmap, rect: Area, plain: bool) -> Option<u32> {
        let uses = match self.entries.get(&key) {
            Some(&Entry::Seen { uses, list })
                if self.list.wrapping_sub(list) <= LONGEST_ABSENCE =>
            {
                uses + 1
            }
            _ => 1,
        };
        if uses < FEWEST_USES {
            self.entries.insert(
                key,
                Entry::Seen {
                    uses,
                    list: self.list,
                },
            );
            return None;
        }
        let (index, stamp) = (self.made.len() as u32, self.make(source, rect, plain));
        self.size +=
            stamp.opacity.size() + rect.height() * size_of::<[Start; 2]>() / size_of::<Pixel>();
        self.made.push(stamp);
        self.entries.insert(key, Entry::Made(index));
        Some(index)
    }

    fn make(&mut self, source: &Bitmap, rect: Area, plain: bool) -> Stamp {
        let is_opaque =
            |pixels: &[Pixel]| pixels.iter().fold(255, |all, pixel| all & pixel[3]) == 255;
        let rows = source.rows(rect);
        let opaque = rows.clone().all(is_opaque);
        let wide = rect.width() >= WIDE || opaque && rect.width() >= MOST_LANES;
        let length = if opaque && plain && rect.width().is_multiple_of(TILE_RUN) {
            TILE_RUN
        } else if wide {
            MOST_LANES
        } else if rect.width() <= NARROW {
            self.lanes.min(NARROW)
        } else {
            self.lanes
        };
        let copies = opaque || wide || rect.width() >= FEWEST_RUNS * length;
        let stamp = Stamp {
            first_row: self.rows.len() as u32,
            opacity: Opacity::of(source, rect),
            run_length: length as u8,
            opaque,
        };
        self.lists.iter_mut().for_each(Runs::align);
        for (y, row) in rows.enumerate() {
            self.rows.push(self.lists.each_ref().map(Runs::end));
            let mut x = 0;
            while let Some(clear) = row
                .get(x..)
                .and_then(|rest| rest.iter().position(|&pixel| pixel != [0; 4]))
            {
                x += clear;
                // A last run that reaches back can be copied, where a padded one would be blended.
                if let Some(last) = row
                    .len()
                    .checked_sub(length)
                    .filter(|&last| plain && last < x && is_opaque(&row[last..]))
                {
                    x = last;
                }
                let run = &row[x..row.len().min(x + length)];
                let list =
                    &mut self.lists[usize::from(copies && run.len() == length && is_opaque(run))];
                list.offsets.push((y * self.stride + x) as u32);
                list.pixels.extend_from_slice(run);
                list.pixels
                    .resize(list.pixels.len() + length - run.len(), [0; 4]);
                x += length;
            }
        }
        self.rows.push(self.lists.each_ref().map(Runs::end));
        stamp
    }
}

impl Runs {
    /// Pads the pixels to the start of a cache line.
    fn align(&mut self) {
        // Narrow rows are padded, so the last stamp can be many times its own size.
        self.pixels
            .reserve_exact(MOST_PIXELS + (LARGEST + 1) * MOST_LANES - self.pixels.len());
        let padding = to_cache_line(self.pixels.as_ptr_range().end);
        self.pixels.resize(self.pixels.len() + padding, [0; 4]);
    }

    fn end(&self) -> Start {
        Start {
            run: self.offsets.len() as u32,
            pixel: self.pixels.len() as u32,
        }
    }

    #[inline(always)]
    fn between(&self, start: Start, end: Start) -> (&[u32], &[Pixel]) {
        (
            &self.offsets[start.run as usize..end.run as usize],
            &self.pixels[start.pixel as usize..],
        )
    }
}
