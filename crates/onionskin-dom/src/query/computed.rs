//! The values that `getComputedStyle` gives.

use std::rc::Rc;

use super::{Metric, View};
use crate::css::{ALL, Part, Property as P, Style, compose, decimal, uncomputed_initial};
use crate::layout::{Key, Kind};
use crate::{Dom, NodeId};

fn pixels(length: f32) -> String {
    decimal(length) + "px"
}

/// Whether the value that a page reads may come from the element's box.
fn needs_box(style: &Style, property: P) -> bool {
    let is_among = |top: P| top.sides().contains(&property);
    match property {
        P::Width | P::Height | P::TransformOrigin => true,
        P::Transform => !style.is(property, "none"),
        P::GridTemplateColumns | P::GridTemplateRows => style.word(P::Display).ends_with("grid"),
        _ if is_among(P::Top) => {
            !style.is(P::Position, "static") && style[property].pixels().is_none()
        }
        _ => {
            (is_among(P::MarginTop) || is_among(P::PaddingTop))
                && style[property].pixels().is_none()
        }
    }
}

impl View<'_> {
    fn used(&self, key: Key, property: P) -> Option<String> {
        let it = self.boxes.current(key, self.styles)?;
        let (style, layout) = (&it.style, &it.layout);
        let side = |top: P| top.sides().iter().position(|&side| side == property);
        let edge = |edges: taffy::Rect<f32>, side: usize| {
            [edges.top, edges.right, edges.bottom, edges.left][side]
        };
        let size = if style.is(P::BoxSizing, "border-box") {
            layout.size
        } else {
            layout.content_box_size()
        };
        Some(match property {
            P::Width | P::Height if it.is_inline() => return None,
            P::Width => pixels(size.width),
            P::Height => pixels(size.height),
            P::Transform => format!(
                "matrix({})",
                style
                    .transform_list(it.size())?
                    .0
                    .map(|value| decimal(value as f32))
                    .join(", ")
            ),
            P::TransformOrigin => style.transform_origin(it.size()).map(pixels).join(" "),
            P::GridTemplateColumns | P::GridTemplateRows => it
                .tracks(property == P::GridTemplateRows)?
                .into_iter()
                .map(pixels)
                .collect::<Vec<_>>()
                .join(" "),
            _ => pixels(
                match (side(P::MarginTop), side(P::PaddingTop), side(P::Top)) {
                    (Some(side), ..) => edge(layout.margin, side),
                    (_, Some(side), _) => edge(layout.padding, side),
                    (.., side) => self.inset(key, side?)?,
                },
            ),
        })
    }

    fn inset(&self, key: Key, side: usize) -> Option<f32> {
        let (it, axis) = (&self.boxes[key], 1 - side % 2);
        let holder = self
            .boxes
            .holders(key)
            .skip(1)
            .map(|key| &self.boxes[key])
            .find(|it| !matches!(it.kind, Kind::Lines(_)))?;
        if !it.style.is_out_of_flow() {
            let whole = [
                holder.layout.content_box_width(),
                holder.layout.content_box_height(),
            ][axis];
            let [own, opposite] = [side, (side + 2) % 4].map(|side| {
                it.style[P::Top.sides()[side]]
                    .length()
                    .map(|amount| amount.of(whole))
            });
            return own
                .or(opposite.map(|length| -length))
                .or(it.style.is(P::Position, "relative").then_some(0.0));
        }
        let (margin, border) = (it.layout.margin, holder.layout.border);
        let start = it.location()[axis] - [border.left, border.top][axis];
        let end = holder.client_size()[axis] - start - it.size()[axis];
        Some(
            [
                start - margin.top,
                end - margin.right,
                end - margin.bottom,
                start - margin.left,
            ][side],
        )
    }
}

impl Dom {
    fn style(&mut self, id: NodeId, part: Part) -> Option<Rc<Style>> {
        self.catch_up();
        self.tree[id]
            .element()
            .filter(|_| self.tree[id].connected)?;
        match part {
            Part::Own => Some(self.own_style(id)),
            part => self
                .styles
                .of_part(&self.tree, id, part)
                .or_else(|| Some(self.styles.initial.clone())),
        }
    }

    /// The names of the properties that are computed.
    pub fn computed_names() -> impl Iterator<Item = &'static str> {
        ALL.iter().map(|property| property.definition().name)
    }

    /// A property's value for an element, or for its `::before` or `::after`; empty if it is not known.
    pub fn computed(&mut self, id: NodeId, pseudo: &str, name: &str) -> String {
        let part = match pseudo.trim_start_matches(':') {
            "before" => Part::Before,
            "after" => Part::After,
            _ => Part::Own,
        };
        let Some(style) = self.style(id, part) else {
            return String::new();
        };
        if name.starts_with("--") {
            return style
                .variables
                .get(name, &self.styles.cascade)
                .unwrap_or("")
                .to_owned();
        }
        match P::named(name) {
            Some(P::Content) if part != Part::Own && style.is(P::Content, "normal") => {
                "none".to_owned()
            }
            Some(P::Transform) if style.is_hidden => "none".to_owned(),
            Some(property) => {
                let used = (needs_box(&style, property) && !style.is_hidden)
                    .then(|| self.view().used(Key::of_part(id, part), property));
                used.flatten().unwrap_or_else(|| style.text(property))
            }
            None => match style.others.iter().rfind(|(its, _)| its == name) {
                Some((_, value)) => value.clone(),
                None => match uncomputed_initial(name) {
                    Some(initial) => initial.replace("currentcolor", &style.text(P::Color)),
                    None => compose(name, &mut |part| self.computed(id, pseudo, part)),
                },
            },
        }
    }

    /// What [`computed`](Self::computed) had to guess for an element, if anything.
    pub fn computed_doubt(&mut self, id: NodeId, name: &str) -> Option<String> {
        let property = P::named(name)?;
        self.style(id, Part::Own)?;
        let mut running = self
            .styles
            .motions(id)
            .iter()
            .filter(|motion| motion.end() > self.styles.now);
        match (
            running.find(|motion| motion.properties.contains(&property)),
            property,
        ) {
            (Some(motion), _) => Some(motion.describe()),
            (_, P::Width) => self.doubt(id, Metric::ContentSize(0)),
            (_, P::Height) => self.doubt(id, Metric::ContentSize(1)),
            _ => None,
        }
    }
}
