//! The `filter` attribute: a list of CSS filter functions.

use cssparser::{Parser, match_ignore_ascii_case};

use super::color_syntax::color;
use super::value::{Kind, Scope};
use super::{Color, arguments, attempt, eat_word, entire};

/// One filter function. Amounts are fractions and lengths are pixels; all are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Filter {
    /// By this standard deviation.
    Blur(f64),
    Brightness(f64),
    Contrast(f64),
    Grayscale(f64),
    /// In radians.
    HueRotate(f64),
    Invert(f64),
    Opacity(f64),
    Saturate(f64),
    Sepia(f64),
    /// `blur` is a standard deviation.
    DropShadow {
        dx: f64,
        dy: f64,
        blur: f64,
        color: Color,
    },
}

/// Parses a filter list; `none` is the empty one.
pub(crate) fn parse(text: &str) -> Option<Vec<Filter>> {
    entire(text, |parser| {
        let mut filters = Vec::new();
        if eat_word(parser, "none") {
            return Some(filters);
        }
        while filters.is_empty() || !parser.is_exhausted() {
            let name = parser.expect_function().ok()?.clone();
            filters.push(arguments(parser, |parser| function(&name, parser))?);
        }
        Some(filters)
    })
}

fn function(name: &str, parser: &mut Parser) -> Option<Filter> {
    Some(match_ignore_ascii_case! { name,
        "blur" => Filter::Blur(deviation(parser)?),
        "brightness" => Filter::Brightness(amount(parser)?),
        "contrast" => Filter::Contrast(amount(parser)?),
        "grayscale" => Filter::Grayscale(amount(parser)?.min(1.0)),
        "hue-rotate" => {
            let degrees = Scope::CANVAS.measure(parser, Kind::Angle).unwrap_or(0.0);
            Filter::HueRotate(degrees.to_radians())
        },
        "invert" => Filter::Invert(amount(parser)?.min(1.0)),
        "opacity" => Filter::Opacity(amount(parser)?.min(1.0)),
        "saturate" => Filter::Saturate(amount(parser)?),
        "sepia" => Filter::Sepia(amount(parser)?.min(1.0)),
        "drop-shadow" => drop_shadow(parser)?,
        _ => return None,
    })
}

fn amount(parser: &mut Parser) -> Option<f64> {
    let amount = attempt(parser, |parser| Scope::CANVAS.fraction(parser));
    Some(amount.unwrap_or(1.0)).filter(|&amount| amount >= 0.0)
}

fn deviation(parser: &mut Parser) -> Option<f64> {
    let pixels = Scope::CANVAS.measure(parser, Kind::Length);
    Some(pixels.unwrap_or(0.0)).filter(|&pixels| pixels >= 0.0)
}

fn drop_shadow(parser: &mut Parser) -> Option<Filter> {
    let leading = attempt(parser, color);
    Some(Filter::DropShadow {
        dx: Scope::CANVAS.measure(parser, Kind::Length)?,
        dy: Scope::CANVAS.measure(parser, Kind::Length)?,
        blur: deviation(parser)?,
        color: leading
            .or_else(|| attempt(parser, color))
            .unwrap_or(Color::BLACK),
    })
}

#[cfg(test)]
mod tests {
    use super::Filter::*;
    use super::*;

    #[test]
    fn functions_keep_their_order_and_take_defaults() {
        let filters = parse("BLUR(3pt) sepia(250%)invert() hue-rotate(0.5turn) brightness(2)");
        let half_turn = HueRotate(std::f64::consts::PI);
        assert_eq!(
            filters.unwrap(),
            [
                Blur(4.0),
                Sepia(1.0),
                Invert(1.0),
                half_turn,
                Brightness(2.0)
            ]
        );
        assert_eq!(parse(" none "), Some(vec![]));
    }

    #[test]
    fn a_drop_shadow_takes_its_colour_on_either_side() {
        let shadow = DropShadow {
            dx: 1.0,
            dy: -2.0,
            blur: 3.0,
            color: Color::rgb(255, 0, 0),
        };
        for text in [
            "drop-shadow(red 1px -2px 3px)",
            "drop-shadow(1px -2px calc(1px * 3) #f00)",
        ] {
            assert_eq!(parse(text).unwrap(), [shadow]);
        }
    }

    #[test]
    fn one_bad_function_spoils_the_list() {
        let bad = "|inherit|blur(10)|blur(-1px)|blur(5%)|none blur(1px)|opacity(-1)|hue-rotate(90)|\
                   blur(1px), sepia(1)|drop-shadow(1px)|drop-shadow(red 1px 1px red)|url(#f)|sepia(1px)";
        for text in bad.split('|') {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
