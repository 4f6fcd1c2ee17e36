//! A shaped string: its glyphs, where it stands relative to its anchor, and its measures.

use std::sync::{Arc, OnceLock};

use super::typeface::{Heights, Typeface, to_64ths};
use super::{TextAlign, TextBaseline, TextStyle};
use crate::matrix::bounds;

/// A shaped string.
pub(crate) struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f64,
    /// Never empty.
    pub typefaces: Arc<[Typeface]>,
    pub(super) heights: Heights,
    pub(super) rtl: bool,
    /// Left, top, right and bottom of the ink, once measured.
    pub(super) ink: OnceLock<[f64; 4]>,
}

/// A glyph and where it stands, in pixels from the left end of the alphabetic baseline.
pub(crate) struct Glyph {
    pub id: u32,
    /// An index into [`Line::typefaces`].
    pub typeface: usize,
    pub at: [f64; 2],
}

/// The measures of a string, in pixels from the point that `fill_text` would be given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// How far the text advances.
    pub width: f64,
    /// How far its ink reaches to the left.
    pub actual_bounding_box_left: f64,
    /// How far its ink reaches to the right.
    pub actual_bounding_box_right: f64,
    /// How far its ink reaches up.
    pub actual_bounding_box_ascent: f64,
    /// How far its ink reaches down.
    pub actual_bounding_box_descent: f64,
    /// How far up the font's ascent is.
    pub font_bounding_box_ascent: f64,
    /// How far down the font's descent is.
    pub font_bounding_box_descent: f64,
    /// How far up the top of the em square is.
    pub em_height_ascent: f64,
    /// How far down the bottom of the em square is.
    pub em_height_descent: f64,
    /// How far up the hanging baseline is.
    pub hanging_baseline: f64,
    /// How far up the alphabetic baseline is.
    pub alphabetic_baseline: f64,
    /// How far up the ideographic baseline is.
    pub ideographic_baseline: f64,
}

impl Line {
    /// The size of the font, in pixels.
    #[inline]
    pub fn size(&self) -> f64 {
        self.typefaces[0].size()
    }

    /// How far the anchor is to the right of the line's left end, and above its alphabetic baseline.
    #[inline]
    pub fn anchor(&self, style: &TextStyle) -> [f64; 2] {
        let heights = &self.heights;
        let right = match (style.align, self.rtl) {
            (TextAlign::Left, _) | (TextAlign::Start, false) | (TextAlign::End, true) => 0.0,
            (TextAlign::Center, _) => self.width / 2.0,
            _ => self.width,
        };
        let above = match style.baseline {
            TextBaseline::Alphabetic => 0.0,
            TextBaseline::Top => heights.em_top,
            TextBaseline::Hanging => heights.hanging,
            TextBaseline::Middle => (heights.em_top + heights.em_bottom) / 2.0,
            TextBaseline::Ideographic => heights.ideographic,
            TextBaseline::Bottom => heights.em_bottom,
        };
        [right, above]
    }

    /// Left, top, right and bottom of the line's ink. As in Chromium, each glyph's box is whole pixels.
    fn ink(&self) -> [f64; 4] {
        *self.ink.get_or_init(|| {
            let mut corners = Vec::new();
            for &Glyph {
                id,
                typeface,
                at: [x, y],
            } in &self.glyphs
            {
                let outline = self.typefaces[typeface].outline(id);
                if !outline.is_point() {
                    let [left, top, right, bottom] = outline.bounds().map(to_64ths);
                    corners.extend([
                        [x + left.floor(), y + top.floor()],
                        [x + right.ceil(), y + bottom.ceil()],
                    ]);
                }
            }
            if corners.is_empty() {
                [0.0; 4]
            } else {
                bounds(&corners)
            }
        })
    }

    pub fn measure(&self, style: &TextStyle) -> TextMetrics {
        let ([x, y], heights) = (self.anchor(style), self.heights);
        let [left, top, right, bottom] = self.ink();
        TextMetrics {
            width: self.width,
            actual_bounding_box_left: x - left,
            actual_bounding_box_right: right - x,
            actual_bounding_box_ascent: 0.0 - top - y,
            actual_bounding_box_descent: bottom + y,
            font_bounding_box_ascent: heights.ascent - y,
            font_bounding_box_descent: y - heights.descent,
            em_height_ascent: heights.em_top - y,
            em_height_descent: y - heights.em_bottom,
            hanging_baseline: heights.hanging - y,
            alphabetic_baseline: 0.0 - y,
            ideographic_baseline: heights.ideographic - y,
        }
    }
}
