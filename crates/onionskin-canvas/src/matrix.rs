//! Affine transforms.

use std::ops::Mul;

use onionskin_raster::{Area, Point};

/// Takes `x`, `y` to `a * x + c * y + e`, `b * x + d * y + f`, like a 2D `DOMMatrix`.
///
/// In a product the right-hand matrix is applied to points first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix {
    /// Horizontal scale.
    pub a: f64,
    /// Vertical skew.
    pub b: f64,
    /// Horizontal skew.
    pub c: f64,
    /// Vertical scale.
    pub d: f64,
    /// Horizontal translation.
    pub e: f64,
    /// Vertical translation.
    pub f: f64,
}

impl Matrix {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::new(1.0, 0.0, 0.0, 1.0, 0.0, 0.0);

    /// The transform with these six numbers.
    pub const fn new(a: f64, b: f64, c: f64, d: f64, e: f64, f: f64) -> Self {
        Self { a, b, c, d, e, f }
    }

    /// A move by `x`, `y`.
    pub const fn translation(x: f64, y: f64) -> Self {
        Self::new(1.0, 0.0, 0.0, 1.0, x, y)
    }

    /// A stretch from the origin.
    pub const fn scaling(x: f64, y: f64) -> Self {
        Self::new(x, 0.0, 0.0, y, 0.0, 0.0)
    }

    /// A clockwise turn about the origin, in radians.
    pub fn rotation(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self::new(cos, sin, -sin, cos, 0.0, 0.0)
    }

    /// Where the transform takes `[x, y]`.
    #[inline]
    pub fn apply(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [
            self.a * x + self.c * y + self.e,
            self.b * x + self.d * y + self.f,
        ]
    }

    /// The transform that undoes this one, if there is one.
    #[inline]
    pub fn inverse(&self) -> Option<Self> {
        let Self { a, b, c, d, e, f } = *self;
        let scale = 1.0 / (a * d - b * c);
        let inverse = Self::new(
            d * scale,
            -b * scale,
            -c * scale,
            a * scale,
            (c * f - d * e) * scale,
            (b * e - a * f) * scale,
        );
        (scale != 0.0 && inverse.is_finite()).then_some(inverse)
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        all_finite([self.a, self.b, self.c, self.d, self.e, self.f])
    }

    #[inline]
    pub(crate) fn is_translation(&self) -> bool {
        [self.a, self.b, self.c, self.d] == [1.0, 0.0, 0.0, 1.0]
    }

    /// Whether level lines stay level and upright ones upright, but for the rounding in a half turn.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        self.b.abs() + self.c.abs() <= (self.a.abs() + self.d.abs()) * 1e-12
    }

    /// Whether it is upright or a quarter turn from that.
    #[inline]
    pub(crate) fn keeps_rectangles(&self) -> bool {
        self.is_upright() || self.a.abs() + self.d.abs() <= (self.b.abs() + self.c.abs()) * 1e-12
    }

    /// What becomes of the length of a level line and of an upright one.
    #[inline]
    pub(crate) fn scales(&self) -> [f64; 2] {
        [
            (self.a * self.a + self.b * self.b).sqrt(),
            (self.c * self.c + self.d * self.d).sqrt(),
        ]
    }

    /// The larger of those.
    #[inline]
    pub(crate) fn scale(&self) -> f64 {
        (self.a * self.a + self.b * self.b)
            .max(self.c * self.c + self.d * self.d)
            .sqrt()
    }

    /// The corners of a rectangle (left, top, right, bottom), clockwise from the first.
    #[inline]
    pub(crate) fn corners(&self, [left, top, right, bottom]: [f64; 4]) -> [Point; 4] {
        [[left, top], [right, top], [right, bottom], [left, bottom]]
            .map(|corner| self.apply(corner))
    }

    /// The upright box around a rectangle.
    #[inline]
    pub(crate) fn bounds(&self, rect: [f64; 4]) -> [f64; 4] {
        bounds(&self.corners(rect))
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Matrix {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        let [e, f] = self.apply([first.e, first.f]);
        Self {
            a: self.a * first.a + self.c * first.b,
            b: self.b * first.a + self.d * first.b,
            c: self.a * first.c + self.c * first.d,
            d: self.b * first.c + self.d * first.d,
            e,
            f,
        }
    }
}

/// Whether none of `numbers` is NaN or infinite.
#[inline]
pub(crate) fn all_finite<const N: usize>(numbers: [f64; N]) -> bool {
    // Any other number times zero is NaN. This takes a fraction of the instructions of `is_finite`.
    numbers.iter().map(|number| number * 0.0).sum::<f64>() == 0.0
}

/// The box around no points.
pub(crate) const NO_BOUNDS: [f64; 4] = [
    f64::INFINITY,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NEG_INFINITY,
];

/// The left, top, right and bottom of `area`.
#[inline]
pub(crate) fn edges(area: Area) -> [f64; 4] {
    [area.left, area.top, area.right, area.bottom].map(f64::from)
}

/// The left, top, right and bottom of the box around `points`.
#[inline]
pub(crate) fn bounds(points: &[Point]) -> [f64; 4] {
    points.iter().copied().fold(NO_BOUNDS, widen)
}

/// The box that also holds a point.
#[inline(always)]
pub(crate) fn widen([left, top, right, bottom]: [f64; 4], [x, y]: Point) -> [f64; 4] {
    let lower = |a: f64, b: f64| if b < a { b } else { a };
    let higher = |a: f64, b: f64| if b > a { b } else { a };
    [
        lower(left, x),
        lower(top, y),
        higher(right, x),
        higher(bottom, y),
    ]
}
