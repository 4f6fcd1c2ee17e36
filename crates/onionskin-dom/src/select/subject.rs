//! An element as the selector matcher sees it.

use std::fmt;
use std::iter::successors;

use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::MatchingContext;
use selectors::matching::ElementSelectorFlags;

use super::{Atom, Dialect};
use crate::{Data, Element, Node, NodeId, State, Tree};

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    tree: &'a Tree,
    id: NodeId,
    element: &'a Element,
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.element.describe())
    }
}

impl<'a> Subject<'a> {
    /// `None` for a node that is no element.
    pub fn new(tree: &'a Tree, id: NodeId) -> Option<Self> {
        tree[id].element().map(|element| Self { tree, id, element })
    }

    /// The first element among `start` and those that `step` leads to.
    fn first(&self, start: Option<NodeId>, step: fn(&Node) -> Option<NodeId>) -> Option<Self> {
        successors(start, |&id| step(&self.tree[id])).find_map(|id| Self::new(self.tree, id))
    }

    fn has(&self, attribute: &str) -> bool {
        self.element.attribute(attribute).is_some()
    }

    fn is_in(&self, names: &str) -> bool {
        names.split(' ').any(|name| self.element.is(name))
    }

    fn is_disabled(&self) -> bool {
        let disables = |id| {
            self.tree.attribute(id, "disabled").is_some()
                && (id == self.id || self.tree.is(id, "fieldset"))
        };
        self.tree.lineage(self.id).any(disables)
    }

    /// Whether the nearest `name` attribute is `wanted`, or starts with it as `en-US` does with `en`.
    fn inherits(&self, name: &str, wanted: &str) -> bool {
        let own = self
            .tree
            .lineage(self.id)
            .find_map(|id| self.tree.attribute(id, name));
        let own = own.unwrap_or(if name == "dir" { "ltr" } else { "" });
        [own, own.split('-').next().unwrap_or("")]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(wanted))
    }
}

impl selectors::Element for Subject<'_> {
    type Impl = Dialect;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.element)
    }

    fn parent_element(&self) -> Option<Self> {
        Self::new(self.tree, self.tree[self.id].parent?)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.first(self.tree[self.id].previous, |node| node.previous)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.first(self.tree[self.id].next, |node| node.next)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.first(self.tree[self.id].first, |node| node.next)
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.element.is_html()
    }

    fn has_local_name(&self, name: &Atom) -> bool {
        self.element.name.local == name.0
    }

    fn has_namespace(&self, namespace: &Atom) -> bool {
        self.element.namespace() == namespace.as_ref()
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.element.name == other.element.name
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Atom>,
        name: &Atom,
        test: &AttrSelectorOperation<&Atom>,
    ) -> bool {
        self.element
            .attribute(&name.0)
            .is_some_and(|value| test.eval_str(value))
    }

    fn match_non_ts_pseudo_class(&self, class: &Atom, _: &mut MatchingContext<Dialect>) -> bool {
        const CONTROLS: &str = "button input select textarea option optgroup fieldset";
        let is_field = || self.is_in("input select textarea");
        let is_missing = || self.has("required") && !self.element.has(State::Filled);
        let is_editable = || {
            self.has("contenteditable")
                || (self.is_in("input textarea") && !self.has("readonly") && !self.is_disabled())
        };
        match class.as_ref() {
            "link" | "any-link" | "-webkit-any-link" => self.is_link(),
            "focus-visible" => self.element.has(State::Focus) && is_field(),
            "disabled" => self.is_in(CONTROLS) && self.is_disabled(),
            "enabled" => self.is_in(CONTROLS) && !self.is_disabled(),
            "required" => is_field() && self.has("required"),
            "optional" => is_field() && !self.has("required"),
            "invalid" => is_field() && is_missing(),
            "valid" => is_field() && !is_missing(),
            "read-write" => is_editable(),
            "read-only" => !is_editable(),
            "placeholder-shown" => self.has("placeholder") && !self.element.has(State::Filled),
            "default" => self.has("checked") || self.has("selected"),
            "open" => self.has("open"),
            "defined" => true,
            other => match other.split_once('=') {
                Some((name, wanted)) => self.inherits(name, wanted),
                None => State::named(other).is_some_and(|state| self.element.has(state)),
            },
        }
    }

    fn is_link(&self) -> bool {
        self.is_in("a area") && self.has("href")
    }

    fn has_id(&self, id: &Atom, case: CaseSensitivity) -> bool {
        self.element
            .attribute("id")
            .is_some_and(|own| case.eq(own.as_bytes(), id.0.as_bytes()))
    }

    fn has_class(&self, name: &Atom, case: CaseSensitivity) -> bool {
        self.element
            .classes()
            .any(|own| case.eq(own.as_bytes(), name.0.as_bytes()))
    }

    fn is_empty(&self) -> bool {
        self.tree
            .children(self.id)
            .all(|child| match &self.tree[child].data {
                Data::Text(text) => text.is_empty(),
                other => matches!(other, Data::Comment(_)),
            })
    }

    fn is_root(&self) -> bool {
        self.tree[self.id]
            .parent
            .is_some_and(|parent| matches!(self.tree[parent].data, Data::Document))
    }

    // There are no shadow trees, and pseudo-elements are matched by the cascade.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Atom, _: &mut MatchingContext<Dialect>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Atom) -> bool {
        false
    }

    fn imported_part(&self, _: &Atom) -> Option<Atom> {
        None
    }

    fn is_part(&self, _: &Atom) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
