//! Vector art: its items become draws, as a canvas's own figures do.

#[cfg(feature = "svg")]
mod filter;
mod stamps;

use std::borrow::Cow;

use onionskin_raster::{Area, Blend, Clip, DrawList, FineRect, Pixel, Rule, Shape};

pub(super) use stamps::Stamps;

use super::effects::Layer;
use super::{Look, Painter, Scratch};
use crate::art::{Brush, Group, Item, Mark, Mask, Rect};
use crate::matrix::edges;
use crate::path::Path;
use crate::{Matrix, SmoothingQuality};

impl Look {
    /// What art is painted with.
    fn of_art(transform: Matrix) -> Self {
        Self {
            transform,
            alpha: 1.0,
            blend: Blend::SourceOver,
            smoothing: true,
            quality: SmoothingQuality::Medium,
        }
    }
}

impl Layer {
    /// `group` by itself, under `transform` and within `clip`.
    fn of_group(
        scratch: &mut Scratch,
        group: &Group,
        transform: Matrix,
        clip: &Clip,
    ) -> Option<Self> {
        let mut list = DrawList::default();
        Painter::new(&mut list, Look::of_art(transform), clip).group(scratch, group);
        Self::of(scratch, &list, 0, clip.area())
    }

    /// What `mask`, under `transform`, lets through of it.
    fn masked(self, scratch: &mut Scratch, mask: &Mask, transform: Matrix) -> Option<Self> {
        let shown = Self::of_group(scratch, &mask.art, transform, &Clip::new(self.area))?;
        let (area, mut kept) = (shown.area, shown.pixmap);
        let own: &[Pixel] = self.pixmap.data().as_chunks().0;
        for (y, row) in (area.top..).zip(
            kept.data_mut()
                .as_chunks_mut::<4>()
                .0
                .chunks_mut(area.width()),
        ) {
            for (pixel, own) in row.iter_mut().zip(&own[self.area.index(area.left, y)..]) {
                let weight = u32::from(if mask.luminance {
                    luminance(*pixel)
                } else {
                    pixel[3]
                });
                *pixel = own.map(|channel| ((u32::from(channel) * weight + 127) / 255) as u8);
            }
        }
        Some(Self { area, pixmap: kept })
    }
}

impl Painter<'_> {
    fn group(&mut self, scratch: &mut Scratch, group: &Group) {
        let transform = self.look.transform * group.transform;
        let mut clip = Cow::Borrowed(self.clip);
        if let Some((path, rule)) = &group.clip {
            narrow(scratch, clip.to_mut(), (path, transform), *rule);
        }
        let inner = &mut Painter::new(self.list, Look::of_art(transform), &clip);
        if clip.area().is_empty() || !transform.is_finite() {
            return;
        }
        if !group.needs_layer() {
            return inner.items(scratch, &group.items);
        }
        (inner.look.alpha, inner.look.blend) = (group.opacity, group.blend);
        inner.composite(scratch, &|painter, scratch| {
            let layer = painter.contents(scratch, group);
            let masked = |layer: Layer, mask| layer.masked(scratch, mask, transform);
            painter.push_layer(layer.and_then(|layer| group.masks.iter().try_fold(layer, masked)));
        });
    }

    /// The items of `group` by themselves, through its filters.
    fn contents(&self, scratch: &mut Scratch, group: &Group) -> Option<Layer> {
        #[cfg(feature = "svg")]
        if !group.filters.is_empty() {
            return self.filtered(scratch, group);
        }
        self.layer(scratch, self.area(), &|painter, scratch| {
            painter.items(scratch, &group.items)
        })
    }

    fn items(&mut self, scratch: &mut Scratch, items: &[Item]) {
        for item in items {
            match item {
                Item::Mark(mark) => self.mark(scratch, mark),
                Item::Group(group) => self.group(scratch, group),
                Item::Picture(bitmap, smoothing) => {
                    let look = Look {
                        smoothing: *smoothing,
                        ..self.look
                    };
                    let [_, _, width, height] = edges(bitmap.area());
                    let whole = [0.0, 0.0, width, height, 0.0, 0.0, width, height];
                    Painter::new(self.list, look, self.clip).image(scratch, bitmap, whole, None);
                }
            }
        }
    }

    fn mark(&mut self, scratch: &mut Scratch, mark: &Mark) {
        let (transform, area) = (self.look.transform, self.area());
        let ink = match &mark.brush {
            Brush::Ink(ink) => Cow::Borrowed(ink),
            #[cfg(feature = "svg")]
            Brush::Tile(art, size, to_user) => {
                Cow::Owned(tiled(scratch, art, *size, *to_user, transform))
            }
        };
        let strength = scratch.trace(&mark.path, transform, mark.pen.as_ref(), area);
        let shape = match mark.hard {
            true => self.hard_shape(scratch, mark.rule),
            false => scratch.shape(self.list, mark.rule, area),
        };
        // A tile is made at the size that it shows, so it needs no reducing.
        self.styled(None, shape, &ink, strength * mark.opacity);
    }

    /// The pixels that the polygons of `scratch` cover half of, or more.
    pub(super) fn hard_shape(&mut self, scratch: &mut Scratch, rule: Rule) -> (Area, Shape) {
        let area = self.area();
        let shape = self
            .list
            .outline(&mut scratch.outliner, scratch.polygons.iter(), rule, area);
        if let Shape::Outline(index) = shape.1 {
            self.list.outlines[index as usize].hard = true;
        }
        shape
    }
}

