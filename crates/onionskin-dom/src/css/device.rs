//! The window that a page is shown in, and what can be answered from it alone: media queries,
//! `@supports`, and whether a declaration is valid.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::amount::{Scope, Unit};
use super::properties::Property;
use super::sheet::declarations;
use super::shorthands::Expander;
use super::syntax::{function, is_among, split, words};
use super::value::Value;
use crate::fonts::{Face, Font};
use crate::{Platform, Selectors};

/// The window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// Its width and height in CSS pixels.
    pub size: [f32; 2],
    /// Device pixels in a CSS pixel.
    pub pixel_ratio: f32,
    /// Whether it is a touch screen.
    pub touch: bool,
}

/// The window, with the fonts and the document's mode.
pub(crate) struct Device {
    pub window: Window,
    pub quirks: bool,
    pub platform: Rc<dyn Platform>,
    pub initial_font: Font,
    faces: RefCell<FxHashMap<String, Rc<Face>>>,
}

impl Device {
    pub fn new(window: Window, quirks: bool, platform: Rc<dyn Platform>) -> Self {
        let face = Rc::new(Face::new(platform.clone(), "normal", 400.0, "serif"));
        Self {
            window,
            quirks,
            platform,
            initial_font: Font { face, size: 16.0 },
            faces: RefCell::default(),
        }
    }

    pub fn face(&self, slant: &str, weight: f32, families: &str) -> Rc<Face> {
        let mut faces = self.faces.borrow_mut();
        let face = faces.entry(format!("{slant} {weight} {families}"));
        face.or_insert_with(|| Rc::new(Face::new(self.platform.clone(), slant, weight, families)))
            .clone()
    }

