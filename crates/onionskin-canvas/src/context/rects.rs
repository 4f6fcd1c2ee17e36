//! Rectangles, which leave the current path alone.

use onionskin_raster::Paint;

use super::Context;
use crate::Style;
use crate::call::Method;
use crate::paint::premultiplied;

/// # Rectangles
impl Context {
    /// Makes the pixels whose centres are in the rectangle transparent, within the clip.
    #[track_caller]
    pub fn clear_rect(&mut self, x: f64, y: f64, width: f64, height: f64) {
        if self.accept(Method::ClearRect, [x, y, width, height]) && self.state.invertible {
            self.record(&|painter| painter.clear_rect([x, y, x + width, y + height]));
        }
    }

    /// Paints the rectangle with the fill style.
    #[track_caller]
    pub fn fill_rect(&mut self, x: f64, y: f64, width: f64, height: f64) {
        if let (Style::Color(color), Some(area)) =
            (&self.state.fill, self.whole_pixels([x, y, width, height]))
        {
            let paint = Paint::Solid(premultiplied(*color, self.state.alpha));
            self.push_directly(area, 255, |_| paint);
        } else if self.accept(Method::FillRect, [x, y, width, height])
            && width != 0.0
            && height != 0.0
        {
            self.paint(|painter| painter.fill_rect([x, y, x + width, y + height]));
        }
    }

    /// Paints the rectangle's outline with the stroke style.
    #[track_caller]
    pub fn stroke_rect(&mut self, x: f64, y: f64, width: f64, height: f64) {
        if self.accept(Method::StrokeRect, [x, y, width, height]) && (width != 0.0 || height != 0.0)
        {
            self.paint(|painter| painter.stroke_rect([x, y, x + width, y + height]));
        }
    }
}
