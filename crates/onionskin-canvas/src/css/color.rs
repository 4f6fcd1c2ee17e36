//! A colour: made in code or parsed from CSS, and written back as a canvas writes it.

use std::fmt;
use std::str::FromStr;

use super::color_space::Space;
use super::color_syntax::{self, FUNCTIONS, PREDEFINED, or_zero};
use super::{Decimal, entire};

/// A CSS colour.
///
/// Parsing takes all of CSS Color 4, `color-mix()` and relative colours. A colour outside sRGB is
/// clipped to it when drawn.
///
/// ```
/// use onionskin::Color;
///
/// assert_eq!("hsl(120 100% 50%)".parse(), Ok(Color::rgb(0, 255, 0)));
/// assert_eq!(Color::rgba(0, 0, 255, 0.5).to_string(), "rgba(0, 0, 255, 0.5)");
/// ```
#[derive(Clone, Copy)]
// In whole words, as a `Style` is moved. Otherwise setting one waits for its own stores.
#[repr(C)]
pub struct Color {
    /// Three channels and alpha, NaN where missing. In `Space::Rgb` all four are whole 255ths.
    values: [f32; 4],
    space: Space,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Transparent black.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0.0);

    /// An opaque sRGB colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::rgba(red, green, blue, 1.0)
    }

    /// An sRGB colour with an alpha from 0 to 1, which is kept to 8 bits as in CSS's `rgba()`.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: f64) -> Self {
        let alpha = nearest_byte(alpha * 255.0) as f32 / 255.0;
        Self {
            space: Space::Rgb,
            values: [red as f32, green as f32, blue as f32, alpha],
        }
    }

    /// Red, green, blue and alpha in sRGB, not premultiplied, each from 0 to 1.
    #[inline]
    pub fn components(&self) -> [f32; 4] {
        match (self.space, self.values) {
            (Space::Rgb, [r, g, b, alpha]) => [r / 255.0, g / 255.0, b / 255.0, alpha],
            _ => self
                .values(Space::Srgb)
                .map(|x| or_zero(x).clamp(0.0, 1.0) as f32),
        }
    }

    /// The colour that has exactly these [`components`](Self::components), once held to their range.
    pub fn from_components(components: [f32; 4]) -> Self {
        let values = components.map(f64::from);
        let [red, green, blue, _] = values.map(|share| nearest_byte(share * 255.0));
        let in_bytes = Self::rgba(red, green, blue, values[3]);
        if in_bytes.components() == components {
            in_bytes
        } else {
            Self::in_space(Space::Srgb, values)
        }
    }

    /// A colour from `rgb()`, `hsl()` or `hwb()`, which CSS rounds to bytes.
    pub(super) fn in_bytes(space: Space, values: [f64; 4]) -> Self {
        let [a, b, c, alpha] = values.map(or_zero);
        let [r, g, b] = space.convert([a, b, c], Space::Rgb).map(nearest_byte);
        Self::rgba(r, g, b, alpha)
    }

    /// A colour that keeps its precision.
    pub(super) fn in_space(space: Space, [a, b, c, alpha]: [f64; 4]) -> Self {
        let (space, [a, b, c]) = match space {
            Space::Rgb | Space::Hsl | Space::Hwb => (
                Space::Srgb,
                space.convert([a, b, c].map(or_zero), Space::Srgb),
            ),
            _ => (space, [a, b, c]),
        };
        Self {
            space,
            values: [a, b, c, alpha.clamp(0.0, 1.0)].map(|x| (x as f32).clamp(f32::MIN, f32::MAX)),
        }
    }

    /// The channels in `space`, and alpha. A missing channel, or the hue of a grey, is NaN.
    pub(super) fn values(&self, space: Space) -> [f64; 4] {
        let own @ [a, b, c, alpha] = self.values.map(f64::from);
        if space == self.space {
            return own;
        }
        let mut channels = self.space.convert([a, b, c].map(or_zero), space);
        if let Some(hue) = space.hue_channel().filter(|_| space.is_hueless(channels)) {
            channels[hue] = f64::NAN;
        }
        [channels[0], channels[1], channels[2], alpha]
    }
}

/// Rounds to `f32` first, which settles a half that `f64` left a hair short. Saturates; NaN is 0.
const fn nearest_byte(value: f64) -> u8 {
    (value as f32 as f64 + 0.5) as u8
}

impl PartialEq for Color {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&f32, &f32)| a == b || (a.is_nan() && b.is_nan());
        self.space == other.space && self.values.iter().zip(&other.values).all(same)
    }
}

impl Eq for Color {}

/// The error for text that is not a CSS colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a CSS colour; write one like \"teal\", \"#0af\" or \"rgb(0 128 255 / 50%)\"")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Hex, the commonest form, needs no tokeniser.
        let hex = text.strip_prefix('#').and_then(color_syntax::hex);
        hex.or_else(|| entire(text, color_syntax::color))
            .ok_or_else(|| ParseColorError(text.to_owned()))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b, c, alpha] = self.values.map(f64::from);
        if self.space == Space::Rgb {
            let [r, g, b, byte] = [a, b, c, alpha * 255.0].map(nearest_byte);
            if byte == 255 {
                return write!(f, "#{r:02x}{g:02x}{b:02x}");
            }
            // Two decimals where they name the same byte, else three.
            let short = (alpha * 100.0).round() / 100.0;
            let long = (alpha * 1000.0).round() / 1000.0;
            let alpha = if nearest_byte(short * 255.0) == byte {
                short
            } else {
                long
            };
            return write!(f, "rgba({r}, {g}, {b}, {alpha})");
        }
        let name_in = |table: &[(&'static str, Space)]| {
            table
                .iter()
                .find(|row| row.1 == self.space)
                .map(|row| row.0)
        };
        match name_in(&FUNCTIONS) {
            Some(function) => write!(f, "{function}(")?,
            None => write!(f, "color({} ", name_in(&PREDEFINED).unwrap_or_default())?,
        }
        let parts = [("", a), (" ", b), (" ", c), (" / ", alpha)];
        for &(separator, value) in &parts[..if alpha == 1.0 { 3 } else { 4 }] {
            match value.is_nan() {
                true => write!(f, "{separator}none")?,
                false => write!(f, "{separator}{}", Decimal(value))?,
            }
        }
        f.write_str(")")
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Color({self})")
    }
}
