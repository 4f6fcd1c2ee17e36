//! CSS transforms, as they show on a flat screen.

use std::ops::Mul;

use super::amount::{Amount, Scope, Unit};
use super::properties::Property as P;
use super::style::Style;
use super::syntax::{function, is_among, split, words};

/// `a` to `f`, as in `matrix()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Matrix(pub [f64; 6]);

impl Matrix {
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub fn shift([x, y]: [f32; 2]) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x.into(), y.into()])
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d, e, f] = self.0;
        [a * x + c * y + e, b * x + d * y + f]
    }

    /// The point that it takes to `x`, `y`; not finite if it flattens the plane.
    pub fn undo(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d, e, f] = self.0;
        [d * (x - e) - c * (y - f), a * (y - f) - b * (x - e)]
            .map(|length| length / (a * d - b * c))
    }
}

impl Mul for Matrix {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let ([a, b, c, d, ..], [p, q, r, s, x, y]) = (self.0, inner.0);
        let [e, f] = self.apply([x, y]);
        Self([
            a * p + c * q,
            b * p + d * q,
            a * r + c * s,
            b * r + d * s,
            e,
            f,
        ])
    }
}

/// One function of a box of `size`; `None` if it is invalid or leaves the plane.
fn step(name: &str, arguments: &[String], size: [f32; 2], scope: &Scope) -> Option<Matrix> {
    let length = |at: usize, axis: usize| {
        arguments.get(at).map_or(Some(0.0), |text| {
            Some(scope.amount(text, Unit::Length)?.of(size[axis]))
        })
    };
    let number = |at: usize| scope.fraction(arguments.get(at)?).map(f64::from);
    let angle = |at: usize| {
        arguments.get(at).map_or(Some(0.0), |text| {
            Some(f64::from(scope.amount(text, Unit::Degrees)?.fixed()?).to_radians())
        })
    };
    let linear = |a, b, c, d| Matrix([a, b, c, d, 0.0, 0.0]);
    // A quarter turn is exact.
    let tidy = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value };
    Some(match name {
        "translate" | "translate3d" | "translatex" => Matrix::shift([length(0, 0)?, length(1, 1)?]),
        "translatey" => Matrix::shift([0.0, length(0, 1)?]),
        "translatez" | "scalez" => Matrix::IDENTITY,
        "scale" | "scale3d" => linear(number(0)?, 0.0, 0.0, number(1).or(number(0))?),
        "scalex" => linear(number(0)?, 0.0, 0.0, 1.0),
        "scaley" => linear(1.0, 0.0, 0.0, number(0)?),
        "rotate" | "rotatez" => {
            let (sin, cos) = libm::sincos(angle(0)?);
            linear(tidy(cos), tidy(sin), -tidy(sin), tidy(cos))
        }
        "rotatex" => linear(1.0, 0.0, 0.0, libm::cos(angle(0)?)),
        "rotatey" => linear(libm::cos(angle(0)?), 0.0, 0.0, 1.0),
        "skew" | "skewx" => linear(1.0, libm::tan(angle(1)?), libm::tan(angle(0)?), 1.0),
        "skewy" => linear(1.0, libm::tan(angle(0)?), 0.0, 1.0),
        "matrix" => Matrix([
            number(0)?,
            number(1)?,
            number(2)?,
            number(3)?,
            number(4)?,
            number(5)?,
        ]),
        "matrix3d" if number(3)? == 0.0 && number(7)? == 0.0 => Matrix([
            number(0)?,
            number(1)?,
            number(4)?,
            number(5)?,
            number(12)?,
            number(13)?,
        ]),
        _ => return None,
    })
}

impl Style {
    fn scope(&self) -> Scope<'_> {
        // Computed values have no relative units left.
        Scope {
            font: &self.font,
            rem: 0.0,
            window: [0.0; 2],
            container: [0.0; 2],
            quirks: false,
        }
    }

    /// Reads a length in one of its values that is kept as text.
    pub fn amount(&self, text: &str) -> Option<Amount> {
        self.scope().amount(text, Unit::Length)
    }

    /// The matrix of the `transform` property alone, if it can be worked out.
    pub fn transform_list(&self, size: [f32; 2]) -> Option<Matrix> {
        let mut functions = words(self.word(P::Transform))
            .into_iter()
            .filter(|word| *word != "none");
        functions.try_fold(Matrix::IDENTITY, |matrix, word| {
            let (name, inside) = function(word)?;
            Some(matrix * step(&name, &split(inside, ","), size, &self.scope())?)
        })
    }

    pub fn transform_origin(&self, size: [f32; 2]) -> [f32; 2] {
        let mut words = words(self.word(P::TransformOrigin));
        words.resize(2, "center");
        if is_among(words[0], "top bottom") || is_among(words[1], "left right") {
            words.swap(0, 1);
        }
        [0, 1].map(|axis| match words[axis] {
            "left" | "top" => 0.0,
            "right" | "bottom" => size[axis],
            other => self
                .scope()
                .amount(other, Unit::Length)
                .map_or(size[axis] / 2.0, |amount| amount.of(size[axis])),
        })
    }

    /// All its transforms, from the corner of a box of `size`, if they can be worked out.
    pub fn transform(&self, size: [f32; 2]) -> Option<Matrix> {
        if !self.is_transformed() {
            return Some(Matrix::IDENTITY);
        }
        let origin = self.transform_origin(size);
        let mut matrix = Matrix::shift(origin);
        for property in [P::Translate, P::Rotate, P::Scale]
            .into_iter()
            .filter(|&property| !self.is(property, "none"))
        {
            let arguments: Vec<_> = words(self.word(property))
                .into_iter()
                .map(String::from)
                .collect();
            matrix = matrix * step(property.definition().name, &arguments, size, &self.scope())?;
        }
        Some(matrix * self.transform_list(size)? * Matrix::shift(origin.map(|length| -length)))
    }
}
