//! The sizes that pictures and form controls have of themselves.

use super::guess::{Extent, Guess};
use super::replaced::{Baseline, Natural};
use crate::css::{Property as P, Style};
use crate::{Element, NodeId, Tree};

/// `None` for an element whose children make its size.
pub(super) fn natural(tree: &Tree, id: NodeId, style: &Style) -> Option<(Natural, Option<Guess>)> {
    let element = tree[id].element()?;
    let picture = |[width, height]: [f32; 2]| Natural {
        ratio: Some(width / height).filter(|ratio| ratio.is_normal()),
        ..Natural::fixed(width, height, Baseline::Margin)
    };
    let asked = || {
        [
            element.number("width").unwrap_or(300.0),
            element.number("height").unwrap_or(150.0),
        ]
    };
    let natural = match element.name() {
        "svg" => svg(element, style),
        _ if !element.is_html() => {
            return Some((
                Natural::fixed(0.0, 0.0, Baseline::Margin),
                Some(Guess::contents("MathML")),
            ));
        }
        "canvas" => picture(asked()),
        "img" => match (
            element.natural_size,
            element.attribute("alt").filter(|alt| !alt.is_empty()),
        ) {
            (None, Some(alt)) if element.attribute("src").is_some() => {
                let natural = Natural::fixed(
                    16.0 + style.font.width(alt),
                    style.line_height(),
                    Baseline::Text,
                );
                return Some((
                    natural,
                    Some(Guess::contents("the text of an image that has not loaded")),
                ));
            }
            (size, _) => picture(size.unwrap_or([0.0; 2])),
        },
        "video" if element.attribute("src").is_some() || tree[id].first.is_some() => {
            return Some((
                picture(asked()),
                Some(Guess::contents("the size of a video")),
            ));
        }
        "video" => picture([300.0, 150.0]),
        "iframe" | "embed" | "object" => Natural::fixed(300.0, 150.0, Baseline::Margin),
        "audio" => Natural::fixed(300.0, 54.0, Baseline::Margin),
        "progress" | "meter" => Natural::fixed(0.0, 0.0, Baseline::Margin),
        "input" => return Some(input(element, style)),
        "select" => return Some(select(tree, id, element, style)),
        "textarea" => {
            let ([average, _], guess) = letter_widths(style);
            let width = (element.number("cols").unwrap_or(20.0) * average - 0.05).ceil() + BAR;
            return Some((
                Natural::fixed(
                    width,
                    element.number("rows").unwrap_or(2.0) * style.line_height(),
                    Baseline::Margin,
                ),
                guess,
            ));
        }
        _ => return None,
    };
    Some((natural, None))
}

fn svg(element: &Element, style: &Style) -> Natural {
    let view = element
        .attribute("viewBox")
        .unwrap_or("")
        .split([' ', ','])
        .filter_map(|number| number.parse::<f32>().ok());
    let ratio = match view.collect::<Vec<_>>()[..] {
        [_, _, width, height] => Some(width / height),
        _ => style[P::Width]
            .pixels()
            .zip(style[P::Height].pixels())
            .map(|(width, height)| width / height),
    };
    match ratio.filter(|ratio| ratio.is_normal()) {
        None => Natural::fixed(300.0, 150.0, Baseline::Margin),
        ratio => Natural {
            size: [None; 2],
            ratio,
            baseline: Baseline::Margin,
        },
    }
}

/// The room kept for a scroll bar, or for the arrows of a number field.
const BAR: f32 = 15.0;

/// Those of the average and the widest letter, which a field is sized by.
fn letter_widths(style: &Style) -> ([f32; 2], Option<Guess>) {
    let guess = Guess {
        what: "the width of a field in this font",
        extent: Extent::Width,
    };
    let known = style.font.letter_widths();
    (
        known.unwrap_or([0.6, 1.8].map(|share| share * style.font.size)),
        known.is_none().then_some(guess),
    )
}

/// How many characters the longest value of a number field has, if its limits say.
fn digits(element: &Element) -> Option<f32> {
    let step = Some(element.attribute("step").unwrap_or("1")).filter(|&step| step != "any")?;
    let numbers = [element.attribute("min")?, element.attribute("max")?, step]
        .map(|number| number.split_at(number.find('.').unwrap_or(number.len())));
    let [whole, fraction] = numbers
        .iter()
        .fold([1, 0], |[most, places], (whole, fraction)| {
            [most.max(whole.len()), places.max(fraction.len())]
        });
    Some((whole + fraction) as f32)
}

fn input(element: &Element, style: &Style) -> (Natural, Option<Guess>) {
    let text = |width| {
        Natural::fixed(
            width,
            style.line_height().max(style.font.heights().line()),
            Baseline::Text,
        )
    };
    let label = |otherwise| {
        text(
            style
                .font
                .width(element.attribute("value").unwrap_or(otherwise)),
        )
    };
    let width_guess = |what| {
        Some(Guess {
            what,
            extent: Extent::Width,
        })
    };
    let natural = match &*element.attribute("type").unwrap_or("").to_ascii_lowercase() {
        "checkbox" | "radio" if style.is(P::Appearance, "none") => {
            Natural::fixed(0.0, 0.0, Baseline::Border)
        }
        "checkbox" | "radio" => Natural::fixed(13.0, 13.0, Baseline::Border),
        "range" if style.is(P::Appearance, "none") && style.is(P::Height, "auto") => {
            return (
                Natural::fixed(129.0, 16.0, Baseline::Border),
                Some(Guess::contents("the thumb of a restyled slider")),
            );
        }
        "range" => Natural::fixed(129.0, 16.0, Baseline::Border),
        "color" => Natural::fixed(44.0, 23.0, Baseline::Content),
        "button" => label(""),
        "submit" => label("Submit"),
        "reset" => label("Reset"),
        "file" => {
            return (
                Natural::fixed(238.0, 21.0, Baseline::Text),
                width_guess("the width of a file chooser"),
            );
        }
        "date" | "time" | "month" | "week" | "datetime-local" | "image" => {
            return (
                text(119.0),
                Some(Guess::contents("the size of a date, time or image input")),
            );
        }
        kind => {
            let (([average, widest], guess), digits) = (
                letter_widths(style),
                digits(element).filter(|_| kind == "number"),
            );
            let size = digits.or(element.number("size")).unwrap_or(20.0);
            return (
                text((average * (size - 1.0) + widest - 0.05).ceil() + digits.map_or(0.0, |_| BAR)),
                guess,
            );
        }
    };
    (natural, None)
}

fn select(tree: &Tree, id: NodeId, element: &Element, style: &Style) -> (Natural, Option<Guess>) {
    let options = tree.subtree(id).filter(|&id| tree.is(id, "option"));
    let widest = options
        .map(|id| style.font.width(tree.text(id).trim()))
        .fold(0.0, f32::max);
    let line = style.font.heights().ascent + style.font.heights().descent;
    let rows = element
        .number("size")
        .filter(|&rows| rows > 1.0)
        .or(element.attribute("multiple").map(|_| 4.0));
    match rows {
        Some(rows) => (
            Natural::fixed(widest + 4.0, rows * (line + 2.0), Baseline::Margin),
            Some(Guess::contents("the size of a list box")),
        ),
        None if style.is(P::Appearance, "none") => {
            let height = if style.is(P::LineHeight, "normal") {
                line
            } else {
                style.line_height()
            };
            (Natural::fixed(widest, height, Baseline::Text), None)
        }
        // With the arrow and the padding around the text.
        None => (
            Natural::fixed(widest + 20.0, line + 2.0, Baseline::Text),
            None,
        ),
    }
}
