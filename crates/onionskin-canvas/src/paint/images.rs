//! Images and patterns: which pixels they cover, and how their source is sampled.

use std::sync::Arc;

use onionskin_raster::{
    Area, Axis, Bitmap, Blend, Draw, Filter, Level, Paint, Sampling, Shape, Wrap,
};

use super::{Painter, Reductions, Scratch, centres_within, to_byte};
use crate::matrix::all_finite;
use crate::style::Tiling;
use crate::{Matrix, SmoothingQuality};

/// Part of an image and where it goes, by the standard's rules for `drawImage`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    /// Left, top, right and bottom, within the image.
    pub source: [f64; 4],
    /// From the image to user space.
    pub to_user: Matrix,
}

impl Placed {
    /// `None` if the nine-argument form with these numbers draws nothing.
    #[inline]
    pub fn new(
        bitmap: &Bitmap,
        numbers @ [sx, sy, sw, sh, dx, dy, dw, dh]: [f64; 8],
    ) -> Option<Self> {
        // A negative size names the same rectangle from its other corner.
        let from_corner = |at: f64, size: f64| {
            if size < 0.0 {
                (at + size, -size)
            } else {
                (at, size)
            }
        };
        let ((sx, sw), (sy, sh)) = (from_corner(sx, sw), from_corner(sy, sh));
        let ((dx, dw), (dy, dh)) = (from_corner(dx, dw), from_corner(dy, dh));
        let source = [
            sx.max(0.0),
            sy.max(0.0),
            (sx + sw).min(bitmap.area().right.into()),
            (sy + sh).min(bitmap.area().bottom.into()),
        ];
        let (a, d) = (dw / sw, dh / sh);
        let draws = all_finite(numbers)
            && source[0] < source[2]
            && source[1] < source[3]
            && a > 0.0
            && d > 0.0;
        draws.then(|| Self {
            source,
            to_user: Matrix::new(a, 0.0, 0.0, d, dx - sx * a, dy - sy * d),
        })
    }

    /// The pixels of the image that the part touches.
    #[inline]
    fn pixels(&self) -> Area {
        let [left, top, right, bottom] = self.source;
        let end = |edge: f64| edge as i32 + i32::from(f64::from(edge as i32) < edge);
        Area::new(left as i32, top as i32, end(right), end(bottom))
    }
}

/// A source, seen from the device.
#[derive(Clone, Copy)]
struct Source<'a> {
    bitmap: &'a Arc<Bitmap>,
    to_source: Matrix,
    /// The pixels that may be read.
    readable: Area,
    wraps: [Wrap; 2],
    quality: SmoothingQuality,
}

impl<'a> Source<'a> {
    #[inline]
    fn whole(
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
    fn halved(self, level: Level) -> Self {
        let (half, whole) = (self.bitmap.half(level), self.bitmap.area());
        let shrink = Matrix::scaling(
            f64::from(half.area().right) / f64::from(whole.right),
            f64::from(half.area().bottom) / f64::from(whole.bottom),
        );
        Self::whole(half, shrink * self.to_source, self.wraps, self.quality)
    }

    /// How many halvings suit this reduction, with Chromium's lean towards the sharper level.
    fn mipmap_level(&self) -> f64 {
        let [across, down] = self.to_source.scales();
        (libm::log2(across * down) / 2.0 - 0.5).clamp(0.0, 15.0)
    }

    /// The map to the source for `filter`, most exact at the corner of `area`.
    #[inline]
    fn sampling(&self, filter: Filter, area: Area) -> Sampling {
        let Matrix { a, b, c, d, .. } = self.to_source;
        let upright = self.to_source.is_upright();
        let mut corner = self
            .to_source
            .apply([f64::from(area.left) + 0.5, f64::from(area.top) + 0.5]);
        if filter == Filter::Coarse {
            corner[0] = self.row_start(area.left, corner[0]);
        }
        // Chromium steps along a row in `f32`, which decides the weights that fall on a sixteenth.
        let steps = if upright {
            [[f64::from(a as f32), 0.0], [0.0, d]]
        } else {
            [[a, c], [b, d]]
        };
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
            let (per_x, per_y) = (fixed(steps[index][0]), fixed(steps[index][1]));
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
    fn as_sprite(&self, sampling: &Sampling, area: Area) -> Option<(i32, i32)> {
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

/// A part of an image on the canvas.
#[derive(Clone, Copy)]
struct Shown<'a> {
    placed: Placed,
    to_device: Matrix,
    source: Source<'a>,
}

impl Painter<'_> {
    /// Draws `bitmap` by the eight `numbers` of `draw_image`, if that takes arithmetic alone.
    #[inline]
    pub fn image_at_once(
        &mut self,
        bitmap: &Arc<Bitmap>,
        numbers: [f64; 8],
        averages: bool,
    ) -> bool {
        if self.look.has_mipmaps()
            || averages
                && self.look.smoothing
                && Reductions::apply(bitmap, numbers, self.look.transform)
        {
            return false;
        }
        let Some(shown) = self.show(bitmap, numbers, self.look.quality) else {
            return true;
        };
        let Some(shape) = self.plain_shape(&shown) else {
            return false;
        };
        self.push_sampled(shown.source, shape, shown.placed.pixels(), self.look.alpha);
        true
    }

    /// Draws `bitmap` by the eight `numbers` of `draw_image`, or a copy from `reductions`.
    pub fn image(
        &mut self,
        scratch: &mut Scratch,
        bitmap: &Arc<Bitmap>,
        numbers: [f64; 8],
        reductions: Option<&Reductions>,
    ) {
        let reductions = reductions.filter(|_| self.look.smoothing);
        let reduced =
            reductions.and_then(|all| all.choose(scratch, bitmap, numbers, self.look.transform));
        let shown = match &reduced {
            Some((copy, numbers)) => self.show(copy, *numbers, SmoothingQuality::Low),
            None => self.show(bitmap, numbers, self.look.quality),
        };
        let Some(shown) = shown else { return };
        let (source, share) = self.reduced(scratch.level(), shown.source);
        if share == 0 {
            let shape = self.image_shape(scratch, &shown);
            let whole = Arc::ptr_eq(source.bitmap, shown.source.bitmap);
            let part = if whole {
                shown.placed.pixels()
            } else {
                Area::default()
            };
            return self.push_sampled(source, shape, part, self.look.alpha);
        }
        // Between two levels of the mipmap, the shares of both are added up in a layer.
        let both = self.layer(scratch, self.area(), &|painter, scratch| {
            painter.look.blend = Blend::Lighter;
            for (source, share) in [
                (source, 255 - share),
                (source.halved(scratch.level()), share),
            ] {
                let shape = painter.image_shape(scratch, &shown);
                painter.push_sampled(source, shape, Area::default(), f64::from(share) / 255.0);
            }
        });
        self.push_layer(both);
    }

    /// The paint of a pattern over `area`. Without `scratch`, it is not reduced.
    pub(super) fn pattern(
        &mut self,
        scratch: Option<&mut Scratch>,
        tiling: &Tiling,
        area: Area,
    ) -> Option<Paint> {
        let to_source = (self.transform() * tiling.transform).inverse()?;
        let mut source = Source::whole(&tiling.bitmap, to_source, tiling.wraps, self.look.quality);
        if let Some(level) = scratch.map(|scratch| scratch.level()) {
            let (reduced, share) = self.reduced(level, source);
            source = if share < 128 {
                reduced
            } else {
                reduced.halved(level)
            };
        }
        Some(self.sampled(source, area.intersect(self.area())))
    }

    /// `None` if nothing is drawn.
    #[inline(always)]
    fn show<'s>(
        &self,
        bitmap: &'s Arc<Bitmap>,
        numbers: [f64; 8],
        quality: SmoothingQuality,
    ) -> Option<Shown<'s>> {
        let placed = Placed::new(bitmap, numbers)?;
        let to_device = self.transform() * placed.to_user;
        let mut source = Source::whole(bitmap, to_device.inverse()?, [Wrap::Clamp; 2], quality);
        if !self.look.smoothing {
            source.readable = placed.pixels();
        }
        Some(Shown {
            placed,
            to_device,
            source,
        })
    }

