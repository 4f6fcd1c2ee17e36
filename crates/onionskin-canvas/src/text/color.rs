//! A face's colour glyphs, from `COLR`, `CBDT` or `sbix`, as art in font units with y down.

use std::sync::{Arc, Mutex, PoisonError};

use harfrust::GlyphId;
use harfrust::font::Font;
use harfrust::font::glyph::GlyphSourceOrder;
use harfrust::font::glyph::bitmap::{BitmapGlyph, BitmapStrikes, Origin, Pixels};
use onionskin_raster::{Bitmap, Fingerprint};
use rustc_hash::FxHashMap;

use crate::art::{Art, Group, Item, Rect, has_area, union};
use crate::{Image, Matrix, limits};

/// The cache is emptied when its art comes to this many pieces, which is about 30 MB at most.
const MOST_PIECES: usize = 1 << 15;

/// The glyphs that have been made so far, for every size and variation of one face.
#[derive(Default)]
pub(super) struct ColorGlyphs(Mutex<Known>);

/// The art of a glyph, and whether it has the colour of the text in it.
type Made = Option<(Arc<Art>, bool)>;

#[derive(Default)]
struct Known {
    glyphs: FxHashMap<Fingerprint, Made>,
    pieces: usize,
}

impl ColorGlyphs {
    /// `None` if `font` has no colour tables.
    pub fn of(font: &Font) -> Option<Self> {
        (!font.color_glyphs().is_empty() || !strikes(font).is_empty() || has_svg(font))
            .then(Self::default)
    }

    /// The art of `glyph` when an em is `pixels` on the canvas, if it has any.
    pub fn art(
        &self,
        font: &Font,
        glyph: u32,
        pixels: f64,
        foreground: [f32; 3],
    ) -> Option<Arc<Art>> {
        let (id, mut print) = (GlyphId::new(glyph), Fingerprint::START);
        let Some(layers) = font.color_glyphs().get(id) else {
            let bitmap = strikes(font).select_bitmap(id, Some(pixels as f32))?;
            let make = || Some((picture(font, &bitmap)?, false));
            return Some(
                self.made(print.small([glyph, bitmap.ppem().into(), 0, 0]), make)?
                    .0,
            );
        };
        for coordinate in font.normalized_coords() {
            print = print.and([coordinate.to_bits() as u64, 0]);
        }
        let colored = |color: [f32; 3]| {
            let [red, green, blue] = color.map(f32::to_bits);
            self.made(print.and([0, 1]).small([glyph, red, green, blue]), || {
                super::colr::art(font, &layers, color)
            })
        };
        match colored([0.0; 3])? {
            (art, false) => Some(art),
            _ => Some(colored(foreground)?.0),
        }
    }

    /// A box around `glyph` at every size, if it has art.
    pub fn bounds(&self, font: &Font, glyph: u32, pixels: f64) -> Option<Rect> {
        let own = self.art(font, glyph, pixels, [0.0; 3])?.bounds;
        // Chromium measures by the clip box, where there is one.
        let layers = font
            .color_glyphs()
            .get(GlyphId::new(glyph))
            .filter(|_| has_area(own));
        if let Some(clip) = layers.and_then(|layers| layers.clip_box()) {
            return Some([clip.x_min, -clip.y_max, clip.x_max, -clip.y_min].map(f64::from));
        }
        let others = strikes(font).iter().filter_map(|strike| {
            let bitmap = strike.get(GlyphId::new(glyph))?;
            let (width, height) = (bitmap.width().into(), bitmap.height().into());
            Some(placement(font, &bitmap).bounds([0.0, 0.0, width, height]))
        });
        Some(others.fold(own, union))
    }

    fn made(&self, key: Fingerprint, make: impl FnOnce() -> Option<(Group, bool)>) -> Made {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(made) = known.glyphs.get(&key) {
            return made.clone();
        }
        if known.pieces > MOST_PIECES {
            *known = Known::default();
        }
        let made = make().map(|(root, tinted)| (Arc::new(Art::new(root)), tinted));
        known.pieces += 1 + made.as_ref().map_or(0, |(art, _)| art.pieces);
        known.glyphs.insert(key, made.clone());
        made
    }
}

pub(super) fn strikes(font: &Font) -> BitmapStrikes<'_> {
    font.bitmap_strikes_with(GlyphSourceOrder::COLOR_BITMAPS)
}

/// Whether it has OpenType SVG glyphs, which are not drawn.
pub(super) fn has_svg(font: &Font) -> bool {
    font.tables().svg_data().is_some()
}

/// From the pixels of `bitmap` to font units.
fn placement(font: &Font, bitmap: &BitmapGlyph) -> Matrix {
    let [across, down] = [bitmap.ppem_x(), bitmap.ppem_y()]
        .map(|ppem| f64::from(font.units_per_em()) / f64::from(ppem));
    let top = match bitmap.origin() {
        Origin::TopLeft => f64::from(bitmap.inner_y_bearing()),
        Origin::BottomLeft => f64::from(bitmap.inner_y_bearing()) + f64::from(bitmap.height()),
    };
    let x = f64::from(bitmap.x_bearing()) + f64::from(bitmap.inner_x_bearing()) * across;
    Matrix::new(
        across,
        0.0,
        0.0,
        down,
        x,
        -f64::from(bitmap.y_bearing()) - top * down,
    )
}

fn picture(font: &Font, bitmap: &BitmapGlyph) -> Option<Group> {
    let pixels = match bitmap.pixels() {
        Pixels::Png(file) => Image::decode_pixels(file).ok()?.bitmap,
        Pixels::Bgra(raw) => {
            let mut pixmap = limits::new_pixmap(raw.width(), raw.height()).ok()?;
            let both = pixmap
                .data_mut()
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(raw.data().as_chunks().0);
            both.for_each(|(pixel, &[blue, green, red, alpha])| {
                *pixel = [red, green, blue, alpha].map(|it| it.min(alpha))
            });
            Arc::new(Bitmap::new(pixmap))
        }
        Pixels::Mask(_) => return None,
    };
    Some(Group::new(
        placement(font, bitmap),
        vec![Item::Picture(pixels, true)],
    ))
}
