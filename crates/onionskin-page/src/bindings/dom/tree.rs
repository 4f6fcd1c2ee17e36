//! Making, finding and changing nodes.

use onionskin_dom::{Data, Element, Node, NodeId, State, Tree};

use crate::bindings::call::{Answer, Call, Function};
use crate::script::Value;

const ELEMENT: u32 = 1;
const TEXT: u32 = 3;
const COMMENT: u32 = 8;
const DOCUMENT: u32 = 9;
const FRAGMENT: u32 = 11;

/// Elements that do nothing on entering the page, and so need no object until a script asks.
const PLAIN: [&str; 24] = [
    "a", "b", "br", "div", "em", "h1", "h2", "h3", "hr", "i", "label", "li", "ol", "p", "section",
    "small", "span", "strong", "table", "tbody", "td", "th", "tr", "ul",
];

fn node_type(node: &Node) -> u32 {
    match node.data {
        Data::Element(_) => ELEMENT,
        Data::Text(_) => TEXT,
        Data::Comment(_) => COMMENT,
        Data::Document => DOCUMENT,
        Data::Fragment => FRAGMENT,
    }
}

fn relative(call: &Call<'_>, step: fn(&Node) -> Option<NodeId>) -> Answer {
    let id = call.node(0)?;
    call.reply(step(&call.dom().tree[id]))
}

/// The first `most` elements, of the node and all under it, that `wanted` accepts.
fn search(call: &Call<'_>, most: usize, wanted: impl Fn(NodeId, &Element) -> bool) -> Answer {
    let (top, dom) = (call.node(0)?, call.dom());
    let is_wanted = |&id: &NodeId| {
        dom.tree[id]
            .element()
            .is_some_and(|element| wanted(id, element))
    };
    call.reply(
        dom.tree
            .subtree(top)
            .filter(is_wanted)
            .take(most)
            .collect::<Vec<_>>(),
    )
}

fn parse(call: &Call<'_>, parser: impl FnOnce(&mut Tree, &str) -> Option<NodeId>) -> Answer {
    // A tag makes an element and the text after it.
    const BYTES_PER_TAG: usize = 512;
    let text = call.text(0)?;
    if !call
        .host
        .budget
        .admit(text.matches('<').count().saturating_mul(BYTES_PER_TAG))
    {
        return Ok(Value::Undefined);
    }
    call.reply(call.change_dom(|dom| parser(&mut dom.tree, &text))?)
}

/// `createNode(type, text, namespace?)`, where an element's text is its name.
fn create_node(call: &Call<'_>) -> Answer {
    let text = call.text(1)?;
    let data = match call.get(0)? {
        ELEMENT => Data::Element(Element::new(&call.text(2)?, &text)),
        TEXT => Data::Text(text),
        COMMENT => Data::Comment(text),
        DOCUMENT => Data::Document,
        _ => Data::Fragment,
    };
    call.reply(call.change_dom(|dom| dom.tree.create(data))?)
}

