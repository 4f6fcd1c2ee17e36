//! A subpath as short pieces that know the true direction at their ends, for a pen to follow.

use onionskin_raster::Point;

use super::curve::{Curve, View};
use super::vector::{between, dot, length, minus, reversed, unit};

/// How often a step is halved where the curve turns sharply. What is left is a cusp.
const MOST_HALVINGS: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub from: Point,
    pub to: Point,
    /// The direction of travel at `from` and at `to`.
    pub headings: [Point; 2],
    /// Along the path, which may be longer than from `from` to `to`.
    pub length: f64,
    /// Whether each end is a corner of the path, rather than a point within a curve.
    pub corners: [bool; 2],
}

impl Span {
    /// The straight span, unless it has no length.
    #[inline]
    pub fn line(from: Point, to: Point) -> Option<Self> {
        let heading = unit(minus(to, from))?;
        Some(Self {
            from,
            to,
            headings: [heading; 2],
            length: dot(heading, minus(to, from)),
            corners: [true; 2],
        })
    }

    /// A span of no length, which shows only its caps.
    pub fn dot(at: Point) -> Self {
        Self {
            from: at,
            to: at,
            headings: [[1.0, 0.0]; 2],
            length: 0.0,
            corners: [true; 2],
        }
    }

    #[inline]
    pub fn is_straight(&self) -> bool {
        self.headings[0] == self.headings[1]
    }

    #[inline]
    pub fn reversed(&self) -> Self {
        let ([start, end], [first, last]) = (self.headings, self.corners);
        Self {
            from: self.to,
            to: self.from,
            headings: [reversed(end), reversed(start)],
            length: self.length,
            corners: [last, first],
        }
    }

    /// The part between two distances along it.
    pub fn part(&self, start: f64, end: f64) -> Self {
        let [first, last] = self.headings;
        let at = |distance: f64| match distance / self.length {
            1.0.. => (self.to, last),
            share if self.is_straight() || share == 0.0 => {
                (between(self.from, self.to, share), first)
            }
            share => (
                between(self.from, self.to, share),
                unit(between(first, last, share)).unwrap_or(first),
            ),
        };
        let ((from, start_heading), (to, end_heading)) = (at(start), at(end));
        Self {
            from,
            to,
            headings: [start_heading, end_heading],
            length: end - start,
            corners: self.corners,
        }
    }
}

/// Appends the spans of `curve`, none of which turns by more than the angle whose cosine is `straight_enough`.
pub(super) fn follow(curve: &Curve, view: &View, straight_enough: f64, spans: &mut Vec<Span>) {
    let first = spans.len();
    let Some(heading) = curve.heading(0.0) else {
        return;
    };
    let mut walker = Walker {
        curve,
        straight_enough,
        t: 0.0,
        point: curve.at(0.0),
        heading,
        spans,
    };
    curve.stretches(view, |stretch| {
        if stretch.steps == 0 {
            let heading = curve.heading(stretch.end).unwrap_or(walker.heading);
            walker.arrive(
                stretch.end,
                heading,
                Some(curve.length(stretch.start, stretch.end)),
            );
        } else {
            stretch.ends().for_each(|t| walker.step(t, MOST_HALVINGS));
        }
    });
    if let Some(span) = spans.get_mut(first) {
        span.corners[0] = true;
    }
    if let Some(span) = spans[first..].last_mut() {
        span.corners[1] = true;
    }
}

/// Makes the `spans` of `curve` add up to Chromium's measure of it, which is a little short.
/// Otherwise dashes drift by about a pixel in each turn of a circle.
pub(super) fn shorten(curve: &Curve, view: &View, spans: &mut [Span]) {
    let half_a_pixel = 0.5 * view.tolerance / View::TOLERANCE;
    let share = curve.chord_length([0.0, 1.0], half_a_pixel)
        / spans.iter().map(|span| span.length).sum::<f64>();
    if (0.5..1.0).contains(&share) {
        spans.iter_mut().for_each(|span| span.length *= share);
    }
}

struct Walker<'a> {
    curve: &'a Curve,
    straight_enough: f64,
    t: f64,
    point: Point,
    heading: Point,
    spans: &'a mut Vec<Span>,
}

impl Walker<'_> {
    fn step(&mut self, t: f64, halvings: u32) {
        let heading = self.curve.heading(t).unwrap_or(self.heading);
        if dot(self.heading, heading) >= self.straight_enough {
            self.arrive(t, heading, None);
        } else if halvings > 0 {
            self.step(self.t.midpoint(t), halvings - 1);
            self.step(t, halvings - 1);
        } else {
            // The pen goes straight up to the cusp, and a round join takes it about.
            self.arrive(t, self.heading, None);
            self.heading = heading;
        }
    }

    #[inline(always)]
    fn arrive(&mut self, t: f64, heading: Point, along: Option<f64>) {
        let to = self.curve.at(t);
        // An arc is longer than its chord by a 24th of its angle squared.
        let length = along.unwrap_or_else(|| {
            length(minus(to, self.point)) * (1.0 + (1.0 - dot(self.heading, heading)) / 12.0)
        });
        if length > 0.0 {
            self.spans.push(Span {
                from: self.point,
                to,
                headings: [self.heading, heading],
                length,
                corners: [false; 2],
            });
        }
        (self.t, self.point, self.heading) = (t, to, heading);
    }
}
