//! The numbers that one set of boxes gives.

use crate::css::{Property as P, Styles};
use crate::layout::{Boxes, Key};
use crate::{DOCUMENT, Motion, NodeId, Tree};

/// One number about an element's box. The index is the axis: 0 across and 1 down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Where its bounding rectangle starts in the window.
    Start(usize),
    /// The size of that rectangle.
    Extent(usize),
    /// Where it starts in its offset parent, before transforms.
    Offset(usize),
    /// Its size with its borders.
    BorderSize(usize),
    /// Its size inside them.
    ClientSize(usize),
    /// Its size inside its padding.
    ContentSize(usize),
    /// The size of all that it holds.
    ScrollSize(usize),
    /// Its left or top border.
    Border(usize),
    /// Its left or top padding.
    Padding(usize),
    /// How far it is scrolled.
    Scroll(usize),
}

/// One set of boxes, with what they were made from.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub tree: &'a Tree,
    pub styles: &'a Styles,
    pub boxes: &'a Boxes,
}

impl View<'_> {
    pub fn key(&self, id: NodeId) -> Option<Key> {
        Some(Key::of(id)).filter(|&key| {
            self.tree[id].connected && self.boxes.current(key, self.styles).is_some()
        })
    }

    /// Whether its client and scroll sizes are the window's.
    pub fn stands_for_window(&self, id: NodeId) -> bool {
        id == DOCUMENT
            || Some(id)
                == if self.tree.has_quirks() {
                    self.tree.body()
                } else {
                    self.tree.root()
                }
    }

    pub fn offset_parent(&self, id: NodeId) -> Option<NodeId> {
        let style = &self.boxes[self.key(id).filter(|_| !self.tree.is(id, "body"))?].style;
        let holds = |&outer: &NodeId| {
            self.key(outer)
                .map(|key| &self.boxes[key].style)
                .is_some_and(|its| match style.word(P::Position) {
                    "fixed" => its.holds_fixed(),
                    own => {
                        its.is_positioned()
                            || self.tree.is(outer, "body")
                            || (own == "static"
                                && ["td", "th", "table"]
                                    .iter()
                                    .any(|tag| self.tree.is(outer, tag)))
                    }
                })
        };
        self.tree.lineage(id).skip(1).find(holds)
    }

    pub fn measure(&self, id: NodeId, metric: Metric) -> Option<f64> {
        let (key, boxes) = (self.key(id)?, self.boxes);
        let it = &boxes[key];
        let scroller = if self.stands_for_window(id) {
            Key::WINDOW
        } else {
            key
        };
        let start = |edges: taffy::Rect<f32>, axis: usize| [edges.left, edges.top][axis];
        Some(f64::from(match metric {
            Metric::Start(axis) => boxes.rectangle(key)[axis] as f32,
            Metric::Extent(axis) => {
                (boxes.rectangle(key)[axis + 2] - boxes.rectangle(key)[axis]) as f32
            }
            Metric::Offset(_) if self.tree.is(id, "body") => 0.0,
            Metric::Offset(axis) => {
                let parent = self.offset_parent(id).map(Key::of).filter(|&parent| {
                    !self.tree.is(parent.node(), "body") || boxes[parent].style.is_positioned()
                });
                let border = |parent: Key| {
                    if self.tree.is(parent.node(), "body") {
                        0.0
                    } else {
                        start(boxes[parent].layout.border, axis)
                    }
                };
                let first_line = it
                    .fragments
                    .first()
                    .map_or(0.0, |first| first[axis] - it.location()[axis]);
                boxes.origin(key)[axis] + first_line
                    - parent.map_or(0.0, |parent| boxes.origin(parent)[axis] + border(parent))
            }
            Metric::BorderSize(axis) => it.size()[axis],
            _ if it.is_inline() => 0.0,
            Metric::ClientSize(axis) => boxes[scroller].client_size()[axis],
            Metric::ContentSize(axis) => [
                it.layout.content_box_width(),
                it.layout.content_box_height(),
            ][axis]
                .max(0.0),
            Metric::ScrollSize(axis) => boxes.scroll_size(scroller)[axis],
            Metric::Border(axis) => start(it.layout.border, axis),
            Metric::Padding(axis) => start(it.layout.padding, axis),
            Metric::Scroll(axis) => boxes.scroll(scroller)[axis],
        }))
    }

    /// Names the guess that is nearest to a node.
    pub fn nearest_guess(&self, id: NodeId) -> Option<String> {
        let around = || self.tree.lineage(id).filter_map(|id| self.key(id));
        let key = around()
            .find(|&key| self.boxes[key].guess.is_some())
            .or_else(|| around().find_map(|key| self.boxes[key].first_guess))?;
        Some(format!(
            "{} at {}",
            self.boxes[key].guess?.what,
            self.tree
                .lineage(key.node())
                .find_map(|id| self.tree[id].element())?
                .describe()
        ))
    }

    /// Names what moves or bends an element in a way that its boxes do not show.
    pub fn unseen_motion(&self, id: NodeId, metric: Metric) -> Option<String> {
        let is_shown = matches!(metric, Metric::Start(_) | Metric::Extent(_));
        let alters = |motion: &Motion, property: P, is_own: bool| match metric {
            _ if property.transforms() => {
                matches!(metric, Metric::Start(_)) || (is_shown && motion.reshapes)
            }
            Metric::Start(_) | Metric::Offset(_) => property.moves_boxes(),
            _ => {
                is_own
                    && matches!(
                        property,
                        P::Width
                            | P::Height
                            | P::MaxWidth
                            | P::MaxHeight
                            | P::FlexBasis
                            | P::FlexGrow
                    )
            }
        };
        self.tree.lineage(id).find_map(|outer| {
            let it = &self.boxes[self.key(outer)?];
            let mut running = self
                .styles
                .motions(outer)
                .iter()
                .filter(|motion| motion.end() > self.styles.now);
            let what = match running.find(|motion| {
                motion
                    .properties
                    .iter()
                    .any(|&property| alters(motion, property, outer == id))
            }) {
                Some(motion) => motion.describe(),
                None if is_shown && it.transform().is_none() => {
                    "a transform in perspective".to_owned()
                }
                None if is_shown && it.guess.is_some_and(|guess| guess.what == "`zoom`") => {
                    "`zoom`".to_owned()
                }
                None if is_shown
                    && it.style.is(P::Position, "sticky")
                    && !self.boxes.scrolls.is_empty() =>
                {
                    "`position: sticky`".to_owned()
                }
                None => return None,
            };
            Some(format!(
                "{what} at {}",
                self.tree[outer].element()?.describe()
            ))
        })
    }
}
