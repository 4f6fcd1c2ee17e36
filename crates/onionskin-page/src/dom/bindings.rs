//! The tree's operations as `host.*` functions. The first argument is nearly always a node's number.

use std::iter;
use std::rc::Rc;

use dom_query::{Matcher, NodeData, NodeRef};
use rquickjs::convert::List;
use rquickjs::{IntoJs, Result};

use super::Dom;
use super::markup::{outline, template_content};
use crate::engine::{Answer, Call, Function, Reply};

const ELEMENT: u32 = 1;
const TEXT: u32 = 3;
const COMMENT: u32 = 8;
const DOCUMENT: u32 = 9;
const FRAGMENT: u32 = 11;
const HTML_NAMESPACE: &str = "http://www.w3.org/1999/xhtml";

fn node_at<'a>(call: &Call<'_>, dom: &'a Dom, index: usize) -> Result<NodeRef<'a>> {
    let node = call.get(index).ok().and_then(|number| dom.node(number));
    node.ok_or_else(|| call.type_error("not a Node"))
}

/// Replies with something about the node that is the first argument.
fn about<'js, T: IntoJs<'js>>(
    call: &Call<'js>,
    read: impl FnOnce(&Dom, NodeRef<'_>) -> T,
) -> Answer {
    let dom = call.host.dom.borrow();
    call.reply(read(&dom, node_at(call, &dom, 0)?))
}

fn relative(
    call: &Call<'_>,
    step: impl for<'a> FnOnce(&NodeRef<'a>) -> Option<NodeRef<'a>>,
) -> Answer {
    about(call, |dom, node| {
        step(&node).map(|other| dom.number(&other))
    })
}

/// The numbers of up to `most` elements among `nodes` that `wanted` accepts.
fn search<'a>(
    dom: &Dom,
    nodes: impl Iterator<Item = NodeRef<'a>>,
    most: usize,
    wanted: impl Fn(&NodeRef<'_>) -> bool,
) -> Vec<u32> {
    nodes
        .filter(|node| node.is_element() && wanted(node))
        .take(most)
        .map(|node| dom.number(&node))
        .collect()
}

/// Runs `make`, which adds nodes, and replies with what it returns.
fn adding<'js, T: IntoJs<'js>>(call: &Call<'js>, make: impl FnOnce(&mut Dom) -> T) -> Answer {
    let mut dom = call.host.dom.borrow_mut();
    let made = make(&mut dom);
    call.reply(made)
}

fn parse<'js, T: IntoJs<'js>>(call: &Call<'js>, parser: fn(&mut Dom, &str) -> T) -> Answer {
    // At worst, three bytes make a node, which is held twice on its way in.
    const BYTES_PER_TAG: usize = 3 * super::NODE_BYTES;
    let text = call.text(0)?;
    if !call
        .host
        .budget
        .admit(text.matches('<').count().saturating_mul(BYTES_PER_TAG))
    {
        return Ok(Reply::UNDEFINED);
    }
    adding(call, |dom| parser(dom, &text))
}

fn matcher(call: &Call<'_>) -> Result<Rc<Matcher>> {
    let selector = call.text(1)?;
    let matcher = call.host.dom.borrow_mut().matcher(&selector);
    matcher.ok_or_else(|| {
        call.dom_error(
            "SyntaxError",
            &format!("{selector} is not a valid selector"),
        )
    })
}

fn is_html(node: &NodeRef<'_>) -> bool {
    node.qual_name_ref()
        .is_some_and(|name| &*name.ns == HTML_NAMESPACE)
}

/// HTML's names ignore case; XML's do not.
fn folded(node: &NodeRef<'_>, name: &str) -> String {
    if is_html(node) {
        name.to_ascii_lowercase()
    } else {
        name.to_owned()
    }
}

