//! Which element is painted over which, and so which one a point is on.

use rustc_hash::FxHashMap;

use super::View;
use crate::css::{Part, Property as P, Style};
use crate::layout::{Key, Kind};
use crate::{DOCUMENT, Dom, NodeId, State, Tree};

/// Sorts as boxes are painted. Each step is a `z-index`, a phase, and a place in the document.
type Depth = Vec<(i32, u8, usize)>;

const BLOCK: u8 = 0;
const FLOAT: u8 = 1;
const INLINE: u8 = 2;
const POSITIONED: u8 = 3;
const TOPMOST: u8 = 4;

/// The `z-index` of a box that is painted as one with all that it holds.
fn stacking_level(style: &Style) -> Option<i32> {
    let may_have_index = !style.is(P::Position, "static") || style.item_of.is_some();
    let is_isolated = style.holds_fixed()
        || matches!(style.word(P::Position), "fixed" | "sticky")
        || style[P::Opacity].number() != Some(1.0)
        || style.is(P::Isolation, "isolate")
        || !style.is(P::MixBlendMode, "normal")
        || !style.is(P::ClipPath, "none");
    style[P::ZIndex]
        .integer()
        .filter(|_| may_have_index)
        .or(is_isolated.then_some(0))
}

/// `chain` goes from the root to the box, each with its place in the document and whether it is on top of the page.
fn depth<'a>(chain: impl Iterator<Item = (&'a Style, usize, bool)>) -> Depth {
    let (mut steps, mut context, mut own) = (Depth::new(), 0, None);
    for (style, place, is_topmost) in chain {
        let phase = match stacking_level(style) {
            _ if is_topmost => {
                (steps, context, own) = (vec![(i32::MAX, TOPMOST, place)], 1, None);
                continue;
            }
            Some(level) => {
                steps.truncate(context);
                steps.push((level, POSITIONED, place));
                (context, own) = (steps.len(), None);
                continue;
            }
            None if !style.is(P::Position, "static") => POSITIONED,
            None if style.floats() => FLOAT,
            None if style.was_inline || style.item_of.is_some() => INLINE,
            None => BLOCK,
        };
        if phase == POSITIONED {
            steps.truncate(context);
        }
        own = (phase == BLOCK).then_some((0, BLOCK, place));
        steps.extend((phase != BLOCK).then_some((0, phase, place)));
    }
    steps.extend(own);
    steps
}

fn places(tree: &Tree) -> FxHashMap<NodeId, usize> {
    tree.subtree(DOCUMENT).zip(0..).collect()
}

fn is_topmost(tree: &Tree, id: NodeId) -> bool {
    tree[id].element().is_some_and(|element| {
        [State::Modal, State::PopoverOpen, State::Fullscreen]
            .into_iter()
            .any(|state| element.has(state))
    })
}

impl View<'_> {
    fn depth(&self, key: Key, places: &FxHashMap<NodeId, usize>) -> Depth {
        let mut keys: Vec<_> = self
            .tree
            .lineage(key.node())
            .filter_map(|id| self.key(id))
            .collect();
        keys.splice(..0, Some(key).filter(|&key| key != Key::of(key.node())));
        depth(keys.iter().rev().map(|&key| {
            (
                &*self.boxes[key].style,
                places[&key.node()],
                is_topmost(self.tree, key.node()),
            )
        }))
    }

    /// The elements at a point, from the top down.
    fn elements_at(&self, point: [f64; 2]) -> Vec<NodeId> {
        let elements = || {
            self.tree
                .subtree(DOCUMENT)
                .filter(|&id| self.tree[id].element().is_some())
        };
        let modal = elements()
            .filter(|&id| {
                self.tree[id]
                    .element()
                    .is_some_and(|it| it.has(State::Modal))
            })
            .last();
        let is_hit = |&key: &Key| {
            let takes_pointer = |style: &Style| {
                style.is(P::Visibility, "visible") && !style.is(P::PointerEvents, "none")
            };
            let lineage = || self.tree.lineage(key.node());
            self.boxes
                .current(key, self.styles)
                .is_some_and(|it| takes_pointer(&it.style) && !matches!(it.kind, Kind::Lines(_)))
                && self.boxes.covers(key, point)
                && !lineage().any(|id| self.tree.attribute(id, "inert").is_some())
                && modal.is_none_or(|modal| lineage().any(|id| id == modal))
        };
        let keys = elements().flat_map(|id| {
            [Part::Own, Part::Before, Part::After].map(|part| Key::of_part(id, part))
        });
        let (mut hits, places): (Vec<_>, _) = (keys.filter(is_hit).collect(), places(self.tree));
        hits.sort_by_cached_key(|&key| self.depth(key, &places));
        // A modal dialog's backdrop, or else the root, is behind everything.
        let mut ids: Vec<_> = hits
            .into_iter()
            .rev()
            .map(Key::node)
            .filter(|&id| Some(id) != self.tree.root())
            .chain(modal)
            .chain(self.tree.root())
            .collect();
        ids.dedup();
        ids
    }
}

impl Dom {
    /// The elements that take the pointer at a point of the window, from the top down.
    pub fn elements_at(&mut self, point: [f64; 2]) -> Vec<NodeId> {
        self.view().elements_at(point)
    }

    /// The layout that is lacking and that decides which element is at a point, if there is any.
    /// The point moves with `anchor`.
    pub fn doubt_at(&mut self, point: [f64; 2], anchor: NodeId) -> Option<String> {
        self.shaken_view()?;
        let corner = |view: &View| {
            view.key(anchor)
                .map_or([0.0; 4], |key| view.boxes.rectangle(key))
        };
        let view = self.view();
        let (hit, start) = (*view.elements_at(point).first()?, corner(&view));
        let shaken = self.shaken_view()?;
        let moved = [0, 1].map(|axis| point[axis] + corner(&shaken)[axis] - start[axis]);
        shaken
            .nearest_guess(hit)
            .filter(|_| shaken.elements_at(moved).first() != Some(&hit))
    }

    /// Sorts elements as they are painted, from the bottom up.
    pub fn sort_by_depth(&mut self, ids: &mut [NodeId]) {
        let view = self.view();
        let places = places(view.tree);
        ids.sort_by_cached_key(|&id| view.key(id).map(|key| view.depth(key, &places)));
    }
}
