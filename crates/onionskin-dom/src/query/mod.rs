//! What a page can ask about its styles and boxes, and whether each answer rests on a guess.

mod computed;
mod hit;
mod view;

use std::rc::Rc;

pub use view::Metric;

use self::view::View;
use crate::css::Style;
use crate::layout::Key;
use crate::tree::Change;
use crate::{DOCUMENT, Dom, Motion, NodeId};

impl Dom {
    fn view(&mut self) -> View<'_> {
        // Each round settles one more level of containers within containers.
        const MOST_ROUNDS: u32 = 16;
        for round in 1..=MOST_ROUNDS {
            self.catch_up();
            if !self.boxes.update(&self.tree, &mut self.styles, None)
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
        self.shaken
            .update(&self.tree, &mut self.styles, Some(&self.boxes));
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

    /// The animations of the whole page, and the transitions that have not ended or that ended just now.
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
                        .filter(|motion| !motion.is_transition || motion.end() >= self.styles.now)
                        .map(|motion| (id, motion.clone())),
                );
            }
            next = self.tree.following(id, DOCUMENT);
        }
        all
    }
}
