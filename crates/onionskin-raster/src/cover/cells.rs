//! Exact areas, from edges that bound the filled region and do not overlap.
//!
//! Each edge adds, to every pixel on its right, the area between it and that pixel's right side,
//! with a sign for its direction. Rows are cut into blocks a vector wide. Within the blocks that it
//! crosses the edge adds pixel by pixel; for all later ones it adds one number, the carry.

use fearless_simd::prelude::*;

use super::Sink;
use super::frame::to_coverage;
use super::steps::Steps;
use crate::Area;
use crate::kernel::lanes::{Lanes, MOST_LANES, counting, lanes, outlined, to_cache_line};
use crate::outline::{Edges, Outline};

/// The most cells in use at once, so that they stay in the cache.
const MOST_CELLS: usize = 1 << 16;
const FEWEST_ROWS: usize = 32;

/// Working memory, which is all zero between uses. A whole pixel is 65,536.
#[derive(Debug, Default)]
pub(super) struct Cells {
    areas: Vec<i32>,
    carries: Vec<i32>,
    /// A bit for each block that an edge has crossed.
    crossed: Vec<u64>,
    steps: Box<Steps>,
}

/// The cells of some rows.
struct Grid<'a> {
    area: Area,
    /// The blocks in a row.
    stride: usize,
    /// The words of `crossed` in a row.
    words: usize,
    areas: &'a mut [i32],
    carries: &'a mut [i32],
    crossed: &'a mut [u64],
}

impl Cells {
    /// Gives `sink` the coverage of `painted`, which spans all columns of `outline`.
    #[inline(always)]
    pub fn cover<S: Simd>(
        &mut self,
        simd: S,
        outline: &Outline,
        edges: Edges<'_>,
        painted: Area,
        sink: &mut impl Sink<S>,
    ) {
        let area = outline.squeeze(painted);
        // An edge on the right border is in the column after the last.
        let stride = area.width() / lanes::<S>() + 1;
        let (words, columns) = (stride.div_ceil(64), stride * lanes::<S>());
        let rows = if area.height() * columns > MOST_CELLS {
            (MOST_CELLS / columns).max(FEWEST_ROWS)
        } else {
            area.height()
        };
        grow(&mut self.areas, rows * columns + MOST_LANES);
        grow(&mut self.carries, rows * stride);
        grow(&mut self.crossed, rows * words);
        let aligned = to_cache_line(self.areas.as_ptr());
        let (areas, carries, crossed) = (
            &mut self.areas[aligned..],
            &mut self.carries[..],
            &mut self.crossed[..],
        );
        let mut grid = Grid {
            area: area.with_rows(area.top, area.top),
            stride,
            words,
            areas,
            carries,
            crossed,
        };
        while grid.area.bottom < area.bottom {
            grid.area = area.with_rows(
                grid.area.bottom,
                area.bottom.min(grid.area.bottom + rows as i32),
            );
            grid.add_edges(simd, edges, &mut self.steps);
            // Most outlines have no runs, and their loop is quicker for knowing it.
            if outline.runs.is_empty() {
                grid.drain(
                    simd,
                    outline.hard,
                    #[inline(always)]
                    |y| area.with_rows(y, y + 1),
                    sink,
                );
            } else {
                grid.drain(
                    simd,
                    outline.hard,
                    #[inline(always)]
                    |y| outline.stretch(y, painted),
                    sink,
                );
            }
        }
    }
}

#[inline(always)]
fn grow<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
}

