//! `draw_image`, and how images are smoothed.

use onionskin_raster::{Area, Paint};

use super::Context;
use super::direct::small_integers;
use crate::call::{Method, Operand};
use crate::figure::Form;
use crate::paint::to_byte;
use crate::{Image, ImageSource, SmoothingQuality};

/// The numbers that follow the image in [`Context::draw_image`], as a tuple:
///
/// - `(dx, dy)` draws the whole image at its own size,
/// - `(dx, dy, dw, dh)` stretches it to that rectangle, and
/// - `(sx, sy, sw, sh, dx, dy, dw, dh)` stretches the first rectangle of it to the second.
///
/// Each may be an `f64` or anything that converts to one without loss, such as an `i32` or a `u32`.
pub trait Placement {
    /// All eight numbers, for an image of this size.
    fn rectangles(self, width: f64, height: f64) -> [f64; 8];
}

impl<X: Into<f64>, Y: Into<f64>> Placement for (X, Y) {
    #[inline]
    fn rectangles(self, width: f64, height: f64) -> [f64; 8] {
        (self.0, self.1, width, height).rectangles(width, height)
    }
}

impl<X: Into<f64>, Y: Into<f64>, W: Into<f64>, H: Into<f64>> Placement for (X, Y, W, H) {
    #[inline]
    fn rectangles(self, width: f64, height: f64) -> [f64; 8] {
        [
            0.0,
            0.0,
            width,
            height,
            self.0.into(),
            self.1.into(),
            self.2.into(),
            self.3.into(),
        ]
    }
}

impl<SX, SY, SW, SH, X, Y, W, H> Placement for (SX, SY, SW, SH, X, Y, W, H)
where
    SX: Into<f64>,
    SY: Into<f64>,
    SW: Into<f64>,
    SH: Into<f64>,
    (X, Y, W, H): Placement,
{
    #[inline]
    fn rectangles(self, width: f64, height: f64) -> [f64; 8] {
        let [.., dx, dy, dw, dh] = (self.4, self.5, self.6, self.7).rectangles(width, height);
        [
            self.0.into(),
            self.1.into(),
            self.2.into(),
            self.3.into(),
            dx,
            dy,
            dw,
            dh,
        ]
    }
}

type Pair = (f64, f64);

/// # Images
impl Context {
    /// Draws an [`Image`] or another canvas, as it is now. See [`Placement`] for the three forms.
    ///
    /// A source rectangle that leaves the image is cut, and the destination in proportion. A zero
    /// size draws nothing, and a negative one names the same rectangle from its other corner.
    ///
    /// ```
    /// # fn main() -> Result<(), onionskin::Error> {
    /// # let mut ctx = onionskin::Context::new(64, 48)?;
    /// # let sheet = onionskin::Context::new(64, 32)?;
    /// ctx.draw_image(&sheet, (10, 20));
    /// ctx.draw_image(&sheet, (10.5, 20.0, 128.0, 64.0));
    /// ctx.draw_image(&sheet, (32, 0, 32, 32, 10, 20, 32, 32));
    /// # Ok(())
    /// # }
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn draw_image(&mut self, image: &impl ImageSource, at: impl Placement) {
        self.warnings.inherit(image.warnings());
        if let Some(image) = image.image() {
            let [sx, sy, sw, sh, dx, dy, dw, dh] =
                at.rectangles(image.width().into(), image.height().into());
            self.draw_rectangles(image, (sx, sy), (sw, sh), (dx, dy), (dw, dh));
        }
    }

    /// Whether scaled images are interpolated; true at first.
    pub fn image_smoothing_enabled(&self) -> bool {
        self.state.smoothing
    }

    /// Sets whether scaled images and patterns are interpolated. Pixel art wants `false`.
    #[track_caller]
    pub fn set_image_smoothing_enabled(&mut self, enabled: bool) {
        self.accept(Method::SetImageSmoothingEnabled, [enabled.into()]);
        self.state.smoothing = enabled;
    }

    /// How much care goes into smoothing.
    pub fn image_smoothing_quality(&self) -> SmoothingQuality {
        self.state.quality
    }

    /// Sets how much care goes into smoothing.
    #[track_caller]
    pub fn set_image_smoothing_quality(&mut self, quality: SmoothingQuality) {
        self.keep_text(Method::SetImageSmoothingQuality, quality.as_str());
        self.state.quality = quality;
    }

    /// Not generic, so it is optimised even when its caller is not. Pairs are passed in registers.
    #[inline(never)]
    #[track_caller]
    fn draw_rectangles(
        &mut self,
        image: &Image,
        (sx, sy): Pair,
        (sw, sh): Pair,
        (dx, dy): Pair,
        (dw, dh): Pair,
    ) {
        let numbers = [sx, sy, sw, sh, dx, dy, dw, dh];
        match self.as_sprite(image, numbers) {
            Some((area, dx, dy)) => {
                self.push_directly(
                    (area, area.moved(dx, dy).into()),
                    to_byte(self.state.alpha),
                    |list| Paint::Sprite {
                        source: list.source(&image.bitmap),
                        dx,
                        dy,
                    },
                );
            }
            None => self.draw_resampled(image, &{ numbers }),
        }
    }

    #[inline(never)]
    #[track_caller]
    fn draw_resampled(&mut self, image: &Image, numbers: &[f64; 8]) {
        if !self.accept_with(Method::DrawImage, *numbers, || Operand::Image(image.lent())) {
            return;
        }
        let Image {
            bitmap, reductions, ..
        } = image;
        self.draw(
            |painter, _, _| painter.image_at_once(bitmap, *numbers, reductions.is_some()),
            |_| Form::Image(bitmap.clone(), *numbers, reductions.clone()),
        );
    }

    /// The commonest call needs no geometry: whole pixels of the image, unscaled, onto whole pixels.
    /// Gives the area painted and the offset from there to the image.
    #[inline(always)]
    fn as_sprite(
        &self,
        image: &Image,
        [sx, sy, sw, sh, dx, dy, dw, dh]: [f64; 8],
    ) -> Option<(Area, i32, i32)> {
        if !(sw == dw && sh == dh) {
            return None;
        }
        let (area, [sx, sy]) = (
            self.whole_pixels([dx, dy, dw, dh])?,
            small_integers([sx, sy])?,
        );
        let (sheet, [dx, dy]) = (image.bitmap.area(), [sx - area.left, sy - area.top]);
        let inside =
            (sx | sy | (sheet.right - area.right - dx) | (sheet.bottom - area.bottom - dy)) >= 0;
        inside.then_some((area, dx, dy))
    }
}
