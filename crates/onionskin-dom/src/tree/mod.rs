//! The nodes of a page's documents, and of everything that it has taken out of them.

mod element;
mod markup;
mod sink;
mod walk;

use std::cell::OnceCell;
use std::ops::Index;

use html5ever::LocalName;
use html5ever::tree_builder::QuirksMode;
use rustc_hash::{FxHashMap, FxHashSet};

pub use element::{Element, State};

/// A node's number. That of a freed node is used again.
pub type NodeId = u32;

/// The page's own document.
pub const DOCUMENT: NodeId = 0;

/// What a node is.
#[derive(Clone, Debug)]
pub enum Data {
    /// An element.
    Element(Element),
    /// Text.
    Text(String),
    /// A comment.
    Comment(String),
    /// A document.
    Document,
    /// A document fragment.
    Fragment,
}

/// A node, and its place among the others.
#[derive(Debug)]
pub struct Node {
    /// What it is.
    pub data: Data,
    /// Its parent.
    pub parent: Option<NodeId>,
    /// Its first child.
    pub first: Option<NodeId>,
    /// Its last child.
    pub last: Option<NodeId>,
    /// The sibling after it.
    pub next: Option<NodeId>,
    /// The sibling before it.
    pub previous: Option<NodeId>,
    /// The template whose content it is.
    pub template: Option<NodeId>,
    /// Whether it is in the page's document.
    pub connected: bool,
    /// How many children it has, and how many of those are elements.
    counts: [u32; 2],
    /// Those two lists, once one has been indexed far from its ends.
    lists: OnceCell<Box<[Vec<NodeId>; 2]>>,
    /// Whether a script holds it, and so must be the one to free it.
    held: bool,
}

/// Something that has happened in the page's document, for styles and layout to catch up with.
pub(crate) enum Change {
    Inserted(NodeId),
    /// A child has come or gone.
    Children(NodeId),
    /// Only what is laid out has changed, such as text or an image's size.
    Content(NodeId),
    Attribute(NodeId, LocalName),
    State(NodeId),
    Everything,
}

/// The error for a node put where it cannot go.
#[derive(Debug)]
pub struct Misplaced;

/// All the nodes of one page.
pub struct Tree {
    nodes: Vec<Option<Node>>,
    free: Vec<NodeId>,
    /// The elements of the page's document, by id.
    ids: FxHashMap<String, FxHashSet<NodeId>>,
    bytes: usize,
    pub(crate) quirks: QuirksMode,
    pub(crate) changes: Vec<Change>,
}

/// About what a node takes beside its text, and an attribute.
const NODE_BYTES: usize = 256;
const ATTRIBUTE_BYTES: usize = 64;

impl Data {
    fn bytes(&self) -> usize {
        let attribute = |(name, value): (&str, &str)| ATTRIBUTE_BYTES + name.len() + value.len();
        NODE_BYTES
            + match self {
                Self::Element(element) => element.attributes().map(attribute).sum(),
                Self::Text(text) | Self::Comment(text) => text.len(),
                _ => 0,
            }
    }
}

impl Node {
    /// The element that it is, if it is one.
    pub fn element(&self) -> Option<&Element> {
        match &self.data {
            Data::Element(element) => Some(element),
            _ => None,
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.get(id).expect("a live node")
    }
}

impl Default for Tree {
    fn default() -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            free: Vec::new(),
            ids: FxHashMap::default(),
            bytes: 0,
            quirks: QuirksMode::NoQuirks,
            changes: Vec::new(),
        };
        tree.create(Data::Document);
        tree.node_mut(DOCUMENT).connected = true;
        tree
    }
}