pub(super) const FUNCTIONS: &[Function] =
    &[
        ("createNode", 2, create_node),
        ("parseHtml", 1, |call| {
            parse(call, |tree, html| {
                Some(tree.parse_html(html, call.truthy(1)))
            })
        }),
        ("parseXml", 1, |call| parse(call, Tree::parse_xml)),
        ("parseFragment", 2, |call| {
            let context = call.node(1)?;
            parse(call, |tree, html| Some(tree.parse_fragment(html, context)))
        }),
        ("cloneNode", 2, |call| {
            let id = call.node(0)?;
            call.reply(call.change_dom(|dom| dom.tree.copy(id, call.truthy(1)))?)
        }),
        // Says that the node has an object, and replies with its type.
        ("holdNode", 1, |call| {
            let (id, mut dom) = (call.node(0)?, call.dom());
            dom.tree.hold(id);
            call.reply(node_type(&dom.tree[id]))
        }),
        ("freeNode", 1, |call| {
            let id = call.node(0)?;
            call.reply(call.change_dom(|dom| dom.tree.free(id))?)
        }),
        ("treeBytes", 0, |call| {
            Ok(Value::Number(call.dom().tree.bytes() as f64))
        }),
        ("hasQuirks", 0, |call| {
            call.reply(call.dom().tree.has_quirks())
        }),
        ("insert", 2, |call| {
            let (parent, child) = (call.node(0)?, call.node(1)?);
            let before = call
                .get::<Option<NodeId>>(2)?
                .map(|_| call.node(2))
                .transpose()?;
            let inserted = call.dom().tree.insert(parent, child, before);
            call.reply(inserted.map_err(|_| {
                call.dom_error("HierarchyRequestError", "that node cannot go there")
            })?)
        }),
        ("detach", 1, |call| {
            let id = call.node(0)?;
            call.dom().tree.detach(id);
            Ok(Value::Undefined)
        }),
        ("setChildrenToText", 2, |call| {
            let (text, id) = (call.text(1)?, call.node(0)?);
            call.reply(call.change_dom(|dom| dom.tree.set_children_to_text(id, &text))?)
        }),
        ("setData", 2, |call| {
            let (text, id) = (call.text(1)?, call.node(0)?);
            call.reply(call.change_dom(|dom| dom.tree.set_data(id, &text))?)
        }),
        // Removes the attribute if the value is null, and replies with its name as stored.
        ("setAttribute", 3, |call| {
            let (name, value, id) = (call.text(1)?, call.optional_text(2)?, call.node(0)?);
            call.reply(call.change_dom(|dom| dom.tree.set_attribute(id, &name, value))?)
        }),
        ("setState", 3, |call| {
            let (state, id) = (State::named(&call.text(1)?), call.node(0)?);
            call.reply(state.map(|state| call.dom().tree.set_state(id, state, call.truthy(2))))
        }),
        ("setNaturalSize", 3, |call| {
            let (size, id) = (
                call.numbers::<2>(1)?.map(|length| length as f32),
                call.node(0)?,
            );
            call.dom()
                .tree
                .set_natural_size(id, Some(size).filter(|size| size[0] > 0.0));
            Ok(Value::Undefined)
        }),
        // Replies with an element's tag and namespace; with nothing for any other node.
        ("elementName", 1, |call| {
            let id = call.node(0)?;
            call.reply(
                call.dom().tree[id]
                    .element()
                    .map(|element| vec![element.name(), element.namespace()]),
            )
        }),
        ("describe", 1, |call| {
            let id = call.node(0)?;
            call.reply(call.dom().tree[id].element().map(Element::describe))
        }),
        ("isConnected", 1, |call| {
            let id = call.node(0)?;
            call.reply(call.dom().tree[id].connected)
        }),
        ("text", 1, |call| {
            let id = call.node(0)?;
            call.reply(call.dom().tree.text(id))
        }),
        ("markup", 2, |call| {
            let id = call.node(0)?;
            call.reply(call.dom().tree.markup(id, call.truthy(1)))
        }),
        ("holder", 1, |call| {
            relative(call, |node| node.parent.or(node.template))
        }),
        ("parent", 1, |call| relative(call, |node| node.parent)),
        ("nextSibling", 1, |call| relative(call, |node| node.next)),
        ("previousSibling", 1, |call| {
            relative(call, |node| node.previous)
        }),
        ("firstChild", 1, |call| relative(call, |node| node.first)),
        ("lastChild", 1, |call| relative(call, |node| node.last)),
        ("templateContent", 1, |call| {
            let id = call.node(0)?;
            call.reply(call.dom().tree.content(id))
        }),
        ("children", 1, |call| {
            let id = call.node(0)?;
            call.reply(call.dom().tree.children(id).collect::<Vec<_>>())
        }),
        // `childCount(node, elementsOnly)` and `child(node, elementsOnly, index)`.
        ("childCount", 2, |call| {
            let id = call.node(0)?;
            Ok(Value::Number(
                call.dom().tree.child_count(id, call.truthy(1)) as f64,
            ))
        }),
        ("child", 3, |call| {
            let (index, id) = (call.number(2)?, call.node(0)?);
            call.reply(
                call.dom()
                    .tree
                    .child(id, index as usize, call.truthy(1))
                    .filter(|_| index >= 0.0),
            )
        }),
        ("contains", 2, |call| {
            let (outer, inner) = (call.node(0)?, call.node(1)?);
            call.reply(call.dom().tree.lineage(inner).any(|id| id == outer))
        }),
        ("attribute", 2, |call| {
            let (name, id) = (call.text(1)?, call.node(0)?);
            call.reply(call.dom().tree.attribute(id, &name))
        }),
        // Replies with each name and then its value.
        ("attributes", 1, |call| {
            let (id, dom) = (call.node(0)?, call.dom());
            let attributes = dom.tree[id]
                .element()
                .into_iter()
                .flat_map(Element::attributes);
            call.reply(attributes.flat_map(<[&str; 2]>::from).collect::<Vec<_>>())
        }),
        ("activeElements", 1, |call| {
            search(call, usize::MAX, |_, element| {
                !PLAIN.contains(&element.name())
                    || element
                        .attribute("id")
                        .or(element.attribute("autofocus"))
                        .is_some()
            })
        }),
        ("elementsNamed", 3, |call| {
            let (name, most, top) = (call.text(1)?, call.number(2)? as usize, call.node(0)?);
            search(call, most, |id, element| {
                id != top
                    && (name == "*"
                        || element.name() == name
                        || (element.is_html() && element.name().eq_ignore_ascii_case(&name)))
            })
        }),
        ("elementById", 2, |call| {
            let (name, id) = (call.text(1)?, call.node(0)?);
            call.reply(call.dom().tree.element_by_id(id, &name))
        }),
        ("select", 3, |call| {
            let (selectors, most, id) = (call.selectors(1)?, call.number(2)?, call.node(0)?);
            call.reply(call.dom().tree.select(id, &selectors, most as usize))
        }),
        // `closest(node, selectors, mostAncestors)`.
        ("closest", 3, |call| {
            let (selectors, most, id) = (call.selectors(1)?, call.number(2)?, call.node(0)?);
            call.reply(call.dom().tree.closest(id, &selectors, most as usize))
        }),
    ];
