//! Fill and stroke styles: colours, gradients and patterns.

use onionskin::{Context, Error, Gradient, IntoStyle, Pattern, Repetition, Style};

use super::images::Source;
use crate::bindings::call::{Answer, Call, Function};
use crate::budget::Charge;
use crate::native::Native;
use crate::script::{Result, Value};

/// About what a colour stop takes.
const STOP_BYTES: usize = 64;

fn paint_of(native: Option<&std::cell::RefCell<Native>>) -> Option<Style> {
    match &*native?.borrow() {
        Native::Paint(style, _) => Some(style.clone()),
        _ => None,
    }
}

#[inline]
pub(super) fn set_style(call: &Call<'_>, stroke: bool) -> Answer {
    #[inline]
    fn set(call: &Call<'_>, stroke: bool, style: impl IntoStyle) -> Answer {
        call.change(|context| {
            if stroke {
                context.set_stroke_style(style)
            } else {
                context.set_fill_style(style)
            }
        })
    }
    match paint_of(call.native(0)) {
        Some(style) => set(call, stroke, style),
        None => call.with_text(0, |text| set(call, stroke, text))?,
    }
}

/// `getStyle(stroke, gradientPrototype, patternPrototype)`.
fn get_style(call: &Call<'_>) -> Answer {
    let read = if call.truthy(0) {
        Context::stroke_style
    } else {
        Context::fill_style
    };
    let style = call.with_context(|context| read(context).clone())?;
    let prototype = match &style {
        Style::Color(color) => return call.reply(color.to_string()),
        Style::Gradient(_) => 1,
        Style::Pattern(_) => 2,
    };
    let paint = Native::Paint(style, Charge::new(&call.host.budget));
    Ok(Value::Paint(prototype, Box::new(paint)))
}

/// Makes a gradient from the arguments `(prototype, ...numbers)`.
fn gradient<const N: usize>(
    call: &Call<'_>,
    make: fn([f64; N]) -> Result<Gradient, Error>,
) -> Answer {
    let gradient = make(call.numbers(1)?).map_err(|error| call.throw(&error))?;
    call.create_object(
        0,
        Native::Paint(Style::Gradient(gradient), Charge::new(&call.host.budget)),
    )
}

fn add_color_stop(call: &Call<'_>) -> Answer {
    let (offset, color) = (call.number(0)?, call.text(1)?);
    let this = call.native_this().map(|native| native.borrow());
    let Some(Native::Paint(Style::Gradient(gradient), charge)) = this.as_deref() else {
        return Err(call.type_error("Illegal invocation"));
    };
    gradient
        .add_color_stop(offset, color.as_str())
        .map_err(|error| call.throw(&error))?;
    charge.set(charge.bytes() + STOP_BYTES);
    Ok(Value::Undefined)
}

fn repetition(call: &Call<'_>, text: &str) -> Result<Repetition> {
    if text.is_empty() {
        Ok(Repetition::default())
    } else {
        text.parse().map_err(|error| call.throw(&error))
    }
}

/// `createPattern(prototype, source, repetition)` gives nothing for an image that is still loading.
fn create_pattern(call: &Call<'_>) -> Answer {
    let text = call.text(2)?;
    let Some(source) = call.source(1)? else {
        return Ok(Value::Undefined);
    };
    let source = match source {
        Source::Image(picture) => Source::Image(call.fitted(picture, false)?),
        canvas => canvas,
    };
    let (image, charge) = (source.snapshot(), Charge::new(&call.host.budget));
    if matches!(source, Source::Canvas(_)) {
        call.host
            .charge(&call.ctx, &charge, image.pixmap().data().len())?;
    }
    call.create_object(
        0,
        Native::Paint(
            Style::Pattern(Pattern::new(&image, repetition(call, &text)?)),
            charge,
        ),
    )
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("getStyle", 3, get_style),
    ("addColorStop", 2, add_color_stop),
    ("createPattern", 3, create_pattern),
    ("linearGradient", 5, |call| {
        gradient(call, |[x0, y0, x1, y1]| Gradient::linear(x0, y0, x1, y1))
    }),
    ("radialGradient", 7, |call| {
        gradient(call, |[x0, y0, r0, x1, y1, r1]| {
            Gradient::radial(x0, y0, r0, x1, y1, r1)
        })
    }),
    ("conicGradient", 4, |call| {
        gradient(call, |[angle, x, y]| Gradient::conic(angle, x, y))
    }),
    ("transformPattern", 6, |call| {
        let Some(Style::Pattern(pattern)) = paint_of(call.native_this()) else {
            return Err(call.type_error("Illegal invocation"));
        };
        pattern.set_transform(call.matrix(0)?);
        Ok(Value::Undefined)
    }),
];
