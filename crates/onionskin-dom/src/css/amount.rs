//! Numbers, lengths, angles and times, written plainly or with `calc()` and its kin.

use std::fmt;
use std::rc::Rc;

use cssparser::{Parser, Token, match_ignore_ascii_case};

use super::syntax::{decimal, inside};
use crate::fonts::Font;

/// What an amount measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    Number,
    /// Pixels, or a percentage.
    Length,
    Degrees,
    Seconds,
}

/// An amount that may wait to learn what 100% is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    /// So much, plus a share of the whole if a percentage was written.
    Sum(f32, Option<f32>),
    Min(Rc<[Amount]>),
    Max(Rc<[Amount]>),
    Add(Rc<[Amount]>),
}

impl Amount {
    pub fn of(&self, whole: f32) -> f32 {
        let each = |parts: &[Self], join: fn(f32, f32) -> f32| {
            parts
                .iter()
                .map(|part| part.of(whole))
                .reduce(join)
                .unwrap_or(0.0)
        };
        match self {
            Self::Sum(fixed, share) => fixed + share.map_or(0.0, |share| share * whole),
            Self::Min(parts) => each(parts, f32::min),
            Self::Max(parts) => each(parts, f32::max),
            Self::Add(parts) => each(parts, |a, b| a + b),
        }
    }

    /// Its value, if it has no percentage.
    pub fn fixed(&self) -> Option<f32> {
        match self {
            Self::Sum(fixed, None) => Some(*fixed),
            _ => None,
        }
    }

    fn times(&self, factor: f32) -> Self {
        let each = |parts: &[Self]| parts.iter().map(|part| part.times(factor)).collect();
        match (self, factor < 0.0) {
            (Self::Sum(fixed, share), _) => {
                Self::Sum(fixed * factor, share.map(|share| share * factor))
            }
            (Self::Min(parts), false) | (Self::Max(parts), true) => Self::Min(each(parts)),
            (Self::Min(parts) | Self::Max(parts), _) => Self::Max(each(parts)),
            (Self::Add(parts), _) => Self::Add(each(parts)),
        }
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Sum(a, p), Self::Sum(b, q)) => {
                Self::Sum(a + b, p.into_iter().chain(q).reduce(|p, q| p + q))
            }
            (Self::Add(parts), other) => Self::Add(parts.iter().cloned().chain([other]).collect()),
            (one, other) => Self::Add([one, other].into()),
        }
    }

    fn extreme(parts: Vec<Self>, make: fn(Rc<[Self]>) -> Self) -> Self {
        let is_fixed = parts.iter().all(|part| part.fixed().is_some());
        let all = make(parts.into());
        if is_fixed {
            Self::Sum(all.of(0.0), None)
        } else {
            all
        }
    }
}

/// As a length.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |parts: &[Self], between| {
            parts
                .iter()
                .map(Self::to_string)
                .collect::<Vec<_>>()
                .join(between)
        };
        match self {
            Self::Sum(fixed, None) => write!(f, "{}px", decimal(*fixed)),
            Self::Sum(0.0, Some(share)) => write!(f, "{}%", decimal(share * 100.0)),
            Self::Sum(fixed, Some(share)) => {
                let sign = if *fixed < 0.0 { '-' } else { '+' };
                write!(
                    f,
                    "calc({}% {sign} {}px)",
                    decimal(share * 100.0),
                    decimal(fixed.abs())
                )
            }
            Self::Min(parts) => write!(f, "min({})", list(parts, ", ")),
            Self::Max(parts) => write!(f, "max({})", list(parts, ", ")),
            Self::Add(parts) => write!(f, "calc({})", list(parts, " + ")),
        }
    }
}

/// What relative units stand for where a value is written.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub font: &'a Font,
    pub rem: f32,
    pub window: [f32; 2],
    pub container: [f32; 2],
    /// Whether a bare number is a length in pixels.
    pub quirks: bool,
}

type Term = (Amount, Unit);

/// The most pixels that Chromium lays out.
const LARGEST: f32 = 33_554_428.0;

