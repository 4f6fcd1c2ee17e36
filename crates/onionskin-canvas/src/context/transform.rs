//! The current transform.

use super::Context;
use crate::Matrix;
use crate::call::Method;
use crate::number::{Number, as_f64};

/// # Transforms
impl Context {
    /// Moves the origin.
    #[track_caller]
    pub fn translate(&mut self, x: impl Number, y: impl Number) {
        as_f64!(x, y);
        self.accept(Method::Translate, [x, y]);
        self.multiply(Matrix::translation(x, y));
    }

    /// Stretches what is drawn. A negative factor mirrors it.
    #[track_caller]
    pub fn scale(&mut self, x: impl Number, y: impl Number) {
        as_f64!(x, y);
        self.accept(Method::Scale, [x, y]);
        self.multiply(Matrix::scaling(x, y));
    }

    /// Turns what is drawn clockwise about the origin, in radians.
    #[track_caller]
    pub fn rotate(&mut self, angle: impl Number) {
        as_f64!(angle);
        self.accept(Method::Rotate, [angle]);
        self.multiply(Matrix::rotation(angle));
    }

    /// Applies the [`Matrix`] with these numbers before the current transform.
    #[track_caller]
    pub fn transform(
        &mut self,
        a: impl Number,
        b: impl Number,
        c: impl Number,
        d: impl Number,
        e: impl Number,
        f: impl Number,
    ) {
        as_f64!(a, b, c, d, e, f);
        self.accept(Method::Transform, [a, b, c, d, e, f]);
        self.multiply(Matrix::new(a, b, c, d, e, f));
    }

    /// Replaces the transform by the [`Matrix`] with these numbers.
    #[track_caller]
    pub fn set_transform(
        &mut self,
        a: impl Number,
        b: impl Number,
        c: impl Number,
        d: impl Number,
        e: impl Number,
        f: impl Number,
    ) {
        as_f64!(a, b, c, d, e, f);
        self.accept(Method::SetTransform, [a, b, c, d, e, f]);
        self.replace_transform(Matrix::new(a, b, c, d, e, f));
    }

    /// Goes back to drawing in pixels.
    #[track_caller]
    pub fn reset_transform(&mut self) {
        self.accept(Method::ResetTransform, []);
        self.replace_transform(Matrix::IDENTITY);
    }

    /// The current transform.
    pub fn get_transform(&self) -> Matrix {
        self.state.transform
    }

    #[inline(always)]
    fn multiply(&mut self, first: Matrix) {
        self.replace_transform(self.state.transform * first);
    }

    #[inline(always)]
    fn replace_transform(&mut self, transform: Matrix) {
        if transform.is_finite() {
            self.state.transform = transform;
            self.state.only_moves = transform.is_translation();
            self.state.invertible = self.state.only_moves || transform.inverse().is_some();
        }
    }
}
