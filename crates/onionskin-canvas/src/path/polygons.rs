//! What a fill or a stroke comes down to: closed polygons in device space.

use onionskin_raster::{Point, Rule};

use super::Segment;
use super::curve::{Curve, View};
use super::vector::{cross, minus};
use crate::Matrix;
use crate::limits::MAX_PATH_PIECES;
use crate::matrix::bounds;

#[derive(Debug, Default)]
pub(crate) struct Polygons {
    points: Vec<Point>,
    ends: Vec<usize>,
    /// Set when a shape was dropped for passing [`MAX_PATH_PIECES`], until someone reports it.
    pub overflowed: bool,
}

impl Polygons {
    /// Becomes the inside of `path` as `transform` places it, exact within `bounds`.
    pub fn fill(&mut self, path: &[Segment], transform: Matrix, bounds: [f64; 4]) {
        self.clear();
        let view = View {
            bounds,
            tolerance: View::TOLERANCE,
        };
        let (mut start, mut here) = ([0.0; 2], [0.0; 2]);
        for segment in path.iter().map(|segment| segment.through(transform)) {
            match segment {
                Segment::Move(point) => {
                    start = point;
                    self.close();
                    self.push(start);
                }
                Segment::Close => {
                    self.close();
                    self.push(start);
                }
                Segment::Line(point) if point == here => {}
                Segment::Line(point) => self.push(point),
                Segment::Curve([first, second, end], weight) => {
                    let curve = Curve::new([here, first, second, end], weight);
                    curve.stretches(
                        &view,
                        #[inline(always)]
                        |stretch| curve.flatten(stretch, &mut self.points),
                    );
                    if self.points.len() > MAX_PATH_PIECES {
                        return self.overflow();
                    }
                }
            }
            here = self.points.last().copied().unwrap_or(start);
        }
        self.close();
    }

    /// The left, top, right and bottom, if this is one upright rectangle.
    pub fn as_rect(&self) -> Option<[f64; 4]> {
        upright(&self.points)
            .filter(|_| self.ends.len() == 1)
            .map(|(rect, _)| rect)
    }

    /// Whether `point` is inside or on an edge.
    pub fn contains(&self, point: Point, rule: Rule) -> bool {
        let mut winding = 0;
        for polygon in self.iter() {
            for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                let side = cross(minus(to, from), minus(point, from));
                if side.abs() < 1e-9
                    && (View {
                        bounds: bounds(&[point]),
                        tolerance: 0.0,
                    })
                    .sees(&[from, to], 1e-9)
                {
                    return true;
                }
                if (from[1] <= point[1]) != (to[1] <= point[1]) && (side > 0.0) == (to[1] > from[1])
                {
                    winding += if side > 0.0 { 1 } else { -1 };
                }
            }
        }
        rule.contains(winding)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Point]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.points[std::mem::replace(&mut start, end)..end])
    }

    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.points.len()
    }

    pub(super) fn overflow(&mut self) {
        self.clear();
        self.overflowed = true;
    }

    #[inline]
    pub(super) fn push(&mut self, point: Point) {
        self.points.push(point);
    }

    /// Ends the polygon that is being pushed, or drops it if it has no inside.
    #[inline]
    pub(super) fn close(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if matches!(self.points[start..], [first, .., last] if first == last) {
            self.points.pop();
        }
        if self.points.len() < start + 3 {
            self.points.truncate(start);
        } else {
            self.ends.push(self.points.len());
        }
    }

    pub(super) fn transform(&mut self, transform: Matrix) {
        self.points
            .iter_mut()
            .for_each(|point| *point = transform.apply(*point));
    }

    /// An upright rectangle and a hole in it, if that is all there is.
    pub fn as_frame(&self, rule: Rule) -> Option<[[f64; 4]; 2]> {
        if self.ends != [4, 8] {
            return Some([self.as_rect()?, [0.0; 4]]);
        }
        let ((a, a_clockwise), (b, b_clockwise)) =
            (upright(&self.points[..4])?, upright(&self.points[4..])?);
        let [outer, inner] = if a[0] < b[0] { [a, b] } else { [b, a] };
        let nested =
            (0..2).all(|axis| outer[axis] <= inner[axis] && inner[axis + 2] <= outer[axis + 2]);
        (nested && (rule == Rule::EvenOdd || a_clockwise != b_clockwise)).then_some([outer, inner])
    }
}

/// The edges of `polygon` and whether it runs clockwise, if it is an upright rectangle.
#[inline]
pub(super) fn upright(polygon: &[Point]) -> Option<([f64; 4], bool)> {
    let &[a, b, c, d] = polygon else { return None };
    let sides = |first: usize| {
        a[first] == b[first]
            && b[1 - first] == c[1 - first]
            && c[first] == d[first]
            && d[1 - first] == a[1 - first]
    };
    (sides(0) || sides(1)).then(|| (bounds(polygon), cross(minus(b, a), minus(c, b)) > 0.0))
}
