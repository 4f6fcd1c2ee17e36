//! The fonts of an SVG's text. As in a browser, an image cannot use those that a program has added.

use usvg::{Font, FontData, FontKey, FontResolver, FontStyle};

use super::Lacks;
use crate::text::embedded;

/// A key is four times the index of an embedded family, plus that of the face.
pub(super) struct Embedded<'a>(pub &'a Lacks);

fn key(family: usize, font: &Font) -> FontKey {
    let face =
        usize::from(font.weight() > 500) + 2 * usize::from(font.style() != FontStyle::Normal);
    FontKey((4 * family + face) as u64)
}

impl FontResolver for Embedded<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        if embedded::FAMILIES.is_empty() {
            self.0
                .add("text, which needs onionskin's `embedded-fonts` feature");
            return None;
        }
        let mut names = font
            .families()
            .iter()
            .map(|family| family.to_string().to_lowercase());
        let family = names.find_map(|name| embedded::index_of(name.trim_matches('"')));
        Some(key(family.unwrap_or(0), font))
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let mut keys = (0..embedded::FAMILIES.len()).map(|family| key(family, font));
        let next = keys.find(|key| !used.contains(key));
        if next.is_none() {
            self.0.add(format!(
                "the character {character:?}, which no embedded font has"
            ));
        }
        next
    }

    fn load(&self, FontKey(key): FontKey) -> Option<FontData> {
        let (_, files) = embedded::FAMILIES.get(key as usize / 4)?;
        Some(FontData::new(files[key as usize % 4], 0))
    }
}
