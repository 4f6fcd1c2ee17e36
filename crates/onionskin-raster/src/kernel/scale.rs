//! Upright images, scaled or at fractional positions.
//!
//! Columns and rows are worked separately. A vector of columns picks the same lanes from every
//! source row, so the picks are found once and the kernel walks down the picture, keeping the last
//! two source rows in registers.

use fearless_simd::prelude::*;

use super::Target;
use super::lanes::{
    Lanes, Pairs, gather, join_high, lanes, leading, load, outlined, paint_over, permute, scale,
    split, store, twice,
};
use super::sample::{Stepper, lerp};
use crate::{Area, Bitmap, Filter, Pixel, Sampling};

/// Rows walked at a time: few enough that the next vector along finds them in the cache.
const STRIP: usize = 24;

/// Where the two source rows of a device row start, and the weight of the second in sixteenths.
#[derive(Clone, Copy, Default)]
struct RowPair {
    above: u32,
    below: u32,
    weight: u16,
}

/// One source column for each lane.
#[derive(Clone, Copy)]
struct Picks<S: Simd> {
    first: usize,
    /// From `first`.
    offsets: S::i32s,
    /// The largest of them.
    reach: usize,
}

impl<S: Simd> Picks<S> {
    #[inline(always)]
    fn new(columns: S::i32s) -> Self {
        let (a, b) = (columns[0], columns[lanes::<S>() - 1]);
        Self {
            first: a.min(b) as usize,
            offsets: columns - a.min(b),
            reach: a.abs_diff(b) as usize,
        }
    }

    /// Picks from the row at `start`, through `VECTORS` whole vectors, or singly if that is 0.
    #[inline(always)]
    fn fetch<const VECTORS: usize>(&self, pixels: &[Pixel], start: u32) -> Lanes<S> {
        let (simd, n) = (self.offsets.token(), lanes::<S>());
        let row = &pixels[start as usize + self.first..];
        if VECTORS == 0 {
            return gather::<S>(row, self.offsets);
        }
        let within = self.offsets & (n as i32 - 1);
        let near = permute::<S>(load(simd, row), within);
        if VECTORS == 1 {
            return near;
        }
        let far = permute::<S>(load(simd, row.get(n..).unwrap_or_default()), within);
        self.offsets.simd_lt(n as i32).select(near, far)
    }
}

/// A vector of columns.
struct Columns<'a, S: Simd> {
    pixels: &'a [Pixel],
    left: Picks<S>,
    right: Picks<S>,
    weights: Pairs<S>,
    smooth: bool,
    output: Output<S>,
}

#[derive(Clone, Copy)]
enum Output<S: Simd> {
    Replace,
    Over,
    /// Source-over after scaling by these factors, which are 0 past the end of the area.
    Faded(Pairs<S>),
}

/// Paints `source` onto `area`. `opaque` promises that the result hides what is there.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    source: &Bitmap,
    sampling: &Sampling,
    (alpha, opaque): (u8, bool),
    target: &mut Target<'_>,
    area: Area,
) {
    outlined(
        simd,
        #[inline(always)]
        || {
            let (u, n) = (Stepper::new(simd, &sampling.u), lanes::<S>());
            let mut rows = [RowPair::default(); 2 * STRIP];
            let mut top = area.top;
            while top < area.bottom {
                let remaining = (area.bottom - top) as usize;
                let rows = &mut rows[..if remaining <= 2 * STRIP {
                    remaining
                } else {
                    STRIP
                }];
                find_rows(source, sampling, top, rows);
                for x in (area.left..area.right).step_by(n) {
                    let (column, across) = u.at(x, top);
                    let count = (area.right - x) as usize;
                    let output: Output<S> = match (count >= n && alpha == 255, opaque) {
                        (true, true) => Output::Replace,
                        (true, false) => Output::Over,
                        _ => {
                            Output::Faded(twice::<S>(leading(simd, count) & (u32::from(alpha) + 1)))
                        }
                    };
                    let columns = Columns {
                        pixels: source.pixels(),
                        left: Picks::new(u.wrap(column)),
                        right: Picks::new(u.wrap(column + 1)),
                        weights: twice::<S>(across >> 28),
                        smooth: sampling.filter != Filter::Nearest,
                        output,
                    };
                    let stride = target.area.width();
                    let out = target.from(x, top);
                    match columns.left.reach.max(columns.right.reach) / n {
                        0 => columns.walk::<1>(rows, out, stride),
                        1 => columns.walk::<2>(rows, out, stride),
                        _ => columns.walk::<0>(rows, out, stride),
                    }
                }
                top += rows.len() as i32;
            }
        },
    );
}

#[inline(always)]
fn find_rows(source: &Bitmap, sampling: &Sampling, top: i32, rows: &mut [RowPair]) {
    let (v, width) = (&sampling.v, source.area().right);
    let mut position = v.at(0, top);
    for pair in rows {
        let row = (position >> 32) as i32;
        let [above, below] = [row, row.wrapping_add(1)].map(|row| (v.clamp(row) * width) as u32);
        *pair = RowPair {
            above,
            below,
            weight: (position as u32 >> 28) as u16,
        };
        position = position.wrapping_add(v.per_y);
    }
}

impl<S: Simd> Columns<'_, S> {
    #[inline(always)]
    fn walk<const VECTORS: usize>(&self, rows: &[RowPair], out: &mut [Pixel], stride: usize) {
        let simd = self.weights.token();
        if !self.smooth {
            for (index, pair) in rows.iter().enumerate() {
                self.put(
                    self.left.fetch::<VECTORS>(self.pixels, pair.above),
                    &mut out[index * stride..],
                );
            }
            return;
        }
        let mut held = RowPair {
            above: u32::MAX,
            below: u32::MAX,
            weight: 0,
        };
        let (mut above, mut below) = ([self.weights; 2], [self.weights; 2]);
        for (index, pair) in rows.iter().enumerate() {
            if (pair.above, pair.below) != (held.above, held.below) {
                above = if pair.above == held.below {
                    below
                } else {
                    self.mix::<VECTORS>(pair.above)
                };
                below = self.mix::<VECTORS>(pair.below);
                held = *pair;
            }
            let weight = Pairs::<S>::splat(simd, pair.weight);
            let pixels = join_high::<S>(
                lerp::<S>(above[0], below[0], weight, 4),
                lerp::<S>(above[1], below[1], weight, 4),
            );
            self.put(pixels, &mut out[index * stride..]);
        }
    }

    /// The source row at `start`, mixed along its length: channels times 16.
    #[inline(always)]
    fn mix<const VECTORS: usize>(&self, start: u32) -> [Pairs<S>; 2] {
        let left = split::<S>(self.left.fetch::<VECTORS>(self.pixels, start));
        let right = split::<S>(self.right.fetch::<VECTORS>(self.pixels, start));
        [
            lerp::<S>(left[0], right[0], self.weights, 4),
            lerp::<S>(left[1], right[1], self.weights, 4),
        ]
    }

    #[inline(always)]
    fn put(&self, pixels: Lanes<S>, out: &mut [Pixel]) {
        match self.output {
            Output::Replace => store::<S>(pixels, out),
            Output::Over => paint_over::<S>(pixels, out),
            Output::Faded(factors) => paint_over::<S>(scale::<S>(pixels, factors), out),
        }
    }
}
