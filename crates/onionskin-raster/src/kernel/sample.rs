//! Colours from anywhere in a source: rotated images and patterns.

use fearless_simd::prelude::*;

use super::lanes::{
    Lanes, Pairs, choose, counting, from_channels, gather, join_high, lanes, leading, load, split,
    to_channels, twice,
};
use crate::{Axis, Bitmap, Filter, Pixel, Sampling, Wrap};

/// An [`Axis`] for a vector of neighbouring pixels.
pub(super) struct Stepper<'a, S: Simd> {
    axis: &'a Axis,
    /// How far each lane is from the first: whole pixels, and the fraction.
    whole: S::i32s,
    fraction: Lanes<S>,
    tiles_per_pixel: f32,
}

impl<'a, S: Simd> Stepper<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, axis: &'a Axis) -> Self {
        let lane = counting(simd);
        let (high, low) = ((axis.per_x >> 32) as i32, axis.per_x as u32);
        let unsigned: Lanes<S> = lane.bitcast();
        let carried = (unsigned * (low >> 16) + ((unsigned * (low & 0xffff)) >> 16)) >> 16;
        Self {
            axis,
            whole: lane * high + carried.bitcast::<S::i32s>(),
            fraction: unsigned * low,
            tiles_per_pixel: 1.0 / (axis.last + 1) as f32,
        }
    }

    /// The whole and fractional positions of the vector that starts at `x`, `y`.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> (S::i32s, Lanes<S>) {
        let first = self.axis.at(x, y);
        let fraction = self.fraction + first as u32;
        let carry = fraction.simd_lt(self.fraction).to_vector();
        (self.whole + (first >> 32) as i32 - carry, fraction)
    }

    /// The source pixel that stands for each of `indices`.
    #[inline(always)]
    pub fn wrap(&self, mut indices: S::i32s) -> S::i32s {
        let Axis {
            first, last, wrap, ..
        } = *self.axis;
        if wrap == Wrap::Repeat {
            let size = last + 1;
            indices = indices.max(-Wrap::REACH).min(Wrap::REACH);
            let tiles = ((indices.to_float::<S::f32s>() + 0.5) * self.tiles_per_pixel).floor();
            indices -= tiles.to_int::<S::i32s>() * size;
        }
        indices.max(first).min(last)
    }
}

/// Source pixels along one axis, and all ones in the lanes where there is one.
#[derive(Clone, Copy)]
struct Taps<S: Simd> {
    offsets: S::i32s,
    present: Lanes<S>,
}

pub(super) struct Sampler<'a, S: Simd> {
    pixels: &'a [Pixel],
    width: i32,
    filter: Filter,
    unscaled: bool,
    u: Stepper<'a, S>,
    v: Stepper<'a, S>,
}

