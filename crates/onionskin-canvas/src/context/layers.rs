//! Painting on a second canvas in the middle of drawing on the first.

use super::Context;
use crate::{Error, Matrix, Placement};

/// How many layers of different sizes a canvas keeps for its next frame.
const KEPT_LAYERS: usize = 4;

/// # Layers
///
/// A layer starts clear, with the fonts and the image smoothing of this canvas and otherwise a
/// fresh state. Its memory is used again for the next layer of its size.
impl Context {
    /// Has `paint` draw on a layer that has this canvas's size and transform, and then draws the
    /// layer as one image, with this canvas's alpha, operator, filter, shadow and clip.
    ///
    /// ```
    /// # use onionskin::{CompositeOperation, Gradient};
    /// # let mut ctx = onionskin::Context::new(64, 48)?;
    /// ctx.set_global_composite_operation(CompositeOperation::Multiply);
    /// ctx.draw_layer(|light| {
    ///     light.set_fill_style(Gradient::around([32, 24], 30, [(0.0, "white"), (1.0, "navy")]));
    ///     light.fill_rect(0, 0, 64, 48);
    /// });
    /// # Ok::<(), onionskin::Error>(())
    /// ```
    #[track_caller]
    pub fn draw_layer(&mut self, paint: impl FnOnce(&mut Self)) {
        if self.area.is_empty() {
            return;
        }
        let Matrix { a, b, c, d, e, f } = self.state.transform;
        self.reset_transform();
        self.draw_offscreen((self.width(), self.height()), (0, 0), |layer| {
            layer.set_transform(a, b, c, d, e, f);
            paint(layer);
        });
        self.set_transform(a, b, c, d, e, f);
    }

    /// Has `paint` draw on a layer of `size`, and then draws that as
    /// [`draw_image`](Self::draw_image) would: for a minimap, say, or light at a lower resolution.
    ///
    /// A size that no canvas can have draws nothing, and is a warning.
    #[track_caller]
    pub fn draw_offscreen(
        &mut self,
        size: (u32, u32),
        at: impl Placement,
        paint: impl FnOnce(&mut Self),
    ) {
        match self.take_layer(size) {
            Ok(mut layer) => {
                paint(&mut layer);
                self.draw_image(&layer, at);
                self.keep_layer(layer);
            }
            Err(error) => self.report_unmade(&error),
        }
    }

    #[track_caller]
    fn take_layer(&mut self, size: (u32, u32)) -> Result<Self, Error> {
        let fits = |layer: &Self| (layer.width(), layer.height()) == size && !layer.opaque;
        let mut layer = match self.layers.iter().position(fits) {
            Some(index) => {
                let mut used = self.layers.remove(index);
                used.reset();
                used
            }
            None => Self::new(size.0, size.1)?,
        };
        if !layer.fonts.is(&self.fonts) {
            layer.set_fonts(&self.fonts);
        }
        layer.set_image_smoothing_enabled(self.state.smoothing);
        Ok(layer)
    }

    fn keep_layer(&mut self, mut layer: Self) {
        layer.take_warnings();
        if self.layers.len() == KEPT_LAYERS {
            self.layers.remove(0);
        }
        self.layers.push(layer);
    }
}
