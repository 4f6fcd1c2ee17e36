//! Gradient colours, in `f32`. Only operations that IEEE 754 rounds exactly are used.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, counting, from_channels};
use crate::{Geometry, Gradient, Ramp, Segment};

pub(super) struct Shader<'a> {
    gradient: &'a Gradient,
    /// The segment that the last vector began in, which is nearly always near the next one's.
    hint: usize,
}

impl<'a> Shader<'a> {
    pub fn new(gradient: &'a Gradient) -> Self {
        Self { gradient, hint: 0 }
    }

    #[inline(always)]
    pub fn colors<S: Simd>(&mut self, simd: S, column: i32, row: i32) -> Lanes<S> {
        let [a, b, c, d, e, f] = self.gradient.map;
        let (columns, row) = ((counting(simd) + column).to_float::<S::f32s>(), row as f32);
        let (x, y) = (columns * a + (c * row + e), columns * b + (d * row + f));
        let position = match self.gradient.geometry {
            Geometry::Linear => x,
            Geometry::Concentric { scale, offset } => (x * x + y * y).sqrt() * scale + offset,
            Geometry::Cone { radius, growth } => cone::<S>(x, y, radius, growth),
            Geometry::Conic => turns::<S>(x, y),
        };
        // A point with no position has no colour.
        let (defined, (low, high)) = (position.simd_eq(position), Ramp::RANGE);
        let position = defined
            .select(position, S::f32s::splat(simd, low))
            .max(low)
            .min(high);
        let [red, green, blue, alpha] = self.straight_colors::<S>(position);
        let alpha = alpha * 255.0;
        from_channels::<S>([red * alpha, green * alpha, blue * alpha, alpha])
            & defined.to_vector().bitcast::<Lanes<S>>()
    }

    #[inline(always)]
    fn straight_colors<S: Simd>(&mut self, position: S::f32s) -> [S::f32s; 4] {
        let segments = self.gradient.ramp.segments();
        while position.simd_lt(segments[self.hint].start).any_true() {
            self.hint -= 1;
        }
        let mut colors = along::<S>(&segments[self.hint], position);
        for segment in &segments[self.hint + 1..] {
            let reached = position.simd_ge(segment.start);
            if !reached.any_true() {
                break;
            }
            self.hint += usize::from(reached.all_true());
            for (color, later) in colors.iter_mut().zip(along::<S>(segment, position)) {
                *color = reached.select(later, *color);
            }
        }
        colors
    }
}

#[inline(always)]
fn along<S: Simd>(segment: &Segment, position: S::f32s) -> [S::f32s; 4] {
    let mut colors = [position - segment.start; 4];
    for (channel, color) in colors.iter_mut().enumerate() {
        *color = *color * segment.slope[channel] + segment.color[channel];
    }
    colors
}

/// Solves `a t² - 2 b t + c = 0` for the largest `t` whose circle has a radius; NaN if none.
#[inline(always)]
fn cone<S: Simd>(x: S::f32s, y: S::f32s, radius: f32, growth: f32) -> S::f32s {
    let (a, b, c) = (
        1.0 - growth * growth,
        x + radius * growth,
        x * x + y * y - radius * radius,
    );
    let (larger, smaller) = if a == 0.0 {
        let only = c / (b + b);
        (only, only)
    } else {
        let spread = (b * b - c * a).sqrt() * a.signum();
        ((b + spread) * (1.0 / a), (b - spread) * (1.0 / a))
    };
    let fallback = (smaller * growth + radius)
        .simd_ge(0.0)
        .select(smaller, S::f32s::splat(x.token(), f32::NAN));
    (larger * growth + radius)
        .simd_ge(0.0)
        .select(larger, fallback)
}

/// The angle of `x`, `y` in turns from 0 to 1, to about 0.00002.
#[inline(always)]
fn turns<S: Simd>(x: S::f32s, y: S::f32s) -> S::f32s {
    let steep = y.abs().simd_gt(x.abs());
    let slope = steep.select(x, y).abs() / (steep.select(y, x).abs() + f32::MIN_POSITIVE);
    let square = slope * slope;
    let [a, b, c, d] = Geometry::ARCTANGENT;
    let mut turns = slope * (((square * d + c) * square + b) * square + a);
    turns = steep.select(-turns + 0.25, turns);
    turns = x.simd_lt(0.0).select(-turns + 0.5, turns);
    y.simd_lt(0.0).select(-turns + 1.0, turns)
}
