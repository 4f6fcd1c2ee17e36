//! Which source rows a strip of the picture needs, and how each of its rows mixes them.

use fearless_simd::prelude::*;

use crate::Axis;
use crate::kernel::lanes::{MOST_LANES, counting, lanes, twice};
use crate::kernel::sample::Stepper;

/// The most rows in a strip, and the most source rows for it.
pub(super) const MOST_ROWS: usize = 128;

#[derive(Debug)]
pub(super) struct Rows {
    /// For each row of the picture, its upper entry of `starts`. The lower is the next.
    uppers: [u32; MOST_ROWS],
    /// The sixteenths that the lower counts for, in both halves of a word.
    pub weights: [u32; MOST_ROWS],
    /// Where each source row starts.
    pub starts: [u32; MOST_ROWS + 2 * MOST_LANES],
}

impl Default for Rows {
    fn default() -> Self {
        Self {
            uppers: [0; _],
            weights: [0; _],
            starts: [0; _],
        }
    }
}

impl Rows {
    /// The upper entry of `starts` for `row`, in a range that needs no check.
    #[inline(always)]
    pub fn upper(&self, row: usize) -> usize {
        self.uppers[row % MOST_ROWS] as usize % MOST_ROWS
    }

    /// Works out up to `most` rows from `top` down, for a source `width` wide.
    /// Returns how many, and how many source rows they need.
    #[inline(always)]
    pub fn find<S: Simd, const SMOOTH: bool>(
        &mut self,
        simd: S,
        v: &Axis,
        width: i32,
        top: i32,
        most: usize,
    ) -> (usize, usize) {
        let down = Axis {
            per_x: v.per_y,
            per_y: 0,
            ..*v
        };
        let (stepper, n, taps) = (
            Stepper::new(simd, &down),
            lanes::<S>(),
            1 + usize::from(SMOOTH),
        );
        let count = most.min((MOST_ROWS - 2) / taps);
        let (first, last) = (
            (v.at(0, top) >> 32) as i32,
            (v.at(0, top + count as i32 - 1) >> 32) as i32,
        );
        // Either every source row in the range is needed, or each row of the picture has its own.
        let (lowest, range) = (first.min(last), first.abs_diff(last) as usize + taps);
        let shared = range <= count * taps;
        for at in (0..count).step_by(n) {
            let (row, fraction) = stepper.at(top + at as i32, 0);
            let uppers = if shared {
                row - lowest
            } else {
                (counting(simd) + at as i32) * taps as i32
            };
            uppers
                .cast_unsigned()
                .store_slice(&mut self.uppers[at..at + n]);
            twice::<S>(fraction >> 28)
                .bitcast::<S::u32s>()
                .store_slice(&mut self.weights[at..at + n]);
            if !shared {
                let (upper, lower) = (stepper.wrap(row) * width, stepper.wrap(row + 1) * width);
                let (low, high) = if SMOOTH {
                    upper.interleave(lower)
                } else {
                    (upper, upper)
                };
                low.cast_unsigned()
                    .store_slice(&mut self.starts[at * taps..][..n]);
                high.cast_unsigned()
                    .store_slice(&mut self.starts[at * taps + n..][..n]);
            }
        }
        if !shared {
            return (count, count * taps);
        }
        for at in (0..range).step_by(n) {
            let starts = stepper.wrap(counting(simd) + lowest + at as i32) * width;
            starts
                .cast_unsigned()
                .store_slice(&mut self.starts[at..at + n]);
        }
        (count, range)
    }
}
