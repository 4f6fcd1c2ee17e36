//! Brings nodes into the tree: from HTML, from XML, and as copies.

use dom_query::{Document, NodeData, NodeId, NodeRef};

use super::Dom;

/// Nodes in document order, each with the position of its parent in this list.
pub(super) type Outline = Vec<(Option<usize>, NodeData)>;

/// `top` and, when `deep`, all that is under it. A template's content follows it as a fragment.
pub(super) fn outline(top: NodeRef<'_>, deep: bool) -> Outline {
    let mut nodes = Outline::new();
    let mut waiting = vec![(None, top)];
    while let Some((parent, node)) = waiting.pop() {
        let Some(data) = node.query(|node| node.data.clone()) else {
            continue;
        };
        let here = Some(nodes.len());
        // Scripts run here, so what stands in for them is left out.
        if deep && !node.has_name("noscript") {
            let children = node.children_it(true).filter(|child| !child.is_doctype());
            waiting.extend(
                children
                    .chain(template_content(&node))
                    .map(|child| (here, child)),
            );
        }
        nodes.push((parent, data));
    }
    nodes
}

pub(super) fn template_content<'a>(node: &NodeRef<'a>) -> Option<NodeRef<'a>> {
    node.tree.get(&node.element_ref()?.template_contents?)
}

fn text_bytes(data: &NodeData) -> usize {
    match data {
        NodeData::Text { contents } | NodeData::Comment { contents } => contents.len(),
        NodeData::Element(element) => element
            .attrs
            .iter()
            .map(|attribute| attribute.value.len())
            .sum(),
        _ => 0,
    }
}

impl Dom {
    pub(super) fn create(&mut self, data: NodeData) -> u32 {
        let bytes = text_bytes(&data);
        self.register(self.tree.create_node(data), bytes)
    }

    fn set_template_content(&self, template: NodeId, content: Option<NodeId>) {
        self.tree.update_node(&template, |node| {
            node.as_element_mut()
                .map(|element| element.template_contents = content)
        });
    }

    /// Adds the nodes, and returns the number of the first.
    pub(super) fn add(&mut self, nodes: Outline) -> u32 {
        let first = self.ids.len();
        for (parent, data) in nodes {
            let is_content = matches!(data, NodeData::Fragment | NodeData::Document);
            let number = self.create(if is_content && parent.is_some() {
                NodeData::Fragment
            } else {
                data
            });
            let id = self.ids[number as usize];
            self.set_template_content(id, None);
            match parent.map(|parent| self.ids[first + parent]) {
                Some(template) if is_content => self.set_template_content(template, Some(id)),
                Some(parent) => self.tree.append_child_of(&parent, &id),
                None => {}
            }
        }
        first as u32
    }

    pub(super) fn parse_html(&mut self, html: &str) -> u32 {
        self.add(outline(Document::from(html).root(), true))
    }

    /// Parsed inside a template, where table rows and options may stand alone.
    pub(super) fn parse_fragment(&mut self, html: &str) -> u32 {
        let document = Document::from(format!("<template>{html}"));
        let template = document
            .root()
            .descendants_it()
            .find(|node| node.has_name("template"));
        let content = template.and_then(|template| template_content(&template));
        let mut nodes = content
            .map(|content| outline(content, true))
            .unwrap_or_default();
        nodes.splice(..nodes.len().min(1), [(None, NodeData::Fragment)]);
        self.add(nodes)
    }

    /// `None` when the text is not well formed.
    pub(super) fn parse_xml(&mut self, xml: &str) -> Option<u32> {
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        let parsed = roxmltree::Document::parse_with_options(xml, options).ok()?;
        let document = self.create(NodeData::Document);
        let mut waiting = vec![(document, parsed.root_element())];
        while let Some((parent, node)) = waiting.pop() {
            let number = if node.is_element() {
                let element = self.tree.new_element(node.tag_name().name());
                // Outside HTML's namespace, names keep their case.
                element.update(|node| {
                    node.as_element_mut()
                        .map(|element| element.name.ns = "".into())
                });
                node.attributes()
                    .for_each(|attribute| element.set_attr(attribute.name(), attribute.value()));
                self.register(
                    element.id,
                    node.attributes()
                        .map(|attribute| attribute.value().len())
                        .sum(),
                )
            } else {
                self.create(NodeData::Text {
                    contents: node.text().unwrap_or_default().into(),
                })
            };
            self.tree
                .append_child_of(&self.ids[parent as usize], &self.ids[number as usize]);
            waiting.extend(
                node.children()
                    .rev()
                    .filter(|child| child.is_element() || child.is_text())
                    .map(|child| (number, child)),
            );
        }
        Some(document)
    }
}
