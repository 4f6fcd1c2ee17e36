//! The `font` shorthand, text spacing, and the descriptors of `@font-face`.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use cssparser::{Parser, Token, UnicodeRange, serialize_identifier, serialize_string};

use super::value::{Kind, Scope};
use super::{Decimal, attempt, eat_comma, eat_sign, eat_word, entire, keyword, look_up};
use crate::keywords::FontStretch;
use crate::limits::MAX_FONT_SIZE;

/// A parsed `font` shorthand. `Display` writes it as a canvas does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Font {
    pub italic: bool,
    pub small_caps: bool,
    pub weight: u16,
    pub stretch: FontStretch,
    /// In pixels.
    pub size: f32,
    pub families: Vec<Family>,
}

/// One entry of a font's family list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Family {
    pub name: String,
    /// Whether it is a keyword such as `serif`, which names no one font.
    pub generic: bool,
}

const GENERIC_FAMILIES: &str = "serif sans-serif monospace cursive fantasy system-ui math";
const RESERVED_WORDS: &str = "inherit initial unset revert revert-layer default";
const SYSTEM_FONTS: &str = "caption icon menu message-box small-caption status-bar";
const WEIGHTS: [(&str, u16); 3] = [("bold", 700), ("bolder", 700), ("lighter", 100)];
/// The pixels of each size keyword, and of the same for plain `monospace`.
const SIZES: [(&str, [f64; 2]); 8] = [
    ("xx-small", [9.0, 9.0]),
    ("x-small", [10.0, 10.0]),
    ("small", [13.0, 12.0]),
    ("medium", [16.0, 13.0]),
    ("large", [18.0, 16.0]),
    ("x-large", [24.0, 20.0]),
    ("xx-large", [32.0, 26.0]),
    ("xxx-large", [48.0, 40.0]),
];

fn is_among(words: &str, word: &str) -> bool {
    words
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(word))
}

impl Font {
    /// A regular font of one generic family.
    fn plain(size: f32, family: &str) -> Self {
        Self {
            italic: false,
            small_caps: false,
            weight: 400,
            stretch: FontStretch::Normal,
            size,
            families: vec![Family {
                name: family.to_owned(),
                generic: true,
            }],
        }
    }

    /// Parses the shorthand. Relative sizes are shares of `inherited_size`.
    pub fn parse(text: &str, inherited_size: f64) -> Option<Self> {
        if is_among(SYSTEM_FONTS, text.trim_ascii()) {
            return Some(Self::plain(16.0, "sans-serif"));
        }
        entire(text, |parser| shorthand(parser, inherited_size))
    }
}

impl Default for Font {
    fn default() -> Self {
        Self::plain(10.0, "sans-serif")
    }
}

fn shorthand(parser: &mut Parser, em: f64) -> Option<Font> {
    let (mut italic, mut small_caps, mut heaviness, mut width) = (None, None, None, None);
    // Style, variant, weight and stretch come in any order, each once at most.
    for _ in 0..4 {
        let _found = eat_word(parser, "normal")
            || once(&mut italic, || slant(parser))
            || once(&mut small_caps, || {
                eat_word(parser, "small-caps").then_some(())
            })
            || once(&mut heaviness, || weight(parser))
            || once(&mut width, || stretch(parser));
    }
    let scope = Scope {
        em,
        percent_of_em: true,
        ..Scope::CANVAS
    };
    let sizes = keyword(parser, &SIZES).or_else(|| {
        let relative = keyword(parser, &[("larger", em * 1.2), ("smaller", em / 1.2)]);
        let size = relative.or_else(|| scope.measure(parser, Kind::Length))?;
        (size >= 0.0).then_some([size; 2])
    })?;
    if eat_sign(parser, '/') && !eat_word(parser, "normal") {
        scope
            .value(parser)
            .filter(|&(height, kind)| height >= 0.0 && kind != Kind::Angle)?;
    }
    let mut families = vec![family(parser)?];
    while eat_comma(parser) {
        families.push(family(parser)?);
    }
    let monospace = matches!(&families[..], [only] if only.generic && only.name == "monospace");
    Some(Font {
        italic: italic == Some(true),
        small_caps: small_caps.is_some(),
        weight: heaviness.unwrap_or(400),
        stretch: width.unwrap_or_default(),
        size: sizes[usize::from(monospace)].min(MAX_FONT_SIZE) as f32 + 0.0,
        families,
    })
}

/// Fills `slot` if it is empty and `parse` finds something. Says whether it did.
fn once<T>(slot: &mut Option<T>, parse: impl FnOnce() -> Option<T>) -> bool {
    slot.is_none() && parse().map(|value| *slot = Some(value)).is_some()
}

/// `italic` or `oblique`, and whether it leans enough to count as italic.
fn slant(parser: &mut Parser) -> Option<bool> {
    if eat_word(parser, "italic") {
        return Some(true);
    }
    eat_word(parser, "oblique").then(|| {
        let angle = attempt(parser, |p| {
            Scope::CANVAS.value(p).filter(|v| v.1 == Kind::Angle)
        });
        angle.is_none_or(|(degrees, _)| degrees >= 14.0)
    })
}

fn weight(parser: &mut Parser) -> Option<u16> {
    keyword(parser, &WEIGHTS).or_else(|| {
        attempt(parser, |parser| match Scope::CANVAS.value(parser)? {
            (number @ 1.0..=1000.0, Kind::Number) => Some(number as u16),
            _ => None,
        })
    })
}

fn stretch(parser: &mut Parser) -> Option<FontStretch> {
    attempt(parser, |parser| {
        parser
            .expect_ident()
            .ok()?
            .to_ascii_lowercase()
            .parse()
            .ok()
    })
}

