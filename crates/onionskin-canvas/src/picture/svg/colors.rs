//! Colours that a browser reads and `usvg` does not are spelled anew before it sees the file.

use crate::Color;
use crate::number::to_byte;

const PROPERTIES: [&str; 7] = [
    "background-color",
    "color",
    "fill",
    "flood-color",
    "lighting-color",
    "stop-color",
    "stroke",
];

/// How to write `value` for `usvg`, if it is a colour that `usvg` cannot read.
pub(super) fn plain_spelling(property: &str, value: &str) -> Option<String> {
    if !PROPERTIES.contains(&property) || svgtypes::Paint::from_str(value).is_ok() {
        return None;
    }
    if value.eq_ignore_ascii_case("currentColor") {
        return Some("currentColor".to_owned());
    }
    let color = value.parse::<Color>().ok()?;
    let [r, g, b, a] = color.components().map(|share| to_byte(share.into()));
    Some(format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
}

/// `text` with the colour `written` changed to `plain`.
pub(super) fn respell(text: &str, written: &str, plain: &str) -> String {
    if written.contains('(') {
        return text.replace(written, plain);
    }
    // A keyword such as `mark` may also be a name, or part of one.
    let (mut respelled, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(written) {
        let end = start + written.len();
        let goes_on = text[end..].starts_with(|next: char| next.is_alphanumeric() || next == '-');
        if !goes_on && awaits_color(&text[..start]) {
            respelled.extend([&text[copied..start], plain]);
            copied = end;
        }
    }
    respelled + &text[copied..]
}

/// Whether `text` ends as `fill="` and `stroke: ` do.
fn awaits_color(text: &str) -> bool {
    let text = text.trim_end().trim_end_matches(['"', '\'']).trim_end();
    text.strip_suffix([':', '='])
        .is_some_and(|name| PROPERTIES.iter().any(|it| name.trim_end().ends_with(it)))
}
