//! The gradients of art, as those of a canvas. One that repeats becomes a longer one with its stops
//! written out for as far as it shows.

use super::Rect;
use crate::call::GradientShape;
use crate::style::Ink;
use crate::{Color, Error, Gradient, Matrix};

/// The most stops that are written out. Beyond the repeats that they allow, the colour stays.
const MOST_STOPS: usize = 2048;

/// What lies before the first stop and after the last.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    Pad,
    Repeat,
    Reflect,
}

pub(crate) struct ColorLine {
    /// In order, from 0 to 1: straight red, green, blue and alpha.
    pub stops: Vec<(f64, [f32; 4])>,
    pub spread: Spread,
}

impl ColorLine {
    /// Along a line or between two circles, under `transform`, for a shape within `bounds`.
    pub fn ink(&self, shape: GradientShape, transform: Matrix, bounds: Rect) -> Ink {
        let Some(to_own) = transform.inverse() else {
            return Ink::Nothing;
        };
        let corners = to_own.corners(bounds);
        let at = |from: f64, to: f64, position: f64| from + (to - from) * position;
        let (gradient, span) = match shape {
            GradientShape::Linear([x0, y0, x1, y1]) => {
                let (dx, dy) = (x1 - x0, y1 - y0);
                let along =
                    corners.map(|[x, y]| ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy));
                let span = self.span(along);
                let [[x0, y0], [x1, y1]] = span.map(|end| [at(x0, x1, end), at(y0, y1, end)]);
                (Gradient::linear(x0, y0, x1, y1), span)
            }
            GradientShape::Radial([x0, y0, r0, x1, y1, r1]) => {
                let growth = r1 - r0;
                let farthest = corners.iter().map(|[x, y]| libm::hypot(x - x0, y - y0));
                // Circles that do not hold one another may need any number of repeats.
                let gain = (growth.abs() - libm::hypot(x1 - x0, y1 - y0)).max(0.0);
                let reach = (farthest.fold(0.0, f64::max) + r0.abs()) / gain;
                // Nothing lies past the circle with no radius.
                let span = self.span([-reach, reach]).map(|end| match at(r0, r1, end) {
                    ..0.0 => -r0 / growth,
                    _ => end,
                });
                let [[x0, y0, r0], [x1, y1, r1]] =
                    span.map(|end| [at(x0, x1, end), at(y0, y1, end), at(r0, r1, end).max(0.0)]);
                (Gradient::radial(x0, y0, r0, x1, y1, r1), span)
            }
            GradientShape::Conic([angle, x, y]) => (Gradient::conic(angle, x, y), [0.0, 1.0]),
        };
        self.over(gradient, span).through(transform)
    }

    /// Around `x`, `y` under `transform`, from `start` to `end` in turns.
    pub fn sweep(&self, [x, y]: [f64; 2], [start, end]: [f64; 2], transform: Matrix) -> Ink {
        let span = [0.0, 1.0].map(|turn| (turn - start) / (end - start).max(1e-6));
        self.over(Gradient::conic(0.0, x, y), span)
            .through(transform)
    }

    /// The positions to write out, so as to have 0, 1 and those that are `needed`.
    fn span<const N: usize>(&self, needed: [f64; N]) -> [f64; 2] {
        if self.spread == Spread::Pad {
            return [0.0, 1.0];
        }
        let most = self.most_repeats();
        [
            needed.into_iter().fold(0.0, f64::min).floor().max(-most),
            needed.into_iter().fold(1.0, f64::max).ceil().min(most),
        ]
    }

    fn most_repeats(&self) -> f64 {
        (MOST_STOPS / 2 / (self.stops.len() + 2)).max(1) as f64
    }

    /// Gives `gradient` the colours from position `first` to position `last`.
    fn over(&self, gradient: Result<Gradient, Error>, [first, last]: [f64; 2]) -> Ink {
        let (Ok(gradient), Some(&(_, start)), Some(&(_, end))) =
            (gradient, self.stops.first(), self.stops.last())
        else {
            return Ink::Nothing;
        };
        let period = [&[(0.0, start)], &self.stops[..], &[(1.0, end)]].concat();
        let most = self.most_repeats();
        let repeats = match self.spread {
            Spread::Pad => 0..1,
            _ => first.floor().clamp(-most, 0.0) as i32..last.ceil().clamp(1.0, most) as i32,
        };
        let mut stops = Vec::new();
        for repeat in repeats {
            let from = f64::from(repeat);
            if self.spread == Spread::Reflect && repeat % 2 != 0 {
                stops.extend(
                    period
                        .iter()
                        .rev()
                        .map(|&(at, color)| (from + 1.0 - at, color)),
                );
            } else {
                stops.extend(period.iter().map(|&(at, color)| (from + at, color)));
            }
        }
        let within = stops.iter().filter(|(at, _)| (first..=last).contains(at));
        let [before, after] = [
            (first, stops.partition_point(|(at, _)| *at < first)),
            (last, stops.partition_point(|(at, _)| *at <= last)),
        ]
        .map(|(at, next)| (at, mixed(&stops, next, at)));
        let added = [&before]
            .into_iter()
            .chain(within)
            .chain([&after])
            .try_for_each(|&(at, color)| {
                let offset = (at - first) / (last - first);
                gradient.add_color_stop(offset.clamp(0.0, 1.0), Color::from_components(color))
            });
        added.map_or(Ink::Nothing, |()| gradient.ink())
    }
}

/// The colour at `position`, which is just before the stop at `next`.
fn mixed(stops: &[(f64, [f32; 4])], next: usize, position: f64) -> [f32; 4] {
    let [(from, before), (to, after)] =
        [next.max(1) - 1, next.min(stops.len() - 1)].map(|index| stops[index]);
    let share = if to > from {
        ((position - from) / (to - from)) as f32
    } else {
        0.0
    };
    std::array::from_fn(|channel| before[channel] + (after[channel] - before[channel]) * share)
}
