//! Shadows. The standard asks for a Gaussian blur; Chromium has three ways to come near one, and which
//! it takes depends on what casts the shadow.

use onionskin_raster::effect::{Blur, alpha_mask};
use onionskin_raster::{Area, Draw, DrawList, Level, Mask, Paint, Shape};

use super::effects::Layer;
use super::{Drawing, Painter, Scratch, centres_within, premultiplied};
use crate::Color;
use crate::limits::MAX_BLUR;
use crate::matrix::edges;

/// A shape's shadow is not blurred by a smaller deviation than this.
const SHARP: f64 = 0.334;

#[derive(Clone, Debug)]
pub(crate) struct Shadow {
    pub color: Color,
    pub blur: f64,
    pub offset: [f64; 2],
}

/// What casts a shadow.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Caster {
    /// A rectangle, a path or text, in a colour or a gradient.
    Shape,
    /// An image, a pattern, colour glyphs or what a filter made.
    Picture,
}

impl Shadow {
    pub fn is_visible(&self) -> bool {
        (self.blur != 0.0 || self.offset != [0.0; 2]) && self.color.components()[3] > 0.0
    }

    /// How far the blur spreads.
    pub fn reach(&self) -> i32 {
        (3.0 * self.deviation()) as i32 + 2
    }

    fn deviation(&self) -> f64 {
        (self.blur / 2.0).min(MAX_BLUR)
    }
}

impl Painter<'_> {
    pub(super) fn cast_shadow(
        &mut self,
        scratch: &mut Scratch,
        shadow: &Shadow,
        caster: Caster,
        drawing: Drawing<'_>,
    ) {
        let (deviation, reach, level) = (shadow.deviation(), shadow.reach(), scratch.level());
        let within = self.area().grown(reach);
        // A picture is drawn at whole pixels from where it is, and its shadow is then moved, by interpolation.
        let moved = match caster {
            Caster::Shape => shadow.offset,
            Caster::Picture => shadow.offset.map(f64::floor),
        };
        let list = self.draws_of(scratch, within, &|painter, scratch| {
            painter.shift = moved;
            drawing(painter, scratch);
        });
        if deviation < SHARP
            && let Some(shape) = opaque_rectangle(&list, self.list)
        {
            let color = premultiplied(shadow.color.components(), self.look.alpha);
            return self.push(Draw::new(shape, Paint::Solid(color)), 1.0);
        }
        let mask = rectangle_shadow(&list, deviation, within).or_else(|| {
            let layer = Layer::of(scratch, &list, reach, within)?;
            let fraction = [0, 1].map(|axis| shadow.offset[axis] - moved[axis]);
            Some(match (caster, deviation) {
                (Caster::Shape, ..SHARP) => layer.silhouette(level, None, fraction),
                (Caster::Shape, ..2.0) => {
                    gaussian(&layer.silhouette(level, None, fraction), deviation)
                }
                _ => layer.silhouette(level, Blur::new(deviation), fraction),
            })
        });
        if let Some(mask) = mask {
            let draw = tinted(self.list, &mask, [0; 2], shadow.color, self.look.alpha);
            self.push(draw, 1.0);
        }
    }
}

impl Layer {
    /// The layer's alpha, blurred as far as its margin and moved by a `fraction` of a pixel.
    pub fn silhouette(&self, level: Level, blur: Option<Blur>, fraction: [f64; 2]) -> Mask {
        let mut mask = alpha_mask(&self.pixmap, self.area);
        if let Some(blur) = blur {
            blur.mask(level, &mut mask);
        }
        if fraction == [0.0; 2] {
            return mask;
        }
        let [across, down] = fraction.map(|share| [1.0 - share as f32, share as f32]);
        spread(&mask, &across, &down, 0)
    }
}

/// The draw of `color` through `mask`, moved by `dx`, `dy`.
pub(super) fn tinted(
    list: &mut DrawList,
    mask: &Mask,
    [dx, dy]: [i32; 2],
    color: Color,
    alpha: f64,
) -> Draw {
    let shape = list.masks([(mask, dx, dy)].into_iter(), mask.area().moved(dx, dy));
    Draw::new(
        shape,
        Paint::Solid(premultiplied(color.components(), alpha)),
    )
}

/// If `list` is one upright rectangle in an opaque colour, its shape as one of `other`.
fn opaque_rectangle(list: &DrawList, other: &mut DrawList) -> Option<(Area, Shape)> {
    let [
        Draw {
            area,
            shape,
            paint: Paint::Solid([.., 255]),
            ..
        },
    ] = list.draws[..]
    else {
        return None;
    };
    match shape {
        Shape::Full => Some((area, shape)),
        Shape::Frame(index) => Some(other.frame(list.frames[index as usize])),
        _ => None,
    }
}

