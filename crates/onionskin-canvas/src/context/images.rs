//! `draw_image`, and how images are smoothed.

use onionskin_raster::{DrawList, Paint, Whole};

use super::Context;
use crate::call::{Method, Operand};
use crate::figure::Form;
use crate::number::to_byte;
use crate::{Error, Image, ImageSource, Matrix, Mistake, Placement, SmoothingQuality};

type Pair = (f64, f64);

/// # Images
impl Context {
    /// Draws an [`Image`] or another canvas, as it is now. See [`Placement`] for the forms.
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
            let size = [f64::from(image.width()), f64::from(image.height())];
            let matrix = at.pose().map(|pose| pose.matrix(size, None));
            self.draw_part(image, at.rectangles(size[0], size[1]), matrix);
        } else if let Some(error) = image.error() {
            self.report_unmade(error);
        }
    }

    /// Stretches one rectangle of `image` to another, under `matrix` if there is one.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn draw_part(&mut self, image: &Image, numbers: [f64; 8], matrix: Option<Matrix>) {
        let [sx, sy, sw, sh, dx, dy, dw, dh] = numbers;
        match matrix {
            None => self.draw_rectangles(image, (sx, sy), (sw, sh), (dx, dy), (dw, dh)),
            Some(matrix) => self.draw_posed(image, numbers, matrix),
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

    #[cold]
    #[track_caller]
    pub(super) fn report_unmade(&mut self, error: &Error) {
        self.warn(Mistake::Unmade(error.to_string()));
    }

    #[inline(never)]
    #[track_caller]
    fn draw_posed(&mut self, image: &Image, mut numbers: [f64; 8], matrix: Matrix) {
        let Matrix { a, b, c, d, e, f } = matrix;
        if !matrix.is_finite() {
            return self.warn(Mistake::Pose);
        }
        if matrix.is_translation() {
            numbers[4] += e;
            numbers[5] += f;
            return self.draw_part(image, numbers, None);
        }
        let before = self.state.transform;
        self.transform(a, b, c, d, e, f);
        self.draw_part(image, numbers, None);
        let Matrix { a, b, c, d, e, f } = before;
        self.set_transform(a, b, c, d, e, f);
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
        // The commonest call: whole pixels of the image, unscaled, onto whole pixels.
        let (sheet, unscaled) = (image.bitmap.area(), sw == dw && sh == dh);
        let sprite = (unscaled && self.is_direct())
            .then(|| self.whole_pixels([dx, dy, dw, dh], [sx, sy], [sheet.right, sheet.bottom]));
        let Some(Some(Whole {
            area,
            part,
            offset: [dx, dy],
        })) = sprite
        else {
            return self.draw_resampled(image, &{ numbers });
        };
        let paint = |list: &mut DrawList| Paint::Sprite {
            source: list.source(&image.bitmap),
            dx,
            dy,
        };
        self.push_directly((area, part), to_byte(self.state.alpha), paint);
    }

    #[inline(never)]
    #[track_caller]
    fn draw_resampled(&mut self, image: &Image, numbers: &[f64; 8]) {
        if !self.accept_with(Method::DrawImage, *numbers, || Operand::Image(image.lent())) {
            return;
        }
        #[cfg(feature = "svg")]
        if let Some(svg) = &image.svg {
            return self.draw_svg(image, &svg.art, *numbers);
        }
        let Image {
            bitmap, reductions, ..
        } = image;
        self.draw(
            |painter, _, _| painter.image_at_once(bitmap, *numbers, reductions.is_some()),
            |_| Form::Image(bitmap.clone(), *numbers, reductions.clone()),
        );
    }

    #[cfg(feature = "svg")]
    #[track_caller]
    fn draw_svg(
        &mut self,
        image: &Image,
        art: &std::sync::Arc<crate::art::Art>,
        numbers: [f64; 8],
    ) {
        let Image { bitmap, .. } = image;
        // The pixels at its own size are what a sprite would have shown.
        let [sx, sy, sw, sh, dx, dy, dw, dh] = numbers;
        let whole = self.whole_pixels(
            [dx, dy, sw.abs(), sh.abs()],
            [sx.abs(), sy.abs()],
            [i32::MAX; 2],
        );
        if sw == dw && sh == dh && whole.is_some() {
            return self.draw(
                |painter, _, _| painter.image_at_once(bitmap, numbers, false),
                |_| Form::Image(bitmap.clone(), numbers, None),
            );
        }
        if let Some(placed) = crate::paint::Placed::new(bitmap, numbers) {
            self.draw(
                |_, _, _| false,
                |_| Form::Art(art.clone(), placed.source, placed.to_user),
            );
        }
    }
}
