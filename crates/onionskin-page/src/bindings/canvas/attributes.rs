//! The context's attributes, other than those of text.

use std::str::FromStr;

use onionskin::{Context, Matrix};

use super::paints::set_style;
use crate::bindings::call::{Answer, Call, Function};
use crate::script::Value;

/// An attribute's name, getter and setter.
pub(super) type Attribute = (
    &'static str,
    fn(&Call<'_>) -> Answer,
    fn(&Call<'_>) -> Answer,
);

#[inline]
pub(super) fn set_text(call: &Call<'_>, set: impl FnOnce(&mut Context, &str)) -> Answer {
    call.with_text(0, |text| call.change(|context| set(context, text)))?
}

/// Sets a keyword. As the standard says, an unknown one is ignored.
pub(super) fn set_keyword<T: FromStr>(call: &Call<'_>, set: fn(&mut Context, T)) -> Answer {
    set_text(call, |context, text| {
        text.parse()
            .into_iter()
            .for_each(|value| set(context, value))
    })
}

/// The entry for an attribute that is a `number`, a `keyword` or `text`.
macro_rules! attribute {
    (number $name:literal, $get:ident, $set:ident) => {
        (
            $name,
            |call| {
                call.with_context(|context| context.$get())
                    .map(Value::Number)
            },
            |call| {
                call.number(0)
                    .and_then(|value| call.change(|context| context.$set(value)))
            },
        )
    };
    (keyword $name:literal, $get:ident, $set:ident) => {
        (
            $name,
            |call| call.reply(call.with_context(|context| context.$get().as_str())?),
            |call| $crate::bindings::canvas::attributes::set_keyword(call, Context::$set),
        )
    };
    (text $name:literal, $get:ident, $set:ident) => {
        (
            $name,
            |call| call.reply(call.with_context(|context| context.$get().to_string())?),
            |call| {
                $crate::bindings::canvas::attributes::set_text(call, |context, text| {
                    context.$set(text)
                })
            },
        )
    };
}
pub(super) use attribute;

pub(super) const ATTRIBUTES: &[Attribute] = &[
    attribute!(number "globalAlpha", global_alpha, set_global_alpha),
    attribute!(number "lineWidth", line_width, set_line_width),
    attribute!(number "miterLimit", miter_limit, set_miter_limit),
    attribute!(number "lineDashOffset", line_dash_offset, set_line_dash_offset),
    attribute!(number "shadowBlur", shadow_blur, set_shadow_blur),
    attribute!(number "shadowOffsetX", shadow_offset_x, set_shadow_offset_x),
    attribute!(number "shadowOffsetY", shadow_offset_y, set_shadow_offset_y),
    attribute!(keyword "globalCompositeOperation", global_composite_operation, set_global_composite_operation),
    attribute!(keyword "imageSmoothingQuality", image_smoothing_quality, set_image_smoothing_quality),
    attribute!(keyword "lineCap", line_cap, set_line_cap),
    attribute!(keyword "lineJoin", line_join, set_line_join),
    attribute!(text "shadowColor", shadow_color, set_shadow_color),
    attribute!(text "filter", filter, set_filter),
    (
        "imageSmoothingEnabled",
        |call| call.reply(call.with_context(|context| context.image_smoothing_enabled())?),
        |call| call.change(|context| context.set_image_smoothing_enabled(call.truthy(0))),
    ),
    // The shim replaces these two getters with ones that know the classes of gradients and patterns.
    (
        "fillStyle",
        |_| Ok(Value::Undefined),
        |call| set_style(call, false),
    ),
    (
        "strokeStyle",
        |_| Ok(Value::Undefined),
        |call| set_style(call, true),
    ),
];

pub(super) const FUNCTIONS: &[Function] = &[
    ("getTransform", 0, |call| {
        let Matrix { a, b, c, d, e, f } = call.with_context(|context| context.get_transform())?;
        call.reply(vec![a, b, c, d, e, f])
    }),
    ("setLineDash", 1, |call| {
        let lengths: Vec<f64> = call.get(0)?;
        call.change(|context| context.set_line_dash(&lengths))
    }),
];
