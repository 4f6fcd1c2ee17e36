//! Building paths, on a context or a `Path2D`, and filling, stroking, clipping and testing them.

use std::cell::Ref;

use onionskin::{Context, FillRule, Mistake, Path2D, Warning};
use onionskin_canvas::internal::ContextInternals;

use crate::bindings::call::{Answer, Call, Function};
use crate::budget::Charge;
use crate::native::Native;
use crate::script::{Result, Value};

/// About what a segment takes to hold.
const SEGMENT_BYTES: usize = 64;

/// Adds to the path of `this`, with the same method on either kind of receiver.
#[inline]
fn build(
    call: &Call<'_>,
    on_context: impl FnOnce(&mut Context),
    on_path: impl FnOnce(&mut Path2D),
) -> Result<Vec<Warning>> {
    match call
        .native_this()
        .map(|native| native.borrow_mut())
        .as_deref_mut()
    {
        Some(Native::Context(surface)) => {
            call.host.note_site(&call.ctx, surface);
            let mut context = surface.context.borrow_mut();
            on_context(&mut context);
            call.host.hold(&call.ctx, surface, context.held_bytes());
            Ok(if context.has_warnings() {
                context.take_warnings()
            } else {
                Vec::new()
            })
        }
        Some(Native::Path(path, charge)) => {
            on_path(path);
            charge.set(path.len() * SEGMENT_BYTES);
            Ok(path.take_warnings())
        }
        _ => Err(call.type_error("Illegal invocation")),
    }
}

/// Throws where the standard does: a `RangeError` from `roundRect`, else an `IndexSizeError`.
#[inline]
fn settle(call: &Call<'_>, warnings: Vec<Warning>, is_round_rect: bool) -> Answer {
    let Some(Warning { mistake, .. }) = warnings.first() else {
        return Ok(Value::Undefined);
    };
    let message = mistake.to_string();
    match mistake {
        Mistake::NegativeRadius(_) | Mistake::RadiiCount(_) if is_round_rect => {
            Err(call.range_error(&message))
        }
        Mistake::NegativeRadius(_) => Err(call.dom_error("IndexSizeError", &message)),
        _ => {
            call.host.report_mistake(&call.ctx, mistake);
            Ok(Value::Undefined)
        }
    }
}

/// The entry for a method that takes these numbers and perhaps, at this index, a flag.
macro_rules! builder {
    ($name:literal, $method:ident($($number:ident),* $(; $flag:literal)?)) => {
        ($name, <[&str]>::len(&[$(stringify!($number)),*]), |call| {
            let [$($number),*] = call.numbers(0)?;
            let warnings = build(
                call,
                |context| context.$method($($number,)* $(call.truthy($flag))?),
                |path| path.$method($($number,)* $(call.truthy($flag))?),
            )?;
            settle(call, warnings, false)
        })
    };
}

pub(super) const BUILDERS: &[Function] = &[
    builder!("closePath", close_path()),
    builder!("moveTo", move_to(x, y)),
    builder!("lineTo", line_to(x, y)),
    builder!("quadraticCurveTo", quadratic_curve_to(cx, cy, x, y)),
    builder!("bezierCurveTo", bezier_curve_to(x1, y1, x2, y2, x, y)),
    builder!("arcTo", arc_to(x1, y1, x2, y2, radius)),
    builder!("rect", rect(x, y, width, height)),
    builder!("arc", arc(x, y, radius, start, end; 5)),
    builder!("ellipse", ellipse(x, y, radius_x, radius_y, rotation, start, end; 7)),
];

/// `roundRect(x, y, width, height, ...pairs of radii)`.
fn round_rect(call: &Call<'_>) -> Answer {
    let [x, y, width, height] = call.numbers(0)?;
    let pairs = (4..call.count())
        .step_by(2)
        .map(|first| call.numbers(first).map(|[x, y]| (x, y)));
    let radii = pairs.collect::<Result<Vec<_>>>()?;
    let warnings = build(
        call,
        |context| context.round_rect(x, y, width, height, &radii),
        |path| path.round_rect(x, y, width, height, &radii),
    )?;
    settle(call, warnings, true)
}

