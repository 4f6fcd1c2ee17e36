//! Edges cut at every row.
//!
//! Most edges span fewer rows than a vector has lanes. So each is only copied out, once for each of
//! its rows, and the arithmetic is done later on full vectors.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{MOST_LANES, lanes};
use crate::outline::Edge;

/// How many steps are gathered before they are added up.
const BATCH: usize = 128;

/// One number for each step.
type Each<T> = [T; BATCH + MOST_LANES];

/// Parts of edges that each lie within one row. Distances are in 256ths of a pixel.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Steps {
    /// The edge of each: the x and y of its top and of its bottom, and its winding.
    edges: [Each<i32>; 5],
    rows: Each<i32>,
    /// The first and the last block that each crosses, counted row by row, and the first one's bit.
    pub firsts: Each<i32>,
    pub lasts: Each<i32>,
    pub bits: Each<i32>,
    /// How far into the first it starts.
    pub starts: Each<f32>,
    /// The area that each adds to a pixel wholly on its right.
    pub areas: Each<i32>,
    /// From start to end, but never quite 0, and the area over that.
    pub widths: Each<f32>,
    pub rates: Each<f32>,
}

impl Default for Steps {
    fn default() -> Self {
        let (whole, real) = ([0; BATCH + MOST_LANES], [0.0; BATCH + MOST_LANES]);
        Self {
            edges: [whole; 5],
            rows: whole,
            firsts: whole,
            lasts: whole,
            bits: whole,
            starts: real,
            areas: whole,
            widths: real,
            rates: real,
        }
    }
}

impl Steps {
    pub const AT_ONCE: usize = 8;

    /// Whether `count` steps leave no room for more.
    #[inline(always)]
    pub fn is_full(count: usize) -> bool {
        count >= BATCH
    }

    /// Puts [`AT_ONCE`](Self::AT_ONCE) steps of `edge`, from `row` down, after the first `count`.
    #[inline(always)]
    pub fn put(&mut self, count: usize, edge: &Edge, row: i32) {
        let at = count % BATCH..count % BATCH + Self::AT_ONCE;
        let numbers = [
            edge.top[0],
            edge.top[1],
            edge.bottom[0],
            edge.bottom[1],
            edge.winding,
        ];
        for (each, number) in self.edges.iter_mut().zip(numbers) {
            each[at.clone()].fill(number);
        }
        for (each, below) in self.rows[at].iter_mut().zip(0..) {
            *each = row + below;
        }
    }

    /// Works out the first `count` steps. Blocks are a vector wide and count from the pixel `corner`.
    /// A row has `stride` of them, and `bits_per_row` bits for them.
    #[inline(always)]
    pub fn measure<S: Simd>(
        &mut self,
        simd: S,
        count: usize,
        corner: [i32; 2],
        [stride, bits_per_row]: [i32; 2],
    ) {
        for first in (0..count.min(BATCH + MOST_LANES)).step_by(lanes::<S>()) {
            let at = first..first + lanes::<S>();
            let x = S::i32s::from_slice(simd, &self.edges[0][at.clone()]) - (corner[0] << 8);
            let top = S::i32s::from_slice(simd, &self.edges[1][at.clone()]);
            let last_x = S::i32s::from_slice(simd, &self.edges[2][at.clone()]) - (corner[0] << 8);
            let bottom = S::i32s::from_slice(simd, &self.edges[3][at.clone()]);
            let winding = S::i32s::from_slice(simd, &self.edges[4][at.clone()]);
            let rows = S::i32s::from_slice(simd, &self.rows[at.clone()]);

            // Each column depends on its height alone, so it is the same wherever a band starts.
            let slope = (last_x - x).to_float::<S::f32s>() / (bottom - top).to_float::<S::f32s>();
            let (enters, leaves) = ((rows << 8).max(top), ((rows << 8) + 256).min(bottom));
            let rounding = x.to_float::<S::f32s>() + 0.5;
            let a = ((enters - top).to_float::<S::f32s>() * slope + rounding).to_int::<S::i32s>();
            let b = ((leaves - top).to_float::<S::f32s>() * slope + rounding).to_int::<S::i32s>();
            let (lowest, highest) = (x.min(last_x), x.max(last_x));
            let (starts, ends) = (
                a.min(b).max(lowest).min(highest),
                a.max(b).max(lowest).min(highest),
            );
            let areas = ((leaves - enters) << 8) * winding;
            let widths = (ends - starts).to_float::<S::f32s>().max(1.0 / 64.0);

            let (rows, shift) = (rows - corner[1], 8 + lanes::<S>().ilog2());
            (rows * stride + (starts >> shift)).store_slice(&mut self.firsts[at.clone()]);
            (rows * stride + (ends >> shift)).store_slice(&mut self.lasts[at.clone()]);
            (rows * bits_per_row + (starts >> shift)).store_slice(&mut self.bits[at.clone()]);
            let starts = (starts & ((1 << shift) - 1)).to_float::<S::f32s>();
            starts.store_slice(&mut self.starts[at.clone()]);
            areas.store_slice(&mut self.areas[at.clone()]);
            widths.store_slice(&mut self.widths[at.clone()]);
            (areas.to_float::<S::f32s>() / widths).store_slice(&mut self.rates[at]);
        }
    }
}
