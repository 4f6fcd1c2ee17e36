//! Exact areas by accumulation. Each edge adds, to the cells that it crosses, the change that it
//! makes to the covered area from one pixel to the next; a running sum along the row gives the area.

use fearless_simd::prelude::*;

use super::Sink;
use crate::Area;
use crate::kernel::lanes::{MOST_LANES, lanes, running_sum};

/// The most cells in use at once, so that they stay in the cache.
const MOST_CELLS: usize = 1 << 15;
const FEWEST_ROWS: usize = 16;

/// A straight edge going down, in 256ths of a pixel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    x: i32,
    y: i32,
    /// Columns a row, with 24 bits of fraction.
    slope: i64,
}

impl Line {
    /// The line from `top` to `bottom`, which is lower.
    #[inline(always)]
    pub fn new([x, y]: [i32; 2], bottom: [i32; 2]) -> Self {
        let slope = f64::from(bottom[0] - x) * f64::from(1 << 24) / f64::from(bottom[1] - y);
        Self {
            x,
            y,
            slope: slope as i64,
        }
    }

    /// Depends on `y` alone, so the result is the same wherever a band starts.
    #[inline(always)]
    pub fn x_at(self, y: i32) -> i32 {
        self.x + ((self.slope * i64::from(y - self.y) + (1 << 23)) >> 24) as i32
    }
}

/// The cells of some rows of an outline. They are all zero between uses.
#[derive(Debug, Default)]
pub(super) struct Cells {
    area: Area,
    stride: usize,
    /// A row is cut into at most 64 blocks of `1 << block_bits` cells.
    block_bits: u32,
    /// For each row, which blocks an edge has crossed.
    crossed: Vec<u64>,
    /// Changes of area, where a whole pixel is `1 << 17`.
    changes: Vec<i32>,
}

/// One row of [`Cells`].
pub(super) struct Row<'a> {
    left: i32,
    block_bits: u32,
    crossed: &'a mut u64,
    changes: &'a mut [i32],
}

impl Row<'_> {
    /// Adds an edge within this row that spans the columns between `a` and `b` and covers `height`
    /// more of everything on its right.
    #[inline(always)]
    pub fn add(&mut self, a: i32, b: i32, height: i32) {
        let (start, end) = (a.min(b) - self.left, a.max(b) - self.left);
        let (first, last) = ((start >> 8) as usize, (end >> 8) as usize);
        *self.crossed |=
            (2u64 << ((last + 1) >> self.block_bits)).wrapping_sub(1 << (first >> self.block_bits));
        let changes = &mut self.changes[first..last + 2];
        if let [here, next] = changes {
            let spill = height * ((start & 255) + (end & 255));
            *here += (height << 9) - spill;
            *next += spill;
            return;
        }
        let rate = (height << 22) / (end - start);
        let mut rise = rate * (256 - (start & 255));
        let (mut risen, mut spill, mut middle) = (0, 0, (start & 255) + 256);
        let [crossed @ .., here, next] = changes else {
            return;
        };
        for change in crossed {
            let part = ((rise + (1 << 21)) >> 22) - risen;
            *change += spill + part * (512 - middle);
            (risen, spill, middle) = (risen + part, part * middle, 256);
            rise = rise.wrapping_add(rate.wrapping_mul(256));
        }
        let part = height - risen;
        *here += spill + part * (512 - (end & 255));
        *next += part * (end & 255);
    }
}

impl Cells {
    /// Makes ready for the first rows of `area` and returns those.
    pub fn start(&mut self, area: Area) -> Area {
        // An edge on the right border changes the two cells after the last pixel.
        let columns = area.width() + 2;
        let block = columns.div_ceil(64).next_power_of_two().max(MOST_LANES);
        self.block_bits = block.ilog2();
        self.stride = (columns + block - 1) & !(block - 1);
        let mut rows = area.height();
        if rows * self.stride > MOST_CELLS {
            rows = rows.min((MOST_CELLS / self.stride).max(FEWEST_ROWS));
        }
        self.area = area.with_rows(area.top, area.top + rows as i32);
        self.crossed.resize(self.crossed.len().max(rows), 0);
        self.changes
            .resize(self.changes.len().max(rows * self.stride), 0);
        self.area
    }

    #[inline(always)]
    pub fn row(&mut self, y: i32) -> Row<'_> {
        let row = (y - self.area.top) as usize;
        Row {
            left: self.area.left << 8,
            block_bits: self.block_bits,
            crossed: &mut self.crossed[row],
            changes: &mut self.changes[row * self.stride..],
        }
    }

    /// Adds every edge of a polygon that does not overlap itself.
    #[inline(always)]
    pub fn add_polygon(&mut self, polygon: &[[i32; 2]]) {
        let (first_y, last_y) = (self.area.top << 8, self.area.bottom << 8);
        let mut from = polygon[polygon.len() - 1];
        for &to in polygon {
            let (top, bottom, sign) = if from[1] < to[1] {
                (from, to, 1)
            } else {
                (to, from, -1)
            };
            from = to;
            let (mut y, end) = (top[1].max(first_y), bottom[1].min(last_y));
            if y >= end {
                continue;
            }
            let line = Line::new(top, bottom);
            let mut x = line.x_at(y);
            while y < end {
                let next_y = ((y | 255) + 1).min(end);
                let next_x = line.x_at(next_y);
                self.row(y >> 8).add(x, next_x, sign * (next_y - y));
                (x, y) = (next_x, next_y);
            }
        }
    }

    /// Gives `sink` the coverage of the rows and leaves the cells at zero.
    #[inline(always)]
    pub fn drain<S: Simd>(&mut self, simd: S, hard: bool, sink: &mut impl Sink<S>) {
        let Area {
            left,
            top,
            right,
            bottom,
        } = self.area;
        let zero = S::i32s::splat(simd, 0);
        let rows = self
            .crossed
            .iter_mut()
            .zip(self.changes.chunks_exact_mut(self.stride));
        for (y, (crossed, changes)) in (top..bottom).zip(rows) {
            let mut blocks = std::mem::take(crossed);
            let (mut x, mut sum) = (left, zero);
            while blocks != 0 {
                let first = (blocks.trailing_zeros() as usize) << self.block_bits;
                blocks &= blocks - 1;
                let start = left + first as i32;
                if x < start && sum[0] != 0 {
                    let coverage = to_coverage::<S>(sum, hard)[0];
                    sink.block(Area::new(x, y, start.min(right), y + 1), coverage as u32);
                }
                x = start;
                let block = &mut changes[first..first + (1 << self.block_bits)];
                for cells in block.chunks_exact_mut(lanes::<S>()) {
                    let areas;
                    (areas, sum) = running_sum::<S>(S::i32s::from_slice(simd, cells), sum);
                    zero.store_slice(cells);
                    if x < right {
                        let part = Area::new(x, y, right.min(x + lanes::<S>() as i32), y + 1);
                        // Past the right border the changes cancel, so those lanes are 0 already.
                        sink.column(part, to_coverage::<S>(areas, hard).bitcast());
                    }
                    x += lanes::<S>() as i32;
                }
            }
        }
    }
}

#[inline(always)]
fn to_coverage<S: Simd>(areas: S::i32s, hard: bool) -> S::i32s {
    let areas = areas.abs();
    let coverage = ((areas - (areas >> 8) + 256) >> 9).min(255);
    if hard {
        (coverage << 24 >> 31) & 255
    } else {
        coverage
    }
}
