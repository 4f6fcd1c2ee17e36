//! Nodes from HTML, from XML and as copies, and HTML from nodes.

use std::io;

use html5ever::serialize::{HtmlSerializer, SerializeOpts, Serializer, TraversalScope};
use html5ever::tendril::TendrilSink;
use html5ever::{ParseOpts, QualName, local_name, ns};

use super::sink::Sink;
use super::{Change, Data, Element, NodeId, Tree};

impl Tree {
    /// Parses a document. If it `is_page`, its doctype decides how the page is laid out.
    pub fn parse_html(&mut self, html: &str, is_page: bool) -> NodeId {
        let parser = html5ever::parse_document(Sink::new(self), ParseOpts::default());
        let (document, quirks) = parser.one(html);
        if is_page {
            self.quirks = quirks;
            self.changes.push(Change::Everything);
        }
        document
    }

    /// Parses a fragment as if it stood inside `context`, or else in a body.
    pub fn parse_fragment(&mut self, html: &str, context: NodeId) -> NodeId {
        let body = || QualName::new(None, ns!(html), local_name!("body"));
        let name = self[context]
            .element()
            .map_or_else(body, |element| element.name.clone());
        let options = ParseOpts::default();
        let parser = html5ever::parse_fragment(Sink::new(self), options, name, Vec::new(), true);
        let (document, _) = parser.one(html);
        let fragment = self.create(Data::Fragment);
        if let Some(root) = self[document].first {
            self.move_children(root, fragment);
        }
        self.free(document);
        fragment
    }

    /// Parses an XML document, if it is well formed.
    pub fn parse_xml(&mut self, xml: &str) -> Option<NodeId> {
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        let parsed = roxmltree::Document::parse_with_options(xml, options).ok()?;
        let document = self.create(Data::Document);
        let mut waiting = vec![(document, parsed.root_element())];
        while let Some((parent, node)) = waiting.pop() {
            let text = || node.text().unwrap_or_default().to_owned();
            let name = node.tag_name();
            let id = self.create(match node.node_type() {
                roxmltree::NodeType::Element => Data::Element(Element {
                    attributes: node
                        .attributes()
                        .map(|one| (xml[one.range_qname()].into(), one.value().into()))
                        .collect(),
                    ..Element::new(name.namespace().unwrap_or(""), name.name())
                }),
                roxmltree::NodeType::Text => Data::Text(text()),
                _ => Data::Comment(text()),
            });
            self.attach(parent, id, None);
            waiting.extend(node.children().rev().map(|child| (id, child)));
        }
        Some(document)
    }

    /// Moves all the children of `from` to the end of `to`, which must not be among them.
    pub fn move_children(&mut self, from: NodeId, to: NodeId) {
        while let Some(child) = self[from].first {
            self.attach(to, child, None);
        }
    }

    /// Copies a node and, if `deep`, all that is under it.
    pub fn copy(&mut self, top: NodeId, deep: bool) -> NodeId {
        let copy = self.copy_alone(top);
        let mut waiting = Vec::from_iter(deep.then_some((top, copy)));
        while let Some((from, to)) = waiting.pop() {
            waiting.extend(self.content(from).zip(self.content(to)));
            let mut next = self[from].first;
            while let Some(child) = next {
                let copy = self.copy_alone(child);
                self.attach(to, copy, None);
                waiting.push((child, copy));
                next = self[child].next;
            }
        }
        copy
    }

    fn copy_alone(&mut self, id: NodeId) -> NodeId {
        self.create(match self[id].data.clone() {
            Data::Element(element) => Data::Element(Element {
                attributes: element.attributes,
                ..Element::named(element.name)
            }),
            other => other,
        })
    }

    /// The HTML of what is inside a node and, if `outer`, of the node itself.
    pub fn markup(&self, top: NodeId, outer: bool) -> String {
        let inside = self[top].element().filter(|_| !outer);
        let options = SerializeOpts {
            traversal_scope: TraversalScope::ChildrenOnly(
                inside.map(|element| element.name.clone()),
            ),
            ..Default::default()
        };
        let mut bytes = Vec::new();
        self.write(top, outer, &mut HtmlSerializer::new(&mut bytes, options))
            .expect("writing to memory cannot fail");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn write(&self, top: NodeId, outer: bool, out: &mut impl Serializer) -> io::Result<()> {
        let mut waiting = vec![(top, false)];
        while let Some((id, is_end)) = waiting.pop() {
            match &self[id].data {
                _ if id == top && !outer => {}
                Data::Element(element) if is_end => out.end_elem(element.name.clone())?,
                Data::Element(Element {
                    name, attributes, ..
                }) => {
                    let names = attributes
                        .iter()
                        .map(|(name, _)| QualName::new(None, ns!(), name.clone()));
                    let names: Vec<_> = names.collect();
                    out.start_elem(
                        name.clone(),
                        names
                            .iter()
                            .zip(attributes.iter().map(|(_, value)| &**value)),
                    )?;
                    waiting.push((id, true));
                }
                Data::Text(text) => out.write_text(text)?,
                Data::Comment(text) => out.write_comment(text)?,
                Data::Document | Data::Fragment => {}
            }
            if !is_end {
                let start = waiting.len();
                waiting.extend(
                    self.children(self.content(id).unwrap_or(id))
                        .map(|child| (child, false)),
                );
                waiting[start..].reverse();
            }
        }
        Ok(())
    }
}
