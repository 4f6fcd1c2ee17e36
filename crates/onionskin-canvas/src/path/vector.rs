//! Arithmetic on points.

use onionskin_raster::Point;

#[inline]
pub(crate) fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// `distance` times `direction` on from `point`.
#[inline]
pub(crate) fn offset(point: Point, direction: Point, distance: f64) -> Point {
    [
        point[0] + direction[0] * distance,
        point[1] + direction[1] * distance,
    ]
}

/// The point `share` of the way from `a` to `b`.
#[inline]
pub(crate) fn between(a: Point, b: Point, share: f64) -> Point {
    offset(a, minus(b, a), share)
}

#[inline]
pub(crate) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// Positive if `b` is clockwise from `a` on the screen.
#[inline]
pub(crate) fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

#[inline]
pub(crate) fn length(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

/// `vector` at length 1, unless it has no direction.
#[inline]
pub(crate) fn unit(vector: Point) -> Option<Point> {
    let length = length(vector);
    (length > 1e-150 && length < 1e150).then(|| [vector[0] / length, vector[1] / length])
}

/// A quarter turn anticlockwise on the screen: the left hand of someone heading along `vector`.
#[inline]
pub(crate) fn left_of(vector: Point) -> Point {
    [vector[1], -vector[0]]
}

#[inline]
pub(crate) fn reversed(vector: Point) -> Point {
    [-vector[0], -vector[1]]
}