impl<'a, S: Simd> Sampler<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, source: &'a Bitmap, sampling: &'a Sampling) -> Self {
        let (u, v) = (
            Stepper::new(simd, &sampling.u),
            Stepper::new(simd, &sampling.v),
        );
        Self {
            pixels: source.pixels(),
            width: source.area().right,
            filter: sampling.filter,
            unscaled: sampling.repeats_rows(),
            u,
            v,
        }
    }

    #[inline(always)]
    pub fn colors(&self, x: i32, y: i32) -> Lanes<S> {
        if self.unscaled {
            // Within one tile of a pattern, the pixels are side by side.
            let (column, row) = (self.u.axis.pixel(x, y), self.v.axis.pixel(x, y));
            let (simd, at, left) = (
                self.u.whole.token(),
                row * self.width + column,
                self.width - column,
            );
            if left >= lanes::<S>() as i32 {
                return load(simd, self.pixels, at as u32);
            }
            // Across a seam, the pixels after it are a row earlier in memory.
            if self.width >= lanes::<S>() as i32 && row > 0 && row < self.v.axis.last {
                let after = load(simd, self.pixels, (at - self.width) as u32);
                return choose::<S>(
                    leading(simd, left as usize),
                    load(simd, self.pixels, at as u32),
                    after,
                );
            }
        }
        let ((column, across), (row, down)) = (self.u.at(x, y), self.v.at(x, y));
        if self.filter == Filter::Cubic {
            return self.cubic((column, across), (row, down));
        }
        let (left, top) = (taps(&self.u, column, 1), taps(&self.v, row, self.width));
        let top_left = self.fetch(left, top);
        if self.filter == Filter::Nearest {
            return top_left;
        }
        let (right, bottom) = (
            taps(&self.u, column + 1, 1),
            taps(&self.v, row + 1, self.width),
        );
        let corners = [
            top_left,
            self.fetch(right, top),
            self.fetch(left, bottom),
            self.fetch(right, bottom),
        ];
        bilinear::<S>(
            corners,
            [
                weight::<S>(across, self.filter),
                weight::<S>(down, self.filter),
            ],
            self.filter,
        )
    }

    #[inline(always)]
    fn fetch(&self, column: Taps<S>, row: Taps<S>) -> Lanes<S> {
        gather::<S>(self.pixels, column.offsets + row.offsets) & column.present & row.present
    }

    #[inline(always)]
    fn cubic(
        &self,
        (column, across): (S::i32s, Lanes<S>),
        (row, down): (S::i32s, Lanes<S>),
    ) -> Lanes<S> {
        let mut sums = [S::f32s::splat(column.token(), 0.0); 4];
        let (column_weights, row_weights) = (mitchell::<S>(across), mitchell::<S>(down));
        for (dy, row_weight) in (-1..).zip(row_weights) {
            let row = taps(&self.v, row + dy, self.width);
            for (dx, column_weight) in (-1..).zip(column_weights) {
                let channels = to_channels::<S>(self.fetch(taps(&self.u, column + dx, 1), row));
                for (sum, channel) in sums.iter_mut().zip(channels) {
                    *sum += channel * (column_weight * row_weight);
                }
            }
        }
        from_channels::<S>(sums)
    }
}

#[inline(always)]
fn taps<S: Simd>(stepper: &Stepper<'_, S>, indices: S::i32s, stride: i32) -> Taps<S> {
    let wrapped = stepper.wrap(indices);
    let always = if stepper.axis.wrap == Wrap::Transparent {
        0
    } else {
        -1
    };
    Taps {
        offsets: wrapped * stride,
        present: (wrapped.simd_eq(indices).to_vector() | always).bitcast(),
    }
}

/// The 256ths in `fraction` that `filter` uses.
#[inline(always)]
fn weight<S: Simd>(fraction: Lanes<S>, filter: Filter) -> Lanes<S> {
    (fraction >> 24) & if filter == Filter::Coarse { 0xf0 } else { 0xff }
}

/// The mix of four corners, row by row, with weights that run to 256.
#[inline(always)]
pub(super) fn bilinear<S: Simd>(
    corners: [Lanes<S>; 4],
    [across, down]: [Lanes<S>; 2],
    filter: Filter,
) -> Lanes<S> {
    let last = twice::<S>((across * down) >> 8);
    let (right, below) = (twice::<S>(across) - last, twice::<S>(down) - last);
    let first = Pairs::<S>::splat(last.token(), 256) - right - below - last;
    let mut sums =
        [Pairs::<S>::splat(last.token(), if filter == Filter::Coarse { 0 } else { 128 }); 2];
    for (corner, weight) in corners.into_iter().zip([first, right, below, last]) {
        let [even, odd] = split::<S>(corner);
        sums = [sums[0] + even * weight, sums[1] + odd * weight];
    }
    join_high::<S>(sums[0], sums[1])
}

/// The weights of the four pixels around a position, by the cubic with B = C = 1/3.
#[inline(always)]
fn mitchell<S: Simd>(fraction: Lanes<S>) -> [S::f32s; 4] {
    let t = (fraction >> 16).bitcast::<S::i32s>().to_float::<S::f32s>() * (1.0 / 65536.0);
    let mut weights = [t; 4];
    let eighteenths = [
        [1.0, -9.0, 15.0, -7.0],
        [16.0, 0.0, -36.0, 21.0],
        [1.0, 9.0, 27.0, -21.0],
        [0.0, 0.0, -6.0, 7.0],
    ];
    for (weight, [a, b, c, d]) in weights.iter_mut().zip(eighteenths) {
        *weight = (((t * d + c) * t + b) * t + a) * (1.0 / 18.0);
    }
    weights
}
