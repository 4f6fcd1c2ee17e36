//! Where html5ever builds what it parses.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElemName, ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, LocalName, Namespace, QualName};

use super::{Data, Element, NodeId, Tree};

pub(super) struct Sink<'a> {
    tree: RefCell<&'a mut Tree>,
    document: NodeId,
    made: RefCell<Vec<NodeId>>,
    quirks: Cell<QuirksMode>,
}

#[derive(Debug)]
pub(super) struct Name(QualName);

impl ElemName for Name {
    fn ns(&self) -> &Namespace {
        &self.0.ns
    }

    fn local_name(&self) -> &LocalName {
        &self.0.local
    }
}

impl<'a> Sink<'a> {
    pub fn new(tree: &'a mut Tree) -> Self {
        Self {
            document: tree.create(Data::Document),
            tree: RefCell::new(tree),
            made: RefCell::default(),
            quirks: Cell::new(QuirksMode::NoQuirks),
        }
    }

    fn create(&self, data: Data) -> NodeId {
        let id = self.tree.borrow_mut().create(data);
        self.made.borrow_mut().push(id);
        id
    }

    fn put(&self, parent: NodeId, child: NodeOrText<NodeId>, before: Option<NodeId>) {
        let tree = &mut **self.tree.borrow_mut();
        let child = match child {
            NodeOrText::AppendNode(id) => id,
            NodeOrText::AppendText(more) => {
                let previous = before.map_or(tree[parent].last, |id| tree[id].previous);
                if let Some(Data::Text(text)) = previous.map(|id| &mut tree.node_mut(id).data) {
                    text.push_str(&more);
                    tree.bytes += more.len();
                    return;
                }
                tree.create(Data::Text(more.into()))
            }
        };
        tree.attach(parent, child, before);
    }
}

/// An attribute's name is kept whole, as in `xlink:href`.
fn whole(Attribute { name, value }: Attribute) -> (LocalName, String) {
    match name.prefix.filter(|prefix| !prefix.is_empty()) {
        Some(prefix) => (format!("{prefix}:{}", name.local).into(), value.into()),
        None => (name.local, value.into()),
    }
}

impl TreeSink for Sink<'_> {
    type Handle = NodeId;
    type Output = (NodeId, QuirksMode);
    type ElemName<'a>
        = Name
    where
        Self: 'a;

    fn finish(self) -> Self::Output {
        let tree = self.tree.into_inner();
        self.made
            .into_inner()
            .into_iter()
            .for_each(|id| tree.free(id));
        (self.document, self.quirks.get())
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn get_document(&self) -> NodeId {
        self.document
    }

    fn elem_name(&self, &id: &NodeId) -> Name {
        Name(
            self.tree.borrow()[id]
                .element()
                .expect("an element")
                .name
                .clone(),
        )
    }

    fn create_element(&self, name: QualName, given: Vec<Attribute>, _: ElementFlags) -> NodeId {
        self.create(Data::Element(Element {
            attributes: given.into_iter().map(whole).collect(),
            ..Element::named(name)
        }))
    }

    fn create_comment(&self, text: StrTendril) -> NodeId {
        self.create(Data::Comment(text.into()))
    }

    fn create_pi(&self, _: StrTendril, text: StrTendril) -> NodeId {
        self.create_comment(text)
    }

    fn append(&self, &parent: &NodeId, child: NodeOrText<NodeId>) {
        self.put(parent, child, None);
    }

    fn append_based_on_parent_node(
        &self,
        &table: &NodeId,
        &otherwise: &NodeId,
        child: NodeOrText<NodeId>,
    ) {
        let parent = self.tree.borrow()[table].parent;
        self.put(parent.unwrap_or(otherwise), child, parent.and(Some(table)));
    }

    fn append_before_sibling(&self, sibling: &NodeId, child: NodeOrText<NodeId>) {
        self.append_based_on_parent_node(sibling, sibling, child);
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn get_template_contents(&self, &id: &NodeId) -> NodeId {
        self.tree.borrow().content(id).unwrap_or(id)
    }

    fn same_node(&self, one: &NodeId, other: &NodeId) -> bool {
        one == other
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        self.quirks.set(mode);
    }

    fn add_attrs_if_missing(&self, &id: &NodeId, given: Vec<Attribute>) {
        let tree = &mut **self.tree.borrow_mut();
        for (name, value) in given.into_iter().map(whole) {
            if tree.attribute(id, &name).is_none() {
                tree.set_attribute(id, &name, Some(value));
            }
        }
    }

    fn remove_from_parent(&self, &id: &NodeId) {
        self.tree.borrow_mut().detach(id);
    }

    fn reparent_children(&self, &from: &NodeId, &to: &NodeId) {
        self.tree.borrow_mut().move_children(from, to);
    }

    fn allow_declarative_shadow_roots(&self, _: &NodeId) -> bool {
        false
    }
}
