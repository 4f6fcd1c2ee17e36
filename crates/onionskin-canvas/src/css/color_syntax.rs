//! The grammar of CSS Color 4, with Color 5's `color-mix()` and relative colours.

use cssparser::color::{parse_hash_color, parse_named_color};
use cssparser::{Parser, Token};

use super::color::Color;
use super::color_space::Space::{self, *};
use super::value::{Kind, Scope};
use super::{arguments, attempt, eat_comma, eat_sign, eat_word, keyword, look_up};

/// The spaces that have a function of their own.
pub(super) const FUNCTIONS: [(&str, Space); 9] = [
    ("rgb", Rgb),
    ("rgba", Rgb),
    ("hsl", Hsl),
    ("hsla", Hsl),
    ("hwb", Hwb),
    ("lab", Lab),
    ("lch", Lch),
    ("oklab", Oklab),
    ("oklch", Oklch),
];

/// The spaces that `color()` takes.
pub(super) const PREDEFINED: [(&str, Space); 9] = [
    ("srgb", Srgb),
    ("srgb-linear", SrgbLinear),
    ("display-p3", DisplayP3),
    ("a98-rgb", A98Rgb),
    ("prophoto-rgb", ProphotoRgb),
    ("rec2020", Rec2020),
    ("xyz-d50", XyzD50),
    ("xyz-d65", XyzD65),
    ("xyz", XyzD65),
];

/// System colours in Chromium's light scheme. A canvas has no inherited colour, so `currentcolor` is black.
const SYSTEM: [(u32, &str); 10] = [
    (
        0x000000,
        "currentcolor canvastext buttontext buttonborder fieldtext marktext captiontext infotext menutext windowtext",
    ),
    (
        0x000000,
        "activeborder inactiveborder threeddarkshadow threedhighlight threedlightshadow threedshadow windowframe",
    ),
    (
        0xffffff,
        "canvas field highlighttext selecteditemtext accentcolortext activecaption appworkspace background",
    ),
    (
        0xffffff,
        "inactivecaption infobackground menu scrollbar window",
    ),
    (
        0xefefef,
        "buttonface buttonhighlight buttonshadow threedface",
    ),
    (0x808080, "graytext inactivecaptiontext"),
    (0x1967d2, "highlight selecteditem accentcolor"),
    (0x0000ee, "linktext"),
    (0x551a8b, "visitedtext"),
    (0xffff00, "mark"),
];

/// Parses one colour.
pub(super) fn color(parser: &mut Parser) -> Option<Color> {
    match parser.next().ok()? {
        Token::Hash(digits) | Token::IDHash(digits) => hex(digits),
        Token::Ident(name) => named(name),
        Token::Function(name) => {
            let name = name.clone();
            arguments(parser, |parser| function(&name, parser))
        }
        _ => None,
    }
}

/// The colour of the digits after a `#`.
pub(super) fn hex(digits: &str) -> Option<Color> {
    let (r, g, b, alpha) = parse_hash_color(digits.as_bytes()).ok()?;
    Some(Color::rgba(r, g, b, alpha.into()))
}

fn named(name: &str) -> Option<Color> {
    if let Ok((r, g, b)) = parse_named_color(name) {
        return Some(Color::rgb(r, g, b));
    }
    let others = [
        ("transparent", Color::TRANSPARENT),
        ("activetext", Color::rgb(255, 0, 0)),
    ];
    look_up(&others, name).or_else(|| {
        let has_name = |names: &str| names.split(' ').any(|n| n.eq_ignore_ascii_case(name));
        let [_, r, g, b] = SYSTEM.iter().find(|row| has_name(row.1))?.0.to_be_bytes();
        Some(Color::rgb(r, g, b))
    })
}

fn function(name: &str, parser: &mut Parser) -> Option<Color> {
    let own_space = look_up(&FUNCTIONS, name);
    if let Some(space @ (Rgb | Hsl)) = own_space
        && let Some(values) = attempt(parser, |parser| with_commas(parser, space))
    {
        return Some(Color::in_bytes(space, values));
    }
    if name.eq_ignore_ascii_case("color-mix") {
        return mix(parser);
    }
    let origin = if eat_word(parser, "from") {
        Some(color(parser)?)
    } else {
        None
    };
    let space = match own_space {
        Some(space) => space,
        None if name.eq_ignore_ascii_case("color") => keyword(parser, &PREDEFINED)?,
        None => return None,
    };
    let values = with_spaces(parser, space, origin)?;
    Some(match (space, origin) {
        (Rgb | Hsl | Hwb, None) => Color::in_bytes(space, values),
        _ => Color::in_space(space, values),
    })
}

