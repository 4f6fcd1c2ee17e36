//! The path-building methods, which `Context` and `Path2D` both have.

use crate::Number;

/// The radius of a rounded corner: one number, or `(x, y)` for part of an ellipse.
pub trait Radius: Copy {
    /// The horizontal and the vertical radius.
    fn radii(self) -> [f64; 2];
}

impl<N: Number> Radius for N {
    fn radii(self) -> [f64; 2] {
        [self.into_f64(); 2]
    }
}

impl<X: Number, Y: Number> Radius for (X, Y) {
    fn radii(self) -> [f64; 2] {
        [self.0.into_f64(), self.1.into_f64()]
    }
}

/// Expands to the methods, for a type with `accept`, `accept_with` and `with_pen`, in a module that
/// has `Number` and `as_f64`. They are inherent, so that callers need no trait in scope.
macro_rules! path_methods {
    () => {
        /// Starts a new subpath at `x`, `y`.
        #[track_caller]
        pub fn move_to(&mut self, x: impl Number, y: impl Number) {
            as_f64!(x, y);
            self.accept(Method::MoveTo, [x, y]);
            self.trace(|pen| pen.move_to([x, y]));
        }

        /// Adds a straight line to `x`, `y`.
        #[track_caller]
        pub fn line_to(&mut self, x: impl Number, y: impl Number) {
            as_f64!(x, y);
            self.accept(Method::LineTo, [x, y]);
            self.trace(|pen| pen.line_to([x, y]));
        }

        /// Adds a quadratic Bézier curve to `x`, `y`.
        #[track_caller]
        pub fn quadratic_curve_to(
            &mut self,
            cpx: impl Number,
            cpy: impl Number,
            x: impl Number,
            y: impl Number,
        ) {
            as_f64!(cpx, cpy, x, y);
            self.accept(Method::QuadraticCurveTo, [cpx, cpy, x, y]);
            self.trace(|pen| pen.quadratic_to([cpx, cpy], [x, y]));
        }

        /// Adds a cubic Bézier curve to `x`, `y`.
        #[track_caller]
        pub fn bezier_curve_to(
            &mut self,
            cp1x: impl Number,
            cp1y: impl Number,
            cp2x: impl Number,
            cp2y: impl Number,
            x: impl Number,
            y: impl Number,
        ) {
            as_f64!(cp1x, cp1y, cp2x, cp2y, x, y);
            self.accept(Method::BezierCurveTo, [cp1x, cp1y, cp2x, cp2y, x, y]);
            self.trace(|pen| pen.cubic_to([cp1x, cp1y], [cp2x, cp2y], [x, y]));
        }

        /// Joins the subpath to its start, and begins another there.
        #[track_caller]
        pub fn close_path(&mut self) {
            self.accept(Method::ClosePath, []);
            self.trace(|pen| pen.close());
        }

        /// Adds a rectangle as a closed subpath.
        #[track_caller]
        pub fn rect(
            &mut self,
            x: impl Number,
            y: impl Number,
            width: impl Number,
            height: impl Number,
        ) {
            as_f64!(x, y, width, height);
            self.accept(Method::Rect, [x, y, width, height]);
            self.trace(|pen| pen.rect(x, y, width, height));
        }

        /// Adds a rectangle with rounded corners as a closed subpath.
        ///
        /// One to four `radii` go clockwise from the top left, as in CSS's `border-radius`.
        #[track_caller]
        pub fn round_rect(
            &mut self,
            x: impl Number,
            y: impl Number,
            width: impl Number,
            height: impl Number,
            radii: &[impl $crate::Radius],
        ) {
            as_f64!(x, y, width, height);
            let radii: Vec<_> = radii.iter().map(|radius| radius.radii()).collect();
            let list = || Operand::List(radii.as_flattened().into());
            self.accept_with(Method::RoundRect, [x, y, width, height], list);
            self.with_pen(|pen| pen.round_rect([x, y, width, height], &radii));
        }

        /// Adds the oval of two cubic curves around `x`, `y`, as a closed subpath.
        ///
        /// Its control points are the corners of a box of `width` by `height`, so the oval is as
        /// high as the box and three quarters as wide.
        #[track_caller]
        pub fn bezier_ellipse(
            &mut self,
            x: impl Number,
            y: impl Number,
            width: impl Number,
            height: impl Number,
        ) {
            as_f64!(x, y, width, height);
            self.accept(Method::BezierEllipse, [x, y, width, height]);
            self.trace(|pen| pen.bezier_ellipse(x, y, width, height));
        }

        /// Adds part of a circle, and a line to its start. Angles are radians clockwise from three o'clock.
        #[track_caller]
        pub fn arc(
            &mut self,
            x: impl Number,
            y: impl Number,
            radius: impl Number,
            start: impl Number,
            end: impl Number,
            anticlockwise: bool,
        ) {
            as_f64!(x, y, radius, start, end);
            self.accept(
                Method::Arc,
                [x, y, radius, start, end, anticlockwise.into()],
            );
            self.with_pen(|pen| pen.ellipse([x, y], [radius; 2], 0.0, [start, end], anticlockwise));
        }

        /// Adds part of an ellipse that is turned by `rotation`, and a line to its start.
        #[track_caller]
        #[expect(clippy::too_many_arguments, reason = "they are the standard's")]
        pub fn ellipse(
            &mut self,
            x: impl Number,
            y: impl Number,
            radius_x: impl Number,
            radius_y: impl Number,
            rotation: impl Number,
            start: impl Number,
            end: impl Number,
            anticlockwise: bool,
        ) {
            as_f64!(x, y, radius_x, radius_y, rotation, start, end);
            self.accept(
                Method::Ellipse,
                [
                    x,
                    y,
                    radius_x,
                    radius_y,
                    rotation,
                    start,
                    end,
                    anticlockwise.into(),
                ],
            );
            self.with_pen(|pen| {
                pen.ellipse(
                    [x, y],
                    [radius_x, radius_y],
                    rotation,
                    [start, end],
                    anticlockwise,
                )
            });
        }

        /// Rounds the corner at `x1`, `y1` on the way to `x2`, `y2`, and stops where the arc ends.
        #[track_caller]
        pub fn arc_to(
            &mut self,
            x1: impl Number,
            y1: impl Number,
            x2: impl Number,
            y2: impl Number,
            radius: impl Number,
        ) {
            as_f64!(x1, y1, x2, y2, radius);
            self.accept(Method::ArcTo, [x1, y1, x2, y2, radius]);
            self.with_pen(|pen| pen.arc_to([x1, y1], [x2, y2], radius));
        }

        #[inline]
        #[track_caller]
        fn trace(&mut self, draw: impl FnOnce(&mut $crate::path::Pen<'_>)) {
            self.with_pen(|pen| {
                draw(pen);
                Ok(())
            });
        }
    };
}
pub(crate) use path_methods;
