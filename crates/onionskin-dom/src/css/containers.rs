//! Container queries and container units.
//!
//! A container's size does not depend on what it holds. So its descendants are styled for the size
//! that it last had, and styled again if layout gives it another.

use super::properties::Property as P;
use super::sheet::declarations;
use super::style::Style;
use super::styles::Styles;
use super::syntax::{function, words};
use crate::{NodeId, Tree};

/// An element that its descendants can ask about, with the size inside its padding.
pub(super) type Container<'a> = (&'a Style, [f32; 2]);

impl Style {
    /// Along which axes its size can be asked about.
    pub fn queried_axes(&self) -> [bool; 2] {
        [
            !self.is(P::ContainerType, "normal"),
            self.is(P::ContainerType, "size"),
        ]
    }

    /// Along which axes it is sized as if it were empty.
    pub fn contained_axes(&self) -> [bool; 2] {
        let contains = |kind| self.word(P::Contain).split(' ').any(|word| word == kind);
        let (both, [across, down]) = (contains("size") || contains("strict"), self.queried_axes());
        [both || across || contains("inline-size"), both || down]
    }
}

impl Styles {
    /// The containers among an element, which has its style, and its ancestors, from the inside out.
    pub(super) fn containers(&self, tree: &Tree, id: Option<NodeId>) -> Vec<Container<'_>> {
        let styled = id
            .into_iter()
            .flat_map(|id| tree.lineage(id))
            .map_while(|id| Some((id, &**self.current(id)?)));
        let near = styled.take_while(|(_, style)| style.in_container || style.queried_axes()[0]);
        near.filter(|(_, style)| style.queried_axes()[0])
            .map(|(id, style)| {
                (
                    style,
                    self.container_sizes.get(&id).copied().unwrap_or_default(),
                )
            })
            .collect()
    }

    /// What `100cqw` and `100cqh` are.
    pub(super) fn container_units(&self, containers: &[Container]) -> [f32; 2] {
        [0, 1].map(|axis| {
            containers
                .iter()
                .find(|it| it.0.queried_axes()[axis])
                .map_or(self.device.window.size[axis], |it| it.1[axis])
        })
    }

    /// Whether the prelude of an `@container` holds for a child of `parent`.
    pub(super) fn holds_in(
        &self,
        query: &str,
        parent: Option<&Style>,
        containers: &[Container],
    ) -> bool {
        let words = words(query);
        let is_named = words
            .first()
            .is_some_and(|first| function(first).is_none() && *first != "not");
        let (name, condition) = words.split_at(usize::from(is_named));
        let axis = usize::from(
            ["height", "block-size", "orientation", "aspect-ratio"]
                .iter()
                .any(|feature| query.contains(feature)),
        );
        let is_meant = |(style, _): &&Container| {
            let names = style
                .others
                .iter()
                .rfind(|other| other.0 == "container-name")
                .map_or("", |other| &other.1);
            style.queried_axes()[axis]
                && name
                    .iter()
                    .all(|name| names.split(' ').any(|its| its == *name))
        };
        let size = containers.iter().find(is_meant).map(|it| it.1);
        let has_style = |text: &str| {
            declarations(text)
                .first()
                .zip(parent)
                .is_some_and(|(one, parent)| {
                    parent.variables.get(&one.name, &self.cascade) == Some(&one.value)
                })
        };
        (size.is_some() || query.contains("style("))
            && super::device::holds(condition, 0, &|function, inside| match function {
                "" => size.is_some_and(|size| self.device.has_feature(inside, size)),
                _ => function == "style" && has_style(inside),
            })
    }
}
