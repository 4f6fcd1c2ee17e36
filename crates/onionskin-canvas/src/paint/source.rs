//! Where in an image each device pixel is sampled.

use std::sync::Arc;

use onionskin_raster::{Area, Axis, Bitmap, Filter, Level, Sampling, Wrap};

use crate::{Matrix, SmoothingQuality};

/// A source, seen from the device.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub bitmap: &'a Arc<Bitmap>,
    pub to_source: Matrix,
    /// The pixels that may be read.
    pub readable: Area,
    pub wraps: [Wrap; 2],
    pub quality: SmoothingQuality,
}

impl<'a> Source<'a> {
    #[inline]
    pub fn whole(
        bitmap: &'a Arc<Bitmap>,
        to_source: Matrix,
        wraps: [Wrap; 2],
        quality: SmoothingQuality,
    ) -> Self {
        Self {
            bitmap,
            to_source,
            readable: bitmap.area(),
            wraps,
            quality,
        }
    }

    /// The next level of the mipmap.
    pub fn halved(self, level: Level) -> Self {
        let (half, whole) = (self.bitmap.half(level), self.bitmap.area());
        let shrink = Matrix::scaling(
            f64::from(half.area().right) / f64::from(whole.right),
            f64::from(half.area().bottom) / f64::from(whole.bottom),
        );
        Self::whole(half, shrink * self.to_source, self.wraps, self.quality)
    }

    /// How many halvings suit this reduction, with Chromium's lean towards the sharper level.
    pub fn mipmap_level(&self) -> f64 {
        let [across, down] = self.to_source.scales();
        (libm::log2(across * down) / 2.0 - 0.5).clamp(0.0, 15.0)
    }

    /// The map to the source for `filter`, most exact at the corner of `area`.
    #[inline]
    pub fn sampling(&self, filter: Filter, area: Area) -> Sampling {
        let Matrix { a, b, c, d, .. } = self.to_source;
        let upright = self.to_source.is_upright();
        let mut corner = self
            .to_source
            .apply([f64::from(area.left) + 0.5, f64::from(area.top) + 0.5]);
        if filter == Filter::Coarse {
            corner[0] = self.row_start(area.left, corner[0]);
        }
        // Chromium steps along a row in `f32`, which decides the weights that fall on a sixteenth.
        let steps = [[if upright { f64::from(a as f32) } else { a }, c], [b, d]];
        let ranges = [
            (self.readable.left, self.readable.right),
            (self.readable.top, self.readable.bottom),
        ];
        let axis = |index: usize| {
            let ((first, end), wrap) = (ranges[index], self.wraps[index]);
            let start = if wrap == Wrap::Repeat {
                wrapped(corner[index], end.into())
            } else {
                corner[index]
            };
            // Ties are settled, whatever the rounding: for the lower pixel, or the round weight.
            let start = if filter == Filter::Nearest {
                start - TIE
            } else {
                start - 0.5 + TIE / 2.0
            };
            // Sixteen bits of fraction are plenty for 256ths, and let the rasterizer use narrower lanes.
            let dropped = if filter == Filter::Fine { 0xffff } else { 0 };
            let fixed = |pixels| (fixed(pixels) + dropped / 2) & !dropped;
            let step = |along: usize| match upright && along != index {
                true => 0,
                false => fixed(steps[index][along]),
            };
            let (per_x, per_y) = (step(0), step(1));
            let mut axis = Axis {
                origin: fixed(start),
                per_x,
                per_y,
                first,
                last: end - 1,
                wrap,
            };
            axis.origin = axis.at(-area.left, -area.top);
            axis
        };
        Sampling {
            u: axis(0),
            v: axis(1),
            filter,
        }
    }

    /// Where Chromium's `f32` puts column `x` in the source, which is `exact` but for rounding.
    /// That rounding settles ties along the row, so the bias that would is taken off.
    #[inline]
    fn row_start(&self, x: i32, exact: f64) -> f64 {
        let Matrix { a, e, .. } = self.to_source;
        let (step, device_left) = (1.0 / (1.0 / a) as f32, (-e / a) as f32);
        let rounded = f64::from((x as f32 + 0.5) * step - device_left * step);
        if (rounded - exact).abs() < 1.0 / 256.0 {
            rounded - TIE / 2.0
        } else {
            exact
        }
    }

    /// The offset to the source's own pixels, if `sampling` reads just those for all of `area`.
    #[inline]
    pub fn as_sprite(&self, sampling: &Sampling, area: Area) -> Option<(i32, i32)> {
        let Sampling { u, v, filter } = sampling;
        let unscaled = [u.per_x, u.per_y, v.per_x, v.per_y] == [Axis::ONE, 0, 0, Axis::ONE];
        let fraction = (u.origin | v.origin) as u32;
        let unmixed = *filter == Filter::Nearest
            || fraction >> if *filter == Filter::Coarse { 28 } else { 24 } == 0;
        let [dx, dy] =
            [u.origin, v.origin].map(|origin| (origin >> 32).clamp(-1 << 20, 1 << 20) as i32);
        (unscaled && unmixed && self.readable.intersect(area.moved(dx, dy)) == area.moved(dx, dy))
            .then_some((dx, dy))
    }
}

/// `at.rem_euclid(side)` for a whole `side`, which is exact in this way too, and much quicker.
#[inline]
fn wrapped(at: f64, side: f64) -> f64 {
    if at.abs() >= f64::from(i32::MAX) {
        return at.rem_euclid(side);
    }
    let rest = at - f64::from((at / side) as i32) * side;
    if rest < 0.0 { rest + side } else { rest }
}

const TIE: f64 = 1.0 / 65536.0;

#[inline]
fn fixed(pixels: f64) -> i64 {
    const REACH: f64 = (1 << 28) as f64;
    (pixels.clamp(-REACH, REACH) * Axis::ONE as f64) as i64
}

#[cfg(test)]
mod tests {
    #[test]
    fn wrapping_is_the_euclidean_remainder() {
        for side in [1.0, 3.0, 48.0, 32_767.0] {
            for tiles in [-70_000.0, -3.0, -1.0, 0.0, 1.0, 5.0, 65_000.0, 1e12] {
                let seam: f64 = tiles * side;
                for at in [
                    seam,
                    seam.next_up(),
                    seam.next_down(),
                    seam + 0.3,
                    seam - 0.3,
                ] {
                    assert_eq!(
                        super::wrapped(at, side),
                        at.rem_euclid(side),
                        "{at} in {side}"
                    );
                }
            }
        }
    }
}