/// The shadow of one evenly coloured rectangle that is larger than its blur, which has a formula.
fn rectangle_shadow(list: &DrawList, deviation: f64, within: Area) -> Option<Mask> {
    let [
        Draw {
            area,
            shape,
            paint: Paint::Solid([.., strength]),
            ..
        },
    ] = list.draws[..]
    else {
        return None;
    };
    let rect = match shape {
        Shape::Full => area,
        Shape::Frame(index) => {
            let frame =
                Some(list.frames[index as usize]).filter(|frame| frame.inner.0.is_empty())?;
            centres_within(edges(frame.outer.0).map(|fine| fine / 256.0))
        }
        _ => return None,
    };
    let reach = (6.0 * deviation).ceil() as i32 / 2;
    if deviation < SHARP || rect.width().min(rect.height()) < 2 * reach as usize + 3 {
        return None;
    }
    let mut mask = Mask::new(rect.grown(reach).intersect(within));
    // The share of three boxes, each twice the deviation wide, that is inside the nearer edge.
    let inside = |at: i32, start: i32, end: i32| {
        let depth = (f64::from((at - start).min(end - 1 - at)) + 0.5) / (2.0 * deviation);
        let (near, left) = (depth.abs(), (1.5 - depth.abs()).max(0.0));
        let from_half = if near < 0.5 {
            near * (0.75 - near * near / 3.0)
        } else {
            0.5 - left * left * left / 6.0
        };
        (0.5 + from_half.copysign(depth)) as f32
    };
    let Area {
        left, top, right, ..
    } = mask.area();
    let columns: Vec<_> = (left..right)
        .map(|x| inside(x, rect.left, rect.right) * f32::from(strength))
        .collect();
    for (y, row) in (top..).zip(mask.rows_mut()) {
        let share = inside(y, rect.top, rect.bottom);
        row.iter_mut()
            .zip(&columns)
            .for_each(|(byte, column)| *byte = nearest_byte(column * share));
    }
    Some(mask)
}

/// For a number from 0 to 255. Unlike a cast, this compiles to vector code.
#[inline]
fn nearest_byte(number: f32) -> u8 {
    const ROUNDER: f32 = (1 << 23) as f32;
    // The nudge takes a half upwards.
    (number + 1.0 / 65536.0 + ROUNDER).to_bits() as u8
}

/// `mask` under the discrete Gaussian, whose weights are Bessel functions, cut off at a hundredth.
fn gaussian(mask: &Mask, deviation: f64) -> Mask {
    let variance = deviation * deviation;
    let weight = |distance: i32| {
        let first = (1..=distance).fold(libm::exp(-variance), |term, k| {
            term * variance / 2.0 / f64::from(k)
        });
        let terms = (1..12).scan(first, |term, k| {
            *term *= variance * variance / 4.0 / f64::from(k * (k + distance));
            Some(*term)
        });
        (first + terms.sum::<f64>()) as f32
    };
    let mut weights: Vec<_> = (-4..=4)
        .map(|at: i32| weight(at.abs()))
        .filter(|&weight| weight > 0.01)
        .collect();
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    spread(mask, &weights, &weights, weights.len() as i32 / 2)
}

/// Shares each pixel of `mask` among its neighbours by `across` and `down`, which are as long as
/// each other and start `back` pixels before it.
fn spread(mask: &Mask, across: &[f32], down: &[f32], back: i32) -> Mask {
    let (area, more) = (mask.area(), across.len() as i32 - 1);
    let mut result = Mask::new(
        Area {
            right: area.right + more,
            bottom: area.bottom + more,
            ..area
        }
        .moved(-back, -back),
    );
    let (rows, width) = (mask.rows().collect::<Vec<_>>(), result.area().width());
    let (mut column, mut sums) = (vec![0.0; area.width()], vec![0.0; width]);
    for (y, out) in result.rows_mut().enumerate() {
        column.fill(0.0);
        for (row, weight) in down
            .iter()
            .enumerate()
            .filter_map(|(step, weight)| Some((rows.get(y.checked_sub(step)?)?, weight)))
        {
            column
                .iter_mut()
                .zip(*row)
                .for_each(|(sum, &byte)| *sum += weight * f32::from(byte));
        }
        sums.fill(0.0);
        for (step, weight) in across.iter().enumerate() {
            sums[step..]
                .iter_mut()
                .zip(&column)
                .for_each(|(sum, value)| *sum += weight * value);
        }
        out.iter_mut()
            .zip(&sums)
            .for_each(|(byte, &sum)| *byte = nearest_byte(sum));
    }
    result
}