impl Tree {
    /// The node of that number, unless it has been freed.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id as usize)?.as_ref()
    }

    /// About how much memory the nodes take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether the page lacks a standard doctype.
    pub fn has_quirks(&self) -> bool {
        self.quirks == QuirksMode::Quirks
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        self.nodes[id as usize].as_mut().expect("a live node")
    }

    fn element_mut(&mut self, id: NodeId) -> Option<&mut Element> {
        match &mut self.node_mut(id).data {
            Data::Element(element) => Some(element),
            _ => None,
        }
    }

    fn note(&mut self, id: NodeId, change: Change) {
        // Past this, starting afresh is no slower, and the list must not grow for ever.
        let most = self.nodes.len() + 1024;
        if self.changes.len() > most {
            self.changes = vec![Change::Everything];
        }
        if self[id].connected {
            self.changes.push(change);
        }
    }

    /// Makes a node that has no parent.
    pub fn create(&mut self, data: Data) -> NodeId {
        self.bytes += data.bytes();
        let id = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(None);
            self.nodes.len() as NodeId - 1
        });
        let is_template = matches!(&data, Data::Element(element) if element.is("template"));
        self.nodes[id as usize] = Some(Node {
            data,
            parent: None,
            first: None,
            last: None,
            next: None,
            previous: None,
            template: None,
            connected: false,
            counts: [0; 2],
            lists: OnceCell::new(),
            held: false,
        });
        if is_template {
            let content = self.create(Data::Fragment);
            self.node_mut(content).template = Some(id);
            self.element_mut(id).expect("a template").content = Some(content);
        }
        id
    }

    /// Notes that a script holds the node. It must hold the node's ancestors too.
    pub fn hold(&mut self, id: NodeId) {
        self.node_mut(id).held = true;
    }

    /// Frees a node and all that is under it, unless it has a parent.
    pub fn free(&mut self, top: NodeId) {
        let is_loose = |node: &Node| !node.connected && node.parent.or(node.template).is_none();
        let mut waiting = Vec::from_iter(self.get(top).is_some_and(is_loose).then_some(top));
        while let Some(id) = waiting.pop() {
            waiting.extend(self.children(id).chain(self.content(id)));
            self.bytes -= self[id].data.bytes();
            self.nodes[id as usize] = None;
            self.free.push(id);
        }
    }

    /// Moves `child` under `parent`: to the end, or in front of `before`.
    ///
    /// # Errors
    /// If the parent takes no children or is inside the child, or the child is a document.
    pub fn insert(
        &mut self,
        parent: NodeId,
        child: NodeId,
        before: Option<NodeId>,
    ) -> Result<(), Misplaced> {
        let is_leaf = matches!(self[parent].data, Data::Text(_) | Data::Comment(_));
        let is_root = matches!(self[child].data, Data::Document | Data::Fragment);
        let may_loop = self[child].first.or(self.content(child)).is_some() || parent == child;
        let holder = |&id: &NodeId| self[id].parent.or(self[id].template);
        let loops = may_loop && std::iter::successors(Some(parent), holder).any(|id| id == child);
        let is_astray = before.is_some_and(|id| id == child || self[id].parent != Some(parent));
        if is_leaf || is_root || loops || is_astray {
            return Err(Misplaced);
        }
        self.attach(parent, child, before);
        Ok(())
    }

    fn attach(&mut self, parent: NodeId, child: NodeId, next: Option<NodeId>) {
        self.detach(child);
        let previous = next.map_or(self[parent].last, |next| self[next].previous);
        self.node_mut(child).parent = Some(parent);
        self.join(parent, previous, Some(child));
        self.join(parent, Some(child), next);
        let lists = 1 + usize::from(self[child].element().is_some());
        let node = self.node_mut(parent);
        node.counts[..lists].iter_mut().for_each(|n| *n += 1);
        match node.lists.get_mut().filter(|_| next.is_none()) {
            Some(known) => known[..lists].iter_mut().for_each(|list| list.push(child)),
            None => drop(node.lists.take()),
        }
        if node.connected {
            self.connect(child, true);
            self.note(child, Change::Inserted(child));
            self.note(parent, Change::Children(parent));
        }
    }

    fn join(&mut self, parent: NodeId, left: Option<NodeId>, right: Option<NodeId>) {
        match left {
            Some(left) => self.node_mut(left).next = right,
            None => self.node_mut(parent).first = right,
        }
        match right {
            Some(right) => self.node_mut(right).previous = left,
            None => self.node_mut(parent).last = left,
        }
    }

    /// Takes a node from its parent.
    pub fn detach(&mut self, child: NodeId) {
        let node = self.node_mut(child);
        let Some(parent) = node.parent.take() else {
            return;
        };
        let (previous, next) = (node.previous.take(), node.next.take());
        let lists = 1 + usize::from(node.element().is_some());
        self.join(parent, previous, next);
        let node = self.node_mut(parent);
        node.counts[..lists].iter_mut().for_each(|n| *n -= 1);
        for list in node
            .lists
            .get_mut()
            .into_iter()
            .flat_map(|l| &mut l[..lists])
        {
            // Emptying a parent from the front would be quadratic, so only a near end is searched.
            match list.iter().rev().take(64).position(|&id| id == child) {
                Some(back) => drop(list.remove(list.len() - 1 - back)),
                None => list.clear(),
            }
        }
        let is_whole =
            |known: &[Vec<NodeId>; 2]| known.each_ref().map(|l| l.len() as u32) == node.counts;
        if !node.lists.get().is_some_and(|known| is_whole(known)) {
            node.lists.take();
        }
        if node.connected {
            self.connect(child, false);
            self.note(parent, Change::Children(parent));
        }
    }

    /// Replaces a node's children with `text`, and frees those that no script holds.
    pub fn set_children_to_text(&mut self, parent: NodeId, text: &str) {
        let only = self[parent].first.filter(|_| self[parent].counts[0] == 1);
        if let Some(only) = only.filter(|&id| !self[id].held && !text.is_empty())
            && matches!(self[only].data, Data::Text(_))
        {
            return self.set_data(only, text);
        }
        while let Some(child) = self[parent].last {
            self.detach(child);
            if !self[child].held {
                self.free(child);
            }
        }
        if !text.is_empty() {
            let child = self.create(Data::Text(text.to_owned()));
            self.attach(parent, child, None);
        }
    }

    /// Sets the text of a text node or a comment.
    pub fn set_data(&mut self, id: NodeId, new: &str) {
        let (Data::Text(text) | Data::Comment(text)) = &mut self.node_mut(id).data else {
            return;
        };
        if text == new {
            return;
        }
        let old = std::mem::replace(text, new.to_owned());
        self.bytes = self.bytes + new.len() - old.len();
        if let Some(parent) = self[id].parent {
            // `:empty` sees the difference between some text and none.
            let change = match old.is_empty() || new.is_empty() {
                true => Change::Children(parent),
                false => Change::Content(parent),
            };
            self.note(parent, change);
        }
    }

    fn connect(&mut self, top: NodeId, connected: bool) {
        let mut next = Some(top);
        while let Some(id) = next {
            self.node_mut(id).connected = connected;
            self.list_id(id, connected);
            next = self.following(id, top);
        }
    }

    /// Adds an element to the index of ids, or takes it out.
    fn list_id(&mut self, id: NodeId, listed: bool) {
        let Some(name) = self.attribute(id, "id").map(str::to_owned) else {
            return;
        };
        let holders = self.ids.entry(name.clone()).or_default();
        if listed {
            holders.insert(id);
        } else if holders.remove(&id) && holders.is_empty() {
            self.ids.remove(&name);
        }
    }
}
