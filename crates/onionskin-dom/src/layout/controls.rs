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
            // Room is kept for a scroll bar.
            let width = element.number("cols").unwrap_or(20.0) * average_width(style) + 15.0;
            Natural::fixed(
                width,
                element.number("rows").unwrap_or(2.0) * style.line_height(),
                Baseline::Margin,
            )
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

/// The width of an average letter. Fonts declare it; this is what Arial and Courier do.
fn average_width(style: &Style) -> f32 {
    (style.font.size * 0.5796)
        .round()
        .max(style.font.advance(None, '0'))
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
        "number"
            if element
                .attribute("min")
                .and(element.attribute("max"))
                .is_some() =>
        {
            return (text(56.0), width_guess("the width of a number field"));
        }
        _ => {
            let (average, widest) = (average_width(style), (style.font.size * 1.845).round());
            let natural = text(average * (element.number("size").unwrap_or(20.0) - 1.0) + widest);
            return (
                natural,
                width_guess("the width of a field in this font")
                    .filter(|_| !style.font.is_like_arial()),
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
    let line = style.font.heights().line();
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
            (Natural::fixed(widest, line, Baseline::Text), None)
        }
        // With the arrow and the padding around the text.
        None => (
            Natural::fixed(widest + 20.0, line + 2.0, Baseline::Text),
            None,
        ),
    }
}
