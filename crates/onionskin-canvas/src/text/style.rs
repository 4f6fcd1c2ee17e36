//! The text attributes of the drawing state.

use std::sync::Arc;

use crate::css::font::{Font, Spacing};
use crate::keywords::{FontStretch, keywords};

keywords! {
    /// Which part of a string is at its `x`.
    pub enum TextAlign {
        Start = "start",
        End = "end",
        Left = "left",
        Right = "right",
        Center = "center",
    }
}

keywords! {
    /// Which line of the font is at a string's `y`.
    pub enum TextBaseline {
        Alphabetic = "alphabetic",
        Top = "top",
        Hanging = "hanging",
        Middle = "middle",
        Ideographic = "ideographic",
        Bottom = "bottom",
    }
}

keywords! {
    /// The direction of a string as a whole.
    pub enum Direction {
        /// That of [`InheritedText`].
        Inherit = "inherit",
        Ltr = "ltr",
        Rtl = "rtl",
    }
}

keywords! {
    /// Whether a font's kerning is used.
    pub enum FontKerning {
        Auto = "auto",
        Normal = "normal",
        None = "none",
    }
}

keywords! {
    /// Alternative capitals. A font that lacks small ones has them made from its large ones.
    pub enum FontVariantCaps {
        Normal = "normal",
        SmallCaps = "small-caps",
        AllSmallCaps = "all-small-caps",
        PetiteCaps = "petite-caps",
        AllPetiteCaps = "all-petite-caps",
        Unicase = "unicase",
        TitlingCaps = "titling-caps",
    }
}

keywords! {
    /// A hint that changes nothing here: text is always drawn with geometric precision.
    pub enum TextRendering {
        Auto = "auto",
        OptimizeSpeed = "optimizeSpeed",
        OptimizeLegibility = "optimizeLegibility",
        GeometricPrecision = "geometricPrecision",
    }
}

impl FontStretch {
    pub(crate) fn percent(self) -> f32 {
        match self {
            Self::UltraCondensed => 50.0,
            Self::ExtraCondensed => 62.5,
            Self::Condensed => 75.0,
            Self::SemiCondensed => 87.5,
            Self::Normal => 100.0,
            Self::SemiExpanded => 112.5,
            Self::Expanded => 125.0,
            Self::ExtraExpanded => 150.0,
            Self::UltraExpanded => 200.0,
        }
    }
}

impl FontVariantCaps {
    /// The sets of OpenType features that give these capitals, best first.
    pub(super) fn features(self) -> &'static [&'static [&'static [u8; 4]]] {
        match self {
            Self::Normal => &[&[]],
            Self::SmallCaps => &[&[b"smcp"]],
            Self::AllSmallCaps => &[&[b"smcp", b"c2sc"]],
            Self::PetiteCaps => &[&[b"pcap"], &[b"smcp"]],
            Self::AllPetiteCaps => &[&[b"pcap", b"c2pc"], &[b"smcp", b"c2sc"]],
            Self::Unicase => &[&[b"unic"]],
            Self::TitlingCaps => &[&[b"titl"], &[]],
        }
    }

    /// Whether `character` is set smaller in a font that has none of those.
    pub(super) fn reduces(self, character: char) -> bool {
        let is_lower = || character.to_uppercase().ne([character]);
        match self {
            Self::Normal | Self::TitlingCaps => false,
            Self::SmallCaps | Self::PetiteCaps => is_lower(),
            Self::AllSmallCaps | Self::AllPetiteCaps => true,
            Self::Unicase => !is_lower(),
        }
    }
}

/// What a canvas takes from the document around it.
#[derive(Clone, Debug, PartialEq)]
pub struct InheritedText {
    /// The pixels in `1em` or `100%` of a font size; 10 by default.
    pub font_size: f64,
    /// What [`Direction::Inherit`] means; left to right by default.
    pub direction: Direction,
    /// The language when `lang` is `"inherit"`; none by default.
    pub lang: String,
}

impl Default for InheritedText {
    fn default() -> Self {
        Self {
            font_size: 10.0,
            direction: Direction::Ltr,
            lang: String::new(),
        }
    }
}

/// All the text attributes. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextStyle {
    pub lettering: Arc<Lettering>,
    pub align: TextAlign,
    pub baseline: TextBaseline,
    pub rendering: TextRendering,
}

/// The attributes that decide a string's glyphs and their distances.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lettering {
    pub font: Arc<Font>,
    pub stretch: FontStretch,
    pub caps: FontVariantCaps,
    pub kerning: FontKerning,
    pub direction: Direction,
    pub letter_spacing: Spacing,
    pub word_spacing: Spacing,
    /// `None` to inherit.
    pub lang: Option<Arc<str>>,
}

impl Lettering {
    pub(super) fn is_rtl(&self, inherited: &InheritedText) -> bool {
        matches!(
            (self.direction, inherited.direction),
            (Direction::Rtl, _) | (Direction::Inherit, Direction::Rtl)
        )
    }
}
