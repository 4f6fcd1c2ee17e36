//! The rules of all the sheets, indexed so that an element is tried against few of them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use selectors::context::{MatchingMode, SelectorCaches};
use selectors::matching::matches_selector;
use selectors::parser::{Combinator, Component, Selector};

use super::device::Device;
use super::sheet::{Declaration, Item, Rule, declarations, items, rules};
use super::syntax::{function, split, unquote, words};
use crate::select::{Dialect, Subject, context};
use crate::{NodeId, Selectors, Tree};

const BROWSER: &str = include_str!("browser.css");
const QUIRKS: &str = "form { margin-bottom: 1em } input, textarea { box-sizing: border-box }
    table { font-weight: normal; font-style: normal; font-size: medium; line-height: normal; white-space: normal; text-align: start }";

/// The part of an element that a rule styles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Own,
    Before,
    After,
}

pub(crate) struct StyleRule {
    selectors: Selectors,
    pub declarations: Vec<Declaration>,
    /// Its cascade layer, as a path that sorts by priority. The browser's own is empty.
    pub layer: Vec<u32>,
    /// The preludes of the `@container` rules that it is under.
    pub queries: Vec<String>,
}

/// How far a change to one element can alter what selectors match.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    #[default]
    Descendants,
    Siblings,
    Document,
}

#[derive(Default)]
pub(crate) struct Keyframes {
    pub first: Vec<Declaration>,
    pub last: Vec<Declaration>,
    pub all: Vec<Declaration>,
}

/// What `@property` says of a custom property.
pub(crate) struct Registered {
    pub inherits: bool,
    pub initial: Option<String>,
}

#[derive(Default)]
pub(crate) struct Cascade {
    pub rules: Vec<StyleRule>,
    /// For each part, rule and selector numbers by the id, class or tag that the element must have, in lower case.
    index: [FxHashMap<String, Vec<(u32, u32)>>; 3],
    layers: Vec<String>,
    pub keyframes: FxHashMap<String, Keyframes>,
    pub registered: FxHashMap<String, Registered>,
    pub reach: Reach,
    /// Whether a selector may ask about the `style` attribute.
    pub mentions_style: bool,
    /// Whether one may ask about `width` or `height`.
    pub mentions_size: bool,
    /// Whether one may ask if an element is `:empty`.
    pub mentions_empty: bool,
}

/// Where in a sheet a rule stands.
#[derive(Clone, Default)]
struct Place {
    parent: Option<Selectors>,
    layer_name: String,
    /// `None` in the browser's own sheet.
    layer: Option<Vec<u32>>,
    queries: Vec<String>,
    depth: u32,
}

impl Cascade {
    pub fn new(device: &Device) -> Self {
        let mut cascade = Self::default();
        for rule in rules(BROWSER)
            .into_iter()
            .chain(rules(if device.quirks { QUIRKS } else { "" }))
        {
            cascade.add_rule(rule, &Place::default(), device);
        }
        cascade
    }

    pub fn add_sheet(&mut self, css: &str, device: &Device) {
        let place = Place {
            layer: Some(Vec::new()),
            ..Place::default()
        };
        rules(css)
            .into_iter()
            .for_each(|rule| self.add_rule(rule, &place, device));
    }

    fn add_rule(
        &mut self,
        Rule {
            keyword,
            prelude,
            body,
        }: Rule,
        outer: &Place,
        device: &Device,
    ) {
        const DEEPEST: u32 = 16;
        let mut place = Place {
            depth: outer.depth + 1,
            ..outer.clone()
        };
        let Some(body) = body.filter(|_| place.depth <= DEEPEST) else {
            if keyword == "layer" {
                split(&prelude, ",")
                    .iter()
                    .for_each(|name| self.enter_layer(&mut outer.clone(), name));
            }
            return;
        };
        match keyword.as_str() {
            "" | "scope" => {
                let root = || function(words(&prelude).first()?).map(|(_, inside)| inside);
                let text = if keyword.is_empty() {
                    &prelude
                } else {
                    root().unwrap_or(":root")
                };
                self.note_reach(text);
                place.parent = Selectors::parse_within(text, outer.parent.as_ref());
                if place.parent.is_none() {
                    return;
                }
            }
            "media" if device.matches_media(&prelude) => {}
            "supports" if device.supports(&prelude) => {}
            "container" => place.queries.push(prelude),
            "layer" => self.enter_layer(&mut place, &prelude),
            "keyframes" | "-webkit-keyframes" => {
                return self.add_keyframes(unquote(&prelude).unwrap_or(prelude), &body);
            }
            "property" => {
                let value = |name| {
                    declarations(&body)
                        .into_iter()
                        .find(|one| one.name == name)
                        .map(|one| one.value)
                };
                let inherits = value("inherits").is_none_or(|value| value != "false");
                return drop(self.registered.insert(
                    prelude,
                    Registered {
                        inherits,
                        initial: value("initial-value"),
                    },
                ));
            }
            _ => return,
        }
        let mut block = Vec::new();
        for item in items(&body) {
            match item {
                Item::Declaration(declaration) => block.push(declaration),
                Item::Rule(rule) => {
                    self.add_block(std::mem::take(&mut block), &place);
                    self.add_rule(rule, &place, device);
                }
            }
        }
        self.add_block(block, &place);
    }

