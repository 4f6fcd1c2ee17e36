//! One font file, with the weights, widths and characters that it is to be used for.

use std::ops::RangeInclusive;

use harfrust::Tag;
use harfrust::font::attribute::Style;
use harfrust::font::{Blob, Font};
use read_fonts::types::NameId;

use crate::css::font as css;

/// What a font file is to be used for, in the words of `@font-face`.
///
/// A descriptor left empty is read from the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct FontDescriptors<'a> {
    /// Such as `"bold"`, `"300"` or `"100 900"`.
    pub weight: &'a str,
    /// `"normal"`, `"italic"` or `"oblique"`.
    pub style: &'a str,
    /// Such as `"condensed"` or `"75% 125%"`.
    pub stretch: &'a str,
    /// Such as `"U+0-7F, U+4??"`.
    pub unicode_range: &'a str,
}

pub(super) struct Face {
    pub font: Font,
    pub weights: RangeInclusive<f32>,
    /// In percent.
    pub widths: RangeInclusive<f32>,
    pub italic: bool,
    characters: Option<Vec<RangeInclusive<u32>>>,
}

impl Face {
    /// Reads a font file. The error is a cause, to follow the font's name.
    pub fn new(file: Blob, descriptors: FontDescriptors) -> Result<Self, String> {
        let font = Font::new(unpack(file)?, 0)
            .filter(|font| font.charmap().has_unicode() && font.units_per_em() > 0)
            .ok_or("it is damaged, or not a TTF, OTF, WOFF or WOFF2 file")?;
        if font.outline_glyphs().is_empty() {
            return Err("it has no outlines; bitmap fonts are not supported".into());
        }
        let own = font.default_attributes();
        let axis = |tag, fixed| match font.axes().get_by_tag(Tag::new(tag)) {
            Some(axis) => axis.min_value()..=axis.max_value(),
            None => fixed..=fixed,
        };
        Ok(Self {
            weights: descriptor("weight", descriptors.weight, css::weight_range)?
                .unwrap_or(axis(b"wght", own.weight.value())),
            widths: descriptor("stretch", descriptors.stretch, css::stretch_range)?
                .unwrap_or(axis(b"wdth", own.width.percentage())),
            italic: descriptor("style", descriptors.style, css::is_slanted)?
                .unwrap_or(own.style != Style::Normal),
            characters: descriptor(
                "unicode range",
                descriptors.unicode_range,
                css::unicode_ranges,
            )?,
            font,
        })
    }

    /// The name that the file gives its family.
    pub fn family(&self) -> Option<String> {
        let names = self.font.names();
        let name = [NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME]
            .into_iter()
            .find_map(|id| names.get(id))?;
        Some(name.english_or_first()?.name().to_string())
    }

    /// Whether `character` is within the face's `unicode-range`.
    pub fn is_for(&self, character: char) -> bool {
        let ranges = self.characters.as_ref();
        ranges.is_none_or(|ranges| ranges.iter().any(|range| range.contains(&character.into())))
    }

    /// How poorly the face suits a request, by the font matching rules of CSS. Less is better.
    pub fn distance(&self, width: f32, italic: bool, weight: f32) -> [f32; 3] {
        /// Puts a value that is on the less favoured side behind all on the favoured one.
        const WRONG_SIDE: f32 = 10_000.0;
        let rank = |gap: f32, favoured: bool| {
            gap.abs()
                + if favoured || gap == 0.0 {
                    0.0
                } else {
                    WRONG_SIDE
                }
        };
        let wider = nearest(&self.widths, width) - width;
        let heavier = nearest(&self.weights, weight) - weight;
        let by_weight = match weight {
            // Up to 500 first, then lighter, then heavier.
            400.0..=500.0 if (0.0..=500.0 - weight).contains(&heavier) => heavier,
            ..=500.0 => 100.0 + rank(heavier, heavier < 0.0),
            _ => rank(heavier, heavier > 0.0),
        };
        [
            rank(wider, (wider > 0.0) == (width > 100.0)),
            f32::from(self.italic != italic),
            by_weight,
        ]
    }
}

/// The value of `range` that is closest to `wanted`.
pub(super) fn nearest(range: &RangeInclusive<f32>, wanted: f32) -> f32 {
    wanted.min(*range.end()).max(*range.start())
}

fn descriptor<T>(
    name: &str,
    text: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<Option<T>, String> {
    match text.trim_ascii() {
        "" | "auto" => Ok(None),
        text => parse(text)
            .map(Some)
            .ok_or(format!("{text:?} is not a CSS font {name}")),
    }
}

/// Takes a TTF or OTF file out of its WOFF or WOFF2 wrapping, if it has one.
fn unpack(file: Blob) -> Result<Blob, String> {
    match file.get(..4) {
        #[cfg(feature = "woff")]
        Some(signature @ (b"wOFF" | b"wOF2")) => {
            let unpacked = match signature {
                b"wOFF" => wuff::decompress_woff1(&file),
                _ => wuff::decompress_woff2(&file),
            };
            unpacked
                .map(Blob::from)
                .map_err(|_| "its WOFF wrapping is damaged".into())
        }
        #[cfg(not(feature = "woff"))]
        Some(b"wOFF" | b"wOF2") => Err("WOFF files need onionskin's `woff` feature".into()),
        _ => Ok(file),
    }
}
