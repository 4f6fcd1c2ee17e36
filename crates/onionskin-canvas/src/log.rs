//! The draw log: each drawing call in words, with its place in the program and on the canvas.

use std::fmt;
use std::sync::Arc;

use onionskin_raster::{Area, Blend, Clip, Engine, Paint};

use crate::call::{Call, Method, Operand};
use crate::context::State;
use crate::figure::Recording;
use crate::path::Path;
use crate::{CallSite, CompositeOperation, FillRule, Matrix};

/// One drawing call, recorded after [`Context::start_log`](crate::Context::start_log).
#[derive(Clone)]
pub struct LoggedCall {
    /// Where the call was made.
    pub site: CallSite,
    /// The call, its arguments and the state that mattered to it.
    pub text: String,
    /// The pixels that it may have changed.
    pub area: Area,
    draws: Arc<Recording>,
}

impl LoggedCall {
    pub(crate) fn new(site: CallSite, text: String, draws: Recording) -> Self {
        Self {
            site,
            text,
            area: draws.list.bounds(),
            draws: Arc::new(draws),
        }
    }

    /// What the call did to each pixel of [`area`](Self::area), row by row: 0 if it left the pixel
    /// alone, 255 if it hid what was there, and something between otherwise.
    pub fn footprint(&self) -> Vec<u8> {
        let (mut list, clip) = (self.draws.resolved(), Clip::new(self.area));
        // This shows where the call acted, whatever its operator did there.
        for mut draw in std::mem::take(&mut list.draws) {
            match std::mem::replace(&mut draw.blend, Blend::SourceOver) {
                Blend::SourceOver => {}
                Blend::Clear => (draw.paint, draw.alpha) = (Paint::Solid([255; 4]), 255),
                blend if blend.erases() => (draw.paint, draw.alpha) = (Paint::Solid([128; 4]), 255),
                _ => draw.alpha = draw.alpha.min(254),
            }
            list.push(draw, &clip);
        }
        let picture = Engine::default().render(&list, self.area);
        picture.map_or_else(Vec::new, |picture| {
            picture.pixels().iter().map(|pixel| pixel.alpha()).collect()
        })
    }
}

impl fmt::Debug for LoggedCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} within {:?}", self.area)
    }
}

impl fmt::Display for LoggedCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.site, self.text)
    }
}

/// A drawing call and the state that bears on it. `current` is the current path.
pub(crate) fn words(drawn: &Call, state: &State, current: &Path) -> String {
    let (fill, font) = (&state.fill, &state.text.lettering.font);
    let stroke = || format!("{} {}", state.stroke, call("width", &[state.line.width]));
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
    let (Matrix { a, b, c, d, e, f }, shadow) = (state.transform, &state.shadow);
    let [dx, dy] = shadow.offset;
    let parts = [
        Some(own),
        (state.transform != Matrix::IDENTITY).then(|| call("transform", &[a, b, c, d, e, f])),
        (state.alpha != 1.0).then(|| call("alpha", &[state.alpha])),
        (state.operation != CompositeOperation::SourceOver).then(|| state.operation.to_string()),
        shadow
            .is_visible()
            .then(|| format!("shadow({}, {})", list(&[dx, dy, shadow.blur]), shadow.color)),
        state.filter.as_ref().map(|filters| filters.text.clone()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Writes `name(1, 2.5, 3)`.
fn call(name: &str, numbers: &[f64]) -> String {
    format!("{name}({})", list(numbers))
}

/// Writes `1, 2.5, 3`, to a thousandth.
pub(crate) fn list(numbers: &[f64]) -> String {
    let short = |&number: &f64| match number.abs() {
        ..1e12 => ((number * 1000.0).round() / 1000.0 + 0.0).to_string(),
        _ => format!("{number:e}"),
    };
    numbers.iter().map(short).collect::<Vec<_>>().join(", ")
}
