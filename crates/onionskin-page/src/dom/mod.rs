//! The document tree, held by dom_query. The shim knows each node by a number.

mod bindings;
mod markup;

use std::collections::HashMap;
use std::rc::Rc;

use dom_query::{Matcher, NodeData, NodeId, NodeRef, Tree};

pub(crate) use bindings::FUNCTIONS;

use crate::budget::{Budget, Charge};

/// About what a node takes beside its text. The tree never frees one.
const NODE_BYTES: usize = 256;
const MOST_MATCHERS: usize = 8192;

pub(crate) struct Dom {
    tree: Tree,
    ids: Vec<NodeId>,
    numbers: HashMap<NodeId, u32>,
    /// Compiled selectors; `None` for one that is not valid.
    matchers: HashMap<String, Option<Rc<Matcher>>>,
    charge: Charge,
}

impl Dom {
    /// A tree that holds only the document, as node 0.
    pub fn new(budget: &Rc<Budget>) -> Self {
        let tree = Tree::new(NodeData::Document);
        let root = tree.root().id;
        Self {
            tree,
            ids: vec![root],
            numbers: HashMap::from([(root, 0)]),
            matchers: HashMap::new(),
            charge: Charge::new(budget),
        }
    }

    fn node(&self, number: u32) -> Option<NodeRef<'_>> {
        self.tree.get(self.ids.get(number as usize)?)
    }

    fn number(&self, node: &NodeRef<'_>) -> u32 {
        self.numbers[&node.id]
    }

    /// Gives a new node, which holds `text_bytes` of text, its number.
    fn register(&mut self, id: NodeId, text_bytes: usize) -> u32 {
        let number = self.ids.len() as u32;
        self.ids.push(id);
        self.numbers.insert(id, number);
        self.recharge(0, NODE_BYTES + text_bytes);
        number
    }

    /// Notes that text of `old` bytes now has `new`. Too much stops the page.
    fn recharge(&self, old: usize, new: usize) {
        self.charge
            .set((self.charge.bytes() + new).saturating_sub(old));
    }

    fn matcher(&mut self, selector: &str) -> Option<Rc<Matcher>> {
        if let Some(known) = self.matchers.get(selector) {
            return known.clone();
        }
        if self.matchers.len() >= MOST_MATCHERS {
            self.matchers.clear();
        }
        let matcher = compile(selector).map(Rc::new);
        self.matchers.insert(selector.to_owned(), matcher.clone());
        matcher
    }
}

/// `None` for a selector that is not valid.
pub(crate) fn compile(selector: &str) -> Option<Matcher> {
    // The parser and the matcher recurse on brackets and on combinators.
    const LONGEST: usize = 4096;
    const MOST_BRACKETS: usize = 64;
    (selector.len() <= LONGEST && selector.matches('(').count() <= MOST_BRACKETS)
        .then(|| Matcher::new(selector).ok())?
}