fn holds(outer: &NodeRef<'_>, inner: &NodeRef<'_>) -> bool {
    let mut ancestors = inner.ancestors_it(None);
    outer.id == inner.id || ancestors.any(|ancestor| ancestor.id == outer.id)
}

fn node_type(node: &NodeRef<'_>) -> u32 {
    node.query_or(COMMENT, |node| match node.data {
        NodeData::Element(_) => ELEMENT,
        NodeData::Text { .. } => TEXT,
        NodeData::Document => DOCUMENT,
        NodeData::Fragment => FRAGMENT,
        _ => COMMENT,
    })
}

/// `createNode(type, text)`, where an element's text is its name.
fn create_node(call: &Call<'_>) -> Answer {
    let (kind, text): (u32, _) = (call.get(0)?, call.text(1)?);
    adding(call, |dom| match kind {
        ELEMENT => dom.register(dom.tree.new_element(&text).id, text.len()),
        TEXT => dom.create(NodeData::Text {
            contents: text.into(),
        }),
        COMMENT => dom.create(NodeData::Comment {
            contents: text.into(),
        }),
        _ => dom.create(NodeData::Fragment),
    })
}

/// `insert(parent, child, before?)`.
fn insert(call: &Call<'_>) -> Answer {
    let dom = call.host.dom.borrow();
    let (parent, child) = (node_at(call, &dom, 0)?, node_at(call, &dom, 1)?);
    if !parent.may_have_children()
        || child.may_have_children() && !child.is_element()
        || holds(&child, &parent)
    {
        return Err(call.dom_error("HierarchyRequestError", "that node cannot go there"));
    }
    child.remove_from_parent();
    let before = call
        .get::<Option<u32>>(2)?
        .and_then(|number| dom.node(number));
    match before.filter(|before| before.parent().is_some_and(|its| its.id == parent.id)) {
        Some(before) => before.insert_before(&child),
        None => parent.append_child(&child),
    }
    Ok(Reply::UNDEFINED)
}

/// `setAttribute(node, name, value)` removes it if the value is null, and returns the name as stored.
fn set_attribute(call: &Call<'_>) -> Answer {
    let (name, value) = (call.text(1)?, call.optional_text(2)?);
    about(call, |dom, node| {
        let name = folded(&node, &name);
        let size = |length: Option<usize>| {
            length.map_or(0, |length| super::NODE_BYTES + name.len() + length)
        };
        dom.recharge(
            size(node.attr(&name).map(|old| old.len())),
            size(value.as_ref().map(String::len)),
        );
        match value {
            Some(value) => node.set_attr(&name, &value),
            None => node.remove_attr(&name),
        }
        name
    })
}

fn set_data(call: &Call<'_>) -> Answer {
    let text = call.text(1)?;
    about(call, |dom, node| {
        node.update(|node| {
            if let NodeData::Text { contents } | NodeData::Comment { contents } = &mut node.data {
                dom.recharge(contents.len(), text.len());
                *contents = text.into();
            }
        });
    })
}

fn text_of(node: &NodeRef<'_>) -> String {
    let comment = node.query(|node| match &node.data {
        NodeData::Comment { contents } => Some(contents.to_string()),
        _ => None,
    });
    comment.flatten().unwrap_or_else(|| node.text().into())
}

