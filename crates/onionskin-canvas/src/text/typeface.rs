//! A face set at one size and weight: its scale, its vertical measures and its glyphs' outlines.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use harfrust::font::Font;
use harfrust::font::attribute::Style;
use harfrust::{GlyphId, Tag};
use read_fonts::TableProvider;
use read_fonts::tables::base::{BaseAxis, BaseInstance};
use rustc_hash::FxHashMap;

use super::face::{Face, nearest};
use super::outline::Outline;
use crate::Matrix;
use crate::art::{Art, has_area};
use crate::css::font;
use crate::limits::MAX_FONT_SIZE;
use crate::path::Path;

#[derive(Clone)]
pub(crate) struct Typeface {
    pub(super) face: Arc<Face>,
    /// The face's font, with its variation axes set.
    pub(super) font: Font,
    axes: [f32; 3],
    size: f64,
    fake_bold: bool,
    fake_italic: bool,
    boxes: Arc<Mutex<FxHashMap<u32, Option<[f64; 4]>>>>,
}

/// Heights above the alphabetic baseline, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heights {
    pub ascent: f64,
    pub descent: f64,
    pub line_gap: f64,
    pub em_top: f64,
    pub em_bottom: f64,
    pub hanging: f64,
    pub ideographic: f64,
}

/// Rounds to the 64ths of a pixel that browsers lay text out in.
pub(super) fn to_64ths(pixels: f64) -> f64 {
    (pixels * 64.0).round() / 64.0
}

impl Typeface {
    pub(super) fn new(face: Arc<Face>, wanted: &font::Font, width: f32) -> Self {
        let weight = nearest(&face.weights, wanted.weight.into());
        let own = face.font.default_attributes();
        let size = (f64::from(wanted.size) * face.size_adjust).min(MAX_FONT_SIZE) as f32;
        let axes = [weight, nearest(&face.widths, width), size];
        let asked = [*b"wght", *b"wdth", *b"opsz"].into_iter().zip(axes);
        let variations = asked.chain(face.variations.iter().copied());
        Self {
            font: match face.font.axes().is_empty() {
                true => face.font.clone(),
                false => face
                    .font
                    .instance_builder()
                    .variations(variations.map(|(tag, value)| (Tag::new(&tag), value)))
                    .build(),
            },
            axes,
            size: size.into(),
            fake_bold: wanted.weight >= 600 && weight.max(own.weight.value()) < 600.0,
            fake_italic: wanted.italic && !face.italic && own.style == Style::Normal,
            face,
            boxes: Arc::default(),
        }
    }

    /// The same face at the size that stands in for small capitals.
    pub fn reduced(&self) -> Self {
        Self {
            size: (self.size as f32 * 0.7).round().into(),
            boxes: Arc::default(),
            ..self.clone()
        }
    }

    pub fn size(&self) -> f64 {
        self.size
    }

    /// The pixels in one font unit. Chromium cuts a size to 100ths and then to 64ths of a pixel,
    /// which shows in the width of a line; a size under one pixel is kept for the sake of scaling.
    pub fn scale(&self) -> f64 {
        let cut = ((self.size as f32 * 100.0).floor() / 100.0 * 64.0).floor() / 64.0;
        let size = if self.size < 1.0 {
            self.size
        } else {
            cut.into()
        };
        size / f64::from(self.font.units_per_em())
    }

    pub fn has_feature(&self, tag: Tag) -> bool {
        let features = self
            .font
            .tables()
            .gsub()
            .and_then(|table| table.feature_list());
        features.is_ok_and(|list| {
            list.feature_records()
                .iter()
                .any(|r| r.feature_tag() == tag)
        })
    }

