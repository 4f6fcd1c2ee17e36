//! Rectangles, which leave the current path alone.

use onionskin_raster::{Paint, Part};

use super::Context;
use crate::Style;
use crate::call::Method;
use crate::figure::Form;
use crate::number::{Number, as_f64};
use crate::paint::premultiplied;

/// # Rectangles
impl Context {
    /// Makes the pixels whose centres are in the rectangle transparent, within the clip.
    #[inline(always)]
    #[track_caller]
    pub fn clear_rect(
        &mut self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) {
        as_f64!(x, y, width, height);
        self.clear_rect_f64(x, y, width, height);
    }

    /// Paints the rectangle with the fill style.
    #[inline(always)]
    #[track_caller]
    pub fn fill_rect(
        &mut self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) {
        as_f64!(x, y, width, height);
        self.fill_rect_f64(x, y, width, height);
    }

    /// Paints the rectangle's outline with the stroke style.
    #[inline(always)]
    #[track_caller]
    pub fn stroke_rect(
        &mut self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) {
        as_f64!(x, y, width, height);
        self.stroke_rect_f64(x, y, width, height);
    }
}

// Not generic, so these are optimised even when their caller is not.
impl Context {
    #[track_caller]
    fn clear_rect_f64(&mut self, x: f64, y: f64, width: f64, height: f64) {
        if self.accept(Method::ClearRect, [x, y, width, height]) && self.state.invertible {
            self.erase([x, y, x + width, y + height]);
        }
    }

    #[track_caller]
    fn fill_rect_f64(&mut self, x: f64, y: f64, width: f64, height: f64) {
        let whole = self.whole_pixels([x, y, width, height], [0.0; 2], [i32::MAX; 2]);
        let whole = whole.filter(|_| self.is_direct()).map(|whole| whole.area);
        if let (Style::Color(color), Some(area)) = (&self.state.styles.fill, whole) {
            let paint = Paint::Solid(premultiplied(color.components(), self.state.alpha));
            self.push_directly((area, Part::default()), 255, |_| paint);
        } else if self.accept(Method::FillRect, [x, y, width, height])
            && width != 0.0
            && height != 0.0
        {
            let (rect, ink) = ([x, y, x + width, y + height], self.state.styles.fill.ink());
            self.draw(
                |painter, _, _| match whole {
                    Some(area) => painter.fill_area(area, &ink),
                    None => painter.fill_upright(rect, &ink),
                },
                |_| Form::FillRect(rect, ink.clone()),
            );
        }
    }

    #[track_caller]
    fn stroke_rect_f64(&mut self, x: f64, y: f64, width: f64, height: f64) {
        if self.accept(Method::StrokeRect, [x, y, width, height]) && (width != 0.0 || height != 0.0)
        {
            let (rect, ink) = (
                [x, y, x + width, y + height],
                self.state.styles.stroke.ink(),
            );
            self.draw(
                |painter, state, _| painter.stroke_upright(rect, &ink, &state.styles.line),
                |state| Form::StrokeRect(rect, ink.clone(), state.styles.line.clone()),
            );
        }
    }
}
