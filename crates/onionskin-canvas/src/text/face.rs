//! One font file, with the weights, widths and characters that it is to be used for.

use std::ops::RangeInclusive;

use harfrust::Tag;
use harfrust::font::attribute::Style;
use harfrust::font::{Blob, Font, Format};
use read_fonts::types::NameId;

use super::FontDescriptors;
use super::color::{self, ColorGlyphs};
use crate::css::font as css;

pub(super) struct Face {
    pub font: Font,
    pub weights: RangeInclusive<f32>,
    /// In percent.
    pub widths: RangeInclusive<f32>,
    pub italic: bool,
    characters: Option<Vec<RangeInclusive<u32>>>,
    pub size_adjust: f64,
    /// The ascent, descent and line gap as shares of the size, where they are not the font's own.
    pub overrides: [Option<f64>; 3],
    pub features: Vec<([u8; 4], f32)>,
    pub variations: Vec<([u8; 4], f32)>,
    pub crisp: bool,
    /// `None` unless it is a colour font.
    pub colors: Option<ColorGlyphs>,
}

impl Face {
    /// Reads a font file. The error is a cause, to follow the font's name.
    pub fn new(file: Blob, descriptors: FontDescriptors) -> Result<Self, String> {
        let font = choose(&unpack(file)?, descriptors.face)?;
        if font.outline_glyphs().is_empty() && color::strikes(&font).is_empty() {
            return Err(
                "it has neither outlines nor colour bitmaps; use the font's TTF or OTF file".into(),
            );
        }
        Self::of(font, descriptors)
    }

    /// `font`, used as `descriptors` say.
    pub fn of(font: Font, descriptors: FontDescriptors) -> Result<Self, String> {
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
            size_adjust: descriptor("size adjustment", descriptors.size_adjust, css::share)?
                .unwrap_or(1.0),
            overrides: [
                optional("ascent", descriptors.ascent_override, css::share)?,
                optional("descent", descriptors.descent_override, css::share)?,
                optional("line gap", descriptors.line_gap_override, css::share)?,
            ],
            features: optional("feature list", descriptors.feature_settings, css::settings)?
                .unwrap_or_default(),
            variations: optional(
                "variation list",
                descriptors.variation_settings,
                css::settings,
            )?
            .unwrap_or_default(),
            crisp: descriptors.crisp,
            colors: ColorGlyphs::of(&font),
            font,
        })
    }

    /// The names that its file gives its family.
    pub fn family_names(&self) -> Vec<String> {
        names(
            &self.font,
            [NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME],
        )
    }

    /// Whether it is for `character`, and has a glyph for it.
    pub fn has(&self, character: char) -> bool {
        self.is_for(character) && self.font.charmap().map_unicode(character).is_some()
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

/// A descriptor for which `normal` says nothing.
fn optional<T>(name: &str, text: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    match text.trim_ascii().eq_ignore_ascii_case("normal") {
        true => Ok(None),
        false => descriptor(name, text, parse),
    }
}

fn names(font: &Font, ids: [NameId; 2]) -> Vec<String> {
    let name = |id| {
        Some(
            font.names()
                .get(id)?
                .english_or_first()?
                .name()
                .chars()
                .collect(),
        )
    };
    ids.into_iter().filter_map(name).collect()
}

/// The face of `file` with the name or number `wanted`.
fn choose(file: &Blob, wanted: &str) -> Result<Font, String> {
    const MOST_FACES: u32 = 256;
    const DAMAGED: &str = "it is damaged, or not a TTF, OTF, TTC, WOFF or WOFF2 file";
    let open = |index| {
        Font::new(file.clone(), index)
            .filter(|font| font.charmap().has_unicode() && font.units_per_em() > 0)
    };
    if wanted.is_empty() {
        return Ok(open(0).ok_or(DAMAGED)?);
    }
    let mut known = Vec::new();
    for index in 0..Format::new(file)
        .ok_or(DAMAGED)?
        .num_fonts()
        .min(MOST_FACES)
    {
        let font = open(index).ok_or(DAMAGED)?;
        let names = names(&font, [NameId::FULL_NAME, NameId::POSTSCRIPT_NAME]);
        if wanted.parse() == Ok(index) || names.iter().any(|name| name.eq_ignore_ascii_case(wanted))
        {
            return Ok(font);
        }
        known.push(format!(
            "{index} {:?}",
            names.first().map_or("", String::as_str)
        ));
    }
    Err(format!(
        "it has no face {wanted:?}, only {}",
        known.join(", ")
    ))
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
