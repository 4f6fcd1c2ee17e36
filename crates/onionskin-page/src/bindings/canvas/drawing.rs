//! The context's methods for state, transforms, rectangles and images.

use onionskin::{Context, ImageSource};

use super::images::Source;
use crate::bindings::call::{Answer, Call, Function};
use crate::script::{Value, shim};

#[inline]
fn rectangle(call: &Call<'_>, method: impl FnOnce(&mut Context, f64, f64, f64, f64)) -> Answer {
    let [x, y, width, height] = call.numbers(0)?;
    call.change(|context| method(context, x, y, width, height))
}

#[inline]
fn place(context: &mut Context, image: &impl ImageSource, numbers: &[f64]) {
    match *numbers {
        [x, y] => context.draw_image(image, (x, y)),
        [x, y, width, height] => context.draw_image(image, (x, y, width, height)),
        [sx, sy, sw, sh, x, y, width, height] => {
            context.draw_image(image, (sx, sy, sw, sh, x, y, width, height))
        }
        _ => {}
    }
}

fn draw_image(call: &Call<'_>) -> Answer {
    let count = match call.count() {
        3 => 2,
        5 => 4,
        9.. => 8,
        other => {
            return Err(
                call.type_error(&format!("drawImage takes 3, 5 or 9 arguments, not {other}"))
            );
        }
    };
    let mut numbers = [0.0; 8];
    call.ctx.0.numbers(1, &mut numbers[..count])?;
    let numbers = &numbers[..count];
    match call.source(0)? {
        None => Ok(Value::Undefined),
        Some(Source::Image(picture)) => {
            let picture = call.fitted(picture, count == 4)?;
            call.change(|context| place(context, &picture.image, numbers))
        }
        // The source is already borrowed when a canvas is drawn onto itself.
        Some(Source::Canvas(source)) => call.change(|context| match source.context.try_borrow() {
            Ok(other) => place(context, &*other, numbers),
            Err(_) => place(context, &context.to_image(), numbers),
        }),
    }
}

fn set_transform(call: &Call<'_>) -> Answer {
    let [a, b, c, d, e, f] = match call.count() {
        0 | 1 => shim::<Vec<f64>>(&call.ctx, "sixNumbers", (Value::Argument(0),))?
            .try_into()
            .unwrap_or([f64::NAN; 6]),
        6.. => call.numbers(0)?,
        other => {
            return Err(call.type_error(&format!(
                "setTransform takes a matrix or 6 numbers, not {other}"
            )));
        }
    };
    call.change(|context| context.set_transform(a, b, c, d, e, f))
}

pub(super) const METHODS: &[Function] = &[
    ("drawImage", 3, draw_image),
    ("clearRect", 4, |call| rectangle(call, Context::clear_rect)),
    ("fillRect", 4, |call| rectangle(call, Context::fill_rect)),
    ("strokeRect", 4, |call| {
        rectangle(call, Context::stroke_rect)
    }),
    ("save", 0, |call| call.change(Context::save)),
    ("restore", 0, |call| call.change(Context::restore)),
    ("reset", 0, |call| call.change(Context::reset)),
    ("translate", 2, |call| {
        call.numbers(0)
            .and_then(|[x, y]| call.change(|context| context.translate(x, y)))
    }),
    ("scale", 2, |call| {
        call.numbers(0)
            .and_then(|[x, y]| call.change(|context| context.scale(x, y)))
    }),
    ("rotate", 1, |call| {
        call.number(0)
            .and_then(|angle| call.change(|context| context.rotate(angle)))
    }),
    ("transform", 6, |call| {
        let [a, b, c, d, e, f] = call.numbers(0)?;
        call.change(|context| context.transform(a, b, c, d, e, f))
    }),
    ("setTransform", 0, set_transform),
    ("resetTransform", 0, |call| {
        call.change(Context::reset_transform)
    }),
    ("getLineDash", 0, |call| {
        call.reply(call.with_context(|context| context.line_dash().to_vec())?)
    }),
];
