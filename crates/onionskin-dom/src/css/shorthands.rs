//! Shorthands, logical properties and old names, each as the longhands that it stands for.

use super::properties::{Property, uncomputed_initial};
use super::syntax::{is_among, join, split, unquote, words};
use super::value::WIDE_KEYWORDS;

/// How a shorthand shares its words among its parts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// Another name for its one part.
    Alias,
    /// One to four values, for top, right, bottom and left; or one or two, for a pair.
    Sides,
    /// Each word goes to the first part that takes it.
    AnyOrder,
    /// A list of such, with commas between.
    Layers,
    /// Lines of a grid, with slashes between.
    Lines,
    Background,
    Flex,
    Font,
    Template,
}

/// By name: the shape, and the parts, where `*` stands for the name itself.
const SHORTHANDS: &[(&str, Shape, &str)] = &[
    (
        "margin padding",
        Shape::Sides,
        "*-top *-right *-bottom *-left",
    ),
    ("inset", Shape::Sides, "top right bottom left"),
    (
        "margin-block margin-inline padding-block padding-inline inset-block inset-inline",
        Shape::Sides,
        "*-start *-end",
    ),
    (
        "border-width",
        Shape::Sides,
        "border-top-width border-right-width border-bottom-width border-left-width",
    ),
    (
        "border-style",
        Shape::Sides,
        "border-top-style border-right-style border-bottom-style border-left-style",
    ),
    (
        "border-color",
        Shape::Sides,
        "border-top-color border-right-color border-bottom-color border-left-color",
    ),
    (
        "border-radius",
        Shape::Sides,
        "border-top-left-radius border-top-right-radius border-bottom-right-radius border-bottom-left-radius",
    ),
    (
        "border-block-width",
        Shape::Sides,
        "border-block-start-width border-block-end-width",
    ),
    (
        "border-block-style",
        Shape::Sides,
        "border-block-start-style border-block-end-style",
    ),
    (
        "border-block-color",
        Shape::Sides,
        "border-block-start-color border-block-end-color",
    ),
    (
        "border-inline-width",
        Shape::Sides,
        "border-inline-start-width border-inline-end-width",
    ),
    (
        "border-inline-style",
        Shape::Sides,
        "border-inline-start-style border-inline-end-style",
    ),
    (
        "border-inline-color",
        Shape::Sides,
        "border-inline-start-color border-inline-end-color",
    ),
    ("overflow", Shape::Sides, "*-x *-y"),
    ("gap grid-gap", Shape::Sides, "row-gap column-gap"),
    ("place-items", Shape::Sides, "align-items justify-items"),
    ("place-self", Shape::Sides, "align-self justify-self"),
    (
        "place-content",
        Shape::Sides,
        "align-content justify-content",
    ),
    (
        "border border-top border-right border-bottom border-left border-block border-inline outline",
        Shape::AnyOrder,
        "*-width *-style *-color",
    ),
    ("flex-flow", Shape::AnyOrder, "flex-direction flex-wrap"),
    ("columns", Shape::AnyOrder, "column-count column-width"),
    (
        "animation",
        Shape::Layers,
        "*-duration *-timing-function *-delay *-iteration-count *-direction *-fill-mode *-play-state *-name",
    ),
    (
        "transition",
        Shape::Layers,
        "*-duration *-timing-function *-delay *-property",
    ),
    ("grid-row grid-column", Shape::Lines, "*-start *-end"),
    (
        "grid-area",
        Shape::Lines,
        "grid-row-start grid-column-start grid-row-end grid-column-end",
    ),
    ("container", Shape::Lines, "*-name *-type"),
    ("background", Shape::Background, "*-color *-image"),
    ("flex", Shape::Flex, "*-grow *-shrink *-basis"),
    (
        "font",
        Shape::Font,
        "*-style *-variant *-weight *-size line-height *-family",
    ),
    ("grid-template", Shape::Template, "*-rows *-columns *-areas"),
    (
        "grid",
        Shape::Template,
        "*-template-rows *-template-columns *-template-areas *-auto-rows *-auto-columns *-auto-flow",
    ),
    ("word-wrap", Shape::Alias, "overflow-wrap"),
    ("text-wrap-mode", Shape::Alias, "text-wrap"),
    ("grid-row-gap", Shape::Alias, "row-gap"),
    ("grid-column-gap", Shape::Alias, "column-gap"),
];

