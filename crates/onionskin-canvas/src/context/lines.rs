//! Line styles.

use super::Context;
use crate::call::{Method, Operand};
use crate::number::{Number, as_f64};
use crate::{LineCap, LineJoin};

/// # Line styles
///
/// A setter ignores a number that is not finite, or is outside the range that it names.
impl Context {
    /// The width of strokes; 1 at first.
    pub fn line_width(&self) -> f64 {
        self.state.styles.line.width
    }

    /// Sets the width of strokes, which is above 0.
    #[track_caller]
    pub fn set_line_width(&mut self, width: impl Number) {
        as_f64!(width);
        if self.accept(Method::SetLineWidth, [width]) && width > 0.0 {
            self.state.styles.line.width = width;
        }
    }

    /// How strokes end.
    pub fn line_cap(&self) -> LineCap {
        self.state.styles.line.cap
    }

    /// Sets how strokes end.
    #[track_caller]
    pub fn set_line_cap(&mut self, cap: LineCap) {
        self.keep_text(Method::SetLineCap, cap.as_str());
        self.state.styles.line.cap = cap;
    }

    /// How strokes turn corners.
    pub fn line_join(&self) -> LineJoin {
        self.state.styles.line.join
    }

    /// Sets how strokes turn corners.
    #[track_caller]
    pub fn set_line_join(&mut self, join: LineJoin) {
        self.keep_text(Method::SetLineJoin, join.as_str());
        self.state.styles.line.join = join;
    }

    /// How many half widths a miter may reach before it is bevelled; 10 at first.
    pub fn miter_limit(&self) -> f64 {
        self.state.styles.line.miter_limit
    }

    /// Sets the miter limit, which is above 0.
    #[track_caller]
    pub fn set_miter_limit(&mut self, limit: impl Number) {
        as_f64!(limit);
        if self.accept(Method::SetMiterLimit, [limit]) && limit > 0.0 {
            self.state.styles.line.miter_limit = limit;
        }
    }

    /// The lengths of dashes and gaps in turn; none for a solid line.
    pub fn line_dash(&self) -> &[f64] {
        self.state.styles.line.dashes.as_deref().unwrap_or_default()
    }

    /// Sets the lengths of dashes and gaps, each 0 or more. An odd number of them is repeated.
    #[track_caller]
    pub fn set_line_dash(&mut self, lengths: &[f64]) {
        self.accept_with(Method::SetLineDash, [], || Operand::List(lengths.into()));
        if lengths
            .iter()
            .all(|length| length.is_finite() && *length >= 0.0)
        {
            self.state.styles.line.dashes =
                (!lengths.is_empty()).then(|| lengths.repeat(1 + lengths.len() % 2).into());
        }
    }

    /// How far into the dashes a line starts.
    pub fn line_dash_offset(&self) -> f64 {
        self.state.styles.line.dash_offset
    }

    /// Sets how far into the dashes a line starts.
    #[track_caller]
    pub fn set_line_dash_offset(&mut self, offset: impl Number) {
        as_f64!(offset);
        if self.accept(Method::SetLineDashOffset, [offset]) {
            self.state.styles.line.dash_offset = offset;
        }
    }
}