impl Grid<'_> {
    #[inline(always)]
    fn add_edges<S: Simd>(&mut self, simd: S, edges: Edges<'_>, steps: &mut Steps) {
        let mut count = 0;
        edges.each_in(
            self.area,
            #[inline(always)]
            |edge, heights| {
                let (mut row, end) = (heights.start >> 8, (heights.end + 255) >> 8);
                while row < end {
                    steps.put(count, edge, row);
                    count += ((end - row) as usize).min(Steps::AT_ONCE);
                    row += Steps::AT_ONCE as i32;
                    if Steps::is_full(count) {
                        self.add_steps(simd, steps, std::mem::take(&mut count));
                    }
                }
            },
        );
        self.add_steps(simd, steps, count);
    }

    #[inline(always)]
    fn add_steps<S: Simd>(&mut self, simd: S, steps: &mut Steps, count: usize) {
        // Adding this rounds to a whole number and leaves it in the low bits.
        const ROUNDER: f32 = (3 << 22) as f32;
        let Self {
            area,
            stride,
            words,
            ..
        } = *self;
        let (areas, carries, crossed) = (&mut *self.areas, &mut *self.carries, &mut *self.crossed);
        outlined(
            simd,
            #[inline(always)]
            move || {
                let (n, sides) = (lanes::<S>(), (counting(simd) << 8).to_float::<S::f32s>());
                steps.measure(
                    simd,
                    count,
                    [area.left, area.top],
                    [stride as i32, 64 * words as i32],
                );
                for step in 0..count.min(steps.firsts.len()) {
                    let (mut block, last) = (
                        steps.firsts[step] as u32 as usize,
                        steps.lasts[step] as u32 as usize,
                    );
                    let (mut bit, width) = (
                        steps.bits[step] as u32 as usize,
                        S::f32s::splat(simd, steps.widths[step]),
                    );
                    // How far each pixel's left side is past the start.
                    let mut past = sides - steps.starts[step];
                    carries[last] += steps.areas[step];
                    loop {
                        // How much of the pixel is past each end.
                        let (near, far) = (
                            (past + 256.0).max(0.0).min(256.0),
                            (past + (S::f32s::splat(simd, 256.0) - width))
                                .max(0.0)
                                .min(256.0),
                        );
                        let weighted =
                            past.max(0.0).min(width) + (near - far) * (near + far) * (1.0 / 512.0);
                        let added = (weighted * steps.rates[step] + ROUNDER).bitcast::<S::i32s>()
                            - ROUNDER.to_bits() as i32;
                        let cells = &mut areas[block * n..block * n + n];
                        (S::i32s::from_slice(simd, cells) + added).store_slice(cells);
                        crossed[bit / 64] |= 1 << (bit % 64);
                        if block == last {
                            break;
                        }
                        (block, bit, past) = (block + 1, bit + 1, past + (n << 8) as f32);
                    }
                }
            },
        );
    }

    /// Gives `sink` the coverage, with each row standing for `rows_of` it, and leaves the cells at zero.
    #[inline(always)]
    fn drain<S: Simd>(
        &mut self,
        simd: S,
        hard: bool,
        rows_of: impl Fn(i32) -> Area,
        sink: &mut impl Sink<S>,
    ) {
        let (
            Area {
                left,
                top,
                right,
                bottom,
            },
            n,
        ) = (self.area, lanes::<S>());
        for (row, y) in (top..bottom).enumerate() {
            let (rows, mut x, mut carry) = (rows_of(y), left, 0i32);
            for word in 0..self.words {
                let mut crossed = std::mem::take(&mut self.crossed[row * self.words + word]);
                while crossed != 0 {
                    let block = word * 64 + crossed.trailing_zeros() as usize;
                    crossed &= crossed - 1;
                    let (start, at) = (left + (block * n) as i32, row * self.stride + block);
                    if x < start && carry != 0 {
                        sink.block(
                            Area {
                                left: x,
                                right: start,
                                ..rows
                            },
                            even_coverage::<S>(simd, carry, hard),
                        );
                    }
                    let cells = &mut self.areas[at * n..][..n];
                    let areas = S::i32s::from_slice(simd, cells) + carry;
                    S::i32s::splat(simd, 0).store_slice(cells);
                    (x, carry) = (
                        start + n as i32,
                        carry + std::mem::take(&mut self.carries[at]),
                    );
                    if start < right {
                        // Past the right border the edges cancel, so those lanes are 0 already.
                        sink.column(
                            Area {
                                left: start,
                                right: right.min(x),
                                ..rows
                            },
                            coverage::<S>(areas, hard),
                        );
                    }
                }
            }
        }
    }
}

/// That of the pixels between two edges, which is mostly whole.
#[inline(always)]
fn even_coverage<S: Simd>(simd: S, area: i32, hard: bool) -> u32 {
    if area.unsigned_abs() == 1 << 16 {
        return 255;
    }
    coverage::<S>(S::i32s::splat(simd, area), hard)[0]
}

#[inline(always)]
fn coverage<S: Simd>(areas: S::i32s, hard: bool) -> Lanes<S> {
    // An upright edge is given a sliver of width, which must not tip a half the wrong way.
    let coverage = to_coverage::<S>((areas.abs() + 4).min(1 << 16));
    if hard {
        (coverage >> 7) * 255
    } else {
        coverage
    }
}
