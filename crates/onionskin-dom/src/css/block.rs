//! A block of declarations as `element.style` reads and changes it.

use super::device::{Device, has_substitution};
use super::properties::{Property, Takes};
use super::sheet::{Declaration, declarations};
use super::shorthands::{Shape, longhands, parts};
use super::syntax::{decimal, is_among, join, rewrite, words};

/// The properties whose numbers are whole, and are written with all their digits.
const COUNTS: &str = "z-index order column-count line-clamp orphans widows counter-increment counter-reset \
    counter-set grid-area grid-row grid-row-start grid-row-end grid-column grid-column-start grid-column-end";

/// The valid declarations of a `style` attribute or of a rule.
pub struct Block<'a> {
    device: &'a Device,
    declarations: Vec<Declaration>,
}

impl<'a> Block<'a> {
    pub(crate) fn parse(device: &'a Device, text: &str) -> Self {
        let mut block = Self::trusting(device, "");
        for one in declarations(text) {
            let is_outranked = (block.declarations.iter())
                .any(|other| other.name == one.name && other.important && !one.important);
            if !is_outranked {
                block.add(&one.name, &one.value, one.important);
            }
        }
        block
    }

    /// From text that [`text`](Self::text) has written, and so needs no checking.
    pub(crate) fn trusting(device: &'a Device, text: &str) -> Self {
        let declarations = declarations(text);
        Self {
            device,
            declarations,
        }
    }

