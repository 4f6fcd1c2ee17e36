//! Ways through the tree. None of them recurses.

use std::iter::successors;

use super::{DOCUMENT, Data, NodeId, Tree};

impl Tree {
    /// A node's children, in order.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[id].first, |&child| self[child].next)
    }

    /// A node and its ancestors, from the inside out.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self[id].parent)
    }

    /// A node and all that is under it, in document order.
    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(top), move |&id| self.following(id, top))
    }

    pub(crate) fn following(&self, id: NodeId, top: NodeId) -> Option<NodeId> {
        self[id].first.or_else(|| self.after(id, top))
    }

    /// The next node under `top` that is not inside `id`.
    pub(crate) fn after(&self, id: NodeId, top: NodeId) -> Option<NodeId> {
        self.lineage(id)
            .take_while(|&id| id != top)
            .find_map(|id| self[id].next)
    }

    pub(crate) fn parent_element(&self, id: NodeId) -> Option<NodeId> {
        self[id]
            .parent
            .filter(|&parent| self[parent].element().is_some())
    }

    /// Whether the node is the HTML element `name`.
    pub(crate) fn is(&self, id: NodeId, name: &str) -> bool {
        self[id].element().is_some_and(|element| element.is(name))
    }

    /// The `<html>` of the page.
    pub(crate) fn root(&self) -> Option<NodeId> {
        self.child(DOCUMENT, 0, true)
    }

    pub(crate) fn body(&self) -> Option<NodeId> {
        self.children(self.root()?).find(|&id| self.is(id, "body"))
    }

    /// How many children a node has, or how many that are elements.
    pub fn child_count(&self, id: NodeId, elements: bool) -> usize {
        self[id].counts[usize::from(elements)] as usize
    }

    /// The child at `index`, among them all or among the elements.
    pub fn child(&self, id: NodeId, index: usize, elements: bool) -> Option<NodeId> {
        const NEAR: usize = 16;
        let from_end = self
            .child_count(id, elements)
            .checked_sub(index.checked_add(1)?)?;
        let is_element = |&child: &NodeId| self[child].element().is_some();
        let counts = |child: &NodeId| !elements || is_element(child);
        if index < NEAR {
            return self.children(id).filter(counts).nth(index);
        }
        if from_end < NEAR {
            let backwards = successors(self[id].last, |&child| self[child].previous);
            return backwards.filter(counts).nth(from_end);
        }
        let lists = self[id].lists.get_or_init(|| {
            Box::new([
                self.children(id).collect(),
                self.children(id).filter(is_element).collect(),
            ])
        });
        Some(lists[usize::from(elements)][index])
    }

    /// The first element under `top` that has the id `name`.
    pub fn element_by_id(&self, top: NodeId, name: &str) -> Option<NodeId> {
        if self[top].connected {
            let holders = self.ids.get(name)?;
            if holders.len() == 1 {
                let inside =
                    |&id: &NodeId| top == DOCUMENT || self.lineage(id).skip(1).any(|id| id == top);
                return holders.iter().copied().find(inside);
            }
        }
        self.subtree(top)
            .skip(1)
            .find(|&id| self.attribute(id, "id") == Some(name))
    }

    /// A comment's text, or all the text in any other node.
    pub fn text(&self, top: NodeId) -> String {
        let text = |id| match &self[id].data {
            Data::Text(text) => &**text,
            Data::Comment(text) if id == top => text,
            _ => "",
        };
        self.subtree(top).map(text).collect()
    }
}