fn family(parser: &mut Parser) -> Option<Family> {
    if let Ok(name) = parser.try_parse(Parser::expect_string_cloned) {
        return Some(Family {
            name: name.to_string(),
            generic: false,
        });
    }
    let mut name = parser.expect_ident().ok()?.to_string();
    if is_among(GENERIC_FAMILIES, &name) {
        return Some(Family {
            name: name.to_ascii_lowercase(),
            generic: true,
        });
    }
    while let Ok(word) = parser.try_parse(Parser::expect_ident_cloned) {
        name.push(' ');
        name.push_str(&word);
    }
    (!is_among(RESERVED_WORDS, &name)).then_some(Family {
        name,
        generic: false,
    })
}

impl fmt::Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.italic { "italic " } else { "" })?;
        match self.weight {
            400 => {}
            700 => f.write_str("bold ")?,
            weight => write!(f, "{weight} ")?,
        }
        f.write_str(if self.small_caps { "small-caps " } else { "" })?;
        write!(f, "{}px", Decimal(self.size.into()))?;
        for (index, Family { name, generic }) in self.families.iter().enumerate() {
            f.write_str(if index == 0 { " " } else { ", " })?;
            let mut word = String::new();
            serialize_identifier(name, &mut word)?;
            let is_keyword = is_among(GENERIC_FAMILIES, name) || is_among(RESERVED_WORDS, name);
            if *generic || (word == *name && !word.is_empty() && !is_keyword) {
                f.write_str(name)?;
            } else {
                serialize_string(name, f)?;
            }
        }
        Ok(())
    }
}

/// The length of `letterSpacing` or `wordSpacing`. It keeps its unit, since `em` follows the font.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spacing {
    amount: f32,
    unit: Cow<'static, str>,
}

impl Spacing {
    pub fn parse(text: &str) -> Option<Self> {
        entire(text, |parser| match parser.next().ok()? {
            Token::Dimension { value, unit, .. } if value.is_finite() => {
                Scope::CANVAS
                    .unit(unit)
                    .filter(|unit| unit.1 == Kind::Length)?;
                Some(Self {
                    amount: *value,
                    unit: unit.to_ascii_lowercase().into(),
                })
            }
            _ => None,
        })
    }

    pub fn pixels(&self, font_size: f64) -> f64 {
        let unit = Scope {
            em: font_size,
            ..Scope::CANVAS
        }
        .unit(&self.unit);
        unit.map_or(0.0, |(pixels, _)| f64::from(self.amount) * pixels)
    }
}

impl Default for Spacing {
    fn default() -> Self {
        Self {
            amount: 0.0,
            unit: "px".into(),
        }
    }
}

impl fmt::Display for Spacing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Decimal(self.amount.into()), self.unit)
    }
}

/// One value, or two that bound a range.
fn range(text: &str, one: fn(&mut Parser) -> Option<f32>) -> Option<RangeInclusive<f32>> {
    entire(text, |parser| {
        let first = one(parser)?;
        let second = attempt(parser, one).unwrap_or(first);
        Some(first.min(second)..=first.max(second))
    })
}

/// The `font-weight` descriptor.
pub(crate) fn weight_range(text: &str) -> Option<RangeInclusive<f32>> {
    range(text, |parser| {
        keyword(parser, &[("normal", 400)])
            .or_else(|| weight(parser))
            .map(f32::from)
    })
}

/// The `font-stretch` descriptor, in percent.
pub(crate) fn stretch_range(text: &str) -> Option<RangeInclusive<f32>> {
    range(text, |parser| match stretch(parser) {
        Some(named) => Some(named.percent()),
        None => Some(parser.expect_percentage().ok()? * 100.0).filter(|&percent| percent >= 0.0),
    })
}

/// Whether the `font-style` descriptor names a slanted face.
pub(crate) fn is_slanted(text: &str) -> Option<bool> {
    let style = text.split_ascii_whitespace().next()?;
    look_up(
        &[("normal", false), ("italic", true), ("oblique", true)],
        style,
    )
}

/// The `unicode-range` descriptor.
pub(crate) fn unicode_ranges(text: &str) -> Option<Vec<RangeInclusive<u32>>> {
    entire(text, |parser| {
        let one = |parser: &mut Parser| Ok(UnicodeRange::parse(parser).map(|r| r.start..=r.end)?);
        parser.parse_comma_separated::<_, _, ()>(one).ok()
    })
}

/// `size-adjust` or one of the overrides, as a share.
pub(crate) fn share(text: &str) -> Option<f64> {
    let share = entire(text, |parser| parser.expect_percentage().ok())?;
    // The parser divides in `f32`, which would make 110% a little more.
    (0.0..=100.0)
        .contains(&share)
        .then(|| (f64::from(share) * 1e6).round() / 1e6)
}

/// The tags and values of `font-feature-settings` or `font-variation-settings`.
pub(crate) fn settings(text: &str) -> Option<Vec<([u8; 4], f32)>> {
    let one = |parser: &mut Parser| {
        let tag = parser.expect_string().ok()?.as_bytes().try_into().ok()?;
        let number = attempt(parser, |parser| parser.expect_number().ok());
        let value = number.or_else(|| keyword(parser, &[("on", 1.0), ("off", 0.0)]));
        Some((tag, value.unwrap_or(1.0)))
    };
    entire(text, |parser| {
        let mut all = vec![one(parser)?];
        while eat_comma(parser) {
            all.push(one(parser)?);
        }
        Some(all)
    })
}
