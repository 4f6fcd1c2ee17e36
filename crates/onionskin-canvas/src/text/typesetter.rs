//! A canvas's fonts, with its memory of the fonts that it has parsed and the strings it has shaped.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::shape::Shaper;
use super::{Fonts, InheritedText, Lettering, Line};
use crate::Mistake;
use crate::css::font::Font;

/// A cache that is full is emptied: refilling is cheap, and hits then need no bookkeeping.
const MOST_FONTS: usize = 256;
const MOST_SETTINGS: usize = 64;
const MOST_LINE_BYTES: usize = 4 << 20;
/// Longer text, of a font or of a line, is not kept.
const LONGEST_KEY: usize = 1024;

#[derive(Default)]
pub(crate) struct Typesetter {
    inherited: InheritedText,
    parsed: FxHashMap<Box<str>, Arc<Font>>,
    /// The latest used is last.
    settings: Vec<Setting>,
    line_bytes: usize,
    /// The revision of the fonts that `settings` were made from.
    revision: u64,
}

/// The lines of one `Lettering`.
struct Setting {
    lettering: Arc<Lettering>,
    shaper: Shaper,
    lines: FxHashMap<Box<str>, Arc<Line>>,
}

impl Typesetter {
    pub fn new(inherited: InheritedText) -> Self {
        Self {
            inherited,
            ..Self::default()
        }
    }

    /// Forgets every shaped line.
    pub fn clear(&mut self) {
        self.settings.clear();
        self.line_bytes = 0;
    }

    pub fn parse_font(&mut self, text: &str) -> Option<Arc<Font>> {
        if let Some(font) = self.parsed.get(text) {
            return Some(Arc::clone(font));
        }
        let font = Arc::new(Font::parse(text, self.inherited.font_size)?);
        if self.parsed.len() == MOST_FONTS {
            self.parsed.clear();
        }
        if text.len() <= LONGEST_KEY {
            self.parsed.insert(text.into(), Arc::clone(&font));
        }
        Some(font)
    }

    #[inline]
    pub fn line(&mut self, fonts: &Fonts, lettering: &Arc<Lettering>, text: &str) -> Arc<Line> {
        if self.revision != fonts.revision() || self.line_bytes > MOST_LINE_BYTES {
            self.revision = fonts.revision();
            self.clear();
        }
        if !self
            .settings
            .last()
            .is_some_and(|latest| Arc::ptr_eq(&latest.lettering, lettering))
        {
            self.bring_forward(fonts, lettering);
        }
        let latest = self.settings.len() - 1;
        let Setting { shaper, lines, .. } = &mut self.settings[latest];
        if let Some(line) = lines.get(text) {
            return Arc::clone(line);
        }
        let line = Arc::new(shaper.shape(text));
        if text.len() <= LONGEST_KEY {
            self.line_bytes += size_of::<Line>() + size_of_val(&line.glyphs[..]) + text.len();
            lines.insert(text.into(), Arc::clone(&line));
        }
        line
    }

    /// What was missing for the latest lettering, and has not been taken yet.
    #[inline]
    pub fn take_mistake(&mut self) -> Option<Mistake> {
        self.settings.last_mut()?.shaper.mistakes.pop_front()
    }

    fn bring_forward(&mut self, fonts: &Fonts, lettering: &Arc<Lettering>) {
        let lettering = Arc::clone(lettering);
        let setting = match self
            .settings
            .iter()
            .rposition(|setting| setting.lettering == lettering)
        {
            Some(index) => {
                self.settings[index].lettering = lettering;
                self.settings.remove(index)
            }
            None => Setting {
                shaper: Shaper::new(&lettering, &self.inherited, fonts),
                lettering,
                lines: FxHashMap::default(),
            },
        };
        if self.settings.len() == MOST_SETTINGS {
            self.settings.remove(0);
        }
        self.settings.push(setting);
    }
}
