//! Fill and stroke styles.

use super::Context;
use crate::call::{Method, Operand};
use crate::{Error, IntoStyle, Mistake, Style};

/// # Fill and stroke styles
impl Context {
    /// What fills are painted with.
    pub fn fill_style(&self) -> &Style {
        &self.state.styles.fill
    }

    /// Fills with CSS text, a [`Color`](crate::Color), a [`Gradient`](crate::Gradient) or a
    /// [`Pattern`](crate::Pattern). Text that is no colour changes nothing and leaves a warning,
    /// as does a `Result` that holds an error.
    #[track_caller]
    pub fn set_fill_style(&mut self, style: impl IntoStyle) {
        if let Some(style) = self.accept_color(style.into_style()) {
            self.keep_color(Method::SetFillStyle, &style);
            self.state.styles.fill = style;
        }
    }

    /// What strokes are painted with.
    pub fn stroke_style(&self) -> &Style {
        &self.state.styles.stroke
    }

    /// Like [`set_fill_style`](Self::set_fill_style), for strokes.
    #[track_caller]
    pub fn set_stroke_style(&mut self, style: impl IntoStyle) {
        if let Some(style) = self.accept_color(style.into_style()) {
            self.keep_color(Method::SetStrokeStyle, &style);
            self.state.styles.stroke = style;
        }
    }

    /// Other styles are kept when they are drawn with.
    #[inline]
    #[track_caller]
    fn keep_color(&mut self, method: Method, style: &Style) {
        if let Style::Color(color) = *style {
            self.accept_with(method, [], || Operand::Color(color));
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn accept_color<T>(&mut self, parsed: Result<T, Error>) -> Option<T> {
        match parsed {
            Ok(value) => return Some(value),
            Err(Error::Color(text)) => self.warn(Mistake::Color(text)),
            Err(other) => self.report_unmade(&other),
        }
        None
    }
}
