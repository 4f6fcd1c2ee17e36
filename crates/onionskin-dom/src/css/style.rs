//! An element's computed style, from the declarations that apply to it.

use std::borrow::Cow;
use std::ops::Index;
use std::rc::Rc;

use super::amount::{Amount, Scope, snap};
use super::cascade::Cascade;
use super::device::{Device, has_substitution};
use super::properties::{ALL, Property as P, Takes};
use super::sheet::Declaration;
use super::syntax::is_among;
use super::value::Value;
use super::variables::Variables;
use crate::fonts::Font;

pub(crate) struct Style {
    values: Vec<Value>,
    /// What was declared for the properties that are not computed.
    pub others: Vec<(String, String)>,
    /// The properties that it was told to `inherit`.
    pub copied: Vec<P>,
    pub variables: Rc<Variables>,
    pub font: Font,
    rem: f32,
    /// The font's size over `medium`, while it derives from a keyword. That is smaller in `monospace`.
    pub(super) mediums: Option<f32>,
    /// Whether it or an ancestor has `display: none`.
    pub is_hidden: bool,
    /// Whether its box is a child of a flex or grid container, and which.
    pub item_of: Option<&'static str>,
    /// Whether it would have stood on a line, had it not been positioned.
    pub was_inline: bool,
    /// Whether an ancestor can be asked about by a container query.
    pub in_container: bool,
    /// Whether its top margin is the browser's own, which an old page loses at the top of its body.
    pub has_browser_margin: bool,
}

impl Index<P> for Style {
    type Output = Value;

    fn index(&self, property: P) -> &Value {
        &self.values[property as usize]
    }
}

/// What styles are computed from, beside their declarations.
pub(crate) struct Sources<'a> {
    pub device: &'a Device,
    pub cascade: &'a Cascade,
    pub initial: &'a Style,
    /// What container units are shares of.
    pub container: [f32; 2],
}

impl Style {
    /// The style in which every property has its initial value.
    pub fn initial(device: &Device) -> Self {
        let value = |&property: &P| {
            device
                .compute(property, property.definition().initial)
                .expect("a valid initial value")
        };
        Self {
            values: ALL.iter().map(value).collect(),
            others: Vec::new(),
            copied: Vec::new(),
            variables: Rc::default(),
            font: device.initial_font.clone(),
            rem: 16.0,
            mediums: Some(1.0),
            is_hidden: false,
            item_of: None,
            was_inline: false,
            in_container: false,
            has_browser_margin: false,
        }
    }

    /// `declarations` go from the weakest to the strongest, and the first `browsers` are the browser's own.
    pub fn compute(
        declarations: &[&Declaration],
        browsers: usize,
        parent: Option<&Self>,
        sources: &Sources,
    ) -> Self {
        let Sources {
            device,
            cascade,
            initial,
            container,
        } = *sources;
        let outer = parent.unwrap_or(initial);
        let unset = |property: P| {
            if property.definition().inherited {
                outer
            } else {
                initial
            }
        };
        let mut style = Self {
            values: ALL
                .iter()
                .map(|&property| unset(property)[property].clone())
                .collect(),
            others: Vec::new(),
            copied: Vec::new(),
            variables: Variables::new(
                declarations,
                parent.map(|parent| &parent.variables),
                cascade,
            ),
            font: outer.font.clone(),
            item_of: match outer.word(P::Display) {
                "contents" => outer.item_of,
                "flex" | "inline-flex" => Some("flex"),
                "grid" | "inline-grid" => Some("grid"),
                _ => None,
            },
            in_container: outer.in_container || !outer.is(P::ContainerType, "normal"),
            has_browser_margin: false,
            ..*outer
        };
        let direction = declarations
            .iter()
            .rfind(|one| one.name == "direction" && is_among(&one.value, "ltr rtl"));
        let rtl = direction.map_or(outer.is(P::Direction, "rtl"), |one| one.value == "rtl");
        let expanded: Vec<_> = declarations
            .iter()
            .map(|one| style.longhands(one, rtl, sources))
            .collect();
        let (mut declared, mut reverted) = (vec![None; ALL.len()], vec![None; ALL.len()]);
        for (at, longhands) in expanded.iter().enumerate() {
            if at == browsers {
                reverted.clone_from(&declared);
            }
            for (name, text) in longhands.iter() {
                match P::named(name).map(|property| property as usize) {
                    Some(at) if is_among(text, "revert revert-layer") => {
                        declared[at] = reverted[at]
                    }
                    Some(at) => declared[at] = Some(text.as_str()),
                    None => style.others.push((name.clone(), text.clone())),
                }
            }
        }
        let sets_margin = |longhands: &Cow<[(String, String)]>| {
            longhands.iter().any(|(name, _)| name == "margin-top")
        };
        style.has_browser_margin = expanded
            .iter()
            .rposition(sets_margin)
            .is_some_and(|at| at < browsers)
            && declared[P::MarginTop as usize].is_some_and(|text| text.ends_with("em"));
        for (&property, text) in ALL.iter().zip(declared) {
            let scope = Scope {
                font: &style.font,
                rem: style.rem,
                window: device.window.size,
                container,
                quirks: true,
            };
            let value = match text.filter(|text| *text != "unset") {
                None => None,
                Some("inherit") => {
                    style.copied.push(property);
                    Some(outer[property].clone())
                }
                Some("initial") => Some(initial[property].clone()),
                Some(text) => Value::compute(property, text, &scope, &*device.platform),
            };
            if let Some(value) = value.map(|value| style.absolute(property, value, outer)) {
                style.values[property as usize] = value;
            }
            if property == P::FontSize {
                style.settle_font(text, outer, device);
                style.rem = parent.map_or(style.font.size, |parent| parent.rem);
            }
        }
        style.settle_box(parent.is_none());
        style
    }

