//! The styles that HTML's old attributes give, such as `<td width=100>` and `<div align=center>`.

use super::syntax::is_among;
use crate::{Element, NodeId, Tree};

/// An attribute as a length or a percentage.
fn dimension(element: &Element, name: &str) -> Option<String> {
    let text = element.attribute(name)?.trim();
    let end = text
        .find(|c: char| !c.is_ascii_digit() && c != '.')
        .unwrap_or(text.len());
    let (number, unit) = text.split_at(end);
    let unit = match unit {
        _ if unit.starts_with('%') => "%",
        "em" | "rem" | "pt" | "vw" | "vh" if !element.is_html() => unit,
        _ => "px",
    };
    number
        .parse::<f32>()
        .ok()
        .map(|number| format!("{number}{unit}"))
}

/// The declarations, as text.
pub(crate) fn hints(tree: &Tree, id: NodeId, element: &Element) -> String {
    let (tag, mut css) = (element.name(), String::new());
    let is_cell = matches!(tag, "td" | "th");
    if element.attributes().next().is_none() && !is_cell {
        return css;
    }
    let mut give = |name: &str, value: Option<String>| {
        css.extend(value.map(|value| format!("{name}:{value};")))
    };
    let text = |name| {
        element
            .attribute(name)
            .map(|text| text.replace([';', '!'], ""))
    };
    let border = |element: &Element| {
        element
            .attribute("border")
            .map(|_| element.number("border").unwrap_or(1.0))
    };
    let is_picture = is_among(tag, "img video iframe embed object");
    if is_picture || is_among(tag, "svg table tr td th col hr") {
        give("width", dimension(element, "width"));
        give("height", dimension(element, "height"));
    }
    match (
        tag,
        text("align")
            .unwrap_or_default()
            .to_ascii_lowercase()
            .as_str(),
    ) {
        (_, "") | ("canvas" | "span" | "button" | "input", _) => {}
        ("table" | "hr", "center") => give("margin-inline", Some("auto".into())),
        (_, side @ ("left" | "right")) if is_picture || tag == "table" => {
            give("float", Some(side.into()))
        }
        (_, side) if is_picture => give("vertical-align", Some(side.replace("abs", ""))),
        (_, side) if is_among(tag, "div p td th tr tbody thead tfoot caption") => {
            give(
                "text-align",
                Some(format!("-webkit-{}", side.replace("middle", "center"))),
            );
        }
        (_, side) => give("text-align", Some(side.into())),
    }
    if is_among(tag, "body table tbody thead tfoot tr td th") {
        give("background-color", text("bgcolor"));
        give("vertical-align", text("valign"));
    }
    match tag {
        "table" | "img" => {
            give(
                "border",
                border(element).map(|width| format!("{width}px solid")),
            );
            give("border-spacing", dimension(element, "cellspacing"));
        }
        "iframe" => give(
            "border",
            text("frameborder")
                .filter(|on| is_among(on, "0 no"))
                .map(|_| "none".into()),
        ),
        "body" => {
            give(
                "margin-inline",
                dimension(element, "marginwidth").or_else(|| dimension(element, "leftmargin")),
            );
            give(
                "margin-block",
                dimension(element, "marginheight").or_else(|| dimension(element, "topmargin")),
            );
            give("color", text("text"));
        }
        "font" => {
            const SIZES: [&str; 7] = [
                "x-small",
                "small",
                "medium",
                "large",
                "x-large",
                "xx-large",
                "xxx-large",
            ];
            let size = |text: String| {
                Some(
                    text.trim()
                        .parse::<i32>()
                        .ok()?
                        .saturating_add(if text.contains(['+', '-']) { 3 } else { 0 }),
                )
            };
            give(
                "font-size",
                text("size")
                    .and_then(size)
                    .map(|size| SIZES[size.clamp(1, 7) as usize - 1].into()),
            );
            give("font-family", text("face"));
            give("color", text("color"));
        }
        _ => {}
    }
    if is_cell
        && let Some(table) = tree
            .lineage(id)
            .filter_map(|id| tree[id].element())
            .find(|outer| outer.is("table"))
    {
        give("padding", dimension(table, "cellpadding"));
        give(
            "border",
            border(table)
                .filter(|&width| width > 0.0)
                .map(|_| "1px inset".into()),
        );
        give("white-space", text("nowrap").map(|_| "nowrap".into()));
    }
    css
}
