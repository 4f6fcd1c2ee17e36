//! Numbers, percentages, lengths and angles, written plainly or with `calc()` and its kin.

use cssparser::{Parser, Token, match_ignore_ascii_case};

use super::{arguments, attempt, eat_comma, eat_sign, look_up};

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Number,
    /// In hundredths.
    Percent,
    /// In pixels.
    Length,
    /// In degrees.
    Angle,
}

/// What relative units and names stand for where a value is written.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// The pixels in `1em`.
    pub em: f64,
    /// Whether a percentage is a length, as a share of `em`.
    pub percent_of_em: bool,
    /// The channel names of a relative colour.
    pub names: &'a [(&'a str, f64)],
}

impl Scope<'_> {
    /// The scope of a canvas with no style of its own, whose font is 10 pixels.
    pub const CANVAS: Scope<'static> = Scope {
        em: 10.0,
        percent_of_em: false,
        names: &[],
    };

    /// The pixels or degrees in one `unit`. Units of a font's own measures take the fallbacks of CSS Values.
    pub fn unit(&self, unit: &str) -> Option<(f64, Kind)> {
        let pixels = match_ignore_ascii_case! { unit,
            "deg" => return Some((1.0, Kind::Angle)),
            "grad" => return Some((0.9, Kind::Angle)),
            "rad" => return Some((1.0_f64.to_degrees(), Kind::Angle)),
            "turn" => return Some((360.0, Kind::Angle)),
            "px" => 1.0,
            "pt" => 96.0 / 72.0,
            "pc" | "rem" => 16.0,
            "in" => 96.0,
            "cm" => 96.0 / 2.54,
            "mm" => 96.0 / 25.4,
            "q" => 96.0 / 101.6,
            "em" | "ic" => self.em,
            "ex" | "ch" => self.em / 2.0,
            // Hundredths of the 1280x720 window that pages see.
            "vw" | "vmax" => 12.8,
            "vh" | "vmin" => 7.2,
            _ => return None,
        };
        Some((pixels, Kind::Length))
    }

    /// Parses one value. It is always finite.
    pub fn value(&self, parser: &mut Parser) -> Option<(f64, Kind)> {
        let (amount, kind) = self.term(parser, false)?;
        let most = f64::from(f32::MAX);
        let finite = if amount.is_nan() { 0.0 } else { amount };
        Some((finite.clamp(-most, most), kind))
    }

    /// Parses a length or an angle; zero needs no unit.
    pub fn measure(&self, parser: &mut Parser, wanted: Kind) -> Option<f64> {
        attempt(parser, |parser| {
            let (amount, kind) = self.value(parser)?;
            (kind == wanted || (kind == Kind::Number && amount == 0.0)).then_some(amount)
        })
    }

    /// Parses a number, or a percentage of one.
    pub fn fraction(&self, parser: &mut Parser) -> Option<f64> {
        match self.value(parser)? {
            (amount, Kind::Number) => Some(amount),
            (amount, Kind::Percent) => Some(amount / 100.0),
            _ => None,
        }
    }

    fn term(&self, parser: &mut Parser, in_calc: bool) -> Option<(f64, Kind)> {
        const CONSTANTS: [(&str, f64); 5] = [
            ("pi", std::f64::consts::PI),
            ("e", std::f64::consts::E),
            ("infinity", f64::INFINITY),
            ("-infinity", f64::NEG_INFINITY),
            ("nan", f64::NAN),
        ];
        match *parser.next().ok()? {
            Token::Number { value, .. } => Some((value.into(), Kind::Number)),
            Token::Percentage {
                unit_value,
                int_value,
                ..
            } => {
                // The integer is exact where the f32 is not, and 70% of 255 must round up.
                let percent = int_value.map_or(f64::from(unit_value) * 100.0, f64::from);
                Some(match self.percent_of_em {
                    true => (percent * self.em / 100.0, Kind::Length),
                    false => (percent, Kind::Percent),
                })
            }
            Token::Dimension {
                value, ref unit, ..
            } => {
                let (scale, kind) = self.unit(unit)?;
                Some((f64::from(value) * scale, kind))
            }
            Token::Ident(ref name) => look_up(self.names, name)
                .or_else(|| look_up(&CONSTANTS, name).filter(|_| in_calc))
                .map(|amount| (amount, Kind::Number)),
            Token::ParenthesisBlock if in_calc => arguments(parser, |parser| self.sum(parser)),
            Token::Function(ref name) => {
                let name = name.clone();
                arguments(parser, |parser| self.function(&name, parser))
            }
            _ => None,
        }
    }

    fn function(&self, name: &str, parser: &mut Parser) -> Option<(f64, Kind)> {
        let (first, kind) = self.sum(parser)?;
        let mut rest = Vec::new();
        while eat_comma(parser) {
            rest.push(self.sum(parser).filter(|value| value.1 == kind)?.0);
        }
        let amount = match (name.to_ascii_lowercase().as_str(), &rest[..]) {
            ("calc", []) => first,
            ("abs", []) => first.abs(),
            ("min", _) => rest.into_iter().fold(first, f64::min),
            ("max", _) => rest.into_iter().fold(first, f64::max),
            ("clamp", &[wanted, most]) => wanted.min(most).max(first),
            _ => return None,
        };
        Some((amount, kind))
    }

    fn sum(&self, parser: &mut Parser) -> Option<(f64, Kind)> {
        let (mut total, kind) = self.product(parser)?;
        loop {
            let sign = if eat_sign(parser, '+') {
                1.0
            } else if eat_sign(parser, '-') {
                -1.0
            } else {
                return Some((total, kind));
            };
            total += sign * self.product(parser).filter(|value| value.1 == kind)?.0;
        }
    }

    fn product(&self, parser: &mut Parser) -> Option<(f64, Kind)> {
        let mut left = self.term(parser, true)?;
        loop {
            left = if eat_sign(parser, '*') {
                match (left, self.term(parser, true)?) {
                    ((a, Kind::Number), (b, kind)) | ((a, kind), (b, Kind::Number)) => {
                        (a * b, kind)
                    }
                    _ => return None,
                }
            } else if eat_sign(parser, '/') {
                match self.term(parser, true)? {
                    (divisor, Kind::Number) => (left.0 / divisor, left.1),
                    (divisor, kind) if kind == left.1 => (left.0 / divisor, Kind::Number),
                    _ => return None,
                }
            } else {
                return Some(left);
            };
        }
    }
}
