//! Reading and writing pixels, which the state has no say in.

use std::ops::Deref;
use std::sync::Arc;

use image::{ImageBuffer, Rgba, RgbaImage};
use onionskin_raster::{Area, Clip, Draw, Paint, Pixel, Shape, effect};

use super::Context;
use crate::call::{Method, Operand};
use crate::{Error, limits};

/// # Pixels
impl Context {
    /// A copy of a rectangle of pixels, with straight alpha. Those outside the canvas are clear.
    /// A negative size names the same rectangle from its other corner.
    #[track_caller]
    pub fn get_image_data(
        &self,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
    ) -> Result<RgbaImage, Error> {
        let (columns, rows) = (width.unsigned_abs(), height.unsigned_abs());
        limits::check_size(columns, rows)?;
        if columns == 0 || rows == 0 {
            return Err(Error::Empty {
                width: columns,
                height: rows,
            });
        }
        self.keep_read(Method::GetImageData, &[x, y, width, height].map(f64::from));
        let [x, y] = [x, y].map(nearby);
        let wanted = between_corners(x, y, width, height);
        let (part, mut data) = (wanted.intersect(self.area), RgbaImage::new(columns, rows));
        if !part.is_empty() {
            let to = data.as_chunks_mut().0;
            self.surface.read(|from| {
                for y in part.top..part.bottom {
                    effect::unpremultiply(
                        row(from, self.area, part, y),
                        &mut to[wanted.index(part.left, y)..][..part.width()],
                    );
                }
            });
        }
        Ok(data)
    }

    /// Replaces pixels by `data`, which has straight alpha, with its corner at `x`, `y`.
    #[track_caller]
    pub fn put_image_data(
        &mut self,
        data: &ImageBuffer<Rgba<u8>, impl Deref<Target = [u8]>>,
        x: i32,
        y: i32,
    ) {
        self.put_image_data_dirty(data, x, y, (0, 0, i32::MAX, i32::MAX));
    }

    /// Like [`put_image_data`](Self::put_image_data), for only the pixels of `data` in `dirty`:
    /// x, y, width and height.
    #[track_caller]
    pub fn put_image_data_dirty(
        &mut self,
        data: &ImageBuffer<Rgba<u8>, impl Deref<Target = [u8]>>,
        x: i32,
        y: i32,
        dirty: (i32, i32, i32, i32),
    ) {
        let all = Area::of_size(data.width().min(1 << 29), data.height().min(1 << 29));
        let dirty = between_corners(dirty.0, dirty.1, dirty.2, dirty.3).intersect(all);
        if !dirty.is_empty() {
            self.put_pixels(
                data.as_raw().as_chunks().0,
                [all, dirty].map(|area| area.moved(nearby(x), nearby(y))),
            );
        }
    }

    /// Copies the `dirty` part of `pixels`, which stand for the area `all` of the canvas.
    #[track_caller]
    fn put_pixels(&mut self, pixels: &[Pixel], [all, dirty]: [Area; 2]) {
        let part = dirty.intersect(self.area);
        if part.is_empty() {
            return;
        }
        self.accept_with(
            Method::PutImageData,
            [part.left, part.top].map(f64::from),
            || {
                let mut kept = RgbaImage::new(part.width() as u32, part.height() as u32);
                for (y, to) in (part.top..).zip(kept.as_chunks_mut().0.chunks_mut(part.width())) {
                    to.copy_from_slice(row(pixels, all, part, y));
                }
                Operand::Pixels(Arc::new(kept))
            },
        );
        let canvas = self.surface.pending().overwrite(part);
        for y in part.top..part.bottom {
            let (from, to) = (
                row(pixels, all, part, y),
                &mut canvas[self.area.index(part.left, y)..][..part.width()],
            );
            if self.opaque {
                to.iter_mut()
                    .zip(from)
                    .for_each(|(to, &[red, green, blue, _])| *to = [red, green, blue, 255]);
            } else {
                effect::premultiply(from, to);
            }
        }
        // The log shows it as a draw that hides what was there.
        self.add_to_log(&|recording, _, _| {
            let draw = Draw::new((part, Shape::Full), Paint::Solid([255; 4]));
            recording.list.push(draw, &Clip::new(part));
        });
    }
}

/// Row `y` of `part`, in `pixels` that stand for `all`.
fn row(pixels: &[Pixel], all: Area, part: Area, y: i32) -> &[Pixel] {
    &pixels[all.index(part.left, y)..][..part.width()]
}

/// Brings a position that is far outside any canvas near enough to add sizes to.
fn nearby(position: i32) -> i32 {
    position.clamp(-1 << 30, 1 << 30)
}

fn between_corners(x: i32, y: i32, width: i32, height: i32) -> Area {
    let (far_x, far_y) = (x.saturating_add(width), y.saturating_add(height));
    Area::new(x.min(far_x), y.min(far_y), x.max(far_x), y.max(far_y))
}
