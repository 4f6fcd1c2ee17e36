//! The coverage of a turned image's rectangle, from each pixel's distance to its edges.

use fearless_simd::prelude::*;

use super::Sink;
use super::frame::to_coverage;
use crate::kernel::lanes::{counting, lanes, leading};
use crate::{Area, Slab, Tilted};

#[inline(always)]
pub(super) fn cover<S: Simd>(
    simd: S,
    tilted: &Tilted,
    bounds: &[Slab],
    area: Area,
    sink: &mut impl Sink<S>,
) {
    let slabs = &tilted.slabs;
    let (lane, n) = (counting(simd), lanes::<S>() as i32);
    let steps = [lane * slabs[0].per_x, lane * slabs[1].per_x];
    for top in (area.top..area.bottom).step_by(n as usize) {
        let (starts, ends) = spans(simd, tilted, bounds, area, top);
        for ((y, &start), &end) in (top..area.bottom)
            .zip(starts.as_slice())
            .zip(ends.as_slice())
        {
            let mut x = start;
            while x < end {
                let part = Area::new(x, y, end.min(x + n), y + 1);
                let covered =
                    share::<S>(&slabs[0], steps[0], x, y) * share::<S>(&slabs[1], steps[1], x, y);
                sink.column(
                    part,
                    to_coverage::<S>(covered) & leading(simd, part.width()),
                );
                x += n;
            }
        }
    }
}

/// For a vector of rows from `top` down, the columns between which both slabs have a share,
/// within the bounds.
/// A share starts 256 units inside a slab's reach, which is more than the rounding here.
#[inline(always)]
fn spans<S: Simd>(
    simd: S,
    tilted: &Tilted,
    bounds: &[Slab],
    area: Area,
    top: i32,
) -> (S::i32s, S::i32s) {
    let width = area.width() as f32;
    let (mut from, mut to) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, width - 1.0));
    for slab in tilted.slabs.iter().chain(bounds) {
        // A slab along the rows takes each of them whole or not at all.
        let columns = if slab.per_x == 0 {
            width
        } else {
            1.0 / slab.per_x as f32
        };
        let middles = (counting(simd) * slab.per_y + slab.at(area.left, top)).to_float::<S::f32s>()
            * -columns;
        let half = slab.reach as f32 * columns.abs();
        (from, to) = (from.max(middles - half), to.min(middles + half));
    }
    (
        from.min(width).ceil().to_int::<S::i32s>() + area.left,
        (to.max(-1.0) + 1.0).to_int::<S::i32s>() + area.left,
    )
}

/// The 256ths of each pixel that are in `slab`.
#[inline(always)]
fn share<S: Simd>(slab: &Slab, steps: S::i32s, x: i32, y: i32) -> S::i32s {
    ((-(steps + slab.at(x, y)).abs() + slab.reach) >> 8)
        .max(0)
        .min(256)
}
