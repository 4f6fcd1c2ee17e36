//! A sprite laid out for painting.
//!
//! A stamp is the runs of pixels that show in a source rectangle, packed together, each with its place
//! on the canvas. Painting one is a flat loop, and its clear parts cost no memory traffic.

use crate::bitmap::all_opaque;
use crate::kernel::lanes::{MOST_LANES, to_cache_line};
use crate::{Area, Bitmap, Pixel};

/// From this width on, a stamp has longer runs, and its opaque ones are worth a loop of their own.
const WIDE: usize = 48;

/// So are those of a narrower stamp whose rows have room for this many.
const FEWEST_RUNS: usize = 4;

/// Opaque tiles whose rows divide into runs this long are copied at the speed of memory.
pub(crate) const TILE_RUN: usize = 32;

/// Up to this width, runs are no longer than this, and so touch fewer cache lines.
const NARROW: usize = 8;

#[derive(Debug)]
pub(crate) struct Stamp {
    /// The pixels in each of its runs: one vector, or a narrower one, [`MOST_LANES`] or [`TILE_RUN`].
    pub run_length: usize,
    /// For each row and one more, its first run in each of `lists`.
    rows: Vec<[u32; 2]>,
    /// The runs that have to be blended, and those that are opaque.
    lists: [Runs; 2],
}

#[derive(Debug, Default)]
struct Runs {
    /// For each run, how many pixels after the stamp's corner it goes.
    offsets: Vec<u32>,
    pixels: Vec<Pixel>,
    /// How many of those only bring the first run to the start of a cache line.
    padding: usize,
}

impl Stamp {
    /// The most pixels in a rectangle that becomes a stamp.
    pub const LARGEST: usize = 1 << 16;

    /// The stamp of the pixels `rect` of `source`, for vectors of `lanes` and rows of `stride`.
    /// One that is for `plain` draws may paint an opaque pixel twice.
    pub(super) fn new(
        source: &Bitmap,
        rect: Area,
        [lanes, stride]: [usize; 2],
        opaque: bool,
        plain: bool,
    ) -> Self {
        let wide = rect.width() >= WIDE || opaque && rect.width() >= MOST_LANES;
        let length = if opaque && plain && rect.width().is_multiple_of(TILE_RUN) {
            TILE_RUN
        } else if wide {
            MOST_LANES
        } else if rect.width() <= NARROW {
            lanes.min(NARROW)
        } else {
            lanes
        };
        let copies = opaque || wide || rect.width() >= FEWEST_RUNS * length;
        let (mut rows, mut lists) = (
            Vec::with_capacity(rect.height() + 1),
            <[Runs; 2]>::default(),
        );
        let ends = |lists: &[Runs; 2]| lists.each_ref().map(|runs| runs.offsets.len() as u32);
        for (y, row) in source.rows(rect).enumerate() {
            rows.push(ends(&lists));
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
                    .filter(|&last| plain && last < x && all_opaque(&row[last..]))
                {
                    x = last;
                }
                let run = &row[x..row.len().min(x + length)];
                let list =
                    &mut lists[usize::from(copies && run.len() == length && all_opaque(run))];
                list.offsets.push((y * stride + x) as u32);
                list.pixels.extend_from_slice(run);
                list.pixels
                    .resize(list.pixels.len() + length - run.len(), [0; 4]);
                x += length;
            }
        }
        rows.push(ends(&lists));
        Self {
            run_length: length,
            rows,
            lists: lists.map(Runs::aligned),
        }
    }

    /// The offsets and the pixels of the runs in `count` rows from row `first`: those to blend, and
    /// those that are opaque.
    #[inline(always)]
    pub fn runs(&self, first: usize, count: usize) -> [(&[u32], &[Pixel]); 2] {
        let (start, end) = (self.rows[first], self.rows[first + count]);
        [
            self.lists[0].between(start[0], end[0], self.run_length),
            self.lists[1].between(start[1], end[1], self.run_length),
        ]
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        let runs = |runs: &Runs| size_of_val(&runs.offsets[..]) + size_of_val(&runs.pixels[..]);
        size_of::<Self>() + size_of_val(&self.rows[..]) + self.lists.iter().map(runs).sum::<usize>()
    }
}

impl Runs {
    fn aligned(self) -> Self {
        if self.pixels.is_empty() {
            return self;
        }
        let mut pixels: Vec<Pixel> = Vec::with_capacity(self.pixels.len() + MOST_LANES);
        let padding = to_cache_line(pixels.as_ptr());
        pixels.resize(padding, [0; 4]);
        pixels.extend_from_slice(&self.pixels);
        Self {
            pixels,
            padding,
            ..self
        }
    }

    #[inline(always)]
    fn between(&self, start: u32, end: u32, length: usize) -> (&[u32], &[Pixel]) {
        (
            &self.offsets[start as usize..end as usize],
            &self.pixels[self.padding + start as usize * length..],
        )
    }
}
