//! Style sheets, computed styles and boxes.

use onionskin_dom::{Dom, Metric, NodeId, Window};

use crate::bindings::call::{Call, Function};
use crate::script::{Result, Value};

/// In the order of `METRICS` in `js/css/values.js`.
const METRICS: [fn(usize) -> Metric; 10] = [
    Metric::Start,
    Metric::Extent,
    Metric::Offset,
    Metric::BorderSize,
    Metric::ClientSize,
    Metric::ContentSize,
    Metric::ScrollSize,
    Metric::Border,
    Metric::Padding,
    Metric::Scroll,
];

/// The arguments `node, metric, axis`.
fn question(call: &Call<'_>) -> Result<(NodeId, Metric)> {
    let metric = METRICS
        .get(call.number(1)? as usize)
        .ok_or_else(|| call.type_error("not a metric"))?;
    Ok((call.node(0)?, metric(usize::from(call.truthy(2)))))
}

pub(super) const FUNCTIONS: &[Function] = &[
    // Replies with each rule's keyword, prelude and body.
    ("parseRules", 1, |call| {
        let rules = onionskin_dom::rules(&call.text(0)?).into_iter();
        call.reply(
            rules
                .map(|rule| (rule.keyword, rule.prelude, rule.body))
                .collect::<Vec<_>>(),
        )
    }),
    // Replies with the URL of each `@import`, and the at-rules to put around that sheet.
    ("importsOf", 1, |call| {
        let rules = onionskin_dom::rules(&call.text(0)?);
        call.reply(
            rules
                .iter()
                .filter_map(|rule| rule.import())
                .collect::<Vec<_>>(),
        )
    }),
    ("parseDeclarations", 1, |call| {
        let declarations = onionskin_dom::declarations(&call.text(0)?).into_iter();
        call.reply(
            declarations
                .map(|one| (one.name, one.value))
                .collect::<Vec<_>>(),
        )
    }),
    ("splitCss", 2, |call| {
        call.reply(onionskin_dom::split(&call.text(0)?, &call.text(1)?))
    }),
    ("isProperty", 1, |call| {
        call.reply(onionskin_dom::is_property(&call.text(0)?))
    }),
    ("computedNames", 0, |call| {
        call.reply(Dom::computed_names().collect::<Vec<_>>())
    }),
    // Each of these takes the text of a block of declarations.
    ("blockText", 1, |call| {
        let text = call.text(0)?;
        call.reply(call.dom().block(&text).text())
    }),
    ("blockNames", 1, |call| {
        let text = call.text(0)?;
        call.reply(call.dom().block(&text).names())
    }),
    ("blockValue", 2, |call| {
        let (text, name) = (call.text(0)?, call.text(1)?);
        call.reply(call.dom().block(&text).get(&name))
    }),
    ("blockStresses", 2, |call| {
        let (text, name) = (call.text(0)?, call.text(1)?);
        call.reply(call.dom().block(&text).is_important(&name))
    }),
    ("blockWith", 4, |call| {
        let (text, name, value) = (call.text(0)?, call.text(1)?, call.text(2)?);
        call.reply(call.dom().edit_block(&text, &name, &value, call.truthy(3)))
    }),
    ("setSheets", 1, |call| {
        let sheets = call.get(0)?;
        call.reply(call.change_dom(|dom| dom.set_sheets(sheets))?)
    }),
    ("setWindowSize", 2, |call| {
        let (size, mut dom) = (
            call.numbers::<2>(0)?.map(|length| length as f32),
            call.dom(),
        );
        let window = Window {
            size,
            ..dom.window()
        };
        dom.set_window(window);
        Ok(Value::Undefined)
    }),
    ("matchesMedia", 1, |call| {
        let list = call.text(0)?;
        call.reply(call.dom().matches_media(&list))
    }),
    ("supports", 1, |call| {
        let condition = call.text(0)?;
        call.reply(call.dom().supports(&condition))
    }),
    ("changesWithTime", 0, |call| {
        call.reply(call.dom().changes_with_time())
    }),
    ("isRendered", 1, |call| {
        let id = call.node(0)?;
        call.reply(call.change_dom(|dom| dom.is_rendered(id))?)
    }),
    ("computed", 3, |call| {
        let (name, pseudo, id) = (call.text(1)?, call.text(2)?, call.node(0)?);
        call.reply(call.change_dom(|dom| dom.computed(id, &pseudo, &name))?)
    }),
    ("computedDoubt", 2, |call| {
        let (name, id) = (call.text(1)?, call.node(0)?);
        call.reply(call.dom().computed_doubt(id, &name))
    }),
    ("measure", 3, |call| {
        let (id, metric) = question(call)?;
        Ok(Value::Number(
            call.change_dom(|dom| dom.measure(id, metric))?,
        ))
    }),
    ("doubt", 3, |call| {
        let (id, metric) = question(call)?;
        call.reply(call.dom().doubt(id, metric))
    }),
    ("offsetParent", 1, |call| {
        let id = call.node(0)?;
        call.reply(call.dom().offset_parent(id))
    }),
    ("scrollTo", 3, |call| {
        let (offset, id) = (
            call.numbers::<2>(1)?.map(|length| length as f32),
            call.node(0)?,
        );
        call.dom().scroll_to(id, offset);
        Ok(Value::Undefined)
    }),
    ("pointIn", 3, |call| {
        let (point, id) = (call.numbers(1)?, call.node(0)?);
        call.reply(call.dom().point_in(id, point).to_vec())
    }),
    ("elementsAt", 2, |call| {
        let point = call.numbers(0)?;
        call.reply(call.dom().elements_at(point))
    }),
    // `doubtAt(anchor, x, y)`.
    ("doubtAt", 3, |call| {
        let (point, anchor) = (call.numbers(1)?, call.node(0)?);
        call.reply(call.dom().doubt_at(point, anchor))
    }),
    ("sortByDepth", 1, |call| {
        let mut ids: Vec<NodeId> = call.get(0)?;
        call.dom().sort_by_depth(&mut ids);
        call.reply(ids)
    }),
    ("motions", 0, |call| {
        let motions = call.dom().motions().into_iter();
        let row = |(id, it): (NodeId, onionskin_dom::Motion)| {
            (
                id,
                it.name,
                it.is_transition,
                it.since,
                vec![it.delay, it.duration, it.passes],
                it.start,
                it.paused_at,
            )
        };
        call.reply(motions.map(row).collect::<Vec<_>>())
    }),
];
