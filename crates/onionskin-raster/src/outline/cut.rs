//! Polygons cut to the drawing area in `f64`, and rounded to 256ths of a pixel.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, i32x4, i32x8};

use super::Point;
use crate::area::{REACH, ROUNDER, fine};
use crate::level::dispatch;
use crate::{Area, FineRect, Level};

/// Appends the corners of `polygon`, with whatever is outside `bounds` pressed flat against
/// their edges, which keeps the winding number of every point inside. Returns the box around them.
#[inline]
pub(super) fn cut(
    level: Level,
    polygon: &[Point],
    bounds: Area,
    points: &mut Vec<[i32; 2]>,
) -> Area {
    let start = points.len();
    let reach = dispatch!(level.simd, simd => round(simd, polygon, points));
    let limit = FineRect::from(bounds).0;
    if reach.intersect(limit) == reach || reach.intersect(limit).is_empty() {
        return reach.intersect(limit);
    }
    points.truncate(start);
    let (low, high) = ([limit.left, limit.top], [limit.right, limit.bottom]);
    let mut add = |point: Point| {
        let next = [0, 1].map(|axis| fine(point[axis]).clamp(low[axis], high[axis]));
        // A run of points along one upright or level line needs only its ends.
        if let [.., a, b] = points[start..]
            && (0..2).any(|axis| a[axis] == b[axis] && b[axis] == next[axis])
        {
            points.pop();
        }
        points.push(next);
    };
    let mut from = polygon[polygon.len() - 1];
    for &to in polygon {
        split(from, to, 1, [bounds.top, bounds.bottom], |from, to| {
            split(from, to, 0, [bounds.left, bounds.right], |_, to| add(to));
        });
        from = to;
    }
    extent_of(&points[start..])
}

/// Appends the corners of `polygon`, which has at least two, as [`fine`] rounds them, two at a
/// time. Returns the box around them.
#[inline(always)]
fn round<S: Simd>(simd: S, polygon: &[Point], points: &mut Vec<[i32; 2]>) -> Area {
    let start = points.len();
    points.resize(start + polygon.len(), [0; 2]);
    let (from, to) = (polygon.as_flattened(), points[start..].as_flattened_mut());
    let (mut low, mut high) = (i32x4::splat(simd, i32::MAX), i32x4::splat(simd, i32::MIN));
    let mut next = 0;
    while next < from.len() {
        // The last two may overlap those before.
        let at = next.min(from.len() - 4);
        let pixels = f64x4::from_slice(simd, &from[at..at + 4]);
        let held = pixels
            .simd_lt(REACH)
            .select(pixels, f64x4::splat(simd, REACH));
        let words: i32x8<S> = (held.max(-REACH) * 256.0 + ROUNDER).bitcast();
        let (first, second) = words.split();
        let rounded = first.unzip_low(second);
        rounded.store_slice(&mut to[at..at + 4]);
        (low, high, next) = (low.min(rounded), high.max(rounded), next + 4);
    }
    Area::new(
        low[0].min(low[2]),
        low[1].min(low[3]),
        high[0].max(high[2]),
        high[1].max(high[3]),
    )
}

/// Cuts a line where its coordinate on `axis` passes each of `limits`, and visits the parts.
fn split(
    from: Point,
    to: Point,
    axis: usize,
    limits: [i32; 2],
    mut visit: impl FnMut(Point, Point),
) {
    let [low, high] = limits.map(f64::from);
    let mut start = from;
    for limit in if from[axis] < to[axis] {
        [low, high]
    } else {
        [high, low]
    } {
        if (from[axis] < limit) != (to[axis] < limit) {
            // Measuring from the nearer end keeps the precision when the other is very far away.
            let from_is_nearer = (from[axis] - limit).abs() < (to[axis] - limit).abs();
            let (near, far) = if from_is_nearer {
                (from, to)
            } else {
                (to, from)
            };
            let share = (limit - near[axis]) / (far[axis] - near[axis]);
            let mut cut = [limit; 2];
            cut[1 - axis] = near[1 - axis] + (far[1 - axis] - near[1 - axis]) * share;
            visit(start, cut);
            start = cut;
        }
    }
    visit(start, to);
}

/// The box around `points`.
#[inline]
pub(super) fn extent_of(points: &[[i32; 2]]) -> Area {
    let nothing = Area::new(i32::MAX, i32::MAX, i32::MIN, i32::MIN);
    points.iter().fold(nothing, |all, &[x, y]| {
        Area::new(
            all.left.min(x),
            all.top.min(y),
            all.right.max(x),
            all.bottom.max(y),
        )
    })
}
