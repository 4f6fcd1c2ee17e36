//! Edges cut at every row, a vector of rows at a time.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{MOST_LANES, counting, lanes};
use crate::outline::Edge;

/// How many steps are gathered before they are added up.
const BATCH: usize = 96;

/// Parts of edges that each lie within one row. Distances are in 256ths of a pixel.
#[derive(Debug)]
pub(super) struct Steps {
    pub count: usize,
    pub rows: [i32; BATCH + MOST_LANES],
    /// The lower and the higher of the columns where each enters and leaves its row.
    pub starts: [i32; BATCH + MOST_LANES],
    pub ends: [i32; BATCH + MOST_LANES],
    /// The area that each adds to a pixel wholly on its right.
    pub areas: [i32; BATCH + MOST_LANES],
    /// From start to end, but never quite 0, and the area over that.
    pub widths: [f32; BATCH + MOST_LANES],
    pub rates: [f32; BATCH + MOST_LANES],
}

impl Default for Steps {
    fn default() -> Self {
        let (whole, real) = ([0; BATCH + MOST_LANES], [0.0; BATCH + MOST_LANES]);
        Self {
            count: 0,
            rows: whole,
            starts: whole,
            ends: whole,
            areas: whole,
            widths: real,
            rates: real,
        }
    }
}

impl Steps {
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.count >= BATCH
    }

    /// Adds the steps of `edge` from the height `from` towards `to`, for as many rows as a vector
    /// has, and returns the height reached. Rows and columns count from `corner`.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        edge: &Edge,
        [from, to]: [i32; 2],
        corner: [i32; 2],
    ) -> i32 {
        let (
            Edge {
                top,
                bottom,
                winding,
            },
            n,
        ) = (*edge, lanes::<S>());
        let slope = (bottom[0] - top[0]) as f32 / (bottom[1] - top[1]) as f32;
        let (x, lowest, highest) = (
            top[0] - corner[0],
            top[0].min(bottom[0]) - corner[0],
            top[0].max(bottom[0]) - corner[0],
        );
        let row_tops = (counting(simd) << 8) + (from & !255);
        let (enters, leaves) = (row_tops.max(from), (row_tops + 256).min(to));
        // Each column depends on its height alone, so it is the same wherever a band starts.
        let a = ((enters - top[1]).to_float::<S::f32s>() * slope + (x as f32 + 0.5))
            .to_int::<S::i32s>();
        let b = ((leaves - top[1]).to_float::<S::f32s>() * slope + (x as f32 + 0.5))
            .to_int::<S::i32s>();
        let at = self.count % BATCH..self.count % BATCH + n;
        ((row_tops - corner[1]) >> 8).store_slice(&mut self.rows[at.clone()]);
        a.min(b)
            .max(lowest)
            .min(highest)
            .store_slice(&mut self.starts[at.clone()]);
        a.max(b)
            .max(lowest)
            .min(highest)
            .store_slice(&mut self.ends[at.clone()]);
        (((leaves - enters) << 8) * winding).store_slice(&mut self.areas[at]);
        let rows = (((to - 1) >> 8) - (from >> 8) + 1).min(n as i32);
        self.count += rows as usize;
        (from & !255) + (rows << 8)
    }

    /// Works out the widths and rates.
    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S) {
        for at in (0..self.count)
            .step_by(lanes::<S>())
            .map(|at| at..at + lanes::<S>())
        {
            let spans = S::i32s::from_slice(simd, &self.ends[at.clone()])
                - S::i32s::from_slice(simd, &self.starts[at.clone()]);
            let widths = spans.to_float::<S::f32s>().max(1.0 / 64.0);
            let areas = S::i32s::from_slice(simd, &self.areas[at.clone()]).to_float::<S::f32s>();
            widths.store_slice(&mut self.widths[at.clone()]);
            (areas / widths).store_slice(&mut self.rates[at]);
        }
    }
}
