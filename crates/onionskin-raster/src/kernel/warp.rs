//! Smoothed images under any transform.
//!
//! Three passes over a batch: vectors find where each pixel's four neighbours are, a plain loop
//! copies them out two at a time, and vectors mix them. The middle pass stands in for a gather
//! instruction, which is no faster where it exists.

use fearless_simd::prelude::*;

use super::general::{BATCH, Slot};
use super::lanes::{Lanes, MOST_LANES, counting, lanes, load};
use super::sample::bilinear;
use crate::{Axis, Bitmap, Filter, Pixel, Sampling, Wrap};

const MOST_PIXELS: usize = BATCH * MOST_LANES;

/// The pixels of a batch, without the gaps of vectors that are not full.
#[derive(Debug)]
pub(super) struct Scratch {
    indices: [u32; MOST_PIXELS],
    above: [[Pixel; 2]; MOST_PIXELS],
    below: [[Pixel; 2]; MOST_PIXELS],
    /// For each slot, across and down.
    weights: [[[u32; MOST_LANES]; 2]; BATCH],
}

impl Default for Scratch {
    fn default() -> Self {
        let pairs = [[[0; 4]; 2]; MOST_PIXELS];
        Self {
            indices: [0; MOST_PIXELS],
            above: pairs,
            below: pairs,
            weights: [[[0; MOST_LANES]; 2]; BATCH],
        }
    }
}

/// Whether the four neighbours can always be taken as a block within the source, and positions
/// near it fit 32 bits with 16 of fraction.
#[inline(always)]
pub(super) fn serves(sampling: &Sampling) -> bool {
    let fits = |axis: &Axis| {
        axis.wrap == Wrap::Clamp
            && (axis.first + 1..1 << 14).contains(&axis.last)
            && (axis.origin | axis.per_x | axis.per_y) as u16 == 0
            && axis.per_x.unsigned_abs().max(axis.per_y.unsigned_abs()) < 1 << 42
    };
    sampling.filter == Filter::Fine && fits(&sampling.u) && fits(&sampling.v)
}

/// An [`Axis`] that [`serves`], for a vector of neighbouring pixels.
struct Stepper<S: Simd> {
    origins: S::i32s,
    per_x: i32,
    per_y: i32,
    first: i32,
    last: i32,
}

impl<S: Simd> Stepper<S> {
    #[inline(always)]
    fn new(simd: S, axis: &Axis) -> Self {
        let [origin, per_x, per_y] =
            [axis.origin, axis.per_x, axis.per_y].map(|fixed| (fixed >> 16) as i32);
        Self {
            origins: counting(simd) * per_x + origin,
            per_x,
            per_y,
            first: axis.first,
            last: axis.last,
        }
    }

    /// The first of the two pixels to mix, and the 256ths that the second counts for.
    #[inline(always)]
    fn at(&self, x: i32, y: i32) -> (Lanes<S>, Lanes<S>) {
        let positions = (self.origins
            + self
                .per_x
                .wrapping_mul(x)
                .wrapping_add(self.per_y.wrapping_mul(y)))
            >> 8;
        let positions = positions.max(self.first << 8).min(self.last << 8);
        let start = (positions >> 8).min(self.last - 1);
        (start.bitcast(), (positions - (start << 8)).bitcast())
    }
}

#[inline(always)]
pub(super) fn shade<S: Simd>(
    simd: S,
    source: &Bitmap,
    sampling: &Sampling,
    slots: &mut [Slot],
    scratch: &mut Scratch,
) {
    let Scratch {
        indices,
        above,
        below,
        weights,
    } = scratch;
    let (width, n) = (source.area().width(), lanes::<S>());
    let (u, v) = (
        Stepper::<S>::new(simd, &sampling.u),
        Stepper::<S>::new(simd, &sampling.v),
    );
    let mut total = 0;
    for (slot, [across, down]) in slots.iter().zip(&mut *weights) {
        let (column, row) = (u.at(slot.x, slot.y), v.at(slot.x, slot.y));
        column.1.store_slice(&mut across[..n]);
        row.1.store_slice(&mut down[..n]);
        (row.0 * width as u32 + column.0).store_slice(&mut indices[total..total + n]);
        total += slot.count;
    }

    let (upper, lower) = (
        &source.pixels()[..source.pixels().len() - width],
        &source.pixels()[width..],
    );
    for ((&index, above), below) in indices[..total].iter().zip(&mut *above).zip(&mut *below) {
        let pair = index as usize..index as usize + 2;
        above.copy_from_slice(&upper[pair.clone()]);
        below.copy_from_slice(&lower[pair]);
    }

    let mut first = 0;
    for (slot, [across, down]) in slots.iter_mut().zip(&*weights) {
        let ((a, b), (c, d)) = (
            unzip(simd, &above[first..first + n]),
            unzip(simd, &below[first..first + n]),
        );
        let weights = [
            Lanes::<S>::from_slice(simd, &across[..n]),
            Lanes::<S>::from_slice(simd, &down[..n]),
        ];
        slot.set_colors::<S>(bilinear::<S>([a, b, c, d], weights, Filter::Fine));
        first += slot.count;
    }
}

#[inline(always)]
fn unzip<S: Simd>(simd: S, pairs: &[[Pixel; 2]]) -> (Lanes<S>, Lanes<S>) {
    let pixels = pairs.as_flattened();
    load(simd, pixels, 0).deinterleave(load(simd, pixels, lanes::<S>() as u32))
}
