//! Alpha, operators, shadows and filters.

use std::sync::Arc;

use super::Context;
use crate::call::{Method, Operand};
use crate::limits::MAX_FILTERS;
use crate::number::{Number, as_f64};
use crate::paint::Filters;
use crate::{Color, CompositeOperation, IntoColor, Mistake, css};

/// # Compositing, shadows and filters
///
/// A setter ignores a number that is not finite, or is outside the range that it names. Shadows
/// and filters are measured in pixels, whatever the transform.
impl Context {
    /// The opacity of everything drawn.
    pub fn global_alpha(&self) -> f64 {
        self.state.alpha
    }

    /// Sets the opacity of everything drawn, from 0 to 1.
    #[track_caller]
    pub fn set_global_alpha(&mut self, alpha: impl Number) {
        as_f64!(alpha);
        if self.accept(Method::SetGlobalAlpha, [alpha]) && (0.0..=1.0).contains(&alpha) {
            self.state.alpha = alpha;
        }
    }

    /// How what is drawn meets what is there.
    pub fn global_composite_operation(&self) -> CompositeOperation {
        self.state.operation
    }

    /// Sets how what is drawn meets what is there.
    #[track_caller]
    pub fn set_global_composite_operation(&mut self, operation: CompositeOperation) {
        self.keep_text(Method::SetGlobalCompositeOperation, operation.as_str());
        self.state.operation = operation;
        self.state.note_effects();
    }

    /// The colour of shadows; transparent at first.
    pub fn shadow_color(&self) -> Color {
        self.state.styles.shadow.color
    }

    /// Sets the colour of shadows. They show once they also have a blur or an offset.
    #[track_caller]
    pub fn set_shadow_color(&mut self, color: impl IntoColor) {
        if let Some(color) = self.accept_color(color.into_color()) {
            self.accept_with(Method::SetShadowColor, [], || Operand::Color(color));
            self.state.styles.shadow.color = color;
            self.state.note_effects();
        }
    }

    /// Twice the standard deviation of the shadows' blur.
    pub fn shadow_blur(&self) -> f64 {
        self.state.styles.shadow.blur
    }

    /// Sets the shadows' blur, which is 0 or more.
    #[track_caller]
    pub fn set_shadow_blur(&mut self, blur: impl Number) {
        as_f64!(blur);
        if self.accept(Method::SetShadowBlur, [blur]) && blur >= 0.0 {
            self.state.styles.shadow.blur = blur;
            self.state.note_effects();
        }
    }

    /// How far to the right shadows fall.
    pub fn shadow_offset_x(&self) -> f64 {
        self.state.styles.shadow.offset[0]
    }

    /// Sets how far to the right shadows fall.
    #[track_caller]
    pub fn set_shadow_offset_x(&mut self, offset: impl Number) {
        as_f64!(offset);
        if self.accept(Method::SetShadowOffsetX, [offset]) {
            self.state.styles.shadow.offset[0] = offset;
            self.state.note_effects();
        }
    }

    /// How far down shadows fall.
    pub fn shadow_offset_y(&self) -> f64 {
        self.state.styles.shadow.offset[1]
    }

    /// Sets how far down shadows fall.
    #[track_caller]
    pub fn set_shadow_offset_y(&mut self, offset: impl Number) {
        as_f64!(offset);
        if self.accept(Method::SetShadowOffsetY, [offset]) {
            self.state.styles.shadow.offset[1] = offset;
            self.state.note_effects();
        }
    }

    /// The filter as it was set, or `none`.
    pub fn filter(&self) -> &str {
        self.state
            .styles
            .filter
            .as_ref()
            .map_or("none", |filters| &filters.text)
    }

    /// Draws through CSS filter functions, such as `blur(2px) sepia(50%)`, or `none`.
    /// Other text changes nothing and leaves a warning.
    #[track_caller]
    pub fn set_filter(&mut self, text: &str) {
        self.keep_text(Method::SetFilter, text);
        match css::filter::parse(text) {
            Some(functions) if functions.is_empty() => self.state.styles.filter = None,
            Some(functions) if functions.len() > MAX_FILTERS => self.warn(Mistake::Limit(format!(
                "a filter may have {MAX_FILTERS} functions at most, so the filter stays as it was"
            ))),
            Some(functions) => {
                self.state.styles.filter = Some(Arc::new(Filters::new(text, functions)))
            }
            None => self.warn(Mistake::Filter(text.to_owned())),
        }
        self.state.note_effects();
    }
}