/// The shape and the parts of a property that is no longhand. Its parts may be shorthands too.
pub(crate) fn parts(name: &str, rtl: bool) -> Option<(Shape, Vec<String>)> {
    if let Some((_, shape, parts)) = SHORTHANDS.iter().find(|row| is_among(name, row.0)) {
        return Some((
            *shape,
            parts
                .split(' ')
                .map(|part| part.replace('*', name))
                .collect(),
        ));
    }
    let (start, end) = if rtl {
        ("right", "left")
    } else {
        ("left", "right")
    };
    let logical = [
        ("-webkit-", ""),
        ("inline-size", "width"),
        ("block-size", "height"),
        ("block-start", "top"),
        ("block-end", "bottom"),
        ("inline-start", start),
        ("inline-end", end),
    ];
    let physical = logical
        .iter()
        .find(|row| name.contains(row.0))
        .map(|row| name.replace(row.0, row.1))?;
    Some((
        Shape::Alias,
        vec![physical.trim_start_matches("inset-").to_owned()],
    ))
}

/// The longhands that `name` sets: itself, if it is one. None for a name that is no property.
pub(crate) fn longhands(name: &str, rtl: bool) -> Vec<String> {
    if Property::named(name).is_some()
        || uncomputed_initial(name).is_some()
        || name.starts_with("--")
    {
        return vec![name.to_owned()];
    }
    parts(name, rtl).map_or_else(Vec::new, |(_, parts)| {
        parts.iter().flat_map(|part| longhands(part, rtl)).collect()
    })
}

/// Whether `name` is a property that a page may set.
pub fn is_property(name: &str) -> bool {
    !longhands(name, false).is_empty()
}

pub(crate) struct Expander<'a> {
    /// Whether a longhand takes a value.
    pub takes: &'a dyn Fn(Property, &str) -> bool,
    pub rtl: bool,
}

impl Expander<'_> {
    /// Each longhand with its value, or `None` if the declaration is invalid.
    pub fn expand(&self, name: &str, text: &str) -> Option<Vec<(String, String)>> {
        let own = || vec![(name.to_owned(), text.to_owned())];
        if is_among(text, WIDE_KEYWORDS) {
            let all: Vec<_> = longhands(name, self.rtl)
                .into_iter()
                .map(|name| (name, text.to_ascii_lowercase()))
                .collect();
            return (!all.is_empty()).then_some(all);
        }
        if let Some(property) = Property::named(name) {
            return (self.takes)(property, text).then(own);
        }
        let Some((shape, parts)) = parts(name, self.rtl) else {
            return (uncomputed_initial(name).is_some() || name.starts_with("--")).then(own);
        };
        let values = self.share(name, shape, &parts, text)?;
        let value = |at: usize| {
            values
                .get(at)
                .map(String::as_str)
                .filter(|value| !value.is_empty())
                .unwrap_or("initial")
        };
        let each = parts
            .iter()
            .enumerate()
            .map(|(at, part)| self.expand(part, value(at)));
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    }

    fn fits(&self, name: &str, word: &str) -> bool {
        !is_among(word, WIDE_KEYWORDS) && self.expand(name, word).is_some()
    }

    /// The text for each part; empty, or left off the end, for one that takes its initial value.
    fn share(&self, name: &str, shape: Shape, parts: &[String], text: &str) -> Option<Vec<String>> {
        let mut words = words(text);
        match shape {
            Shape::Alias => Some(vec![text.to_owned()]),
            Shape::Sides => {
                // The second radii of corners, and the safety of alignments, move no box.
                words.truncate(
                    words
                        .iter()
                        .position(|word| *word == "/")
                        .unwrap_or(words.len()),
                );
                words.retain(|word| !is_among(word, "safe unsafe"));
                let from = |at: usize| {
                    [at, at % 2, 0]
                        .into_iter()
                        .find_map(|at| Some((*words.get(at)?).to_owned()))
                };
                (0..parts.len())
                    .map(from)
                    .collect::<Option<_>>()
                    .filter(|_| words.len() <= parts.len())
            }
            Shape::AnyOrder => any_order(&words, parts, |part, word| self.fits(part, word)),
            Shape::Layers => {
                let layers = words
                    .split(|word| *word == ",")
                    .map(|layer| any_order(layer, parts, fits_timing));
                let layers = layers.collect::<Option<Vec<_>>>()?;
                let list = |(at, part): (usize, &String)| {
                    let initial =
                        Property::named(part).map_or("", |property| property.definition().initial);
                    layers
                        .iter()
                        .map(|layer| {
                            if layer[at].is_empty() {
                                initial
                            } else {
                                &layer[at]
                            }
                        })
                        .collect::<Vec<_>>()
                        .join(", ")
                };
                Some(parts.iter().enumerate().map(list).collect())
            }
            Shape::Lines => {
                let mut lines = split(text, "/");
                // An end that is left out repeats its start, if that is a name.
                while lines.len() < parts.len() && name != "container" {
                    let start = &lines[lines.len().saturating_sub(parts.len() / 2)];
                    let is_name = !start.contains(' ') && start.parse::<i32>().is_err();
                    lines.push(if is_name {
                        start.clone()
                    } else {
                        String::new()
                    });
                }
                Some(lines)
            }
            Shape::Background => {
                let color = words.iter().rfind(|word| self.fits(&parts[0], word));
                let images: Vec<_> = words
                    .iter()
                    .copied()
                    .filter(|word| word.starts_with("url(") || word.contains("gradient("))
                    .collect();
                Some(vec![
                    color.copied().unwrap_or("").to_owned(),
                    images.join(", "),
                ])
            }
            Shape::Flex if text == "none" => Some(["0", "0", "auto"].map(String::from).into()),
            Shape::Flex => {
                let shared = any_order(&words, parts, |part, word| self.fits(part, word))?;
                let or = |(value, otherwise): (String, &str)| {
                    if value.is_empty() {
                        otherwise.to_owned()
                    } else {
                        value
                    }
                };
                Some(shared.into_iter().zip(["1", "1", "0%"]).map(or).collect())
            }
            Shape::Font => self.font(&words),
            Shape::Template => template(&words),
        }
    }

    fn font(&self, words: &[&str]) -> Option<Vec<String>> {
        if let [word] = words {
            let is_system = is_among(
                word,
                "caption icon menu message-box small-caption status-bar",
            );
            return is_system.then(|| ["", "", "", "16px", "", "Arial"].map(String::from).into());
        }
        let at = words.iter().position(|word| {
            self.fits("font-size", word) && word.parse::<f32>().map_or(true, |size| size == 0.0)
        })?;
        let mut values = vec![String::new(); 6];
        for word in words[..at].iter().filter(|word| {
            !is_among(
                word,
                "normal condensed expanded semi-condensed semi-expanded",
            )
        }) {
            let fits = [
                self.fits("font-style", word),
                *word == "small-caps",
                self.fits("font-weight", word),
            ];
            values[fits.iter().position(|&fits| fits)?] = (*word).to_owned();
        }
        let (height, families) = match &words[at + 1..] {
            ["/", height, families @ ..] => (*height, families),
            families => ("", families),
        };
        values[3..].clone_from_slice(&[words[at].to_owned(), height.to_owned(), join(families)]);
        (!families.is_empty()).then_some(values)
    }
}