fn luminance(pixel: Pixel) -> u8 {
    let [red, green, blue, _] = pixel.map(u32::from);
    ((red * 13_933 + green * 46_871 + blue * 4_732 + 32_768) >> 16) as u8
}

/// Narrows `clip` to a path, which the matrix places.
fn narrow(scratch: &mut Scratch, clip: &mut Clip, (path, to_device): (&Path, Matrix), rule: Rule) {
    scratch.trace(path, to_device, None, clip.area());
    match scratch.polygons.as_rect() {
        Some(rect) => clip.intersect_rect(FineRect::new(rect, clip.area())),
        None => clip.intersect_mask(scratch.mask(rule, clip.area())),
    }
}

/// The pixels that `rect` touches, as far as any canvas could be from them.
fn touched([left, top, right, bottom]: Rect) -> Area {
    const FARTHEST: f64 = (1 << 20) as f64;
    // The rounding in a transform must not add a pixel.
    const SLACK: f64 = 1.0 / 1024.0;
    let [left, top] =
        [left, top].map(|edge| (edge + SLACK).floor().clamp(-FARTHEST, FARTHEST) as i32);
    let [right, bottom] =
        [right, bottom].map(|edge| (edge - SLACK).ceil().clamp(-FARTHEST, FARTHEST) as i32);
    Area::new(left, top, right, bottom)
}

/// The pattern of `art`, at the resolution that `to_device` shows it in.
#[cfg(feature = "svg")]
fn tiled(
    scratch: &mut Scratch,
    art: &Group,
    size: [f64; 2],
    to_user: Matrix,
    to_device: Matrix,
) -> crate::style::Ink {
    use crate::style::{Ink, Tiling};
    use onionskin_raster::{Bitmap, Wrap};
    use std::sync::Arc;

    const LONGEST_SIDE: f64 = 4096.0;
    let scales = (to_device * to_user).scales();
    let [width, height] =
        [0, 1].map(|axis| (size[axis] * scales[axis]).round().clamp(1.0, LONGEST_SIDE));
    let (mut list, area) = (
        DrawList::default(),
        Area::of_size(width as u32, height as u32),
    );
    let look = Look::of_art(Matrix::scaling(width / size[0], height / size[1]));
    Painter::new(&mut list, look, &Clip::new(area)).group(scratch, art);
    scratch
        .engine
        .render(&list, area)
        .map_or(Ink::Nothing, |tile| {
            Ink::Pattern(Arc::new(Tiling {
                bitmap: Arc::new(Bitmap::new(tile)),
                wraps: [Wrap::Repeat; 2],
                transform: to_user * Matrix::scaling(size[0] / width, size[1] / height),
            }))
        })
}