    /// The measures that Chromium on Linux derives from the font.
    pub(super) fn heights(&self) -> Heights {
        let (metrics, scale) = (self.font.metrics(), self.scale());
        let line = metrics.h_line().map(|line| [line.ascender, line.descender]);
        let [top, bottom] = line.map_or([0.0; 2], |line| line.map(|y| y.to_f64() * scale));
        let [above, below, gap] = self.face.overrides.map(|share| Some(share? * self.size));
        let (top, bottom) = (above.unwrap_or(top), below.map_or(bottom, |below| -below));
        let (mut ascent, mut descent) = (top, bottom);
        if top >= 3.0 {
            (ascent, descent) = (top.round(), bottom.round());
            // A descent that was rounded short takes a pixel from the ascent.
            if descent > bottom {
                (ascent, descent) = (ascent - 1.0, descent - 1.0);
            }
        }
        let typographic = metrics
            .typo_line
            .map(|line| [line.ascender, line.descender].map(|y| y.to_f64()));
        let usable = |&[above, below]: &[f64; 2]| above > 0.0 && below <= 0.0;
        let proportions = typographic
            .filter(usable)
            .or(Some([ascent, descent]).filter(usable));
        let em_top = proportions.map_or(self.size, |[above, below]| {
            to_64ths(self.size * above / (above - below))
        });
        let baseline = |tag| {
            let table = BaseInstance::new(self.font.tables().base().ok()?);
            Some(
                table
                    .baseline(Tag::new(tag), BaseAxis::Horizontal, Tag::new(b"DFLT"))?
                    .to_f64()
                    * scale,
            )
        };
        Heights {
            ascent,
            descent,
            line_gap: gap
                .or(metrics.h_line().map(|line| line.line_gap.to_f64() * scale))
                .unwrap_or(0.0),
            em_top,
            em_bottom: em_top - to_64ths(self.size),
            hanging: baseline(b"hang").unwrap_or(ascent * 0.8),
            ideographic: baseline(b"ideo").unwrap_or(descent),
        }
    }

    /// Gives the left, top, right and bottom of a glyph's ink in whole pixels, if it has any.
    pub(super) fn boxes(&self) -> impl FnMut(u32) -> Option<[f64; 4]> {
        let mut known = self.boxes.lock().unwrap_or_else(PoisonError::into_inner);
        move |glyph| {
            *known.entry(glyph).or_insert_with(|| {
                let colors = self.face.colors.as_ref();
                let bounds = match colors.and_then(|all| all.bounds(&self.font, glyph, self.size)) {
                    Some(art) => has_area(art).then(|| self.art_to_pixels().bounds(art))?,
                    None => Some(self.outline(glyph))
                        .filter(|outline| !outline.is_point())?
                        .bounds(),
                };
                let [left, top, right, bottom] = bounds.map(to_64ths);
                Some([left.floor(), top.floor(), right.ceil(), bottom.ceil()])
            })
        }
    }

    /// The unhinted outline of a glyph in pixels, with y down. A damaged glyph is blank.
    pub fn outline(&self, glyph: u32) -> Path {
        let mut outline = Outline::of(&self.font, GlyphId::new(glyph));
        if self.fake_bold {
            // Skia's pen: a 24th of the size up to 9 px, and a 32nd from 36 px.
            let along = ((self.size - 9.0) / 27.0).clamp(0.0, 1.0);
            let pen = 1.0 / 24.0 + along * (1.0 / 32.0 - 1.0 / 24.0);
            outline.embolden(pen / 2.0 * f64::from(self.font.units_per_em()));
        }
        outline.to_path(self.art_to_pixels() * Matrix::scaling(1.0, -1.0))
    }

    /// What a colour font has for `glyph` when an em is `pixels` on the canvas, in text of the
    /// colour `foreground`.
    pub fn art(&self, glyph: u32, pixels: f64, foreground: [f32; 3]) -> Option<Arc<Art>> {
        self.face
            .colors
            .as_ref()?
            .art(&self.font, glyph, pixels, foreground)
    }

    /// The font units by which the bitmap of `glyph` advances more than the font says. As in Chromium,
    /// the bitmap is right.
    pub(super) fn extra_advance(&self, glyph: u32) -> f64 {
        let glyph = GlyphId::new(glyph);
        let bitmap = super::color::strikes(&self.font).select_bitmap(glyph, Some(self.size as f32));
        let ems = bitmap.and_then(|it| Some(f64::from(it.h_advance()?) / f64::from(it.ppem_x())));
        let stated = self.font.glyph_metrics().h_advance(glyph);
        ems.map_or(0.0, |ems| {
            ems * f64::from(self.font.units_per_em()) - f64::from(stated)
        })
    }

    /// From font units with y down.
    pub fn art_to_pixels(&self) -> Matrix {
        let scale = self.scale();
        let lean = if self.fake_italic { -scale / 4.0 } else { 0.0 };
        Matrix::new(scale, 0.0, lean, scale, 0.0, 0.0)
    }

    pub fn is_crisp(&self) -> bool {
        self.face.crisp
    }
}

impl PartialEq for Typeface {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let settings = |of: &Self| (of.size, of.axes, of.fake_bold, of.fake_italic);
        Arc::ptr_eq(&self.face, &other.face) && settings(self) == settings(other)
    }
}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Typeface")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