    fn longhands<'a>(
        &self,
        one: &'a Declaration,
        rtl: bool,
        sources: &Sources,
    ) -> Cow<'a, [(String, String)]> {
        let expand = |text: &str| sources.device.expand(&one.name, text, rtl);
        if one.name.starts_with("--") {
            Cow::Borrowed(&[])
        } else if one.name == "all" && is_among(&one.value, "initial unset revert") {
            ALL.iter()
                .map(|property| (property.definition().name.to_owned(), one.value.clone()))
                .collect()
        } else if has_substitution(&one.value) {
            let valid = self
                .variables
                .substitute(&one.value, sources.cascade)
                .and_then(|text| expand(&text));
            valid.or_else(|| expand("unset")).unwrap_or_default().into()
        } else if rtl {
            expand(&one.value).unwrap_or_default().into()
        } else {
            Cow::Borrowed(
                one.expanded
                    .get_or_init(|| expand(&one.value).unwrap_or_default()),
            )
        }
    }

    /// Resolves what must not stay relative when it is inherited.
    fn absolute(&self, property: P, value: Value, outer: &Self) -> Value {
        let weight = outer[P::FontWeight].number().unwrap_or(400.0);
        let step = |limits: [f32; 2]| limits.iter().filter(|&&limit| weight >= limit).count();
        match (property, &value) {
            (P::FontWeight, Value::Word(word)) => Value::Number(match *word {
                "bold" => 700.0,
                "bolder" => [400.0, 700.0, 900.0][step([350.0, 550.0])],
                "lighter" => [100.0, 400.0, 700.0][step([550.0, 750.0])],
                _ => 400.0,
            }),
            (P::FontWeight, Value::Number(weight)) => Value::Number(weight.clamp(1.0, 1000.0)),
            (P::Color, Value::Word(_)) => outer[P::Color].clone(),
            (P::LineHeight, Value::Length(amount)) => pixels(amount.of(self.font.size)),
            _ => value,
        }
    }

    fn settle_font(&mut self, declared: Option<&str>, outer: &Self, device: &Device) {
        const KEYWORDS: [(&str, f32); 8] = [
            ("xx-small", 9.0),
            ("x-small", 10.0),
            ("small", 13.0),
            ("medium", 16.0),
            ("large", 18.0),
            ("x-large", 24.0),
            ("xx-large", 32.0),
            ("xxx-large", 48.0),
        ];
        let size = match &self[P::FontSize] {
            Value::Word("smaller") => outer.font.size / 1.2,
            Value::Word("larger") => outer.font.size * 1.2,
            Value::Length(amount) => amount.of(outer.font.size),
            other => KEYWORDS
                .iter()
                .find(|row| row.0 == other.word())
                .map_or(16.0, |row| row.1),
        };
        let is_relative = |text: &str| {
            text.ends_with('%')
                || text.ends_with("er")
                || (text.ends_with("em") && !text.ends_with("rem"))
        };
        self.mediums = match declared {
            None | Some("inherit" | "unset") => outer.mediums,
            Some(text) if is_relative(text) => outer
                .mediums
                .filter(|_| outer.font.size > 0.0)
                .map(|mediums| mediums * size / outer.font.size),
            Some(text) => (text == "initial" || matches!(self[P::FontSize], Value::Word(_)))
                .then_some(size / 16.0),
        };
        let medium = if self.is(P::FontFamily, "monospace") {
            13.0
        } else {
            16.0
        };
        self.font.size = self
            .mediums
            .map_or(size, |mediums| mediums * medium)
            .clamp(0.0, 10_000.0);
        self.values[P::FontSize as usize] = pixels(self.font.size);
        if [P::FontFamily, P::FontStyle, P::FontWeight]
            .iter()
            .any(|&property| self[property] != outer[property])
        {
            let weight = self[P::FontWeight].number().unwrap_or(400.0);
            self.font.face = device.face(self.word(P::FontStyle), weight, self.word(P::FontFamily));
        }
    }

    /// Applies the rules by which one property changes another.
    fn settle_box(&mut self, is_root: bool) {
        let styles = P::BorderTopStyle
            .sides()
            .into_iter()
            .chain([P::OutlineStyle]);
        for (width, line) in P::BorderTopWidth
            .sides()
            .into_iter()
            .chain([P::OutlineWidth])
            .zip(styles)
        {
            self.values[width as usize] = pixels(
                match (self.word(line), self.word(width), self[width].pixels()) {
                    ("none" | "hidden", ..) | (.., Some(0.0)) => 0.0,
                    (.., Some(length)) => length.floor().max(1.0),
                    (_, "thin", _) => 1.0,
                    (_, "thick", _) => 5.0,
                    _ => 3.0,
                },
            );
        }
        for (one, other) in [(P::OverflowX, P::OverflowY), (P::OverflowY, P::OverflowX)] {
            if is_among(self.word(one), "visible clip")
                && !is_among(self.word(other), "visible clip")
            {
                self.values[one as usize] = Value::Word(if self.is(one, "clip") {
                    "hidden"
                } else {
                    "auto"
                });
            }
        }
        if self.is_out_of_flow() {
            self.values[P::Float as usize] = Value::Word("none");
        }
        self.was_inline = self.word(P::Display).starts_with("inline");
        self.is_hidden |= self.is(P::Display, "none");
        if is_root || self.item_of.is_some() || self.is_out_of_flow() || self.floats() {
            self.values[P::Display as usize] = match self.word(P::Display) {
                "inline-flex" => Value::Word("flex"),
                "inline-grid" => Value::Word("grid"),
                "inline-table" => Value::Word("table"),
                other if other.starts_with("inline") || other.starts_with("table-") => {
                    Value::Word("block")
                }
                _ => self[P::Display].clone(),
            };
        }
    }

    pub fn word(&self, property: P) -> &str {
        self[property].word()
    }

    pub fn is(&self, property: P, word: &str) -> bool {
        self.word(property) == word
    }

    /// Whether the value has a percentage in it.
    pub fn is_share(&self, property: P) -> bool {
        (self[property].length()).is_some_and(|amount| amount.fixed().is_none())
    }

    /// A length, with percentages of `whole`; 0 for a keyword.
    pub fn length(&self, property: P, whole: f32) -> f32 {
        self[property]
            .length()
            .map_or(0.0, |amount| amount.of(whole))
    }

    /// The value as text, where it needs no layout.
    pub fn text(&self, property: P) -> String {
        match (&self[property], property.definition().takes) {
            (Value::Word("currentcolor"), Takes::Color) => self[P::Color].to_string(),
            (Value::Number(times), _) if property == P::LineHeight => {
                pixels(times * self.font.size).to_string()
            }
            (Value::Word("auto"), _)
                if matches!(property, P::MinWidth | P::MinHeight) && self.item_of.is_none() =>
            {
                "0px".to_owned()
            }
            (value, _) => value.to_string(),
        }
    }

    pub fn is_out_of_flow(&self) -> bool {
        matches!(self.word(P::Position), "absolute" | "fixed")
    }

    pub fn is_column(&self) -> bool {
        self.word(P::FlexDirection).starts_with("column")
    }

    pub fn floats(&self) -> bool {
        !self.is(P::Float, "none") && self.item_of.is_none()
    }

    pub fn is_transformed(&self) -> bool {
        [P::Transform, P::Translate, P::Rotate, P::Scale]
            .iter()
            .any(|&property| !self.is(property, "none"))
    }

    /// Whether even its fixed descendants are placed against it.
    pub fn holds_fixed(&self) -> bool {
        let mentions = |property, words| {
            self.word(property)
                .split([' ', ','])
                .any(|word| is_among(word, words))
        };
        self.is_transformed()
            || [P::Perspective, P::Filter, P::BackdropFilter]
                .iter()
                .any(|&property| !self.is(property, "none"))
            || mentions(P::WillChange, "transform perspective filter")
            || mentions(P::Contain, "layout paint strict content")
    }

    pub fn is_positioned(&self) -> bool {
        !self.is(P::Position, "static") || self.holds_fixed()
    }

    pub fn line_height(&self) -> f32 {
        match self[P::LineHeight] {
            Value::Number(times) => snap(times * self.font.size),
            ref other => other
                .pixels()
                .map_or_else(|| self.font.heights().line(), snap),
        }
    }
}

fn pixels(length: f32) -> Value {
    Value::Length(Amount::Sum(length, None))
}
