//! What a page can ask about its styles and boxes, and whether each answer rests on a guess.

mod computed;
mod hit;

use std::rc::Rc;

use crate::css::{Property as P, Style, Styles};
use crate::layout::{Boxes, Key};
use crate::tree::Change;
use crate::{DOCUMENT, Dom, Motion, NodeId, Tree};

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
struct View<'a> {
    tree: &'a Tree,
    styles: &'a Styles,
    boxes: &'a Boxes,
}

impl View<'_> {
    fn key(&self, id: NodeId) -> Option<Key> {
        Some(Key::of(id)).filter(|&key| {
            self.tree[id].connected && self.boxes.current(key, self.styles).is_some()
        })
    }

    /// Whether its client and scroll sizes are the window's.
    fn stands_for_window(&self, id: NodeId) -> bool {
        id == DOCUMENT
            || Some(id)
                == if self.tree.has_quirks() {
                    self.tree.body()
                } else {
                    self.tree.root()
                }
    }

    fn offset_parent(&self, id: NodeId) -> Option<NodeId> {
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

    fn measure(&self, id: NodeId, metric: Metric) -> Option<f64> {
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
    fn nearest_guess(&self, id: NodeId) -> Option<String> {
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
    fn unseen_motion(&self, id: NodeId, metric: Metric) -> Option<String> {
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
                Some(motion) if motion.is_transition => {
                    format!("the running transition of `{}`", motion.name)
                }
                Some(motion) => format!("the running animation `{}`", motion.name),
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

impl Dom {
    fn view(&mut self) -> View<'_> {
        // Each round settles one more level of containers within containers.
        const MOST_ROUNDS: u32 = 16;
        for round in 1..=MOST_ROUNDS {
            self.catch_up();
            if !self.boxes.update(&self.tree, &mut self.styles)
                || round == MOST_ROUNDS
                || !self.resize_containers()
            {
                break;
            }
        }
        View {
            tree: &self.tree,
            styles: &self.styles,
            boxes: &self.boxes,
        }
    }

    /// Notes the sizes that layout has given the containers. Whether any is new.
    fn resize_containers(&mut self) -> bool {
        let mut sizes = std::mem::take(&mut self.styles.container_sizes);
        sizes.retain(|&id, size| {
            let is_in_page = self.tree.get(id).is_some_and(|node| node.connected);
            let Some(it) = self
                .boxes
                .current(Key::of(id), &self.styles)
                .filter(|it| is_in_page && it.style.queried_axes()[0])
            else {
                return false;
            };
            let new = [
                it.layout.content_box_width(),
                if it.style.queried_axes()[1] {
                    it.layout.content_box_height()
                } else {
                    0.0
                },
            ];
            if std::mem::replace(size, new) != new {
                self.tree.changes.push(Change::State(id));
            }
            true
        });
        self.styles.container_sizes = sizes;
        !self.tree.changes.is_empty()
    }

    /// The style of an element of the page. It needs layout only inside a container.
    fn own_style(&mut self, id: NodeId) -> Rc<Style> {
        self.catch_up();
        if self.styles.of(&self.tree, id).in_container {
            self.view();
        }
        self.styles.of(&self.tree, id)
    }

    /// The boxes with each guess made otherwise, if they have any.
    fn shaken_view(&mut self) -> Option<View<'_>> {
        self.view().boxes[Key::WINDOW].first_guess?;
        self.shaken.update(&self.tree, &mut self.styles);
        self.shaken.scrolls.clone_from(&self.boxes.scrolls);
        Some(View {
            tree: &self.tree,
            styles: &self.styles,
            boxes: &self.shaken,
        })
    }

    /// Whether an element is in the page and not under `display: none`.
    pub fn is_rendered(&mut self, id: NodeId) -> bool {
        self.tree[id].connected && !self.own_style(id).is_hidden
    }

    /// A number about an element's box, or about the window for the document; 0 if it has no box.
    pub fn measure(&mut self, id: NodeId, metric: Metric) -> f64 {
        let is_unscrolled = matches!(metric, Metric::Scroll(_)) && self.boxes.scrolls.is_empty();
        if is_unscrolled || !self.tree[id].connected {
            return 0.0;
        }
        self.view().measure(id, metric).unwrap_or(0.0)
    }

    /// The layout that is lacking and that [`measure`](Self::measure) rests on, if there is any.
    pub fn doubt(&mut self, id: NodeId, metric: Metric) -> Option<String> {
        if !self.is_rendered(id) || matches!(metric, Metric::Scroll(_)) {
            return None;
        }
        let view = self.view();
        let Some(plain) = view.measure(id, metric) else {
            let is_drawn = view.tree[id]
                .element()
                .is_some_and(|element| !element.is_html());
            return is_drawn.then(|| "the shapes inside an `<svg>`".to_owned());
        };
        if let Some(motion) = view.unseen_motion(id, metric) {
            return Some(motion);
        }
        let shaken = self.shaken_view()?;
        shaken.nearest_guess(id).filter(|_| {
            shaken
                .measure(id, metric)
                .is_none_or(|other| (other - plain).abs() > 0.01)
        })
    }

    /// The element that `offsetLeft` and `offsetTop` are measured from.
    pub fn offset_parent(&mut self, id: NodeId) -> Option<NodeId> {
        self.view().offset_parent(id)
    }

    /// Scrolls an element, or the window for the document, as near to `offset` as it can go.
    pub fn scroll_to(&mut self, id: NodeId, offset: [f32; 2]) {
        if offset == [0.0; 2] && self.boxes.scrolls.is_empty() {
            return;
        }
        let view = self.view();
        let Some(key) = view.key(id).map(|key| {
            if view.stands_for_window(id) {
                Key::WINDOW
            } else {
                key
            }
        }) else {
            return;
        };
        self.boxes.scrolls.insert(key.node(), offset);
        match self.boxes.scroll(key) {
            [0.0, 0.0] => self.boxes.scrolls.remove(&key.node()),
            reached => self.boxes.scrolls.insert(key.node(), reached),
        };
    }

    /// A point of the window as it lies in an element, from inside its borders.
    pub fn point_in(&mut self, id: NodeId, point: [f64; 2]) -> [f64; 2] {
        let view = self.view();
        // An inline element answers for the block that it is in.
        let block = view
            .tree
            .lineage(id)
            .filter_map(|id| view.key(id))
            .find(|&key| !view.boxes[key].is_inline());
        let key = block.unwrap_or(Key::WINDOW);
        let ([x, y], border) = (
            view.boxes.to_window(key).undo(point),
            view.boxes[key].layout.border,
        );
        [x - f64::from(border.left), y - f64::from(border.top)]
    }

    /// The animations and transitions of the whole page that have not ended, or that ended just now.
    pub fn motions(&mut self) -> Vec<(NodeId, Motion)> {
        self.catch_up();
        let (mut all, mut next) = (Vec::new(), Some(DOCUMENT));
        while let Some(id) = next {
            if self.tree[id].element().is_some() {
                self.styles.of(&self.tree, id);
                all.extend(
                    self.styles
                        .motions(id)
                        .iter()
                        .filter(|motion| motion.end() >= self.styles.now)
                        .map(|motion| (id, motion.clone())),
                );
            }
            next = self.tree.following(id, DOCUMENT);
        }
        all
    }
}
