//! What fills and strokes are painted with.

mod gradient;
mod ink;
mod pattern;

use std::fmt;

pub use gradient::Gradient;
pub(crate) use ink::{Ink, Tiling};
pub use pattern::Pattern;

use crate::call::Operand;
use crate::{Color, Error};

/// The value of `fill_style` or `stroke_style`.
#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    /// One colour.
    Color(Color),
    /// A gradient.
    Gradient(Gradient),
    /// A repeating image.
    Pattern(Pattern),
}

impl Style {
    #[inline]
    pub(crate) fn ink(&self) -> Ink {
        match self {
            Self::Color(color) => Ink::Color(color.components()),
            Self::Gradient(gradient) => gradient.ink(),
            Self::Pattern(pattern) => pattern.ink(),
        }
    }

    pub(crate) fn to_operand(&self) -> Operand {
        match self {
            Self::Color(color) => Operand::Color(*color),
            Self::Gradient(gradient) => Operand::Gradient(gradient.to_data().into()),
            Self::Pattern(pattern) => pattern.to_operand(),
        }
    }

    /// A number that goes up with each change; `None` for a colour, which has none.
    pub(crate) fn revision(&self) -> Option<u64> {
        match self {
            Self::Color(_) => None,
            Self::Gradient(gradient) => Some(gradient.revision()),
            Self::Pattern(pattern) => Some(pattern.revision()),
        }
    }

    /// The memory of the pixels that this keeps alive and `other` does not.
    #[inline]
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        match self.pixels() {
            Some(own)
                if !other
                    .and_then(Self::pixels)
                    .is_some_and(|theirs| std::ptr::eq(own, theirs)) =>
            {
                own.len()
            }
            _ => 0,
        }
    }

    #[inline]
    fn pixels(&self) -> Option<&[u8]> {
        match self {
            Self::Pattern(pattern) => Some(pattern.image()?.pixmap().data()),
            _ => None,
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_operand().fmt(f)
    }
}

/// A [`Color`], or CSS text for one.
pub trait IntoColor {
    /// The colour, or [`Error::Color`].
    fn into_color(self) -> Result<Color, Error>;
}

impl IntoColor for Color {
    #[inline]
    fn into_color(self) -> Result<Color, Error> {
        Ok(self)
    }
}

impl IntoColor for &str {
    fn into_color(self) -> Result<Color, Error> {
        self.parse().map_err(|_| Error::Color(self.to_owned()))
    }
}

impl IntoColor for &String {
    fn into_color(self) -> Result<Color, Error> {
        self.as_str().into_color()
    }
}

impl IntoColor for String {
    fn into_color(self) -> Result<Color, Error> {
        self.as_str().into_color()
    }
}

/// CSS text, a [`Color`], a [`Gradient`], a [`Pattern`] or a [`Style`], or a `Result` of one.
pub trait IntoStyle {
    /// The style, or [`Error::Color`].
    fn into_style(self) -> Result<Style, Error>;
}

impl<T: IntoColor> IntoStyle for T {
    #[inline]
    fn into_style(self) -> Result<Style, Error> {
        self.into_color().map(Style::Color)
    }
}

impl<T: IntoStyle> IntoStyle for Result<T, Error> {
    fn into_style(self) -> Result<Style, Error> {
        self?.into_style()
    }
}

impl IntoStyle for Style {
    fn into_style(self) -> Result<Style, Error> {
        Ok(self)
    }
}

impl IntoStyle for Gradient {
    fn into_style(self) -> Result<Style, Error> {
        Ok(Style::Gradient(self))
    }
}

impl IntoStyle for &Gradient {
    fn into_style(self) -> Result<Style, Error> {
        self.clone().into_style()
    }
}

impl IntoStyle for Pattern {
    fn into_style(self) -> Result<Style, Error> {
        self.checked().map(Style::Pattern)
    }
}

impl IntoStyle for &Pattern {
    fn into_style(self) -> Result<Style, Error> {
        self.clone().into_style()
    }
}
