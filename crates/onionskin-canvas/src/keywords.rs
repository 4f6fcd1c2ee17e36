//! The standard's keywords as enums that read and write its spelling.

use onionskin_raster::{Blend, Rule};

/// Declares an enum of keywords with `as_str`, `FromStr` and `Display`. The first is the default.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $(#[$first_meta:meta])* $first:ident = $first_text:literal,
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $vis enum $name {
            #[doc = concat!("`", $first_text, "`.")]
            $(#[$first_meta])*
            #[default]
            $first,
            $(#[doc = concat!("`", $text, "`.")] $(#[$variant_meta])* $variant,)*
        }

        impl $name {
            /// The keyword as the standard spells it.
            pub fn as_str(self) -> &'static str {
                match self {
                    Self::$first => $first_text,
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text {
                    $first_text => Ok(Self::$first),
                    $($text => Ok(Self::$variant),)*
                    _ => Err($crate::Error::Keyword { text: text.to_owned(), choices: &[$first_text, $($text),*] }),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }
    };
}
pub(crate) use keywords;

keywords! {
    /// Which parts of a path that crosses itself are inside.
    pub enum FillRule {
        /// Those that the path winds around.
        NonZero = "nonzero",
        /// Those that it winds around an odd number of times.
        EvenOdd = "evenodd",
    }
}

keywords! {
    /// The ends of a stroke.
    pub enum LineCap {
        Butt = "butt",
        Round = "round",
        Square = "square",
    }
}

keywords! {
    /// The corners of a stroke.
    pub enum LineJoin {
        Miter = "miter",
        Round = "round",
        Bevel = "bevel",
    }
}

keywords! {
    /// How much care goes into a smoothed image.
    pub enum SmoothingQuality {
        /// Four source pixels a pixel, however far the image is reduced.
        Low = "low",
        /// Reductions average the source.
        Medium = "medium",
        /// As medium, and enlargements are cubic.
        High = "high",
    }
}

keywords! {
    /// The directions in which a [`Pattern`](crate::Pattern) repeats.
    pub enum Repetition {
        Repeat = "repeat",
        RepeatX = "repeat-x",
        RepeatY = "repeat-y",
        NoRepeat = "no-repeat",
    }
}

keywords! {
    /// The width of face to choose within a family.
    pub enum FontStretch {
        Normal = "normal",
        UltraCondensed = "ultra-condensed",
        ExtraCondensed = "extra-condensed",
        Condensed = "condensed",
        SemiCondensed = "semi-condensed",
        SemiExpanded = "semi-expanded",
        Expanded = "expanded",
        ExtraExpanded = "extra-expanded",
        UltraExpanded = "ultra-expanded",
    }
}

/// Declares [`CompositeOperation`] and its match with the rasterizer's variants of the same names.
macro_rules! operations {
    ($($variant:ident = $text:literal,)*) => {
        keywords! {
            /// How what is drawn meets what is already there.
            pub enum CompositeOperation { $($variant = $text,)* }
        }

        impl CompositeOperation {
            #[inline]
            pub(crate) fn blend(self) -> Blend {
                match self { $(Self::$variant => Blend::$variant,)* }
            }
        }
    };
}

operations! {
    SourceOver = "source-over",
    SourceIn = "source-in",
    SourceOut = "source-out",
    SourceAtop = "source-atop",
    DestinationOver = "destination-over",
    DestinationIn = "destination-in",
    DestinationOut = "destination-out",
    DestinationAtop = "destination-atop",
    Lighter = "lighter",
    Copy = "copy",
    Clear = "clear",
    Xor = "xor",
    Multiply = "multiply",
    Screen = "screen",
    Overlay = "overlay",
    Darken = "darken",
    Lighten = "lighten",
    ColorDodge = "color-dodge",
    ColorBurn = "color-burn",
    HardLight = "hard-light",
    SoftLight = "soft-light",
    Difference = "difference",
    Exclusion = "exclusion",
    Hue = "hue",
    Saturation = "saturation",
    Color = "color",
    Luminosity = "luminosity",
}

impl FillRule {
    /// As a kept call has it.
    pub(crate) fn number(self) -> f64 {
        (self == Self::EvenOdd).into()
    }

    pub(crate) fn rule(self) -> Rule {
        match self {
            Self::NonZero => Rule::NonZero,
            Self::EvenOdd => Rule::EvenOdd,
        }
    }
}
