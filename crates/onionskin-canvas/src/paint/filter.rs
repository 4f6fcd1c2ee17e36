//! The CSS filter functions, applied in turn to a figure's layer.

use std::sync::Arc;

use onionskin_raster::effect::{Blur, recolor};
use onionskin_raster::{Area, Bitmap, Clip, Draw, DrawList, Fingerprint, Remembering};

use super::effects::{Layer, whole_sprite};
use super::filtered::FilteredSprites;
use super::shadow::tinted;
use super::{Drawing, Painter, Scratch};
use crate::css::filter::Filter;

/// How far outside the canvas a filter looks for pixels to bring into view.
pub(super) const FARTHEST: i32 = 2048;

/// The value of the `filter` attribute.
#[derive(Debug)]
pub(crate) struct Filters {
    pub text: String,
    functions: Vec<Filter>,
    pub fingerprint: Fingerprint,
}

impl Filters {
    /// `functions` are what `text` was parsed to.
    pub fn new(text: &str, functions: Vec<Filter>) -> Self {
        let add = |print: Fingerprint, byte: u8| print.and([byte.into(), 0]);
        Self {
            text: text.to_owned(),
            functions,
            fingerprint: text.bytes().fold(Fingerprint::START, add),
        }
    }

    /// How far they can spread a figure.
    pub(super) fn reach(&self) -> i32 {
        self.functions
            .iter()
            .fold(0, |all: i32, filter| (all + reach(filter)).min(FARTHEST))
    }
}

/// The draw of `drawing` through `filters`, complete within the painter's area.
pub(super) fn apply(
    painter: &mut Painter<'_>,
    scratch: &mut Scratch,
    filters: &Filters,
    drawing: Drawing<'_>,
) -> Option<Draw> {
    let (reach, within) = (filters.reach(), painter.area().grown(filters.reach()));
    let list = painter.draws_of(scratch, within, drawing);
    let area = Layer::area_of(&list, reach, within)?;
    let remembers = scratch.engine.settings.remembering != Remembering::Never;
    let key = FilteredSprites::key(&list, filters, area).filter(|_| remembers);
    if let Some(picture) = key.and_then(|key| scratch.filtered.get(key)) {
        return Some(Draw {
            part: picture.area().into(),
            ..whole_sprite(painter.list, &picture, area)
        });
    }
    let layer = Layer::of(scratch, &list, reach, within)?;
    let mut functions = filters.functions.iter();
    let layer = functions.try_fold(layer, |layer, filter| apply_one(scratch, layer, filter))?;
    let picture = Arc::new(Bitmap::new(layer.pixmap));
    if let Some(key) = key.filter(|_| layer.area == area) {
        scratch.filtered.note(key, &picture);
    }
    Some(whole_sprite(painter.list, &picture, layer.area))
}

fn reach(filter: &Filter) -> i32 {
    let spread = |deviation| Blur::new(deviation).map_or(0, Blur::reach);
    match *filter {
        Filter::Blur(deviation) => spread(deviation),
        Filter::DropShadow { dx, dy, blur, .. } => {
            spread(blur) + whole(dx).abs().max(whole(dy).abs()) + 1
        }
        _ => 0,
    }
}

fn whole(offset: f64) -> i32 {
    (offset.floor() as i32).clamp(-2 * FARTHEST, 2 * FARTHEST)
}

pub(super) fn apply_one(scratch: &mut Scratch, mut layer: Layer, filter: &Filter) -> Option<Layer> {
    let matrix = match *filter {
        Filter::Blur(deviation) => {
            if let Some(blur) = Blur::new(deviation) {
                blur.pixmap(scratch.level(), &mut layer.pixmap);
            }
            return Some(layer);
        }
        Filter::DropShadow {
            dx,
            dy,
            blur,
            color,
        } => {
            let (mut list, area): (DrawList, Area) = (DrawList::default(), layer.area);
            let mask = layer.silhouette(
                scratch.level(),
                Blur::new(blur),
                [dx, dy].map(|offset| offset - offset.floor()),
            );
            let shadow = tinted(&mut list, &mask, [whole(dx), whole(dy)], color, 1.0);
            for draw in [shadow, layer.into_draw(&mut list)] {
                list.push(draw, &Clip::new(area));
            }
            return Layer::of(scratch, &list, 0, area);
        }
        Filter::Opacity(_) => linear(1.0, 0.0),
        Filter::Brightness(amount) => linear(amount, 0.0),
        Filter::Contrast(amount) => linear(amount, 0.5 - amount / 2.0),
        Filter::Invert(amount) => linear(1.0 - 2.0 * amount.min(1.0), amount.min(1.0)),
        Filter::Grayscale(amount) => towards([[0.2126, 0.7152, 0.0722]; 3], amount.min(1.0)),
        Filter::Saturate(amount) => towards(GREY, 1.0 - amount),
        Filter::Sepia(amount) => towards(SEPIA, amount.min(1.0)),
        Filter::HueRotate(angle) => {
            let (sin, cos) = libm::sincos(angle);
            let mut matrix = towards(GREY, 1.0 - cos);
            for (row, quarter) in matrix.iter_mut().zip(QUARTER_TURN) {
                row.iter_mut()
                    .zip(quarter)
                    .for_each(|(weight, turned)| *weight += sin * turned);
            }
            matrix
        }
    };
    let opacity = if let Filter::Opacity(amount) = *filter {
        amount.min(1.0)
    } else {
        1.0
    };
    recolor(
        scratch.level(),
        &mut layer.pixmap,
        &matrix.map(|row| row.map(|weight| weight.clamp(-1e9, 1e9) as f32)),
        opacity as f32,
    );
    Some(layer)
}

// The Filter Effects standard's coefficients.
const GREY: [[f64; 3]; 3] = [[0.213, 0.715, 0.072]; 3];
const SEPIA: [[f64; 3]; 3] = [
    [0.393, 0.769, 0.189],
    [0.349, 0.686, 0.168],
    [0.272, 0.534, 0.131],
];
const QUARTER_TURN: [[f64; 3]; 3] = [
    [-0.213, -0.715, 0.928],
    [0.143, 0.140, -0.283],
    [-0.787, 0.715, 0.072],
];

/// Each channel times `slope`, plus `intercept`.
fn linear(slope: f64, intercept: f64) -> [[f64; 4]; 3] {
    [
        [slope, 0.0, 0.0, intercept],
        [0.0, slope, 0.0, intercept],
        [0.0, 0.0, slope, intercept],
    ]
}

/// `amount` of the way from no change to `mix`.
fn towards(mix: [[f64; 3]; 3], amount: f64) -> [[f64; 4]; 3] {
    let mut matrix = linear(1.0 - amount, 0.0);
    for (row, mix) in matrix.iter_mut().zip(mix) {
        row.iter_mut()
            .zip(mix)
            .for_each(|(weight, mixed)| *weight += amount * mixed);
    }
    matrix
}
