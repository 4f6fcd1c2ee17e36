//! Gradient colours. Positions are in `f32`, by operations that IEEE 754 rounds exactly.

use fearless_simd::prelude::*;

use super::blend::premultiplied;
use super::lanes::{
    Lanes, Pairs, counting, join_high, lanes, leading, outlined, paint_over, splat, split, store,
    store_leading, twice,
};
use super::{Target, fill};
use crate::{Area, Geometry, Gradient, Ramp, Segment};

/// Paints all of `area`, source-over.
#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, gradient: &Gradient, target: &mut Target<'_>, area: Area) {
    outlined(
        simd,
        #[inline(always)]
        move || {
            let mut shader = Shader::new(simd, gradient);
            if matches!(
                (gradient.geometry, gradient.map[0]),
                (Geometry::Linear, 0.0)
            ) {
                // A sky has one colour in each row.
                for y in area.top..area.bottom {
                    let color = shader.colors(shader.position(0, y))[0].to_le_bytes();
                    fill::all(simd, color, target, area.with_rows(y, y + 1));
                }
            } else if shader.settle(area) {
                rows::<S, true>(shader, target, area);
            } else {
                rows::<S, false>(shader, target, area);
            }
        },
    );
}

/// `SETTLED` says that the shader [has settled](Shader::settle) on `area`.
#[inline(always)]
fn rows<S: Simd, const SETTLED: bool>(
    mut shader: Shader<'_, S>,
    target: &mut Target<'_>,
    area: Area,
) {
    let (simd, ahead, n) = (shader.cursor.from[0].token(), target.ahead, lanes::<S>());
    for y in area.top..area.bottom {
        let row = &mut target.from(area.left, y)[..area.width().next_multiple_of(n)];
        // Working one vector ahead gives the CPU something to do while a division is under way.
        let mut next = shader.position(area.left, y);
        for (x, pixels) in (area.left..).step_by(n).zip(row.chunks_exact_mut(n)) {
            ahead.fetch(simd, pixels, 0);
            let colors = if SETTLED {
                shader.cursor.colors(shader.plane(x, y).0)
            } else {
                let position = std::mem::replace(&mut next, shader.position(x + n as i32, y));
                shader.colors(position)
            };
            match (SETTLED || shader.hides, (area.right - x) as usize) {
                (true, count) if count >= n => store::<S>(colors, pixels, 0),
                (true, count) => store_leading::<S>(colors, count, pixels),
                (false, count) => paint_over::<S>(colors & leading(simd, count), pixels, 0),
            }
        }
    }
}

pub(super) struct Shader<'a, S: Simd> {
    map: [f32; 6],
    geometry: Geometry,
    segments: &'a [Segment],
    opaque: bool,
    /// Every colour that it gave last is opaque.
    hides: bool,
    cursor: Cursor<S>,
}

