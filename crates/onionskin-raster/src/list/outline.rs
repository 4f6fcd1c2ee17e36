//! Polygons, cut to the drawing area in `f64` and stored in 256ths of a pixel.

use std::ops::Range;

use super::{DrawList, Shape, append};
use crate::area::fine;
use crate::{Area, FineRect};

/// A position in pixels: x, then y.
pub type Point = [f64; 2];

/// Which pixels of a set of polygons are inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Those that the polygons wind around.
    NonZero,
    /// Those that they wind around an odd number of times.
    EvenOdd,
}

impl Rule {
    /// Whether a point with this winding number is inside.
    #[inline(always)]
    pub fn contains(self, winding: i32) -> bool {
        winding & if self == Self::NonZero { -1 } else { 1 } != 0
    }
}

/// A set of closed polygons.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Whether pixels are covered wholly or not at all, by which half is larger.
    pub hard: bool,
    pub(crate) rule: Rule,
    /// A single convex polygon cannot overlap itself, so it needs no untangling.
    pub(crate) convex: bool,
    pub(crate) area: Area,
    first_point: u32,
    contours: Range<usize>,
}

impl DrawList {
    /// The area and shape of the part of `polygons` that is within `bounds`.
    pub fn outline<'a>(
        &mut self,
        polygons: impl Iterator<Item = &'a [Point]>,
        rule: Rule,
        bounds: Area,
    ) -> (Area, Shape) {
        let (first_point, first_contour) = (self.points.len(), self.contour_ends.len());
        let mut last: &[Point] = &[];
        for polygon in polygons.filter(|polygon| polygon.len() > 2 && !bounds.is_empty()) {
            let start = self.points.len();
            add_polygon(&mut self.points, polygon, bounds);
            if self.points.len() < start + 3 {
                self.points.truncate(start);
            } else {
                self.contour_ends.push(self.points.len() as u32);
                last = polygon;
            }
        }
        let contours = first_contour..self.contour_ends.len();
        let area = FineRect(extent(&self.points[first_point..])).touched();
        self.held_bytes += size_of::<Outline>() + size_of_val(&self.points[first_point..]);
        let outline = Outline {
            hard: false,
            rule,
            convex: contours.len() == 1 && is_convex(last),
            area,
            first_point: first_point as u32,
            contours,
        };
        (area, Shape::Outline(append(&mut self.outlines, outline)))
    }

    /// The polygons of `outline`.
    pub(crate) fn contours(&self, outline: &Outline) -> impl Iterator<Item = &[[i32; 2]]> {
        let mut start = outline.first_point as usize;
        self.contour_ends[outline.contours.clone()]
            .iter()
            .map(move |&end| {
                &self.points[std::mem::replace(&mut start, end as usize)..end as usize]
            })
    }
}

fn extent(points: &[[i32; 2]]) -> Area {
    let nothing = Area::new(i32::MAX, i32::MAX, i32::MIN, i32::MIN);
    points.iter().fold(nothing, |all, &[x, y]| {
        Area::new(
            all.left.min(x),
            all.top.min(y),
            all.right.max(x),
            all.bottom.max(y),
        )
    })
}

/// Appends `polygon` with whatever is outside `bounds` pressed flat against their edges, which
/// keeps the winding number of every point inside.
fn add_polygon(points: &mut Vec<[i32; 2]>, polygon: &[Point], bounds: Area) {
    let start = points.len();
    points.extend(polygon.iter().map(|point| point.map(fine)));
    let (reach, limit) = (extent(&points[start..]), FineRect::from(bounds).0);
    if reach.intersect(limit) == reach {
        return;
    }
    points.truncate(start);
    if reach.intersect(limit).is_empty() {
        return;
    }
    let (low, high) = ([limit.left, limit.top], [limit.right, limit.bottom]);
    let mut add = |point: Point| {
        let next = [0, 1].map(|axis| fine(point[axis]).clamp(low[axis], high[axis]));
        // A run of points along one upright or level line needs only its ends.
        if let [.., a, b] = points[start..]
            && (0..2).any(|axis| a[axis] == b[axis] && b[axis] == next[axis])
        {
            points.pop();
        }
        points.push(next);
    };
    let mut from = polygon[polygon.len() - 1];
    for &to in polygon {
        split(from, to, 1, [bounds.top, bounds.bottom], |from, to| {
            split(from, to, 0, [bounds.left, bounds.right], |_, to| add(to));
        });
        from = to;
    }
}

/// Cuts a line where its coordinate on `axis` passes each of `limits`, and visits the parts.
fn split(
    from: Point,
    to: Point,
    axis: usize,
    limits: [i32; 2],
    mut visit: impl FnMut(Point, Point),
) {
    let [low, high] = limits.map(f64::from);
    let mut start = from;
    for limit in if from[axis] < to[axis] {
        [low, high]
    } else {
        [high, low]
    } {
        if (from[axis] < limit) != (to[axis] < limit) {
            // Measuring from the nearer end keeps the precision when the other is very far away.
            let from_is_nearer = (from[axis] - limit).abs() < (to[axis] - limit).abs();
            let (near, far) = if from_is_nearer {
                (from, to)
            } else {
                (to, from)
            };
            let share = (limit - near[axis]) / (far[axis] - near[axis]);
            let mut cut = [limit; 2];
            cut[1 - axis] = near[1 - axis] + (far[1 - axis] - near[1 - axis]) * share;
            visit(start, cut);
            start = cut;
        }
    }
    visit(start, to);
}

/// Whether `polygon` always turns the same way and goes round once.
fn is_convex(polygon: &[Point]) -> bool {
    const STRAIGHT: f64 = 1e-9;
    let mut from = polygon[polygon.len() - 1];
    let mut steps = polygon
        .iter()
        .map(|&to| {
            let step = [to[0] - from[0], to[1] - from[1]];
            from = to;
            step
        })
        .filter(|step| step[0].abs() + step[1].abs() > STRAIGHT);
    let Some(first) = steps.next() else {
        return true;
    };
    // Going round once, the heading passes from one half of the compass to the other twice.
    let half = |[x, y]: Point| if y.abs() > STRAIGHT { y > 0.0 } else { x > 0.0 };
    let (mut heading, mut left, mut right, mut passes) = (first, false, false, 0);
    for step in steps.chain([first]) {
        let turn = heading[0] * step[1] - heading[1] * step[0];
        left |= turn < -STRAIGHT;
        right |= turn > STRAIGHT;
        passes += u32::from(half(heading) != half(step));
        heading = step;
    }
    !(left && right) && passes <= 2
}
