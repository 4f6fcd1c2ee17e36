//! The standard's rules for adding to a path, for `Context` and `Path2D` alike.

use onionskin_raster::Point;

use super::vector::between;
use super::{Path, Segment};
use crate::limits::MAX_PATH_SEGMENTS;
use crate::matrix::all_finite;
use crate::{Matrix, Mistake};

/// Coordinates are held to this, so that their squares and cubes stay finite.
const FARTHEST: f64 = 1e90;

/// Adds to a path, transforming each point as it goes in. Calls with a number that is not finite
/// do nothing.
pub(crate) struct Pen<'a> {
    path: &'a mut Path,
    pub(super) transform: Matrix,
}

impl<'a> Pen<'a> {
    #[inline]
    pub(super) fn new(path: &'a mut Path, transform: Matrix) -> Self {
        Self { path, transform }
    }

    /// Fails once the path has reached its limit.
    #[inline]
    pub fn check_room(&self) -> Result<(), Mistake> {
        if self.path.len() < MAX_PATH_SEGMENTS {
            return Ok(());
        }
        Err(Mistake::Limit(format!(
            "the path has reached the limit of {MAX_PATH_SEGMENTS} segments, so no more are added: is a begin_path missing?"
        )))
    }

    #[inline(always)]
    pub fn move_to(&mut self, point: Point) {
        if all_finite(point) {
            self.add(Segment::Move(self.place(point)));
        }
    }

    /// Called, it would read `point` back from memory more slowly than it does its work.
    #[inline(always)]
    pub fn line_to(&mut self, point: Point) {
        if all_finite(point) {
            let point = self.place(point);
            self.start_at(point);
            self.add(Segment::Line(point));
        }
    }

    #[inline]
    pub fn quadratic_to(&mut self, control: Point, end: Point) {
        self.conic_to(control, end, 1.0);
    }

    #[inline]
    pub fn cubic_to(&mut self, first: Point, second: Point, end: Point) {
        if all_finite(first) && all_finite(second) && all_finite(end) {
            let points = [first, second, end].map(|point| self.place(point));
            self.start_at(points[0]);
            self.add(Segment::Curve(points, 1.0));
        }
    }

    /// A quadratic whose control point has `weight`. Below 1, that is part of an ellipse.
    #[inline(always)]
    pub(super) fn conic_to(&mut self, control: Point, end: Point, weight: f64) {
        if all_finite(control) && all_finite(end) {
            let (control, end) = (self.place(control), self.place(end));
            let start = self.start_at(control);
            let pull = 2.0 * weight / (1.0 + 2.0 * weight);
            let points = [
                between(start, control, pull),
                between(end, control, pull),
                end,
            ];
            self.add(Segment::Curve(points, (1.0 + 2.0 * weight) / 3.0));
        }
    }

    #[inline]
    pub fn close(&mut self) {
        if !matches!(self.path.segments.last(), None | Some(Segment::Close)) {
            self.add(Segment::Close);
        }
    }

    pub fn rect(&mut self, x: f64, y: f64, width: f64, height: f64) {
        if all_finite([x, y, width, height]) {
            self.move_to([x, y]);
            self.line_to([x + width, y]);
            self.line_to([x + width, y + height]);
            self.line_to([x, y + height]);
            self.close();
        }
    }

    pub fn bezier_ellipse(&mut self, x: f64, y: f64, width: f64, height: f64) {
        let [left, right, top, bottom] = [
            x - width / 2.0,
            x + width / 2.0,
            y - height / 2.0,
            y + height / 2.0,
        ];
        if all_finite([left, right, top, bottom]) {
            self.move_to([x, top]);
            self.cubic_to([right, top], [right, bottom], [x, bottom]);
            self.cubic_to([left, bottom], [left, top], [x, top]);
            self.close();
        }
    }

    /// Adds the subpaths of `other`, as many as there is room for.
    pub fn append(&mut self, other: &Path) {
        for segment in other
            .segments
            .iter()
            .take(MAX_PATH_SEGMENTS.saturating_sub(self.path.len()))
        {
            self.add(match *segment {
                Segment::Move(point) => Segment::Move(self.place(point)),
                Segment::Line(point) => Segment::Line(self.place(point)),
                Segment::Curve(points, weight) => {
                    Segment::Curve(points.map(|point| self.place(point)), weight)
                }
                Segment::Close => Segment::Close,
            });
        }
    }

    /// Where the path ends, before the transform.
    pub(super) fn position(&self) -> Option<Point> {
        Some(self.transform.inverse()?.apply(self.path.ends?.1))
    }

    /// Goes to `point` by a line, or starts there if the path is empty.
    pub(super) fn join(&mut self, point: Point) {
        if all_finite(point) && self.start_at(self.place(point)) != self.place(point) {
            self.line_to(point);
        }
    }

    /// Corrects the rounding at the end of the curve just added.
    pub(super) fn end_at(&mut self, point: Point) {
        match self
            .path
            .segments
            .pop_if(|last| matches!(last, Segment::Curve(..)))
        {
            Some(Segment::Curve([first, second, end], weight)) => {
                let point = self.place(point);
                let near = (0..2).all(|axis| (point[axis] - end[axis]).abs() < 1e-6);
                self.add(Segment::Curve(
                    [first, second, if near { point } else { end }],
                    weight,
                ));
            }
            _ => self.join(point),
        }
    }

    #[inline]
    fn place(&self, point: Point) -> Point {
        let low_enough = |number: f64| if number < FARTHEST { number } else { FARTHEST };
        self.transform.apply(point).map(low_enough).map(|number| {
            if number > -FARTHEST {
                number
            } else {
                -FARTHEST
            }
        })
    }

    /// Makes sure that there is a subpath, by starting one at `point`. Returns where it ends.
    #[inline]
    fn start_at(&mut self, point: Point) -> Point {
        if self.path.ends.is_none() {
            self.add(Segment::Move(point));
        }
        self.path.ends.map_or(point, |(_, end)| end)
    }

    #[inline(always)]
    fn add(&mut self, segment: Segment) {
        let Path { segments, ends } = &mut *self.path;
        match (segment, ends) {
            (Segment::Move(point), ends) => {
                segments.pop_if(|last| matches!(last, Segment::Move(_)));
                *ends = Some((point, point));
            }
            (Segment::Line(point) | Segment::Curve([.., point], _), Some((_, end))) => *end = point,
            (Segment::Close, Some((start, end))) => *end = *start,
            (_, None) => return,
        }
        segments.push(segment);
    }
}
