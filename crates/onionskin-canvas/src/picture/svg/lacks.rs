//! What an SVG uses that a browser draws and we do not. `usvg` would pass over it in silence.

use std::sync::{Mutex, PoisonError};

use usvg::roxmltree::{Document, Node};

use super::colors::plain_spelling;

pub(super) const NAMESPACE: &str = "http://www.w3.org/2000/svg";

const ANIMATIONS: [&str; 4] = ["animate", "animateMotion", "animateTransform", "set"];
const IN_SHEETS: [&str; 13] = [
    "@container",
    "@font-face",
    "@keyframes",
    "@layer",
    "@supports",
    ":first-of-type",
    ":has(",
    ":is(",
    ":last-",
    ":not(",
    ":nth-",
    ":root",
    ":where(",
];
/// Those that count in a style, and not only as an attribute.
const PROPERTIES: [&str; 15] = [
    "cx",
    "cy",
    "d",
    "offset-path",
    "r",
    "rotate",
    "rx",
    "ry",
    "scale",
    "text-shadow",
    "text-transform",
    "transform-box",
    "translate",
    "x",
    "y",
];
/// Those whose text may hold `var(` or `calc(` to no effect.
const INERT: [&str; 5] = ["class", "id", "href", "style", "font-family"];
/// No more than this many are named.
const MOST: usize = 8;

/// Each is a noun, to follow "uses".
#[derive(Default)]
pub(super) struct Lacks(Mutex<Vec<String>>);

impl Lacks {
    pub fn add(&self, lack: impl Into<String>) {
        let (mut all, lack) = (
            self.0.lock().unwrap_or_else(PoisonError::into_inner),
            lack.into(),
        );
        if all.len() < MOST && !all.contains(&lack) {
            all.push(lack);
        }
    }

    pub fn into_list(self) -> Vec<String> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds those of `document`. Returns the colours that `usvg` cannot read, each with one that it can.
    pub fn survey(&self, document: &Document) -> Vec<(String, String)> {
        const MOST_COLORS: usize = 256;
        let mut colors = Vec::new();
        let elements = document
            .descendants()
            .filter(|node| node.tag_name().namespace() == Some(NAMESPACE));
        for element in elements {
            let name = element.tag_name().name();
            self.element(name, element);
            let sheet = element
                .children()
                .filter_map(|child| child.text())
                .filter(|_| name == "style");
            let styled = sheet
                .inspect(|text| self.sheet(text))
                .chain(element.attribute("style"))
                .flat_map(declarations);
            let styled = styled.inspect(|&(property, value)| self.style(property, value, element));
            let plain = element.attributes().filter(|it| it.namespace().is_none());
            for (property, value) in styled.chain(plain.map(|it| (it.name(), it.value().trim()))) {
                self.value(property, value);
                if !colors.iter().any(|(known, _)| known == value)
                    && let Some(spelling) = plain_spelling(property, value)
                {
                    match colors.len() {
                        MOST_COLORS => {
                            self.add(format!("over {MOST_COLORS} colours such as {value}"))
                        }
                        _ => colors.push((value.to_owned(), spelling)),
                    }
                }
            }
        }
        colors
    }

    fn element(&self, name: &str, element: Node) {
        // Illustrator keeps its own data in a foreign object that no browser shows.
        if ANIMATIONS.contains(&name)
            || (name == "foreignObject" && !element.has_attribute("requiredExtensions"))
        {
            self.add(format!("<{name}>"));
        }
        let link = element
            .attributes()
            .find(|it| it.name() == "href")
            .map(|it| it.value().trim());
        if let Some(link) = link
            .filter(|link| !(link.is_empty() || link.starts_with('#') || link.starts_with("data:")))
            && matches!(name, "image" | "use")
        {
            self.add(format!("the outside file {link:.80}"));
        }
    }

    fn sheet(&self, text: &str) {
        for word in IN_SHEETS.into_iter().filter(|word| text.contains(word)) {
            self.add(format!(
                "{} in a style sheet",
                word.trim_end_matches(['(', '-'])
            ));
        }
        // These never hold, so it is right to pass over them.
        let mut queries = text
            .split("@media")
            .skip(1)
            .filter_map(|rest| rest.split('{').next());
        if queries.any(|query| !(query.contains("dark") || query.contains("print"))) {
            self.add("@media in a style sheet");
        }
    }

    fn style(&self, property: &str, value: &str, element: Node) {
        let is_idle = matches!(value, "none" | "view-box");
        let is_root = element.parent_element().is_none();
        let is_lacking = match property {
            "transform" => value.parse::<svgtypes::Transform>().is_err(),
            "background" | "border" | "border-radius" => is_root && value != "transparent",
            _ => PROPERTIES.contains(&property),
        };
        if is_lacking && !is_idle {
            self.add(format!("the style {property}: {value:.40}"));
        }
    }

    fn value(&self, property: &str, value: &str) {
        let is_lacking = match property {
            "vector-effect" => value == "non-scaling-stroke",
            "clip-path" => value.contains('(') && !value.starts_with("url("),
            _ if INERT.contains(&property)
                || property.starts_with("data-")
                || property.starts_with("--") =>
            {
                false
            }
            _ => value.contains("var(") || value.contains("calc("),
        };
        if is_lacking {
            self.add(format!("{property}: {value:.40}"));
        }
    }
}

/// The properties and values in a style sheet or a `style` attribute.
fn declarations(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = text
        .split_inclusive([';', '{', '}'])
        .filter(|part| !part.ends_with('{'));
    parts.filter_map(|part| {
        let (property, value) = part.trim_end_matches([';', '}']).split_once(':')?;
        Some((
            property.trim(),
            value.trim().trim_end_matches("!important").trim_end(),
        ))
    })
}
