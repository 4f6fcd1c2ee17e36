//! Bilinear mixing in sixteenths: first along a row, and then between two rows.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{Lanes, Pairs, twice};
use crate::kernel::sample::Stepper;
use crate::kernel::special::{dot_bytes, high_bytes, side_by_side};

/// How a vector of columns mixes a source row. Each half of them fills a vector with its left and
/// right pixels, side by side.
pub(super) struct Across<S: Simd> {
    /// The columns to pick, and the order that brings together the bytes of each channel.
    pub picks: ([S::i32s; 2], Option<S::u8s>),
    weights: [S::i32s; 2],
}

impl<S: Simd> Across<S> {
    #[inline(always)]
    pub fn new(u: &Stepper<'_, S>, (column, fraction): (S::i32s, Lanes<S>)) -> Self {
        let by_channel = Lanes::<S>::from_fn(column.token(), |lane| {
            [0x0501_0400, 0x0703_0602, 0x0d09_0c08, 0x0f0b_0e0a][lane % 4]
        });
        let right = fraction >> 28;
        let weights = twice::<S>((right << 8) + 16 - right).bitcast();
        Self {
            picks: (
                side_by_side::<S>(u.wrap(column), u.wrap(column + 1)),
                Some(by_channel.to_bytes()),
            ),
            weights: side_by_side::<S>(weights, weights),
        }
    }

    /// The channels of the row that `picked` is from, times 16.
    #[inline(always)]
    pub fn mix(&self, picked: [Lanes<S>; 2]) -> [Lanes<S>; 2] {
        [
            dot_bytes::<S>(picked[0], self.weights[0].bitcast()).bitcast(),
            dot_bytes::<S>(picked[1], self.weights[1].bitcast()).bitcast(),
        ]
    }
}

/// The pixels between two mixed rows. The lower counts for the sixteenths in each half of `weight`.
#[inline(always)]
pub(super) fn between<S: Simd>(
    [a, b]: [Lanes<S>; 2],
    [c, d]: [Lanes<S>; 2],
    weight: u32,
) -> Lanes<S> {
    let lower: Pairs<S> = Lanes::<S>::splat(a.token(), weight).bitcast();
    let upper = Pairs::<S>::splat(a.token(), 16) - lower;
    high_bytes::<S>([
        upper * a.bitcast::<Pairs<S>>() + lower * c.bitcast::<Pairs<S>>(),
        upper * b.bitcast::<Pairs<S>>() + lower * d.bitcast::<Pairs<S>>(),
    ])
}