fn any_order(
    words: &[&str],
    parts: &[String],
    fits: impl Fn(&str, &str) -> bool,
) -> Option<Vec<String>> {
    let mut values = vec![String::new(); parts.len()];
    for word in words {
        let at = (0..parts.len()).find(|&at| values[at].is_empty() && fits(&parts[at], word))?;
        values[at] = (*word).to_owned();
    }
    Some(values).filter(|_| !words.is_empty())
}

/// Whether `word` can be that part of an animation or a transition.
fn fits_timing(part: &str, word: &str) -> bool {
    let is_number = |text: &str| text.parse::<f32>().is_ok();
    let is_time = word.starts_with("calc(")
        || word
            .strip_suffix('s')
            .is_some_and(|rest| is_number(rest.trim_end_matches('m')));
    match part.split_once('-').map_or("", |(_, part)| part) {
        "duration" | "delay" => is_time,
        "timing-function" => {
            word.ends_with(')') && !is_time
                || is_among(
                    word,
                    "linear ease ease-in ease-out ease-in-out step-start step-end",
                )
        }
        "iteration-count" => is_number(word) || word == "infinite",
        "direction" => is_among(word, "normal reverse alternate alternate-reverse"),
        "fill-mode" => is_among(word, "forwards backwards both"),
        "play-state" => is_among(word, "running paused"),
        _ => !is_time,
    }
}

/// Rows, columns and areas; then automatic rows, automatic columns and the flow.
fn template(words: &[&str]) -> Option<Vec<String>> {
    let mut values = vec![String::new(); 6];
    let sides: Vec<_> = words.split(|word| *word == "/").collect();
    for (axis, side) in sides.iter().enumerate().take(2) {
        let (areas, mut tracks): (Vec<&str>, Vec<&str>) = (
            side.iter()
                .copied()
                .filter(|word| unquote(word).is_some())
                .collect(),
            Vec::new(),
        );
        for (at, word) in side
            .iter()
            .enumerate()
            .filter(|(_, word)| !is_among(word, "auto-flow dense"))
        {
            let is_sized = side
                .get(at + 1)
                .is_some_and(|next| unquote(next).is_none() && !next.starts_with('['));
            tracks.extend(if unquote(word).is_none() {
                Some(*word)
            } else {
                (!is_sized).then_some("auto")
            });
        }
        let flows = side.contains(&"auto-flow");
        values[axis + if flows { 3 } else { 0 }] = join(&tracks);
        if flows {
            values[5] = ["row", "column"][axis].to_owned()
                + if side.contains(&"dense") {
                    " dense"
                } else {
                    ""
                };
        } else if axis == 0 {
            values[2] = join(&areas);
        }
    }
    Some(values).filter(|_| sides.len() <= 2)
}
