//! The outline that a pen leaves, in `f64`.
//!
//! Each subpath is followed out along its left side and back along the other. Every part of the
//! outline winds the same way, so the non-zero rule fills their union.

use std::sync::Arc;

use onionskin_raster::Point;

use super::curve::{Curve, View};
use super::dash::Dashes;
use super::span::{Span, follow, shorten};
use super::vector::{between, cross, dot, left_of, minus, offset, reversed, unit};
use super::{Polygons, Segment};
use crate::limits::{MAX_DASHES, MAX_PATH_PIECES};
use crate::{LineCap, LineJoin, Matrix};

/// The part of the canvas state that shapes a stroke.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LineStyle {
    pub width: f64,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f64,
    pub dashes: Option<Arc<[f64]>>,
    pub dash_offset: f64,
}

impl LineStyle {
    /// The farthest that a stroke can be from its path.
    pub fn reach(&self) -> f64 {
        self.width / 2.0
            * if self.join == LineJoin::Miter {
                self.miter_limit.max(1.5)
            } else {
                1.5
            }
    }
}

impl Default for LineStyle {
    fn default() -> Self {
        Self {
            width: 1.0,
            cap: LineCap::Butt,
            join: LineJoin::Miter,
            miter_limit: 10.0,
            dashes: None,
            dash_offset: 0.0,
        }
    }
}

/// Working memory for strokes.
#[derive(Debug, Default)]
pub(crate) struct Stroker {
    spans: Vec<Span>,
    /// Where each subpath ends in `spans`, and whether it is closed.
    subpaths: Vec<(usize, bool)>,
}

impl Stroker {
    /// Makes `out` the outline of `path`, exact within the device-space `bounds`. `to_user` takes the
    /// path to the space where the pen is round, and `to_device` on from there.
    ///
    /// Returns the strength to paint with: below 1 if dashes too fine to see became a solid line.
    pub fn stroke(
        &mut self,
        path: &[Segment],
        style: &LineStyle,
        [to_user, to_device]: [Matrix; 2],
        bounds: [f64; 4],
        out: &mut Polygons,
    ) -> f64 {
        out.clear();
        let Some(from_device) = to_device.inverse() else {
            return 1.0;
        };
        let (radius, [scale_x, scale_y]) = (style.width / 2.0, to_device.scales());
        let tolerance = View::TOLERANCE / scale_x.max(scale_y);
        let reach = style.reach();
        let [left, top, right, bottom] = from_device.bounds(bounds);
        let view = View {
            bounds: [left - reach, top - reach, right + reach, bottom + reach],
            tolerance,
        };
        // An arc of the pen's radius strays from its chord by an eighth of its angle squared.
        let straight_enough = (1.0 - 4.0 * tolerance / radius).clamp(0.7, 1.0 - 1e-6);
        if !self.read(
            path,
            to_user,
            &view,
            straight_enough,
            style.dashes.is_some(),
        ) {
            out.overflow();
            return 1.0;
        }

        let mut dashes = style
            .dashes
            .as_deref()
            .and_then(|lengths| Dashes::new(lengths, style.dash_offset));
        let blurred = dashes.take_if(|dashes| {
            dashes.period() < tolerance || dashes.count(&self.spans, &view) > MAX_DASHES as f64
        });
        let mut tracer = Tracer {
            style,
            radius,
            tolerance,
            straight_enough,
            out,
        };
        let mut start = 0;
        for &(end, closed) in &self.subpaths {
            let spans = &self.spans[std::mem::replace(&mut start, end)..end];
            match &dashes {
                Some(dashes) => dashes.cut(spans, closed, &view, |dash, closed| {
                    tracer.outline(dash, closed)
                }),
                None => tracer.outline(spans, closed),
            }
        }
        if out.len() > MAX_PATH_PIECES {
            out.overflow();
        }
        out.transform(to_device);
        blurred.map_or(1.0, |dashes| {
            dashes.share(if style.cap == LineCap::Butt {
                0.0
            } else {
                style.width
            })
        })
    }

    /// Cuts `path` into spans. False if there are too many.
    fn read(
        &mut self,
        path: &[Segment],
        transform: Matrix,
        view: &View,
        straight_enough: f64,
        dashed: bool,
    ) -> bool {
        self.spans.clear();
        self.subpaths.clear();
        // Rounding can leave a sliver between two curves, whose direction would mean nothing.
        let line =
            |from, to| Span::line(from, to).filter(|span| span.length > view.tolerance * 1e-6);
        let (mut start, mut here, mut drawn) = ([0.0; 2], [0.0; 2], false);
        for segment in path
            .iter()
            .map(|segment| segment.through(transform))
            .chain([Segment::Move([0.0; 2])])
        {
            match segment {
                Segment::Move(point) => {
                    if drawn {
                        self.end_subpath(start, false);
                    }
                    (start, here) = (point, point);
                }
                Segment::Line(point) => self
                    .spans
                    .extend(line(std::mem::replace(&mut here, point), point)),
                Segment::Curve([first, second, end], weight) => {
                    let (curve, known) = (
                        Curve::new([here, first, second, end], weight),
                        self.spans.len(),
                    );
                    follow(&curve, view, straight_enough, &mut self.spans);
                    if dashed {
                        shorten(&curve, view, &mut self.spans[known..]);
                    }
                    here = end;
                }
                Segment::Close => {
                    self.spans
                        .extend(line(std::mem::replace(&mut here, start), start));
                    self.end_subpath(start, true);
                }
            }
            drawn = matches!(segment, Segment::Line(_) | Segment::Curve(..));
            if self.spans.len() > MAX_PATH_PIECES / 2 {
                return false;
            }
        }
        true
    }

