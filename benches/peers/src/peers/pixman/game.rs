//! Games on pixman, if they are only images and whole-pixel rectangles.

use std::cell::RefCell;

use super::*;
use crate::games::play::Surface;
use crate::games::steps::{Draw, Form, Paint, numbers, stretch};

/// A source is given its transform for each draw.
pub struct Canvas(RefCell<Bits>);

impl Surface for Canvas {
    fn image(picture: &Pixmap) -> Option<Self> {
        Some(Self(upload(picture).into()))
    }

    fn canvas([width, height]: [u32; 2], _avx2: bool) -> Option<Self> {
        Some(Self(
            Image::new(FormatCode::A8R8G8B8, width as _, height as _, true)
                .ok()?
                .into(),
        ))
    }

    fn draw(&mut self, draw: &Draw, source: Option<&Self>) -> Option<()> {
        let (canvas, operation) = (
            self.0.get_mut(),
            operation(draw.composite()).filter(|_| draw.clip.is_none())?,
        );
        let on_pixels = |rect| whole(rect).filter(|_| draw.transform.is_none());
        match draw.form {
            Form::Clear(rect) => fill(
                canvas,
                Operation::Src,
                color([0; 4]),
                within(canvas, on_pixels(rect)?),
            ),
            Form::Rect(rect, Paint::Color([red, green, blue, alpha])) => {
                let faded = color([
                    red,
                    green,
                    blue,
                    (f64::from(alpha) * draw.alpha).round() as u8,
                ]);
                fill(canvas, operation, faded, within(canvas, on_pixels(rect)?));
            }
            Form::Image(_, cell @ [left, top, width, height], to) => {
                let mut image = source?.0.borrow_mut();
                let (from, [x, y, width, height]) = match on_pixels(to) {
                    Some(to) if to[2..] == cell[2..] => {
                        image.clear_transform().ok().map(|()| ((left, top), to))?
                    }
                    _ => {
                        let matrix = draw.transform.unwrap_or_default()
                            * stretch([0, 0, width, height].map(f64::from), to);
                        image.set_repeat(if on_pixels(to).is_some() {
                            Repeat::Pad
                        } else {
                            Repeat::None
                        });
                        image.set_filter(filter(draw.smooth), &[]).ok()?;
                        ((0, 0), place(&mut image, cell, numbers(matrix))?)
                    }
                };
                let mask = (draw.alpha < 1.0).then(|| Solid::new([draw.alpha; 4]).expect("memory"));
                canvas.composite32(
                    operation,
                    &image,
                    mask.as_deref(),
                    from,
                    (0, 0),
                    (x, y),
                    (width, height),
                );
            }
            _ => return None,
        }
        Some(())
    }

    fn pixels(&mut self) -> Vec<u8> {
        download(self.0.get_mut())
    }
}

/// Its fills are not cut to the image.
fn within(canvas: &Bits, [x, y, width, height]: [i32; 4]) -> [i32; 4] {
    let [left, right] = [x, x + width].map(|edge| edge.clamp(0, canvas.width() as i32));
    let [top, bottom] = [y, y + height].map(|edge| edge.clamp(0, canvas.height() as i32));
    [left, top, right - left, bottom - top]
}