    /// The scope of a value that belongs to no element.
    pub fn scope(&self) -> Scope<'_> {
        Scope {
            font: &self.initial_font,
            rem: 16.0,
            window: self.window.size,
            container: self.window.size,
            quirks: self.quirks,
        }
    }

    pub fn compute(&self, property: Property, text: &str) -> Option<Value> {
        Value::compute(property, text, &self.scope(), &*self.platform)
    }

    /// The longhands of a declaration that has no `var()`, if it is valid.
    pub fn expand(&self, name: &str, text: &str, rtl: bool) -> Option<Vec<(String, String)>> {
        // Only the oldest shorthands take a bare number as pixels.
        let quirks = self.quirks
            && (Property::named(name).is_some() || is_among(name, "margin padding border-width"));
        let scope = Scope {
            quirks,
            ..self.scope()
        };
        let takes = |property, text: &str| {
            Value::compute(property, text, &scope, &*self.platform).is_some()
        };
        Expander { takes: &takes, rtl }.expand(name, text)
    }

    pub fn is_valid(&self, name: &str, text: &str) -> bool {
        self.expand(
            name,
            if has_substitution(text) {
                "initial"
            } else {
                text
            },
            false,
        )
        .is_some()
    }

    pub fn supports(&self, condition: &str) -> bool {
        holds(&words(condition), 0, &|name, inside| match name {
            "selector" => Selectors::parse(inside).is_some(),
            "" => declarations(inside)
                .first()
                .is_some_and(|one| self.is_valid(&one.name, &one.value)),
            _ => name.starts_with("font-"),
        })
    }

    pub fn matches_media(&self, list: &str) -> bool {
        let query = |query: String| {
            let words = words(&query);
            let (negated, words) = match &words[..] {
                ["not", rest @ ..] => (true, rest),
                ["only", rest @ ..] | rest => (false, rest),
            };
            holds(words, 0, &|_, feature| {
                self.has_feature(feature, self.window.size)
            }) != negated
        };
        list.trim().is_empty()
            || split(&list.to_ascii_lowercase(), ",")
                .into_iter()
                .any(query)
    }

    /// Takes `name`, `name: value`, and ranges such as `400px < width <= 700px`, for a window or a container of `size`.
    pub(super) fn has_feature(&self, feature: &str, size: [f32; 2]) -> bool {
        if let Some((name, value)) = feature.split_once(':') {
            let (name, value) = (name.trim().trim_start_matches("-webkit-"), value.trim());
            return match (name.split_at_checked(4), self.keyword(name, size)) {
                (_, Some(own)) => own == value,
                (Some(("min-", name)), _) => self.compares(name, ">=", value, size),
                (Some(("max-", name)), _) => self.compares(name, "<=", value, size),
                _ => self.compares(name, "=", value, size),
            };
        }
        let is_sign = |c| matches!(c, '<' | '>' | '=');
        let terms: Vec<_> = feature
            .split(is_sign)
            .map(str::trim)
            .filter(|term| !term.is_empty())
            .collect();
        let signs: Vec<_> = feature
            .split(|c| !is_sign(c))
            .filter(|sign| !sign.is_empty())
            .collect();
        if let [name] = terms[..] {
            return self.keyword(name, size).map_or(
                self.number(name, size).is_some_and(|own| own != 0.0),
                |own| !is_among(own, "none no-preference"),
            );
        }
        !signs.is_empty()
            && terms
                .windows(2)
                .zip(signs)
                .all(|(pair, sign)| self.compares(pair[0], sign, pair[1], size))
    }

    fn compares(&self, left: &str, sign: &str, right: &str, size: [f32; 2]) -> bool {
        let order = self
            .number(left, size)
            .zip(self.number(right, size))
            .and_then(|(left, right)| left.partial_cmp(&right));
        order.is_some_and(|order| sign.contains(['<', '=', '>'][(order as i8 + 1) as usize]))
    }

    /// A feature's value, or a length, a resolution or a ratio.
    fn number(&self, term: &str, [width, height]: [f32; 2]) -> Option<f32> {
        let plain = |text: &str| text.trim().parse::<f32>().ok();
        let resolution = |(unit, per): (&str, f32)| Some(plain(term.strip_suffix(unit)?)? / per);
        match term.trim_start_matches("device-") {
            "width" | "inline-size" => Some(width),
            "height" | "block-size" => Some(height),
            "aspect-ratio" => Some(width / height),
            "resolution" | "pixel-ratio" => Some(self.window.pixel_ratio),
            "color" => Some(8.0),
            "monochrome" | "grid" | "color-index" => Some(0.0),
            "transform-3d" => Some(1.0),
            _ => plain(term)
                .or_else(|| self.scope().amount(term, Unit::Length)?.fixed())
                .or_else(|| {
                    term.split_once('/')
                        .and_then(|(across, down)| Some(plain(across)? / plain(down)?))
                })
                .or_else(|| {
                    [
                        ("dppx", 1.0),
                        ("x", 1.0),
                        ("dpi", 96.0),
                        ("dpcm", 96.0 / 2.54),
                    ]
                    .into_iter()
                    .find_map(resolution)
                }),
        }
    }

    fn keyword(&self, name: &str, [width, height]: [f32; 2]) -> Option<&'static str> {
        let touch = self.window.touch;
        Some(match name {
            "orientation" if width > height => "landscape",
            "orientation" => "portrait",
            "hover" | "any-hover" if !touch => "hover",
            "pointer" | "any-pointer" if touch => "coarse",
            "pointer" | "any-pointer" => "fine",
            "hover" | "any-hover" | "forced-colors" => "none",
            "prefers-color-scheme" => "light",
            "prefers-reduced-motion" | "prefers-contrast" | "prefers-reduced-transparency" => {
                "no-preference"
            }
            "display-mode" => "browser",
            "color-gamut" => "srgb",
            "dynamic-range" => "standard",
            "scripting" => "enabled",
            "update" => "fast",
            _ => return None,
        })
    }
}

pub(crate) fn has_substitution(text: &str) -> bool {
    text.contains("var(") || text.contains("env(")
}

/// Works out `not`, `and`, `or` and brackets. `test` is given a function's name and its inside.
pub(super) fn holds(condition: &[&str], depth: u32, test: &dyn Fn(&str, &str) -> bool) -> bool {
    const DEEPEST: u32 = 32;
    let one = |word: &&str| match function(word) {
        Some((name, inside)) => {
            let inner = words(inside);
            let is_group = name.is_empty()
                && inner.first().is_some_and(|first| {
                    *first == "not"
                        || first.ends_with(')') && !inside.contains(['<', '>'])
                        || first.starts_with('(')
                });
            if is_group {
                depth < DEEPEST && holds(&inner, depth + 1, test)
            } else {
                test(&name, inside)
            }
        }
        None => is_among(word, "screen all"),
    };
    match condition {
        [] => false,
        ["not", word] => !one(word),
        [_, "or", ..] => condition.iter().step_by(2).any(one),
        _ => condition.iter().step_by(2).all(one),
    }
}
