//! Upright images, scaled or at fractional positions.
//!
//! Columns and rows are worked separately, a vector of columns at a time. One pass goes down the
//! source and mixes each row that is needed along its length. A second goes down the picture and
//! mixes pairs of those, leaving out the rows at either end that came out clear.

mod picks;
mod rows;

use std::ops::Range;

use fearless_simd::prelude::*;

use super::Target;
use super::lanes::{
    Lanes, MOST_LANES, Pairs, lanes, leading, load, outlined, over, scale, store, twice,
};
use super::sample::Stepper;
use super::special::{dot_bytes, high_bytes, side_by_side};
use super::target::Ahead;
use crate::{Area, Bitmap, Filter, Pixel, Sampling};
use picks::each_row;
use rows::{MOST_ROWS, Rows};

/// Rows walked at a time in a wide picture: few enough that the next vector finds them in the cache.
const WIDE_ROWS: usize = 32;
const WIDE: usize = 128;

/// How many pixels to the right of the walk are fetched.
const LEAD: usize = 32;

/// A source row for a vector of columns: its pixels, or two vectors of their channels times 16.
type Mixed = [Pixel; 32];

#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Scratch {
    mixed: [Mixed; MOST_ROWS + 1],
    rows: Rows,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            mixed: [Mixed::default(); _],
            rows: Rows::default(),
        }
    }
}

/// An image to paint. `opaque` promises that it hides what is below.
#[derive(Clone, Copy)]
pub(super) struct Scaled<'a> {
    pub source: &'a Bitmap,
    pub sampling: &'a Sampling,
    pub alpha: u8,
    pub opaque: bool,
}

#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    image: Scaled<'_>,
    target: &mut Target<'_>,
    area: Area,
    scratch: &mut Scratch,
) {
    match image.sampling.filter {
        Filter::Nearest => outlined(
            simd,
            #[inline(always)]
            move || strips::<S, false>(simd, image, target, area, scratch),
        ),
        _ => outlined(
            simd,
            #[inline(always)]
            move || strips::<S, true>(simd, image, target, area, scratch),
        ),
    }
}

#[inline(always)]
fn strips<S: Simd, const SMOOTH: bool>(
    simd: S,
    image: Scaled<'_>,
    target: &mut Target<'_>,
    area: Area,
    scratch: &mut Scratch,
) {
    let Scaled {
        source,
        sampling,
        alpha,
        opaque,
    } = image;
    let (u, n, stride, width) = (
        Stepper::new(simd, &sampling.u),
        lanes::<S>(),
        target.stride,
        area.width(),
    );
    let mut top = area.top;
    while top < area.bottom {
        let most =
            ((area.bottom - top) as usize).min(if width > WIDE { WIDE_ROWS } else { MOST_ROWS });
        let (count, sources) =
            scratch
                .rows
                .find::<S, SMOOTH>(simd, &sampling.v, source.area().right, top, most);
        // After the last columns come the first of the next strip, or of the next piece.
        let following = match top + (count as i32) < area.bottom {
            true => (count * stride) as isize,
            false => target.to_next - ((top - area.top) as usize * stride) as isize,
        };
        for x in (area.left..area.right).step_by(n) {
            scratch.mix_across::<S, SMOOTH>(&u, u.at(x, top), source, sources);
            let (rows, remaining) = (
                scratch.showing::<S, SMOOTH>(simd, count),
                (area.right - x) as usize,
            );
            let ahead = Ahead(if remaining > LEAD {
                LEAD as isize
            } else {
                following - width.saturating_sub(LEAD) as isize
            });
            let at = target.index(x, top + rows.start as i32);
            let walk = Walk {
                scratch,
                rows,
                pixels: target.pixels,
                at,
                stride: stride as u32,
                ahead,
            };
            let factors = twice::<S>(leading(simd, remaining) & (u32::from(alpha) + 1));
            match (remaining >= n && alpha == 255, opaque) {
                (true, true) => walk.down::<S, SMOOTH>(
                    simd,
                    #[inline(always)]
                    |source, _| source,
                ),
                (true, false) => walk.down::<S, SMOOTH>(
                    simd,
                    #[inline(always)]
                    |source, below| over::<S>(source, below),
                ),
                _ => walk.down::<S, SMOOTH>(
                    simd,
                    #[inline(always)]
                    |source, below| over::<S>(scale::<S>(source, factors), below),
                ),
            }
        }
        top += count as i32;
    }
}

