//! A property's computed value, and how text becomes one.

use std::fmt;
use std::rc::Rc;

use cssparser::ToCss;

use super::amount::{Amount, Scope, Unit};
use super::properties::{Property, Takes};
use super::syntax::{decimal, is_among, rewrite, split, unquote, words};
use crate::Platform;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Word(&'static str),
    Number(f32),
    Integer(i32),
    Length(Amount),
    Text(Rc<str>),
}

/// What any property takes.
pub(crate) const WIDE_KEYWORDS: &str = "inherit initial unset revert revert-layer";

/// The colours of a light desktop.
const SYSTEM_COLORS: [(&str, &str); 3] = [
    ("canvas field", "white"),
    ("canvastext buttontext fieldtext", "black"),
    ("buttonface", "#efefef"),
];

impl Value {
    /// `None` if the property does not take `text`.
    pub fn compute(
        property: Property,
        text: &str,
        scope: &Scope,
        platform: &dyn Platform,
    ) -> Option<Self> {
        let definition = property.definition();
        let text = simplified(property, text);
        if let Some(word) = definition
            .keywords
            .split(' ')
            .find(|word| word.eq_ignore_ascii_case(text) && !word.is_empty())
        {
            return Some(Self::Word(word));
        }
        let length = |least: f32| {
            let amount = scope.amount(text, Unit::Length)?;
            // What `calc()` gives is clamped; what is written out of range is invalid.
            let clamped = amount
                .fixed()
                .map(|fixed| Amount::Sum(fixed.max(least), None));
            (amount.of(1.0) >= least || text.contains('('))
                .then(|| Self::Length(clamped.unwrap_or(amount)))
        };
        let number = || {
            scope
                .amount(text, Unit::Number)
                .map(|amount| Self::Number(amount.of(0.0)))
        };
        match definition.takes {
            Takes::Nothing => None,
            Takes::Offset => length(f32::MIN),
            Takes::Size => length(0.0),
            Takes::Thickness => length(0.0).filter(|value| value.pixels().is_some()),
            Takes::Number => number(),
            Takes::Integer if text.contains('(') => number()?
                .number()
                .map(|it| Self::Integer((it + 0.5).floor() as i32)),
            Takes::Integer => {
                let whole = cssparser::Parser::new(text).expect_integer().ok();
                whole.filter(|_| words(text).len() == 1).map(Self::Integer)
            }
            Takes::Fraction => scope
                .fraction(text)
                .map(|share| Self::Number(share.clamp(0.0, 1.0))),
            Takes::Multiple => number().or_else(|| length(0.0)),
            Takes::Color if text.eq_ignore_ascii_case("currentcolor") => {
                Some(Self::Word("currentcolor"))
            }
            Takes::Color => {
                color(text, scope.quirks, platform).map(|color| Self::Text(color.into()))
            }
            _ if text.is_empty() => None,
            Takes::Measures => Some(Self::Text(measured(text, scope, platform)?.into())),
            Takes::Names if property == Property::FontFamily => {
                Some(Self::Text(families(text)?.into()))
            }
            Takes::Names if property == Property::Content => {
                let string = |word: &str| {
                    unquote(word)
                        .filter(|_| word.starts_with('\''))
                        .map(|text| Some(quoted(&text)))
                };
                Some(Self::Text(rewrite(text, &mut |word| string(word))?.into()))
            }
            Takes::Names => Some(Self::Text(text.into())),
        }
    }

    /// The keyword or the text; empty for an amount.
    pub fn word(&self) -> &str {
        match self {
            Self::Word(word) => word,
            Self::Text(text) => text,
            _ => "",
        }
    }

    pub fn number(&self) -> Option<f32> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<i32> {
        match self {
            Self::Integer(whole) => Some(*whole),
            _ => None,
        }
    }

    pub fn length(&self) -> Option<&Amount> {
        match self {
            Self::Length(amount) => Some(amount),
            _ => None,
        }
    }

    /// The length, if it is no percentage.
    pub fn pixels(&self) -> Option<f32> {
        self.length()?.fixed()
    }
}

/// The one keyword that stands for several, as `inline-flex` does for `inline flex`.
fn simplified(property: Property, text: &str) -> &str {
    match (property, text) {
        (Property::Display, "block flow") => "block",
        (Property::Display, "inline flow") => "inline",
        (Property::Display, "inline flow-root") => "inline-block",
        (Property::Display, "inline flex" | "-webkit-inline-flex") => "inline-flex",
        (Property::Display, "inline grid") => "inline-grid",
        (Property::Display, "-webkit-flex") => "flex",
        (Property::Display, _) => text.strip_prefix("block ").unwrap_or(text),
        _ if property.definition().keywords.contains("flex-start") => match text.split_once(' ') {
            Some((first, last)) if is_among(first, "safe unsafe first last") => last,
            _ => text,
        },
        _ => text,
    }
}

fn color(text: &str, quirks: bool, platform: &dyn Platform) -> Option<String> {
    let light = text
        .strip_prefix("light-dark(")
        .and_then(|pair| split(pair, ",").into_iter().next());
    let system = SYSTEM_COLORS
        .iter()
        .find(|(names, _)| is_among(text, names))
        .map(|row| row.1);
    let bare_hex = || platform.color(&format!("#{text}")).filter(|_| quirks);
    platform
        .color(light.as_deref().or(system).unwrap_or(text))
        .or_else(bare_hex)
}

/// `text` with its lengths in pixels, its angles in degrees, its times in seconds and its colours in one form.
fn measured(text: &str, scope: &Scope, platform: &dyn Platform) -> Option<String> {
    rewrite(text, &mut |word| {
        let fixed = |unit, suffix| Some(decimal(scope.amount(word, unit)?.fixed()?) + suffix);
        let length = || {
            scope
                .amount(word, Unit::Length)
                .map(|amount| amount.to_string())
        };
        let written = fixed(Unit::Number, "")
            .or_else(length)
            .or_else(|| fixed(Unit::Degrees, "deg"));
        written
            .or_else(|| fixed(Unit::Seconds, "s"))
            .or_else(|| platform.color(word))
            .map(Some)
    })
}

fn quoted(text: &str) -> String {
    cssparser::Token::QuotedString(text.into()).to_css_string()
}

/// A list of families, with quotes around each that is more than one word.
fn families(text: &str) -> Option<String> {
    let family = |written: String| {
        let is_name = |word: &&str| cssparser::Parser::new(word).expect_ident().is_ok();
        let name = unquote(&written)
            .or_else(|| words(&written).iter().all(is_name).then(|| written.clone()))?;
        let is_plain = !name.is_empty() && words(&name) == [&*name] && is_name(&&*name);
        Some(if is_plain { name } else { quoted(&name) })
    };
    Some(
        split(text, ",")
            .into_iter()
            .map(family)
            .collect::<Option<Vec<_>>>()?
            .join(", "),
    )
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(&decimal(*number)),
            Self::Integer(whole) => whole.fmt(f),
            Self::Length(amount) => amount.fmt(f),
            _ => f.write_str(self.word()),
        }
    }
}