    fn end_subpath(&mut self, start: Point, closed: bool) {
        let is_dot = self.spans.len() == self.subpaths.last().map_or(0, |&(end, _)| end);
        if is_dot {
            self.spans.push(Span::dot(start));
        }
        self.subpaths.push((self.spans.len(), closed && !is_dot));
    }
}

struct Tracer<'a> {
    style: &'a LineStyle,
    radius: f64,
    tolerance: f64,
    straight_enough: f64,
    out: &'a mut Polygons,
}

impl Tracer<'_> {
    fn outline(&mut self, spans: &[Span], closed: bool) {
        if self.out.len() <= MAX_PATH_PIECES {
            self.side(spans.len(), closed, |index| spans[index]);
            self.side(spans.len(), closed, |index| {
                spans[spans.len() - 1 - index].reversed()
            });
            self.out.close();
        }
    }

    /// The left side of `count` spans: all the way round if they are closed, or else to the far cap.
    #[inline(always)]
    fn side(&mut self, count: usize, closed: bool, span: impl Fn(usize) -> Span) {
        let Some(last) = count.checked_sub(1) else {
            return;
        };
        if !closed {
            self.out
                .push(self.beside(span(0).from, span(0).headings[0]));
        }
        for index in 0..count {
            let (before, next) = (span(index), if index < last { index + 1 } else { 0 });
            self.fold(&before);
            if index < last || closed {
                self.join(&before, &span(next));
            }
            if self.out.len() > MAX_PATH_PIECES {
                return;
            }
        }
        if closed {
            self.out.close();
        } else {
            self.cap(span(last).to, span(last).headings[1]);
        }
    }

    #[inline]
    fn beside(&self, point: Point, heading: Point) -> Point {
        offset(point, left_of(heading), self.radius)
    }

    /// Where a curve is tighter than the pen, its inner side runs backwards beyond the centre of
    /// the turn. Going round that part once more makes it wind like the rest.
    #[inline(always)]
    fn fold(&mut self, span: &Span) {
        let [start, end] = span.headings;
        let (turn, chord) = (-cross(start, end), minus(span.to, span.from));
        if turn > 0.0 && turn * self.radius > dot(chord, start) {
            let centre = offset(
                span.from,
                left_of(start),
                (dot(chord, end) / turn).clamp(0.0, self.radius),
            );
            for point in [
                centre,
                self.beside(span.to, end),
                self.beside(span.from, start),
                centre,
            ] {
                self.out.push(point);
            }
        }
    }

    #[inline(always)]
    fn join(&mut self, before: &Span, after: &Span) {
        let (a, b) = (before.headings[1], after.headings[0]);
        if dot(a, b) > 0.0 && cross(a, b).abs() * self.radius < self.tolerance / 16.0 {
            self.out.push(self.beside(before.to, a));
        } else {
            self.turn(*before, *after);
        }
    }

    fn turn(&mut self, before: Span, after: Span) {
        let (pivot, a, b) = (before.to, before.headings[1], after.headings[0]);
        let (sin, cos) = (cross(a, b), dot(a, b));
        // Where the two edges meet, if they are carried on.
        let meeting = offset(
            pivot,
            left_of(between(a, b, 0.5)),
            2.0 * self.radius / (1.0 + cos),
        );
        let straight = before.is_straight() && after.is_straight();
        let join = if before.corners[1] || after.corners[0] {
            self.style.join
        } else {
            LineJoin::Round
        };
        let mitered = join == LineJoin::Miter
            && (1.0 + cos) * self.style.miter_limit * self.style.miter_limit >= 2.0;
        let cut_back = self.radius * -sin / (1.0 + cos);
        let meets = if sin < 0.0 {
            (0.0..=before.length.min(after.length) / 2.0).contains(&cut_back)
        } else {
            mitered
        };
        if straight && meets {
            return self.out.push(meeting);
        }
        self.out.push(self.beside(pivot, a));
        if sin < 0.0 {
            self.out.push(pivot);
        } else if mitered {
            self.out.push(meeting);
        } else if join == LineJoin::Round {
            self.round(pivot, a, b);
        }
        self.out.push(self.beside(pivot, b));
    }

    fn cap(&mut self, end: Point, heading: Point) {
        match self.style.cap {
            LineCap::Butt => self.out.push(self.beside(end, heading)),
            LineCap::Square => {
                let beyond = offset(end, heading, self.radius);
                for point in [
                    self.beside(end, heading),
                    self.beside(beyond, heading),
                    self.beside(beyond, reversed(heading)),
                ] {
                    self.out.push(point);
                }
            }
            LineCap::Round => {
                self.out.push(self.beside(end, heading));
                self.round(end, heading, reversed(heading));
            }
        }
    }

    /// The points of the pen's edge between two headings, turning clockwise, without the ends.
    fn round(&mut self, centre: Point, from: Point, to: Point) {
        if dot(from, to) < self.straight_enough
            && let Some(middle) = unit(left_of(minus(to, from)))
        {
            self.round(centre, from, middle);
            self.out.push(self.beside(centre, middle));
            self.round(centre, middle, to);
        }
    }
}