/// A space's channel names, and the value of `100%` in each.
fn channels(space: Space) -> [(&'static str, f64); 3] {
    match space {
        Rgb => [("r", 255.0), ("g", 255.0), ("b", 255.0)],
        Hsl => [("h", 0.0), ("s", 100.0), ("l", 100.0)],
        Hwb => [("h", 0.0), ("w", 100.0), ("b", 100.0)],
        Lab => [("l", 100.0), ("a", 125.0), ("b", 125.0)],
        Lch => [("l", 100.0), ("c", 150.0), ("h", 0.0)],
        Oklab => [("l", 1.0), ("a", 0.4), ("b", 0.4)],
        Oklch => [("l", 1.0), ("c", 0.4), ("h", 0.0)],
        XyzD50 | XyzD65 => [("x", 1.0), ("y", 1.0), ("z", 1.0)],
        _ => [("r", 1.0), ("g", 1.0), ("b", 1.0)],
    }
}

/// Brings a parsed value into the units and range of channel `index`.
fn channel(space: Space, index: usize, (amount, kind): (f64, Kind)) -> Option<f64> {
    let full = channels(space)[index].1;
    let amount = match (kind, space.hue_channel() == Some(index)) {
        (Kind::Number | Kind::Angle, true) => return Some(amount.rem_euclid(360.0)),
        (Kind::Number, false) => amount,
        (Kind::Percent, false) => amount * full / 100.0,
        _ => return None,
    };
    Some(match (space, index) {
        (Lab | Lch | Oklab | Oklch, 0) | (Hsl, _) => amount.clamp(0.0, full),
        (Lch | Oklch | Hwb, _) => amount.max(0.0),
        _ => amount,
    })
}

/// The older syntax, which does not let numbers and percentages mix.
fn with_commas(parser: &mut Parser, space: Space) -> Option<[f64; 4]> {
    let scope = Scope::CANVAS;
    let first = scope.value(parser)?;
    let wanted = if space == Hsl { Kind::Percent } else { first.1 };
    let mut values = [channel(space, 0, first)?, 0.0, 0.0, 1.0];
    for index in [1, 2] {
        parser.expect_comma().ok()?;
        let value = scope.value(parser).filter(|value| value.1 == wanted)?;
        values[index] = channel(space, index, value)?;
    }
    if eat_comma(parser) {
        values[3] = scope.fraction(parser)?;
    }
    Some(values)
}

/// The newer syntax. A channel given as `none` is NaN.
fn with_spaces(parser: &mut Parser, space: Space, origin: Option<Color>) -> Option<[f64; 4]> {
    let known = origin.map(|color| color.values(space).map(or_zero));
    let [(a, _), (b, _), (c, _)] = channels(space);
    let names = known.map(|v| [(a, v[0]), (b, v[1]), (c, v[2]), ("alpha", v[3])]);
    let scope = Scope {
        names: names.as_ref().map_or(&[], |names| names),
        ..Scope::CANVAS
    };
    let mut values = [f64::NAN, f64::NAN, f64::NAN, known.map_or(1.0, |v| v[3])];
    for (index, value) in values[..3].iter_mut().enumerate() {
        if !eat_word(parser, "none") {
            *value = channel(space, index, scope.value(parser)?)?;
        }
    }
    if eat_sign(parser, '/') {
        values[3] = if eat_word(parser, "none") {
            f64::NAN
        } else {
            scope.fraction(parser)?
        };
    }
    Some(values)
}

/// A missing channel counts as zero wherever it is not being mixed.
pub(super) fn or_zero(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value }
}

/// Given how far one hue is ahead of another, in `0..360`, whether to go round backwards instead.
type HueRule = fn(f64) -> bool;

const HUE_RULES: [(&str, HueRule); 4] = [
    ("shorter", |ahead| ahead > 180.0),
    ("longer", |ahead| ahead > 0.0 && ahead < 180.0),
    ("increasing", |_| false),
    ("decreasing", |ahead| ahead > 0.0),
];

fn mix(parser: &mut Parser) -> Option<Color> {
    let (mut space, mut backwards) = (Oklab, HUE_RULES[0].1);
    if eat_word(parser, "in") {
        let own = attempt(parser, |p| {
            keyword(p, &FUNCTIONS).filter(|&space| space != Rgb)
        });
        space = own.or_else(|| keyword(parser, &PREDEFINED))?;
        if let Some(rule) = space
            .hue_channel()
            .and_then(|_| keyword(parser, &HUE_RULES))
        {
            backwards = eat_word(parser, "hue").then_some(rule)?;
        }
        parser.expect_comma().ok()?;
    }
    let (first, first_share) = ingredient(parser).filter(|_| eat_comma(parser))?;
    let (second, second_share) = ingredient(parser)?;
    let first_share = first_share.unwrap_or(second_share.map_or(0.5, |share| 1.0 - share));
    let total = first_share + second_share.unwrap_or(1.0 - first_share);
    let t = if total > 0.0 {
        1.0 - first_share / total
    } else {
        0.5
    };

    let (a, b) = (first.values(space), second.values(space));
    let fill_in = |own: [f64; 4], other: [f64; 4]| {
        [0, 1, 2, 3].map(|i| if own[i].is_nan() { other[i] } else { own[i] })
    };
    let (a, b) = (fill_in(a, b), fill_in(b, a));
    let alpha = a[3] + (b[3] - a[3]) * t;
    // Mixing premultiplied channels is mixing straight ones with weights scaled by alpha.
    let weight = if alpha > 0.0 { t * b[3] / alpha } else { t };
    let mut mixed = [0, 1, 2, 3].map(|i| a[i] + (b[i] - a[i]) * weight);
    if let Some(i) = space.hue_channel() {
        let ahead = (b[i] - a[i]).rem_euclid(360.0);
        let turn = if backwards(ahead) {
            ahead - 360.0
        } else {
            ahead
        };
        mixed[i] = (a[i] + turn * t).rem_euclid(360.0);
    }
    mixed[3] = alpha * total.min(1.0);
    Some(Color::in_space(space, mixed))
}

/// A colour and its share of a mix, in either order.
fn ingredient(parser: &mut Parser) -> Option<(Color, Option<f64>)> {
    let share = |parser: &mut Parser| match Scope::CANVAS.value(parser)? {
        (percent @ 0.0..=100.0, Kind::Percent) => Some(percent / 100.0),
        _ => None,
    };
    let before = attempt(parser, share);
    Some((color(parser)?, before.or_else(|| attempt(parser, share))))
}