fn path_at<'a>(call: &'a Call<'_>, index: usize) -> Option<Ref<'a, Path2D>> {
    let path = Ref::filter_map(call.native(index)?.borrow(), |native| match native {
        Native::Path(path, _) => Some(&**path),
        _ => None,
    });
    path.ok()
}

fn rule_at(call: &Call<'_>, index: usize) -> Result<FillRule> {
    if call.is_undefined(index) {
        return Ok(FillRule::default());
    }
    call.with_text(index, str::parse)?
        .map_err(|error: onionskin::Error| call.type_error(&error.to_string()))
}

/// The arguments `(path?, N numbers, rule?)`.
fn path_arguments<'a, const N: usize>(
    call: &'a Call<'_>,
    has_rule: bool,
) -> Result<(Option<Ref<'a, Path2D>>, [f64; N], FillRule)> {
    let has_path = path_at(call, 0).is_some();
    if !has_path && call.count() > N + usize::from(has_rule) || has_path && call.count() <= N {
        return Err(
            call.type_error("expected a Path2D and the arguments that go with one, or neither")
        );
    }
    let first = usize::from(has_path);
    let numbers = call.numbers(first)?;
    let rule = if has_rule {
        rule_at(call, first + N)?
    } else {
        FillRule::default()
    };
    let path = path_at(call, 0);
    Ok((path, numbers, rule))
}

pub(super) const METHODS: &[Function] = &[
    ("beginPath", 0, |call| call.change(Context::begin_path)),
    ("fill", 0, |call| match path_arguments(call, true)? {
        (Some(path), [], rule) => call.change(|context| context.fill_path(&path, rule)),
        (None, [], rule) => call.change(|context| context.fill_with(rule)),
    }),
    ("stroke", 0, |call| match path_arguments(call, false)? {
        (Some(path), [], _) => call.change(|context| context.stroke_path(&path)),
        (None, [], _) => call.change(Context::stroke),
    }),
    ("clip", 0, |call| match path_arguments(call, true)? {
        (Some(path), [], rule) => call.change(|context| context.clip_path(&path, rule)),
        (None, [], rule) => call.change(|context| context.clip_with(rule)),
    }),
    ("isPointInPath", 2, |call| {
        call.reply(match path_arguments(call, true)? {
            (Some(path), [x, y], rule) => {
                call.with_context(|context| context.is_point_in_path_of(&path, x, y, rule))
            }
            (None, [x, y], rule) => {
                call.with_context(|context| context.is_point_in_path(x, y, rule))
            }
        }?)
    }),
    ("isPointInStroke", 2, |call| {
        call.reply(match path_arguments(call, false)? {
            (Some(path), [x, y], _) => {
                call.with_context(|context| context.is_point_in_stroke_of(&path, x, y))
            }
            (None, [x, y], _) => call.with_context(|context| context.is_point_in_stroke(x, y)),
        }?)
    }),
];

/// `createPath(prototype, source?)`, from another path or from SVG text.
fn create_path(call: &Call<'_>) -> Answer {
    let copy = path_at(call, 1).map(|path| path.clone());
    let path = match copy {
        Some(path) => path,
        None => call
            .optional_text(1)?
            .map_or_else(Path2D::new, |text| Path2D::from_svg(&text)),
    };
    let charge = Charge::new(&call.host.budget);
    call.host
        .charge(&call.ctx, &charge, path.len() * SEGMENT_BYTES)?;
    call.create_object(0, Native::Path(Box::new(path), charge))
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("roundRect", 4, round_rect),
    ("createPath", 1, create_path),
    ("addPath", 7, |call| {
        let transform = call.matrix(1)?;
        let other = path_at(call, 0)
            .ok_or_else(|| call.type_error("addPath needs a Path2D"))?
            .clone();
        settle(
            call,
            build(call, |_| {}, |path| path.add_path(&other, transform))?,
            false,
        )
    }),
];
