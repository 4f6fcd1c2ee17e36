//! A drawing call in the words of the draw log.

use super::State;
use crate::call::{Call, Method, Operand};
use crate::number::list;
use crate::path::Path;
use crate::{CompositeOperation, FillRule, Matrix};

/// A drawing call and the state that bears on it. `current` is the current path.
pub(super) fn words(drawn: &Call, state: &State, current: &Path) -> String {
    let (fill, font) = (&state.styles.fill, &state.styles.text.lettering.font);
    let stroke = || {
        format!(
            "{} {}",
            state.styles.stroke,
            call("width", &[state.styles.line.width])
        )
    };
    let path = match &drawn.operand {
        Operand::Path(path) => &**path.path,
        _ => current,
    };
    let own = match drawn.method {
        Method::Fill if drawn.numbers() == [0.0] => {
            format!("fill({path}, {}) {fill}", FillRule::NonZero)
        }
        Method::Fill => format!("fill({path}, {}) {fill}", FillRule::EvenOdd),
        Method::Stroke => format!("stroke({path}) {}", stroke()),
        Method::FillRect => format!("{drawn} {fill}"),
        Method::StrokeRect => format!("{drawn} {}", stroke()),
        Method::FillText | Method::FillTextWithin => format!("{drawn} {fill} {font}"),
        Method::StrokeText | Method::StrokeTextWithin => format!("{drawn} {} {font}", stroke()),
        Method::DrawImage => drawn.to_string(),
        _ => return drawn.to_string(),
    };
    let (Matrix { a, b, c, d, e, f }, shadow) = (state.transform, &state.styles.shadow);
    let [dx, dy] = shadow.offset;
    let parts = [
        Some(own),
        (state.transform != Matrix::IDENTITY).then(|| call("transform", &[a, b, c, d, e, f])),
        (state.alpha != 1.0).then(|| call("alpha", &[state.alpha])),
        (state.operation != CompositeOperation::SourceOver).then(|| state.operation.to_string()),
        shadow
            .is_visible()
            .then(|| format!("shadow({}, {})", list(&[dx, dy, shadow.blur]), shadow.color)),
        state
            .styles
            .filter
            .as_ref()
            .map(|filters| filters.text.clone()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Writes `name(1, 2.5, 3)`.
fn call(name: &str, numbers: &[f64]) -> String {
    format!("{name}({})", list(numbers))
}
