//! One colour, source-over.

use fearless_simd::prelude::*;

use super::Target;
use super::lanes::{Lanes, choose, fade, lanes, leading, load, paint_over, splat, store};
use crate::cover::Sink;
use crate::{Area, Pixel};

pub(super) struct Fill<'a, 't, S: Simd> {
    color: Pixel,
    colors: Lanes<S>,
    target: &'a mut Target<'t>,
}

impl<'a, 't, S: Simd> Fill<'a, 't, S> {
    #[inline(always)]
    pub fn new(simd: S, color: Pixel, target: &'a mut Target<'t>) -> Self {
        Self {
            color,
            colors: splat(simd, color),
            target,
        }
    }
}

impl<S: Simd> Sink<S> for Fill<'_, '_, S> {
    #[inline(always)]
    fn block(&mut self, area: Area, coverage: u32) {
        let simd = self.colors.token();
        if coverage == 255 && self.color[3] == 255 {
            return set(simd, self.color, self.target, area);
        }
        let colors = fade::<S>(self.colors, Lanes::<S>::splat(simd, coverage));
        let whole = area.width() - area.width() % lanes::<S>();
        let last = colors & leading(simd, area.width() - whole);
        for row in self.target.rows(area) {
            let (vectors, rest) = row.split_at_mut(whole);
            for pixels in vectors.chunks_exact_mut(lanes::<S>()) {
                paint_over::<S>(colors, pixels);
            }
            if whole < area.width() {
                paint_over::<S>(last, rest);
            }
        }
    }

    #[inline(always)]
    fn column(&mut self, area: Area, coverage: Lanes<S>) {
        let colors = fade::<S>(self.colors, coverage);
        for y in area.top..area.bottom {
            paint_over::<S>(colors, self.target.from(area.left, y));
        }
    }
}

/// Sets every pixel of `area` to `color`.
#[inline(always)]
pub(super) fn set<S: Simd>(simd: S, color: Pixel, target: &mut Target<'_>, area: Area) {
    let (colors, width) = (splat(simd, color), area.width());
    for row in target.rows(area) {
        if width < lanes::<S>() {
            store::<S>(
                choose::<S>(leading(simd, width), colors, load(simd, row)),
                row,
            );
            continue;
        }
        for pixels in row[..width].chunks_exact_mut(lanes::<S>()) {
            store::<S>(colors, pixels);
        }
        store::<S>(colors, &mut row[width - lanes::<S>()..width]);
    }
}
