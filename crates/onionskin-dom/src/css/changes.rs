//! Which styles a change to the tree, or the passing of time, puts out of date.

use selectors::context::SelectorCaches;

use super::cascade::Reach;
use super::properties::{ALL, Property as P};
use super::style::Style;
use super::styles::{Slot, Styles};
use crate::tree::Change;
use crate::{DOCUMENT, NodeId, Tree};

/// An element is restyled at once only this often with nobody asking for its style.
const MOST_UNASKED: u8 = 8;

/// Not inherited, but read in styling or laying out the children.
const SHAPES_CHILDREN: [P; 5] = [
    P::Display,
    P::AlignItems,
    P::JustifyItems,
    P::FlexDirection,
    P::FlexWrap,
];

impl Style {
    /// The properties that differ in `new`, unless that could matter to a child that does not copy them.
    fn own_changes(&self, new: &Self) -> Option<Vec<P>> {
        let differs = |&property: &P| self[property] != new[property];
        let changed: Vec<_> = ALL.iter().copied().filter(differs).collect();
        let is_passed_on = |it: &P| it.definition().inherited || SHAPES_CHILDREN.contains(it);
        let is_own = !changed.iter().any(is_passed_on)
            && self.variables == new.variables
            && self.mediums == new.mediums
            // A container's name, and a table's borders, reach further.
            && !self.queried_axes()[0]
            && !new.queried_axes()[0]
            && !self.word(P::Display).contains("table");
        is_own.then_some(changed)
    }
}

impl Styles {
    /// Puts out of date whatever the tree's changes, and the passing of time, could have altered.
    pub fn catch_up(&mut self, tree: &mut Tree) {
        let now = self.now;
        for (id, _) in self.alarms.extract_if(|_, time| *time <= now) {
            self.has_rung = true;
            tree.changes.push(Change::State(id));
        }
        if tree.changes.is_empty() {
            return;
        }
        self.stamp += 1;
        self.caches = SelectorCaches::default();
        let mut edited = Vec::new();
        for change in std::mem::take(&mut tree.changes) {
            let (id, reach) = match change {
                Change::Everything => (DOCUMENT, Some(Reach::Descendants)),
                Change::Inserted(id) => (id, Some(Reach::Descendants)),
                Change::Content(id) => (id, None),
                Change::Children(id) => (
                    id,
                    Some(self.cascade.reach).filter(|&reach| reach != Reach::Descendants),
                ),
                Change::Attribute(id, ref name)
                    if name == "style" && !self.cascade.mentions_style =>
                {
                    edited.push(id);
                    (id, None)
                }
                Change::Attribute(id, ref name)
                    if matches!(&**name, "width" | "height") && !self.cascade.mentions_size =>
                {
                    (id, Some(Reach::Descendants))
                }
                Change::Attribute(id, _) | Change::State(id) => (id, Some(self.cascade.reach)),
            };
            if !tree.get(id).is_some_and(|node| node.connected) {
                continue;
            }
            if let Change::Inserted(_) = change {
                // These numbers may have been other nodes'.
                for id in tree.subtree(id) {
                    *self.slot(id) = Slot::default();
                }
            }
            let top = match reach {
                Some(Reach::Document) => DOCUMENT,
                Some(Reach::Siblings)
                    if !matches!(change, Change::Children(_)) || self.cascade.mentions_empty =>
                {
                    tree[id].parent.unwrap_or(id)
                }
                _ => id,
            };
            self.stamp_lineage(tree, id);
            if reach.is_some() {
                self.outdate(tree, top);
                self.outdate(tree, id);
            }
        }
        edited.retain(|&id| tree.get(id).is_some_and(|node| node.connected));
        edited.sort_unstable();
        edited.dedup();
        edited
            .into_iter()
            .for_each(|id| self.restyle_alone(tree, id));
    }

    /// Restyles the elements that have an animation, so that a pause is seen at its time though nobody asks.
    pub fn follow_animations(&mut self, tree: &Tree) {
        let now = self.now;
        for id in std::mem::take(&mut self.animated) {
            if tree
                .get(id)
                .is_some_and(|node| node.connected && node.element().is_some())
            {
                self.of(tree, id);
                if self
                    .motions(id)
                    .iter()
                    .any(|it| !it.is_transition && it.end() > now)
                {
                    self.animated.insert(id);
                }
            }
        }
    }

    fn stamp_lineage(&mut self, tree: &Tree, id: NodeId) {
        let stamp = self.stamp;
        for id in tree.lineage(id) {
            if std::mem::replace(&mut self.slot(id).stamp, stamp) == stamp {
                break;
            }
        }
    }

    fn outdate(&mut self, tree: &Tree, top: NodeId) {
        let (stamp, now, mut next) = (self.stamp, self.now, Some(top));
        while let Some(id) = next {
            let slot = self.slot(id);
            next = if slot.outdated.0 == stamp {
                tree.after(id, top)
            } else {
                tree.following(id, top)
            };
            (slot.is_current, slot.stamp, slot.outdated) = (false, stamp, (stamp, now));
        }
    }

    /// Restyles an element whose `style` has changed, and keeps the styles under it if they cannot have.
    fn restyle_alone(&mut self, tree: &Tree, id: NodeId) {
        let is_worth_it = self.slot(id).unasked < MOST_UNASKED && tree.child_count(id, true) > 0;
        let Some(old) = self.current(id).filter(|_| is_worth_it).cloned() else {
            return self.outdate(tree, id);
        };
        self.slot(id).outdated.1 = self.now;
        self.slot(id).unasked += 1;
        self.restyle(tree, id);
        let changed = self.current(id).and_then(|new| old.own_changes(new));
        for child in tree.children(id) {
            let is_kept = changed.as_ref().is_some_and(|changed| {
                let copied = self.current(child).map_or(&[][..], |style| &style.copied);
                !copied.iter().any(|property| changed.contains(property))
            });
            if !is_kept {
                self.outdate(tree, child);
            } else if tree.is(child, "body") {
                // Its box reads the root's overflow and margins.
                self.stamp_lineage(tree, child);
            }
        }
    }
}
