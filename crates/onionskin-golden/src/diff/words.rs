//! Calls and their arguments in words.

use onionskin::call::{Call, FontChange, Method, Operand};
use onionskin_canvas::internal::list_numbers;

use super::draw::{Draw, Source, Step, initial};
use super::fold::Fold;
use crate::calls::shape_numbers;

/// A text or a list is cut short here.
const LONGEST: usize = 60;

/// `1, 2.5, 3`, to a thousandth.
pub(super) fn numbers(values: &[f64]) -> String {
    list_numbers(&values[..values.len().min(LONGEST)])
}

/// `148 -> 146`, with every digit if a thousandth does not tell them apart.
pub(super) fn from_to(old: f64, new: f64) -> String {
    match (numbers(&[old]), numbers(&[new])) {
        (from, to) if from == to => format!("{old:?} -> {new:?}"),
        (from, to) => format!("{from} -> {to}"),
    }
}

fn short(text: &str) -> String {
    let shown = text.chars().take(LONGEST);
    let mut words: String = shown
        .map(|c| if c.is_control() { '?' } else { c })
        .collect();
    if text.chars().nth(LONGEST).is_some() {
        words += "...";
    }
    words
}

/// A canvas, by what was drawn on it if that is short to say.
fn canvas(source: Source, fold: &Fold) -> String {
    let is_picture = |draw: &&Draw| {
        use Method as M;
        !matches!(
            draw.call().method,
            M::NewCanvas | M::Resize | M::Reset | M::ClearRect | M::SetOpaque
        )
    };
    let draws = fold
        .content(source)
        .into_iter()
        .flat_map(|it| it.draws.latest_first());
    let draws: Vec<_> = draws.take(8).filter(is_picture).map(Draw::call).collect();
    let (width, height) = source.size;
    let holding = match draws[..] {
        [only] => match (&only.operand, only.numbers()) {
            (Operand::Image(_), &[sx, sy, ..]) => {
                format!(
                    " of {} at ({})",
                    short(&only.operand.to_string()),
                    numbers(&[sx, sy])
                )
            }
            (Operand::Text(text), _) => format!(" of {:?}", short(text)),
            _ => String::new(),
        },
        _ => String::new(),
    };
    format!("{width}x{height} canvas{holding}")
}

/// What a call's operand is.
pub(super) fn operand(step: &Step, fold: &Fold) -> String {
    match (&step.call.operand, step.source) {
        (Operand::Pattern(pattern), Some(source)) => {
            format!("pattern({}, {})", canvas(source, fold), pattern.repetition)
        }
        (_, Some(source)) => canvas(source, fold),
        (Operand::Text(text), _) => format!("{:?}", short(text)),
        (Operand::List(size), _) if step.call.method == Method::PutImageData => {
            format!("{} pixels", numbers(size).replace(", ", "x"))
        }
        (Operand::Fonts(changes), _) => {
            let family = |change: &FontChange| match change {
                FontChange::Add { family, .. } | FontChange::Alias { name: family, .. } => {
                    short(family)
                }
            };
            short(
                &changes
                    .iter()
                    .take(LONGEST)
                    .map(family)
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        }
        (Operand::Gradient(gradient), _) => {
            format!(
                "{} at ({})",
                short(&gradient.to_string()),
                numbers(shape_numbers(&gradient.shape))
            )
        }
        (other, _) => short(&other.to_string()),
    }
}

/// What `setter` was last set to.
pub(super) fn value(setter: Method, step: Option<&Step>, fold: &Fold) -> String {
    let Some(step) = step else {
        return initial(setter).to_owned();
    };
    match (&step.call.operand, step.call.numbers()) {
        (_, &[flag]) if setter == Method::SetImageSmoothingEnabled => (flag != 0.0).to_string(),
        (Operand::None, values) => numbers(values),
        (Operand::Text(text), []) => short(text),
        _ => arguments(step, fold),
    }
}

fn arguments(step: &Step, fold: &Fold) -> String {
    let mut all = vec![operand(step, fold), numbers(step.call.numbers())];
    all.retain(|words| !words.is_empty());
    all.join(", ")
}

/// `translate(-12, 0)`.
pub(super) fn step(step: &Step, fold: &Fold) -> String {
    format!("{}({})", step.call.method.name(), arguments(step, fold))
}

/// A draw with its path and its paint.
pub(super) fn draw(draw: &Draw, fold: &Fold) -> String {
    let (own, steps) = (&draw.figure.step, &draw.figure.path.steps);
    let Call { method, .. } = own.call;
    let call = match (steps.latest_first().last(), steps.len) {
        (Some((only, _)), 1) => format!("{}({})", method.name(), step(only, fold)),
        (Some((first, _)), count) => {
            format!(
                "{}({} and {} more)",
                method.name(),
                step(first, fold),
                count - 1
            )
        }
        (None, _) if method == Method::Fill => format!("fill({})", operand(own, fold)),
        (None, _) => step(own, fold),
    };
    let paint = draw
        .setting(Method::SetFillStyle)
        .or(draw.setting(Method::SetStrokeStyle));
    match paint {
        Some(paint) => format!("{call} {}", operand(paint, fold)),
        None => call,
    }
}