impl<'a, S: Simd> Shader<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        &Gradient {
            map,
            geometry,
            ref ramp,
        }: &'a Gradient,
    ) -> Self {
        let (segments, opaque) = (ramp.segments(), ramp.opaque);
        Self {
            map,
            geometry,
            segments,
            opaque,
            hides: false,
            cursor: Cursor::new(simd, segments, 0),
        }
    }

    /// Whether all of `area` is on one segment of an opaque linear gradient. If so, moves to it.
    #[inline(always)]
    fn settle(&mut self, area: Area) -> bool {
        if !(self.opaque && matches!(self.geometry, Geometry::Linear)) {
            return false;
        }
        // Positions never turn back along a row or a column, so the corners are their extremes.
        let (mut within, first) = (true, self.plane(area.left, area.top).0);
        self.colors(S::f32s::splat(first.token(), first[0]));
        for x in [area.left, area.right - 1] {
            for y in [area.top, area.bottom - 1] {
                within &= (self.cursor.start..self.cursor.end).contains(&self.plane(x, y).0[0]);
            }
        }
        within
    }

    /// Where in the gradient's plane the vector of pixels that starts at `column`, `row` is.
    #[inline(always)]
    fn plane(&self, column: i32, row: i32) -> (S::f32s, S::f32s) {
        let ([a, b, c, d, e, f], simd) = (self.map, self.cursor.from[0].token());
        let (columns, row) = ((counting(simd) + column).to_float::<S::f32s>(), row as f32);
        (columns * a + (c * row + e), columns * b + (d * row + f))
    }

    /// Where on the ramp that vector is.
    #[inline(always)]
    pub fn position(&self, column: i32, row: i32) -> S::f32s {
        let (x, y) = self.plane(column, row);
        match self.geometry {
            Geometry::Linear => x,
            Geometry::Concentric { scale, offset } => (x * x + y * y).sqrt() * scale + offset,
            Geometry::Cone { radius, growth } => cone::<S>(x, y, radius, growth),
            Geometry::Conic => turns::<S>(x, y),
        }
    }

    #[inline(always)]
    pub fn colors(&mut self, position: S::f32s) -> Lanes<S> {
        let (simd, (low, high), cursor) = (position.token(), Ramp::RANGE, &mut self.cursor);
        let within = (position.simd_ge(cursor.start) & position.simd_lt(cursor.end)).all_true();
        let colors = if within {
            cursor.colors(position)
        } else {
            // A point with no position has no colour.
            let defined = position.simd_eq(position);
            let position = defined
                .select(position, S::f32s::splat(simd, low))
                .max(low)
                .min(high);
            cursor.seek(self.segments, position) & defined.to_vector().bitcast::<Lanes<S>>()
        };
        self.hides = within && self.opaque;
        if self.opaque {
            colors
        } else {
            premultiplied::<S>(colors)
        }
    }
}

/// One segment, ready to use: most vectors lie within that of the vector before.
struct Cursor<S: Simd> {
    index: usize,
    start: f32,
    end: f32,
    rate: f32,
    from: [Pairs<S>; 2],
    change: [Pairs<S>; 2],
}

impl<S: Simd> Cursor<S> {
    #[inline(always)]
    fn new(simd: S, segments: &[Segment], index: usize) -> Self {
        let Segment {
            start,
            rate,
            from,
            to,
        } = segments[index];
        let (from, to) = (split::<S>(splat(simd, from)), split::<S>(splat(simd, to)));
        let end = segments.get(index + 1).map_or(f32::MAX, |next| next.start);
        let change = [to[0] - from[0], to[1] - from[1]];
        Self {
            index,
            start,
            end,
            rate,
            from: [(from[0] << 8) + 128, (from[1] << 8) + 128],
            change,
        }
    }

    #[inline(always)]
    fn colors(&self, position: S::f32s) -> Lanes<S> {
        let steps = twice::<S>(
            ((position - self.start) * self.rate + 0.5)
                .to_int::<S::i32s>()
                .bitcast(),
        );
        join_high::<S>(
            self.from[0] + self.change[0] * steps,
            self.from[1] + self.change[1] * steps,
        )
    }

    /// The colours of positions in any segments. Ends at the segment of the last lane.
    #[inline(always)]
    fn seek(&mut self, segments: &[Segment], position: S::f32s) -> Lanes<S> {
        let (simd, mut index) = (position.token(), self.index);
        while position.simd_lt(segments[index].start).any_true() {
            index -= 1;
        }
        *self = Self::new(simd, segments, index);
        let mut colors = self.colors(position);
        let mut end = self.end;
        while position.simd_ge(end).any_true() {
            index += 1;
            let next = Self::new(simd, segments, index);
            colors = position.simd_ge(end).select(next.colors(position), colors);
            end = next.end;
            if position[lanes::<S>() - 1] >= next.start {
                *self = next;
            }
        }
        colors
    }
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
    let slope =
        steep.select(x.abs(), y.abs()) / (steep.select(y.abs(), x.abs()) + f32::MIN_POSITIVE);
    let square = slope * slope;
    let [a, b, c, d] = Geometry::ARCTANGENT;
    let mut turns = slope * (((square * d + c) * square + b) * square + a);
    turns = steep.select(-turns + 0.25, turns);
    turns = x.simd_lt(0.0).select(-turns + 0.5, turns);
    y.simd_lt(0.0).select(-turns + 1.0, turns)
}
