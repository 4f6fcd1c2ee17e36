//! The one kind of curve: a cubic with a weight, which is also any quadratic and any arc, exactly.

use onionskin_raster::Point;

use super::vector::{between, dot, length, minus, offset, unit};
use crate::matrix::bounds;

/// The most pieces that a stretch of curve is cut into before it is halved instead, so that the
/// halves that are out of view can be passed over.
const MOST_STEPS: f64 = 48.0;

/// The most halvings of one curve. Only a pen or a radius far beyond any canvas gets near it.
const MOST_HALVINGS: u32 = 1024;

/// How closely curves are followed, and where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    /// Left, top, right and bottom. A curve outside may be replaced by its chord.
    pub bounds: [f64; 4],
    /// How far a straight piece may stray from its curve.
    pub tolerance: f64,
}

impl View {
    /// The tolerance in device pixels.
    pub const TOLERANCE: f64 = 0.05;

    /// Whether anything within `margin` of the box around `points` is in view.
    #[inline]
    pub fn sees(&self, points: &[Point], margin: f64) -> bool {
        let ([left, top, right, bottom], view) = (bounds(points), self.bounds);
        left - margin <= view[2]
            && top - margin <= view[3]
            && right + margin >= view[0]
            && bottom + margin >= view[1]
    }
}

pub(super) struct Curve {
    points: [Point; 4],
    /// The coefficients of t, t² and t³ in the weighted offset from the first point.
    powers: [Point; 3],
    /// The sum of the weights at t is `1 + bulge * t * (1 - t)`.
    bulge: f64,
}

/// Part of a curve, to be cut into equal steps of its parameter.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: f64,
    pub end: f64,
    /// 0 if it is out of view.
    pub steps: u32,
}

impl Curve {
    /// The curve whose two inner control points have `weight`, and its ends 1.
    #[inline]
    pub fn new(points: [Point; 4], weight: f64) -> Self {
        let [_, b, c, d] = points.map(|point| minus(point, points[0]));
        let (b, c) = (
            offset([0.0; 2], b, 3.0 * weight),
            offset([0.0; 2], c, 3.0 * weight),
        );
        let powers = [b, offset(c, b, -2.0), offset(d, minus(b, c), 1.0)];
        Self {
            points,
            powers,
            bulge: 3.0 * (weight - 1.0),
        }
    }

    #[inline]
    pub fn at(&self, t: f64) -> Point {
        if t == 1.0 {
            return self.points[3];
        }
        let [a, b, c] = self.powers;
        let reach = if self.bulge == 0.0 {
            t
        } else {
            t / (1.0 + self.bulge * t * (1.0 - t))
        };
        offset(self.points[0], offset(a, offset(b, c, t), t), reach)
    }

    /// Appends the point at each of the [`ends`](Stretch::ends) of `stretch`.
    #[inline(always)]
    pub fn flatten(&self, stretch: Stretch, points: &mut Vec<Point>) {
        for t in stretch.inner_ends() {
            points.push(self.at(t));
        }
        points.push(self.at(stretch.end));
    }

    /// The direction of travel at `t`, or just inside the curve from there if it stands still.
    #[inline]
    pub fn heading(&self, t: f64) -> Option<Point> {
        let [a, b, c, d] = self.points;
        if t == 0.0 {
            return [b, c, d].into_iter().find_map(|next| unit(minus(next, a)));
        }
        if t == 1.0 {
            return [c, b, a].into_iter().find_map(|last| unit(minus(d, last)));
        }
        let [a, b, c] = self.powers;
        let (place, speed) = (
            offset(a, offset(b, c, t), t),
            offset(a, offset(b, c, 1.5 * t), 2.0 * t),
        );
        if self.bulge == 0.0 {
            return unit(speed);
        }
        let (weight, weight_speed) = (
            1.0 + self.bulge * t * (1.0 - t),
            self.bulge * (1.0 - 2.0 * t),
        );
        unit(offset(speed, place, -t * weight_speed / weight))
    }

