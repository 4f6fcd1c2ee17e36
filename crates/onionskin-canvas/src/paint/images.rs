//! Images and patterns: which pixels they cover, and from which copy of their source.

use std::sync::Arc;

use onionskin_raster::{Area, Bitmap, Blend, Draw, Filter, Level, Paint, Shape, Wrap};

use super::reduction::{reduced_copy, reduction_for};
use super::source::Source;
use super::{Painter, Scratch, centres_within};
use crate::matrix::all_finite;
use crate::number::to_byte;
use crate::picture::Reductions;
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
                && reduction_for(bitmap, numbers, self.look.transform).is_some()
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
        let reduced = reductions
            .and_then(|all| reduced_copy(scratch, (bitmap, all), numbers, self.look.transform));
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
        let (to_device, area) = (
            self.transform() * tiling.transform,
            area.intersect(self.area()),
        );
        if let Some(sprite) = self.patch(tiling, to_device, area) {
            return Some(sprite);
        }
        let to_source = to_device.inverse()?;
        let mut source = Source::whole(&tiling.bitmap, to_source, tiling.wraps, self.look.quality);
        if let Some(level) = scratch.map(|scratch| scratch.level()) {
            let (reduced, share) = self.reduced(level, source);
            source = if share < 128 {
                reduced
            } else {
                reduced.halved(level)
            };
        }
        Some(self.sampled(source, area))
    }

    /// A small `area` of a pattern that repeats on whole pixels, as one sprite.
    #[inline]
    fn patch(&mut self, tiling: &Tiling, to_device: Matrix, area: Area) -> Option<Paint> {
        let small = area.width().max(area.height()) <= Bitmap::OVERHANG;
        let near = |offset: &[i32; 2]| offset.iter().all(|by| by.unsigned_abs() < 1 << 30);
        let fits = small && tiling.wraps == [Wrap::Repeat; 2];
        let [x, y] = whole_offset(to_device).filter(|offset| fits && near(offset))?;
        let (source, tile) = (
            self.list.source(tiling.bitmap.repeated()?),
            tiling.bitmap.area(),
        );
        Some(Paint::Sprite {
            source,
            dx: (area.left - x).rem_euclid(tile.right) - area.left,
            dy: (area.top - y).rem_euclid(tile.bottom) - area.top,
        })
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
        let on_the_grid = whole_offset(source.to_source).is_some();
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

/// How far `transform` moves things, if it does nothing else and that is whole pixels.
#[inline]
fn whole_offset(transform: Matrix) -> Option<[i32; 2]> {
    let Matrix { e, f, .. } = Some(transform).filter(Matrix::is_translation)?;
    Some([e as i32, f as i32]).filter(|whole| whole.map(f64::from) == [e, f])
}