    /// Upright images have hard edges, so that tiles leave no seams, unless that could lose them.
    /// `None` if it needs an outline.
    #[inline(always)]
    fn plain_shape(&mut self, shown: &Shown<'_>) -> Option<(Area, Shape)> {
        let (to_device, rect, area) = (shown.to_device, shown.placed.source, self.area());
        let bounds @ [left, top, right, bottom] = to_device.bounds(rect);
        if to_device.keeps_rectangles() && (right - left).min(bottom - top) >= 1.0 - 1e-9 {
            return Some((centres_within(bounds).intersect(area), Shape::Full));
        }
        self.list.parallelogram(to_device.corners(rect), area)
    }

    fn image_shape(&mut self, scratch: &mut Scratch, shown: &Shown<'_>) -> (Area, Shape) {
        self.plain_shape(shown)
            .unwrap_or_else(|| self.rect_shape(scratch, shown.to_device, shown.placed.source))
    }

    /// The level of the mipmap that the quality calls for, and the 255ths to take from the next.
    fn reduced<'s>(&self, simd: Level, source: Source<'s>) -> (Source<'s>, u8) {
        if !self.look.smoothing || source.quality == SmoothingQuality::Low {
            return (source, 0);
        }
        let level = source.mipmap_level();
        (
            (0..level as u32).fold(source, |source, _| source.halved(simd)),
            to_byte(level.fract()),
        )
    }

    /// Paints `shape`, which shows `part` of `source`.
    #[inline(always)]
    fn push_sampled(&mut self, source: Source<'_>, shape: (Area, Shape), part: Area, alpha: f64) {
        if shape.0.is_empty() {
            return;
        }
        let mut draw = Draw::new(shape, self.sampled(source, shape.0));
        // Smoothing can bring a sprite's neighbours into an edge.
        let strays = matches!(draw.paint, Paint::Sprite { dx, dy, .. } if part.union(shape.0.moved(dx, dy)) != part);
        if !strays {
            draw.part = part.into();
        }
        self.push(draw, alpha);
    }

    #[inline]
    fn sampled(&mut self, source: Source<'_>, area: Area) -> Paint {
        let sampling = source.sampling(self.filter(&source), area);
        match source.as_sprite(&sampling, area) {
            Some((dx, dy)) => Paint::Sprite {
                source: self.list.source(source.bitmap),
                dx,
                dy,
            },
            None => self.list.image(source.bitmap, sampling),
        }
    }

    /// The filter that Chromium would use.
    #[inline]
    fn filter(&self, source: &Source<'_>) -> Filter {
        let Matrix { e, f, .. } = source.to_source;
        let on_the_grid = source.to_source.is_translation()
            && [e, f].iter().all(|&at| at == f64::from(at as i32));
        let enlarged = || source.to_source.scales().iter().all(|&step| step < 1.0);
        let simple = source.to_source.is_upright()
            && self.look.blend == Blend::SourceOver
            && !source.wraps.contains(&Wrap::Transparent);
        match source.quality {
            _ if !self.look.smoothing || on_the_grid => Filter::Nearest,
            SmoothingQuality::High if enlarged() => Filter::Cubic,
            SmoothingQuality::Low if simple => Filter::Coarse,
            _ => Filter::Fine,
        }
    }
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