impl Scope<'_> {
    /// Reads text that is one amount of `unit`.
    pub fn amount(&self, text: &str, unit: Unit) -> Option<Amount> {
        let mut parser = Parser::new(text);
        let (amount, its) = self
            .term(&mut parser, false)
            .filter(|_| parser.is_exhausted())?;
        let is_bare = its == Unit::Number && !text.contains('(');
        let stands_in = is_bare
            && unit != Unit::Seconds
            && (amount.of(0.0) == 0.0 || (self.quirks && unit == Unit::Length));
        let finite = |value: f32| {
            if value.is_nan() {
                0.0
            } else {
                value.clamp(-LARGEST, LARGEST)
            }
        };
        (its == unit || stands_in).then(|| match amount {
            Amount::Sum(fixed, share) => Amount::Sum(finite(fixed), share.map(finite)),
            other => other,
        })
    }

    /// A number, or a percentage of one.
    pub fn fraction(&self, text: &str) -> Option<f32> {
        let percentage = || {
            self.amount(text, Unit::Length)
                .filter(|amount| amount.fixed().is_none())
        };
        self.amount(text, Unit::Number)
            .or_else(percentage)
            .map(|amount| amount.of(1.0))
    }

    fn unit(&self, name: &str) -> Option<(f32, Unit)> {
        let [width, height] = self.window.map(|length| length / 100.0);
        let [across, down] = self.container.map(|length| length / 100.0);
        let pixels = match_ignore_ascii_case! { name,
            "deg" => return Some((1.0, Unit::Degrees)),
            "grad" => return Some((0.9, Unit::Degrees)),
            "rad" => return Some((1.0_f32.to_degrees(), Unit::Degrees)),
            "turn" => return Some((360.0, Unit::Degrees)),
            "s" => return Some((1.0, Unit::Seconds)),
            "ms" => return Some((0.001, Unit::Seconds)),
            "px" => 1.0,
            "pt" => 96.0 / 72.0,
            "pc" => 16.0,
            "in" => 96.0,
            "cm" => 96.0 / 2.54,
            "mm" => 96.0 / 25.4,
            "q" => 96.0 / 101.6,
            "em" | "ic" => self.font.size,
            "rem" => self.rem,
            "ex" => self.font.heights().x_height,
            "ch" => self.font.advance(None, '0'),
            "lh" => self.font.heights().line(),
            "vw" | "svw" | "lvw" | "dvw" | "vi" => width,
            "vh" | "svh" | "lvh" | "dvh" | "vb" => height,
            "vmin" | "svmin" | "lvmin" | "dvmin" => width.min(height),
            "vmax" | "svmax" | "lvmax" | "dvmax" => width.max(height),
            "cqw" | "cqi" => across,
            "cqh" | "cqb" => down,
            "cqmin" => across.min(down),
            "cqmax" => across.max(down),
            _ => return None,
        };
        Some((pixels, Unit::Length))
    }

    fn term(&self, parser: &mut Parser, in_calc: bool) -> Option<Term> {
        let (fixed, unit) = match *parser.next().ok()? {
            Token::Number { value, .. } => (value, Unit::Number),
            Token::Percentage { unit_value, .. } => {
                return Some((Amount::Sum(0.0, Some(unit_value)), Unit::Length));
            }
            Token::Dimension {
                value, ref unit, ..
            } => self.unit(unit).map(|(scale, unit)| (value * scale, unit))?,
            Token::Ident(ref name) if in_calc => match_ignore_ascii_case! { name,
                "pi" => (std::f32::consts::PI, Unit::Number),
                "e" => (std::f32::consts::E, Unit::Number),
                "infinity" => (LARGEST, Unit::Number),
                _ => return None,
            },
            Token::ParenthesisBlock if in_calc => return inside(parser, |parser| self.sum(parser)),
            Token::Function(ref name) => {
                let name = name.to_ascii_lowercase();
                return inside(parser, |parser| self.function(&name, parser));
            }
            _ => return None,
        };
        Some((Amount::Sum(fixed, None), unit))
    }

    fn function(&self, name: &str, parser: &mut Parser) -> Option<Term> {
        let mut word = |word| {
            parser
                .try_parse(|p| {
                    p.expect_ident_matching(word)
                        .and_then(|()| p.expect_comma())
                })
                .is_ok()
        };
        let round: fn(f32) -> f32 = match name {
            "round" if word("down") => f32::floor,
            "round" if word("up") => f32::ceil,
            "round" if word("to-zero") => f32::trunc,
            _ if name == "round" && word("nearest") => f32::round,
            _ => f32::round,
        };
        let (first, unit) = self.sum(parser)?;
        let mut parts = vec![first];
        while parser.try_parse(Parser::expect_comma).is_ok() {
            parts.push(self.sum(parser).filter(|term| term.1 == unit)?.0);
        }
        let radians = |angle: f32| {
            if unit == Unit::Degrees {
                angle.to_radians()
            } else {
                angle
            }
        };
        let amount = match (name, &parts[..]) {
            ("calc" | "-webkit-calc", [only]) => only.clone(),
            ("min", _) => Amount::extreme(parts, Amount::Min),
            ("max", _) => Amount::extreme(parts, Amount::Max),
            ("clamp", [least, ..]) if parts.len() == 3 => Amount::extreme(
                vec![
                    least.clone(),
                    Amount::extreme(parts[1..].to_vec(), Amount::Min),
                ],
                Amount::Max,
            ),
            _ => {
                let (fixed, unit) = match (
                    name,
                    &parts
                        .iter()
                        .map(Amount::fixed)
                        .collect::<Option<Vec<_>>>()?[..],
                ) {
                    ("abs", &[a]) => (a.abs(), unit),
                    ("round", &[a]) => (round(a), unit),
                    ("round", &[a, step]) => (round(a / step) * step, unit),
                    ("mod", &[a, b]) => (a - (a / b).floor() * b, unit),
                    ("rem", &[a, b]) => (a % b, unit),
                    ("sqrt", &[a]) => (a.sqrt(), unit),
                    ("pow", &[a, b]) => (libm::powf(a, b), unit),
                    ("sin", &[a]) => (libm::sinf(radians(a)), Unit::Number),
                    ("cos", &[a]) => (libm::cosf(radians(a)), Unit::Number),
                    ("tan", &[a]) => (libm::tanf(radians(a)), Unit::Number),
                    _ => return None,
                };
                return Some((Amount::Sum(fixed, None), unit));
            }
        };
        Some((amount, unit))
    }

    fn sum(&self, parser: &mut Parser) -> Option<Term> {
        let (mut total, unit) = self.product(parser)?;
        while let Some(sign) = operator(parser, ['+', '-']) {
            let (next, _) = self.product(parser).filter(|term| term.1 == unit)?;
            total = total.plus(next.times(if sign == '+' { 1.0 } else { -1.0 }));
        }
        Some((total, unit))
    }

    fn product(&self, parser: &mut Parser) -> Option<Term> {
        let mut left = self.term(parser, true)?;
        while let Some(sign) = operator(parser, ['*', '/']) {
            left = match (sign, left, self.term(parser, true)?) {
                ('*', (factor, Unit::Number), (amount, unit))
                | ('*', (amount, unit), (factor, Unit::Number)) => {
                    (amount.times(factor.fixed()?), unit)
                }
                ('/', (Amount::Sum(fixed, share), unit), (divisor, Unit::Number)) => {
                    let divisor = divisor.fixed()?;
                    (
                        Amount::Sum(fixed / divisor, share.map(|share| share / divisor)),
                        unit,
                    )
                }
                ('/', (amount, unit), (divisor, Unit::Number)) => {
                    (amount.times(1.0 / divisor.fixed()?), unit)
                }
                ('/', (amount, unit), (divisor, its)) if unit == its => (
                    Amount::Sum(amount.fixed()? / divisor.fixed()?, None),
                    Unit::Number,
                ),
                _ => return None,
            };
        }
        Some(left)
    }
}

fn operator(parser: &mut Parser, signs: [char; 2]) -> Option<char> {
    signs
        .into_iter()
        .find(|&sign| parser.try_parse(|parser| parser.expect_delim(sign)).is_ok())
}

/// Cuts a length down to the 64ths of a pixel that Chromium lays out in.
pub(crate) fn snap(length: f32) -> f32 {
    // The nudge keeps a length that is whole but for rounding.
    (length * 64.0 + 0.02_f32.copysign(length)).trunc() / 64.0 + 0.0
}