    fn note_reach(&mut self, selectors: &str) {
        let selectors = lower_case(selectors);
        let tests =
            |name| (selectors.split('[').skip(1)).any(|test| test.trim_start().starts_with(name));
        self.mentions_style |= tests("style");
        self.mentions_size |= tests("width") || tests("height");
        self.mentions_empty |= selectors.contains(":empty");
        let looks_aside = ["+", "~", ":nth-", "-child", "-of-type", ":empty"]
            .iter()
            .any(|sign| selectors.contains(sign));
        self.reach = self.reach.max(match selectors.contains(":has(") {
            true => Reach::Document,
            false if looks_aside => Reach::Siblings,
            false => Reach::Descendants,
        });
    }

    fn enter_layer(&mut self, place: &mut Place, name: &str) {
        let unnamed = self.layers.len().to_string();
        for step in if name.is_empty() { &unnamed } else { name }.split('.') {
            place.layer_name = format!("{}.{}", place.layer_name, step.trim());
            let at = self
                .layers
                .iter()
                .position(|known| *known == place.layer_name)
                .unwrap_or_else(|| {
                    self.layers.push(place.layer_name.clone());
                    self.layers.len() - 1
                });
            place.layer.get_or_insert_default().push(at as u32);
        }
    }

    fn add_keyframes(&mut self, name: String, body: &str) {
        let mut keyframes = Keyframes::default();
        for frame in rules(body) {
            let block = declarations(&frame.body.unwrap_or_default());
            for offset in split(&frame.prelude, ",") {
                match offset.as_str() {
                    "from" | "0%" => keyframes.first.extend(block.clone()),
                    "to" | "100%" => keyframes.last.extend(block.clone()),
                    _ => {}
                }
            }
            keyframes.all.extend(block);
        }
        self.keyframes.insert(name, keyframes);
    }

    fn add_block(&mut self, declarations: Vec<Declaration>, place: &Place) {
        let Some(selectors) = place.parent.clone().filter(|_| !declarations.is_empty()) else {
            return;
        };
        for (selector, at) in selectors.0.slice().iter().zip(0..) {
            let part = match selector.pseudo_element().map(AsRef::as_ref) {
                None => Part::Own,
                Some("before") => Part::Before,
                Some("after") => Part::After,
                Some(_) => continue,
            };
            self.index[part as usize]
                .entry(key(selector).to_ascii_lowercase())
                .or_default()
                .push((self.rules.len() as u32, at));
        }
        // What is in no layer comes after the layers beside it.
        let layer = place
            .layer
            .as_ref()
            .map_or_else(Vec::new, |path| [path, &[u32::MAX][..]].concat());
        self.rules.push(StyleRule {
            selectors,
            declarations,
            layer,
            queries: place.queries.clone(),
        });
    }

    /// The numbers of the rules that match, from the weakest to the strongest.
    pub fn matching(
        &self,
        tree: &Tree,
        id: NodeId,
        part: Part,
        caches: &mut SelectorCaches,
    ) -> Vec<u32> {
        let (Some(subject), Some(element)) = (Subject::new(tree, id), tree[id].element()) else {
            return Vec::new();
        };
        let mode = if part == Part::Own {
            MatchingMode::Normal
        } else {
            MatchingMode::ForStatelessPseudoElement
        };
        let mut context = context(caches, mode, tree.has_quirks());
        let keys = ["", element.name()]
            .into_iter()
            .chain(element.attribute("id"))
            .chain(element.classes());
        let mut matched = Vec::new();
        for &(number, at) in keys
            .filter_map(|key| self.index[part as usize].get(&*lower_case(key)))
            .flatten()
        {
            let rule = &self.rules[number as usize];
            let selector = &rule.selectors.0.slice()[at as usize];
            if matches_selector(selector, 0, None, &subject, &mut context) {
                matched.push((&rule.layer, selector.specificity(), number));
            }
        }
        matched.sort_unstable();
        matched.into_iter().map(|(.., number)| number).collect()
    }
}

fn lower_case(text: &str) -> Cow<'_, str> {
    match text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        true => text.to_ascii_lowercase().into(),
        false => text.into(),
    }
}

/// The id, else a class, else the tag, that a selector asks of its subject; empty if there is none.
fn key(selector: &Selector<Dialect>) -> &str {
    let is_own = |part: &&Component<Dialect>| {
        part.as_combinator()
            .is_none_or(|kind| kind == Combinator::PseudoElement)
    };
    let named = selector
        .iter_raw_match_order()
        .take_while(is_own)
        .filter_map(|part| match part {
            Component::ID(name) => Some((2, name)),
            Component::Class(name) => Some((1, name)),
            Component::LocalName(name) => Some((0, &name.lower_name)),
            _ => None,
        });
    named
        .max_by_key(|(rank, _)| *rank)
        .map_or("", |(_, name)| name.as_ref())
}