    /// The block as `cssText` writes it.
    pub fn text(&self) -> String {
        let written = |one: &Declaration| {
            format!(
                "{}: {}{};",
                one.name,
                one.value,
                if one.important { " !important" } else { "" }
            )
        };
        self.declarations
            .iter()
            .map(written)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The longhands that it sets.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for name in self
            .declarations
            .iter()
            .flat_map(|one| longhands(&one.name, false))
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Whether the property is set with `!important`.
    pub fn is_important(&self, name: &str) -> bool {
        self.declarations
            .iter()
            .any(|one| one.important && covers(&one.name, name))
    }

    /// A property's value; empty if it has none.
    pub fn get(&self, name: &str) -> String {
        let wanted = longhands(name, false);
        let touches = |one: &&Declaration| {
            longhands(&one.name, false)
                .iter()
                .any(|part| wanted.contains(part))
        };
        match self.declarations.iter().rfind(touches) {
            None => String::new(),
            Some(last) if covers(name, &last.name) && covers(&last.name, name) => {
                last.value.clone()
            }
            Some(last) if wanted == [name] => {
                let expanded = self
                    .device
                    .expand(&last.name, &last.value, false)
                    .filter(|_| !has_substitution(&last.value));
                expanded
                    .into_iter()
                    .flatten()
                    .find(|part| part.0 == name)
                    .map_or_else(String::new, |part| self.normalised(name, &part.1))
            }
            Some(_) => compose(name, &mut |part| self.get(part)),
        }
    }

    /// Sets a property, or removes it if `value` is empty. An invalid value changes nothing.
    pub(crate) fn set(&mut self, name: &str, value: &str, important: bool) {
        if !value.trim().is_empty() {
            let is_one_value = !words(value)
                .iter()
                .any(|word| is_among(word, "; !") || word.starts_with('{'));
            if is_one_value {
                self.add(name, value.trim(), important);
            }
            return;
        }
        let gone = longhands(name, false);
        let remains = |one: Declaration| match longhands(&one.name, false)
            .iter()
            .any(|part| gone.contains(part))
        {
            false => vec![one],
            true => {
                let parts = self
                    .device
                    .expand(&one.name, &one.value, false)
                    .into_iter()
                    .flatten();
                parts
                    .filter(|part| !gone.contains(&part.0))
                    .map(|(name, value)| Declaration::new(&name, &value, one.important))
                    .collect()
            }
        };
        self.declarations = std::mem::take(&mut self.declarations)
            .into_iter()
            .flat_map(remains)
            .collect();
    }

    fn add(&mut self, name: &str, value: &str, important: bool) {
        let name = name
            .strip_prefix("-webkit-")
            .filter(|name| Property::named(name).is_some())
            .unwrap_or(name);
        if !self.device.is_valid(name, value) {
            return;
        }
        let new = Declaration::new(name, &self.normalised(name, value), important);
        // It keeps its place, unless that would let a later declaration override it.
        let at = self.declarations.iter().position(|one| one.name == name);
        let overlaps = |one: &Declaration| covers(&one.name, name) || covers(name, &one.name);
        match at.filter(|&at| !self.declarations[at + 1..].iter().any(overlaps)) {
            Some(at) => self.declarations[at] = new,
            None => {
                self.declarations
                    .retain(|one| !covers(name, &one.name) || (one.important && !important));
                self.declarations.push(new);
            }
        }
    }

    /// The value with its numbers and colours in the form that a browser gives back.
    fn normalised(&self, name: &str, value: &str) -> String {
        if name.starts_with("--") || has_substitution(value) {
            return value.to_owned();
        }
        let first = longhands(name, false)
            .first()
            .and_then(|name| Property::named(name));
        let takes = first.map(|property| property.definition().takes);
        let is_length = matches!(takes, Some(Takes::Offset | Takes::Size | Takes::Thickness));
        let word = |word: &str| {
            let rewritten = rewrite(word, &mut |word| match cssparser::Parser::new(word)
                .next()
                .ok()?
            {
                cssparser::Token::Number {
                    int_value: Some(whole),
                    ..
                } if is_among(name, COUNTS) => Some(Some(whole.to_string())),
                cssparser::Token::Number { value, .. } => Some(Some(decimal(*value))),
                cssparser::Token::Percentage { unit_value, .. } => {
                    Some(Some(decimal(unit_value * 100.0) + "%"))
                }
                cssparser::Token::Dimension { value, unit, .. } => {
                    Some(Some(decimal(*value) + &unit.to_ascii_lowercase()))
                }
                cssparser::Token::Ident(_) if takes == Some(Takes::Names) => None,
                cssparser::Token::Ident(name) => {
                    Some(Some(name.to_ascii_lowercase())).filter(|_| takes != Some(Takes::Measures))
                }
                _ => self.device.platform.color(word).map(Some),
            });
            let word = rewritten.unwrap_or_else(|| word.to_owned());
            if is_length && word.parse::<f32>().is_ok() {
                word + "px"
            } else {
                word
            }
        };
        match first {
            Some(Property::FontFamily) => self
                .device
                .compute(Property::FontFamily, value)
                .map_or_else(|| value.to_owned(), |list| list.to_string()),
            Some(Property::FontStyle) => value.to_owned(),
            _ => join(
                &words(value)
                    .into_iter()
                    .map(word)
                    .collect::<Vec<_>>()
                    .iter()
                    .map(String::as_str)
                    .collect::<Vec<_>>(),
            ),
        }
    }
}

/// Whether setting `outer` sets all of `inner`.
fn covers(outer: &str, inner: &str) -> bool {
    if Property::named(outer).is_some() && Property::named(inner).is_some() {
        return outer == inner;
    }
    let outer = longhands(outer, false);
    longhands(inner, false)
        .iter()
        .all(|part| outer.contains(part))
}

/// A shorthand's value from those of its parts; empty if it cannot be written.
pub(crate) fn compose(name: &str, read: &mut dyn FnMut(&str) -> String) -> String {
    let Some((shape, parts)) = parts(name, false) else {
        return String::new();
    };
    let mut values: Vec<_> = parts.iter().map(|part| read(part)).collect();
    if values.iter().any(String::is_empty) {
        return String::new();
    }
    match shape {
        Shape::Sides => {
            while values.len() > 1
                && values[values.len() - 1] == values[values.len().saturating_sub(3)]
            {
                values.pop();
            }
        }
        Shape::AnyOrder if values.iter().any(|value| words(value).len() > 1) => values.clear(),
        Shape::Lines => return values.join(" / "),
        Shape::Font => {
            values[4] = if values[4] == "normal" {
                String::new()
            } else {
                format!("/ {}", values[4])
            };
            values.retain(|value| !value.is_empty() && !is_among(value, "normal 400"));
        }
        Shape::Background => {
            values.push("repeat scroll 0% 0% / auto padding-box border-box".to_owned())
        }
        _ => {}
    }
    values.join(" ")
}