impl Scratch {
    /// Mixes the first `count` source rows for a vector of columns.
    #[inline(always)]
    fn mix_across<S: Simd, const SMOOTH: bool>(
        &mut self,
        u: &Stepper<'_, S>,
        (column, fraction): (S::i32s, Lanes<S>),
        source: &Bitmap,
        count: usize,
    ) {
        let (simd, starts) = (column.token(), &self.rows.starts[..count]);
        if !SMOOTH {
            return each_row::<S, _, _>(
                ([u.wrap(column)], None),
                source,
                starts,
                &mut self.mixed,
                #[inline(always)]
                |[picked], mixed| store::<S>(picked, mixed, 0),
            );
        }
        // Each half of the columns fills a vector with its left and right pixels, side by side.
        let columns = side_by_side::<S>(u.wrap(column), u.wrap(column + 1));
        let right = fraction >> 28;
        let weights = twice::<S>((right << 8) + 16 - right).bitcast();
        let weights = side_by_side::<S>(weights, weights);
        let by_channel = Lanes::<S>::from_fn(simd, |lane| {
            [0x0501_0400, 0x0703_0602, 0x0d09_0c08, 0x0f0b_0e0a][lane % 4]
        })
        .to_bytes();
        each_row::<S, _, _>(
            (columns, Some(by_channel)),
            source,
            starts,
            &mut self.mixed,
            #[inline(always)]
            |halves, mixed| {
                for (half, at) in [(0, 0), (1, lanes::<S>() as u32)] {
                    let sums = dot_bytes::<S>(halves[half], weights[half].bitcast());
                    store::<S>(sums.bitcast(), mixed, at);
                }
            },
        );
    }

    /// The two halves of the upper source row of `row`, and of the lower.
    #[inline(always)]
    fn sources<S: Simd>(&self, simd: S, row: usize) -> [Lanes<S>; 4] {
        let (upper, n) = (
            self.rows.uppers[row % MOST_ROWS] as usize % MOST_ROWS,
            lanes::<S>() as u32,
        );
        let (upper, lower) = (&self.mixed[upper], &self.mixed[upper + 1]);
        [
            load(simd, upper, 0),
            load(simd, upper, n),
            load(simd, lower, 0),
            load(simd, lower, n),
        ]
    }

    #[inline(always)]
    fn is_clear<S: Simd, const SMOOTH: bool>(&self, simd: S, row: usize) -> bool {
        let [a, b, c, d] = self.sources(simd, row);
        if SMOOTH { a | b | c | d } else { a }.simd_eq(0).all_true()
    }

    /// The first `count` rows, less the clear ones at either end.
    #[inline(always)]
    fn showing<S: Simd, const SMOOTH: bool>(&self, simd: S, count: usize) -> Range<usize> {
        let mut rows = 0..count;
        while !rows.is_empty() && self.is_clear::<S, SMOOTH>(simd, rows.end - 1) {
            rows.end -= 1;
        }
        while !rows.is_empty() && self.is_clear::<S, SMOOTH>(simd, rows.start) {
            rows.start += 1;
        }
        rows
    }
}

/// A vector of columns in some rows of the picture, the first of which is `at` in `pixels`.
struct Walk<'a> {
    scratch: &'a Scratch,
    rows: Range<usize>,
    pixels: &'a mut [Pixel],
    at: u32,
    stride: u32,
    ahead: Ahead,
}

impl Walk<'_> {
    #[inline(always)]
    fn down<S: Simd, const SMOOTH: bool>(
        self,
        simd: S,
        blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
    ) {
        let Self {
            scratch,
            pixels,
            mut at,
            ..
        } = self;
        assert!(self.rows.end <= MOST_ROWS);
        for row in self.rows {
            let to = &mut pixels[at as usize..at as usize + lanes::<S>()];
            let [mut source, b, c, d] = scratch.sources(simd, row);
            if SMOOTH {
                let lower: Pairs<S> = Lanes::<S>::splat(simd, scratch.rows.weights[row]).bitcast();
                let upper = Pairs::<S>::splat(simd, 16) - lower;
                let first = upper * source.bitcast::<Pairs<S>>() + lower * c.bitcast::<Pairs<S>>();
                source = high_bytes::<S>([
                    first,
                    upper * b.bitcast::<Pairs<S>>() + lower * d.bitcast::<Pairs<S>>(),
                ]);
            }
            // Narrower vectors share their cache lines with those of the next walk.
            if lanes::<S>() == MOST_LANES {
                self.ahead.fetch_ends(simd, to, 0);
            } else {
                self.ahead.fetch(simd, to, 0);
            }
            store::<S>(blend(source, load(simd, to, 0)), to, 0);
            at = at.wrapping_add(self.stride);
        }
    }
}
