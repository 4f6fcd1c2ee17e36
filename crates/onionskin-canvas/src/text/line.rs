//! A shaped string: its glyphs, where it stands relative to its anchor, and its measures.

use std::sync::{Arc, OnceLock};

use onionskin_raster::Fingerprint;

use super::typeface::{Heights, Typeface};
use super::{TextAlign, TextBaseline, TextStyle};
use crate::matrix::{NO_BOUNDS, widen};
use crate::path::Extent;

/// A shaped string.
pub(crate) struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f64,
    pub typefaces: Arc<[Typeface]>,
    pub(super) size: f64,
    /// Whether any glyph is special.
    pub has_special: bool,
    /// Some glyph is in colours of its own.
    pub has_art: bool,
    pub(super) heights: Heights,
    pub(super) rtl: bool,
    /// No other line has it.
    pub fingerprint: Fingerprint,
    /// Left, top, right and bottom of the ink, once measured.
    pub(super) ink: OnceLock<[f64; 4]>,
}

/// A glyph and where it stands, in pixels from the left end of the alphabetic baseline.
pub(crate) struct Glyph {
    pub id: u32,
    /// An index into [`Line::typefaces`].
    pub typeface: usize,
    pub at: [f64; 2],
    /// Whether it is art, or of a crisp face.
    pub is_special: bool,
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
    /// The room that the font asks for between one line's descent and the next line's ascent.
    pub line_gap: f64,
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
    /// The size of its largest typeface, in pixels.
    #[inline]
    pub fn size(&self) -> f64 {
        self.size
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
            let mut ink = NO_BOUNDS;
            for run in self.glyphs.chunk_by(|a, b| a.typeface == b.typeface) {
                let mut boxes = self.typefaces[run[0].typeface].boxes();
                for &Glyph { id, at: [x, y], .. } in run {
                    if let Some([left, top, right, bottom]) = boxes(id) {
                        ink = widen(widen(ink, [x + left, y + top]), [x + right, y + bottom]);
                    }
                }
            }
            if ink == NO_BOUNDS { [0.0; 4] } else { ink }
        })
    }

    /// A box that holds its glyphs' outlines, and a generous guess at how intricate they are.
    #[inline]
    pub fn extent(&self) -> Extent {
        // The boxes of the ink were rounded to 64ths first.
        const SLACK: f64 = 1.0 / 128.0;
        let ([left, top, right, bottom], count) = (self.ink(), self.glyphs.len() as f64);
        Extent {
            bounds: [left - SLACK, top - SLACK, right + SLACK, bottom + SLACK],
            segments: 30.0 * count,
            length: 6.0 * self.size() * count,
            bends: 8.0 * self.size().sqrt() * count,
        }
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
            line_gap: heights.line_gap,
            em_height_ascent: heights.em_top - y,
            em_height_descent: y - heights.em_bottom,
            hanging_baseline: heights.hanging - y,
            alphabetic_baseline: 0.0 - y,
            ideographic_baseline: heights.ideographic - y,
        }
    }
}