    /// The length of the part from `start` to `end`, to about a millionth.
    pub fn length(&self, start: f64, end: f64) -> f64 {
        let chords = |count: u32| {
            let at =
                |index: u32| self.at(start + (end - start) * f64::from(index) / f64::from(count));
            (0..count)
                .map(|index| length(minus(at(index + 1), at(index))))
                .sum::<f64>()
        };
        // Chords fall short by the square of their length, which two sizes of them cancel.
        (4.0 * chords(16) - chords(8)) / 3.0
    }

    /// The length as Chromium measures it for dashes: by chords that stray no more than `slack`.
    pub fn chord_length(&self, [start, end]: [f64; 2], slack: f64) -> f64 {
        let (from, to) = (self.at(start), self.at(end));
        let off = |share: f64| {
            minus(
                self.at(start + (end - start) * share),
                between(from, to, share),
            )
        };
        // A quadratic or an arc is judged by its middle, and a cubic by its control points.
        let strays = if self.bulge != 0.0 || length(self.powers[2]) < slack * 1e-6 {
            [off(0.5); 2]
        } else {
            let [early, late] = [off(1.0 / 3.0), off(2.0 / 3.0)];
            [(early, late), (late, early)]
                .map(|(near, far)| offset(near.map(|part| 3.0 * part), far, -1.5))
        };
        if end - start > 1.0 / 64.0 && strays.as_flattened().iter().any(|part| part.abs() > slack) {
            let middle = start.midpoint(end);
            return self.chord_length([start, middle], slack)
                + self.chord_length([middle, end], slack);
        }
        length(minus(to, from))
    }

    /// Visits stretches that make up the curve, in order.
    #[inline(always)]
    pub fn stretches(&self, view: &View, mut visit: impl FnMut(Stretch)) {
        let [a, b, c, d] = self.points;
        let bend = |a, b, c| {
            let off = minus(between(a, c, 0.5), b);
            dot(off, off)
        };
        // A chord over a share h of the curve strays by at most `sag * h²`.
        let sag = 1.5 * bend(a, b, c).max(bend(b, c, d)).sqrt();
        let steps = (sag / view.tolerance).sqrt();
        if !view.sees(&self.points, 0.0) {
            visit(Stretch {
                start: 0.0,
                end: 1.0,
                steps: 0,
            });
        } else if steps < MOST_STEPS {
            visit(Stretch {
                start: 0.0,
                end: 1.0,
                steps: steps as u32 + 1,
            });
        } else {
            self.halve(view, sag, steps, &mut visit);
        }
    }

    fn halve(&self, view: &View, sag: f64, steps: f64, visit: &mut dyn FnMut(Stretch)) {
        let (mut waiting, mut halvings) = (vec![(0.0, 1.0)], 0);
        while let Some((start, end)) = waiting.pop() {
            let share: f64 = end - start;
            if !view.sees(&[self.at(start), self.at(end)], 1.25 * sag * share * share) {
                visit(Stretch {
                    start,
                    end,
                    steps: 0,
                });
            } else if steps * share > MOST_STEPS && share > 1e-14 && halvings < MOST_HALVINGS {
                halvings += 1;
                waiting.extend([(start.midpoint(end), end), (start, start.midpoint(end))]);
            } else {
                visit(Stretch {
                    start,
                    end,
                    steps: (steps * share).min(MOST_STEPS) as u32 + 1,
                });
            }
        }
    }
}

impl Stretch {
    /// The parameter at the end of each step.
    #[inline]
    pub fn ends(self) -> impl Iterator<Item = f64> {
        self.inner_ends().chain([self.end])
    }

    /// All of those but the last.
    #[inline(always)]
    fn inner_ends(self) -> impl Iterator<Item = f64> {
        let (step, steps) = (
            (self.end - self.start) / f64::from(self.steps),
            self.steps as i32,
        );
        (1..steps).map(move |taken| self.end - step * f64::from(steps - taken))
    }
}
