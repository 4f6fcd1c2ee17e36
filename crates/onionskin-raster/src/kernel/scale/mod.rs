//! Upright images, scaled or at fractional positions.
//!
//! Columns and rows are worked separately, a vector of columns at a time. One pass goes down the
//! source and mixes each row that is needed along its length. A second goes down the picture and
//! mixes pairs of those, leaving out the rows at either end that its hull shows to be clear.

mod blocks;
mod picks;
mod rows;
mod smooth;

use std::ops::Range;

use fearless_simd::prelude::*;

use super::Target;
use super::lanes::{
    Lanes, MOST_LANES, Pairs, lanes, leading, load, outlined, over, scale, store, to_cache_line,
    twice,
};
use super::sample::Stepper;
use super::target::Ahead;
use crate::plan::Hull;
use crate::{Area, Bitmap, Filter, Pixel, Sampling};
use picks::each_row;
use rows::{MOST_ROWS, Rows};
use smooth::{Across, between};

/// Rows walked at a time in a wide picture: few enough that the next vector finds them in the cache.
const WIDE_ROWS: usize = 32;
const WIDE: usize = 128;

/// How many pixels to the right of the walk are fetched, in the picture and in its source.
const LEAD: usize = 32;
const SOURCE_LEAD: isize = 48;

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
    pub hull: Option<&'a Hull>,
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
        hull,
    } = image;
    let (u, n, stride, width) = (
        Stepper::new(simd, &sampling.u),
        lanes::<S>(),
        target.stride,
        area.width(),
    );
    // A reduction goes through its source too fast for the processor to see it coming. In a tall
    // strip, what was fetched for the next vector would be pushed out of the cache before its turn.
    let source_ahead = Ahead(if width > WIDE { SOURCE_LEAD } else { 0 });
    // Vectors that each lie in one cache line are worth a partial one at the start of a long row.
    let first = match to_cache_line(target.from(area.left, area.top).as_ptr()) % n {
        pixels @ 1..
            if stride.is_multiple_of(n) && width >= if SMOOTH { 2 * WIDE } else { 4 * n } =>
        {
            pixels
        }
        _ => n,
    };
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
        let (mut next, mut columns) = (area.left, first);
        while next < area.right {
            let (x, remaining) = (next, (area.right - next) as usize);
            let shown = remaining.min(std::mem::replace(&mut columns, n));
            next += shown as i32;
            let ahead = Ahead(if remaining > LEAD {
                LEAD as isize
            } else {
                following - width.saturating_sub(LEAD) as isize
            });
            let walk = Walk::<S> {
                at: target.index(x, top),
                pixels: target.pixels,
                stride: stride as u32,
                ahead,
                factors: twice::<S>(leading(simd, shown) & (u32::from(alpha) + 1)),
                whole: shown == n && alpha == 255,
                opaque,
            };
            let part = Area::new(x, top, next, top + count as i32);
            let (rows, needed) = match hull {
                Some(hull) if !opaque && sampling.v.per_y > 0 => {
                    let rows = hull.rows_within(sampling, part);
                    if rows.is_empty() {
                        continue;
                    }
                    let last = scratch.rows.upper(rows.end - 1) + usize::from(SMOOTH);
                    (rows.clone(), scratch.rows.upper(rows.start)..last + 1)
                }
                _ => (0..count, 0..sources),
            };
            scratch.mix_across::<S, SMOOTH>(&u, u.at(x, top), (source, source_ahead), needed);
            walk.down(
                rows,
                #[inline(always)]
                |row| {
                    let [a, b, c, d] = scratch.sources(simd, row);
                    if SMOOTH {
                        between::<S>([a, b], [c, d], scratch.rows.weights[row])
                    } else {
                        a
                    }
                },
            );
        }
        top += count as i32;
    }
}

impl Scratch {
    /// Mixes the `needed` source rows for a vector of columns.
    #[inline(always)]
    fn mix_across<S: Simd, const SMOOTH: bool>(
        &mut self,
        u: &Stepper<'_, S>,
        (column, fraction): (S::i32s, Lanes<S>),
        source: (&Bitmap, Ahead),
        needed: Range<usize>,
    ) {
        let (starts, mixed) = (&self.rows.starts[needed.clone()], &mut self.mixed[needed]);
        if !SMOOTH {
            return each_row::<S, _, _>(
                ([u.wrap(column)], None),
                source,
                starts,
                mixed,
                #[inline(always)]
                |[picked], mixed| store::<S>(picked, mixed, 0),
            );
        }
        let across = Across::new(u, (column, fraction));
        each_row::<S, _, _>(
            across.picks,
            source,
            starts,
            mixed,
            #[inline(always)]
            |picked, mixed| {
                let [first, second] = across.mix(picked);
                store::<S>(first, mixed, 0);
                store::<S>(second, mixed, lanes::<S>() as u32);
            },
        );
    }

    /// The two halves of the upper source row of `row`, and of the lower.
    #[inline(always)]
    fn sources<S: Simd>(&self, simd: S, row: usize) -> [Lanes<S>; 4] {
        let (upper, n) = (self.rows.upper(row), lanes::<S>() as u32);
        let (upper, lower) = (&self.mixed[upper], &self.mixed[upper + 1]);
        [
            load(simd, upper, 0),
            load(simd, upper, n),
            load(simd, lower, 0),
            load(simd, lower, n),
        ]
    }
}

/// A vector of columns in a strip of the picture, whose first row is `at` in `pixels`.
struct Walk<'a, S: Simd> {
    pixels: &'a mut [Pixel],
    at: u32,
    stride: u32,
    ahead: Ahead,
    /// The 256ths of each column that are painted, and whether they are all 256.
    factors: Pairs<S>,
    whole: bool,
    opaque: bool,
}

impl<S: Simd> Walk<'_, S> {
    /// Paints each of `rows` with its `colors`.
    #[inline(always)]
    fn down(self, rows: Range<usize>, colors: impl Fn(usize) -> Lanes<S>) {
        let factors = self.factors;
        match (self.whole, self.opaque) {
            (true, true) => self.each(
                rows,
                #[inline(always)]
                |row, _| colors(row),
            ),
            (true, false) => self.each(
                rows,
                #[inline(always)]
                |row, below| over::<S>(colors(row), below),
            ),
            _ => self.each(
                rows,
                #[inline(always)]
                |row, below| over::<S>(scale::<S>(colors(row), factors), below),
            ),
        }
    }

    #[inline(always)]
    fn each(self, rows: Range<usize>, painted: impl Fn(usize, Lanes<S>) -> Lanes<S>) {
        assert!(rows.end <= MOST_ROWS);
        let (simd, mut at) = (
            self.factors.token(),
            self.at + rows.start as u32 * self.stride,
        );
        for row in rows {
            let to = &mut self.pixels[at as usize..at as usize + lanes::<S>()];
            // Narrower vectors share their cache lines with those of the next walk.
            if lanes::<S>() == MOST_LANES {
                self.ahead.fetch_ends(simd, to, 0);
            } else {
                self.ahead.fetch(simd, to, 0);
            }
            store::<S>(painted(row, load(simd, to, 0)), to, 0);
            at = at.wrapping_add(self.stride);
        }
    }
}