pub(crate) const FUNCTIONS: &[Function] = &[
    ("createNode", 2, create_node),
    ("insert", 2, insert),
    ("setAttribute", 3, set_attribute),
    ("setData", 2, set_data),
    ("parseHtml", 1, |call| parse(call, Dom::parse_html)),
    ("parseFragment", 1, |call| parse(call, Dom::parse_fragment)),
    ("parseXml", 1, |call| parse(call, Dom::parse_xml)),
    ("cloneNode", 2, |call| {
        let nodes = outline(node_at(call, &call.host.dom.borrow(), 0)?, call.truthy(1));
        adding(call, |dom| dom.add(nodes))
    }),
    ("takeChildren", 1, |call| {
        let parent = node_at(call, &call.host.dom.borrow(), 0)?.id;
        adding(call, |dom| {
            let fragment = dom.create(NodeData::Fragment);
            dom.tree
                .reparent_children_of(&parent, Some(dom.ids[fragment as usize]));
            fragment
        })
    }),
    ("detach", 1, |call| {
        about(call, |_, node| node.remove_from_parent())
    }),
    ("nodeType", 1, |call| {
        about(call, |_, node| node_type(&node))
    }),
    ("nodeName", 1, |call| {
        about(call, |_, node| node.node_name().map(String::from))
    }),
    ("isHtml", 1, |call| about(call, |_, node| is_html(&node))),
    ("text", 1, |call| about(call, |_, node| text_of(&node))),
    ("markup", 2, |call| {
        about(call, |_, node| {
            String::from(
                if call.truthy(1) {
                    node.try_html()
                } else {
                    node.try_inner_html()
                }
                .unwrap_or_default(),
            )
        })
    }),
    ("parent", 1, |call| relative(call, |node| node.parent())),
    ("firstChild", 1, |call| {
        relative(call, |node| node.first_child())
    }),
    ("lastChild", 1, |call| {
        relative(call, |node| node.last_child())
    }),
    ("nextSibling", 1, |call| {
        relative(call, |node| node.next_sibling())
    }),
    ("previousSibling", 1, |call| {
        relative(call, |node| node.prev_sibling())
    }),
    ("templateContent", 1, |call| {
        relative(call, template_content)
    }),
    ("children", 1, |call| {
        about(call, |dom, node| {
            node.children_it(false)
                .map(|child| dom.number(&child))
                .collect::<Vec<_>>()
        })
    }),
    ("contains", 2, |call| {
        let dom = call.host.dom.borrow();
        call.reply(holds(&node_at(call, &dom, 0)?, &node_at(call, &dom, 1)?))
    }),
    ("attribute", 2, |call| {
        let name = call.text(1)?;
        about(call, |_, node| {
            node.attr(&folded(&node, &name)).map(String::from)
        })
    }),
    ("attributes", 1, |call| {
        about(call, |_, node| {
            node.attrs()
                .iter()
                .map(|one| List((one.name.local.to_string(), one.value.to_string())))
                .collect::<Vec<_>>()
        })
    }),
    ("elementsFrom", 1, |call| {
        about(call, |dom, node| {
            search(
                dom,
                iter::once(node).chain(node.descendants_it()),
                usize::MAX,
                |_| true,
            )
        })
    }),
    ("elementsNamed", 2, |call| {
        let name = call.text(1)?;
        let is_named = |node: &NodeRef<'_>| name == "*" || node.has_name(&folded(node, &name));
        about(call, |dom, node| {
            search(dom, node.descendants_it(), usize::MAX, is_named)
        })
    }),
    ("elementById", 2, |call| {
        let id = call.text(1)?;
        let has_id = |node: &NodeRef<'_>| node.id_attr().is_some_and(|its| *its == id);
        about(call, |dom, node| {
            search(dom, node.descendants_it(), 1, has_id).pop()
        })
    }),
    ("select", 3, |call| {
        let (matcher, most) = (matcher(call)?, call.number(2)? as usize);
        about(call, |dom, node| {
            search(dom, node.descendants_it(), most, |node| {
                node.is_match(&matcher)
            })
        })
    }),
    ("matches", 2, |call| {
        let matcher = matcher(call)?;
        about(call, |_, node| node.is_match(&matcher))
    }),
    // A style sheet's rule with a selector that is not valid matches nothing.
    ("matchesRule", 2, |call| {
        let matcher = call.with_text(1, |selector| call.host.dom.borrow_mut().matcher(selector))?;
        about(call, |_, node| {
            matcher.is_some_and(|matcher| node.is_match(&matcher))
        })
    }),
];
