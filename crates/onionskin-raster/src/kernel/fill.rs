//! One colour, source-over.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, fade, lanes, leading, outlined, over, paint_over, splat};
use super::{Target, rows};
use crate::cover::{Scratch, Sink, cover};
use crate::{Area, DrawList, Pixel, Shape};

/// Paints `shape` of `list`.
#[inline(always)]
pub(super) fn shape<S: Simd>(
    simd: S,
    list: &DrawList,
    shape: (Area, Shape),
    color: Pixel,
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) {
    outlined(
        simd,
        #[inline(always)]
        move || {
            cover(
                simd,
                list,
                shape,
                &[],
                scratch,
                &mut Fill::new(simd, color, target),
            );
        },
    );
}

/// Paints all of `area`.
#[inline(always)]
pub(super) fn all<S: Simd>(simd: S, color: Pixel, target: &mut Target<'_>, area: Area) {
    if color[3] == 255 {
        return set(simd, color, target, area);
    }
    rows::paint(
        simd,
        color,
        (target, area),
        false,
        #[inline(always)]
        |color, below| over::<S>(color, below),
    );
}

struct Fill<'a, S: Simd> {
    color: Pixel,
    colors: Lanes<S>,
    target: Target<'a>,
}

impl<'a, S: Simd> Fill<'a, S> {
    #[inline(always)]
    fn new(simd: S, color: Pixel, target: &'a mut Target<'_>) -> Self {
        Self {
            color,
            colors: splat(simd, color),
            target: Target {
                pixels: target.pixels,
                ..*target
            },
        }
    }
}

impl<S: Simd> Sink<S> for Fill<'_, S> {
    #[inline(always)]
    fn block(&mut self, area: Area, coverage: u32) {
        let (simd, ahead) = (self.colors.token(), self.target.ahead);
        if coverage == 255 && self.color[3] == 255 {
            return rows::any_width(
                simd,
                self.color,
                (&mut self.target, area),
                false,
                #[inline(always)]
                |color, _| color,
            );
        }
        let colors = fade::<S>(self.colors, Lanes::<S>::splat(simd, coverage));
        let whole = area.width() - area.width() % lanes::<S>();
        let last = colors & leading(simd, area.width() - whole);
        for y in area.top..area.bottom {
            let (vectors, rest) = self.target.from(area.left, y).split_at_mut(whole);
            for pixels in vectors.chunks_exact_mut(lanes::<S>()) {
                ahead.fetch(simd, pixels, 0);
                paint_over::<S>(colors, pixels, 0);
            }
            ahead.fetch(simd, rest, 0);
            if whole < area.width() {
                paint_over::<S>(last, rest, 0);
            }
        }
    }

    #[inline(always)]
    fn column(&mut self, area: Area, coverage: Lanes<S>) {
        let (colors, mut at) = (
            fade::<S>(self.colors, coverage),
            self.target.index(area.left, area.top),
        );
        for _ in area.top..area.bottom {
            self.target
                .ahead
                .fetch_ends(colors.token(), self.target.pixels, at);
            paint_over::<S>(colors, self.target.pixels, at);
            at = at.wrapping_add(self.target.stride as u32);
        }
    }
}

/// Sets every pixel of `area` to `color`.
#[inline(always)]
pub(super) fn set<S: Simd>(simd: S, color: Pixel, target: &mut Target<'_>, area: Area) {
    rows::paint(
        simd,
        color,
        (target, area),
        false,
        #[inline(always)]
        |color, _| color,
    );
}
