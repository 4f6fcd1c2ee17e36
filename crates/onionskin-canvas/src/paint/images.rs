//! Images and patterns: which pixels they cover, and how their source is sampled.

use std::sync::Arc;

use onionskin_raster::{Area, Axis, Bitmap, Blend, Filter, Paint, Sampling, Shape, Wrap};

use super::{Painter, centres_within, to_byte};
use crate::matrix::all_finite;
use crate::{Image, Matrix, Pattern, SmoothingQuality};

/// Part of an image and where it goes, by the standard's rules for `drawImage`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    /// Left, top, right and bottom, within the image.
    source: [f64; 4],
    /// From the image to user space.
    to_user: Matrix,
}

impl Placed {
    /// `None` if the nine-argument form with these numbers draws nothing.
    #[inline]
    pub fn new(
        image: &Image,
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
            (sx + sw).min(image.width().into()),
            (sy + sh).min(image.height().into()),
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
    fn halved(self) -> Self {
        let (half, whole) = (self.bitmap.half(), self.bitmap.area());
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
                corner[index].rem_euclid(end.into())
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

const TIE: f64 = 1.0 / 65536.0;

#[inline]
fn fixed(pixels: f64) -> i64 {
    const REACH: f64 = (1 << 28) as f64;
    (pixels.clamp(-REACH, REACH) * Axis::ONE as f64) as i64
}

impl Painter<'_> {
    pub fn image(&mut self, image: &Image, placed: Placed, quality: SmoothingQuality) {
        let to_device = self.transform() * placed.to_user;
        let Some(to_source) = to_device.inverse() else {
            return;
        };
        let mut source = Source::whole(&image.bitmap, to_source, [Wrap::Clamp; 2], quality);
        if !self.state.smoothing {
            source.readable = placed.pixels();
        }
        let (source, share) = self.reduced(source);
        if share == 0 {
            let shape = self.image_shape(to_device, placed.source);
            if !shape.0.is_empty() {
                let paint = self.sampled(source, shape.0);
                if shape.1 != Shape::Full
                    && !self.blend.erases()
                    && Arc::ptr_eq(source.bitmap, &image.bitmap)
                {
                    self.list.skip_clear_margins(shape, paint, placed.pixels());
                }
                self.push(shape, paint, self.alpha);
            }
            return;
        }
        // Between two levels of the mipmap, the shares of both are added up in a layer.
        let both = self.layer(self.area(), &|painter| {
            painter.blend = Blend::Lighter;
            for (source, share) in [(source, 255 - share), (source.halved(), share)] {
                let shape = painter.image_shape(to_device, placed.source);
                let paint = painter.sampled(source, shape.0);
                painter.push(shape, paint, f64::from(share) / 255.0);
            }
        });
        self.push_layer(both);
    }

    /// The paint of `pattern` over `area`.
    pub(super) fn pattern(&mut self, pattern: &Pattern, area: Area) -> Option<Paint> {
        let to_source = (self.transform() * pattern.transform()).inverse()?;
        let (source, share) = self.reduced(Source::whole(
            &pattern.image()?.bitmap,
            to_source,
            pattern.wraps(),
            self.state.quality,
        ));
        Some(self.sampled(
            if share < 128 { source } else { source.halved() },
            area.intersect(self.area()),
        ))
    }

    /// Upright images have hard edges, so that tiles leave no seams, unless that could lose them.
    #[inline]
    fn image_shape(&mut self, to_device: Matrix, rect: [f64; 4]) -> (Area, Shape) {
        let bounds @ [left, top, right, bottom] = to_device.bounds(rect);
        if to_device.keeps_rectangles() && (right - left).min(bottom - top) >= 1.0 - 1e-9 {
            (centres_within(bounds).intersect(self.area()), Shape::Full)
        } else {
            let area = self.area();
            let tilted = self.list.parallelogram(to_device.corners(rect), area);
            tilted.unwrap_or_else(|| self.rect_shape(to_device, rect))
        }
    }

    /// The level of the mipmap that the quality calls for, and the 255ths to take from the next.
    #[inline]
    fn reduced<'s>(&self, source: Source<'s>) -> (Source<'s>, u8) {
        if !self.state.smoothing || source.quality == SmoothingQuality::Low {
            return (source, 0);
        }
        let level = source.mipmap_level();
        (
            (0..level as u32).fold(source, |source, _| source.halved()),
            to_byte(level.fract()),
        )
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
            && self.blend == Blend::SourceOver
            && !source.wraps.contains(&Wrap::Transparent);
        match source.quality {
            _ if !self.state.smoothing || on_the_grid => Filter::Nearest,
            SmoothingQuality::High if enlarged() => Filter::Cubic,
            SmoothingQuality::Low if simple => Filter::Coarse,
            _ => Filter::Fine,
        }
    }
}
