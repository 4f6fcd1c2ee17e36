//! The path-building methods, which `Context` and `Path2D` both have.

/// The radius of a rounded corner: one number, or `(x, y)` for part of an ellipse.
pub trait Radius: Copy {
    /// The horizontal and the vertical radius.
    fn radii(self) -> [f64; 2];
}

impl Radius for f64 {
    fn radii(self) -> [f64; 2] {
        [self; 2]
    }
}

impl Radius for (f64, f64) {
    fn radii(self) -> [f64; 2] {
        self.into()
    }
}

/// Expands to the methods, for a type with `accept`, `accept_with` and `with_pen`. They are
/// inherent, so that callers need no trait in scope.
macro_rules! path_methods {
    () => {
        /// Starts a new subpath at `x`, `y`.
        #[track_caller]
        pub fn move_to(&mut self, x: f64, y: f64) {
            self.accept(Method::MoveTo, [x, y]);
            self.trace(|pen| pen.move_to([x, y]));
        }

        /// Adds a straight line to `x`, `y`.
        #[track_caller]
        pub fn line_to(&mut self, x: f64, y: f64) {
            self.accept(Method::LineTo, [x, y]);
            self.trace(|pen| pen.line_to([x, y]));
        }

        /// Adds a quadratic Bézier curve to `x`, `y`.
        #[track_caller]
        pub fn quadratic_curve_to(&mut self, cpx: f64, cpy: f64, x: f64, y: f64) {
            self.accept(Method::QuadraticCurveTo, [cpx, cpy, x, y]);
            self.trace(|pen| pen.quadratic_to([cpx, cpy], [x, y]));
        }

        /// Adds a cubic Bézier curve to `x`, `y`.
        #[track_caller]
        pub fn bezier_curve_to(
            &mut self,
            cp1x: f64,
            cp1y: f64,
            cp2x: f64,
            cp2y: f64,
            x: f64,
            y: f64,
        ) {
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
        pub fn rect(&mut self, x: f64, y: f64, width: f64, height: f64) {
            self.accept(Method::Rect, [x, y, width, height]);
            self.trace(|pen| pen.rect(x, y, width, height));
        }

        /// Adds a rectangle with rounded corners as a closed subpath.
        ///
        /// One to four `radii` go clockwise from the top left, as in CSS's `border-radius`.
        #[track_caller]
        pub fn round_rect(
            &mut self,
            x: f64,
            y: f64,
            width: f64,
            height: f64,
            radii: &[impl $crate::Radius],
        ) {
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
        pub fn bezier_ellipse(&mut self, x: f64, y: f64, width: f64, height: f64) {
            self.accept(Method::BezierEllipse, [x, y, width, height]);
            self.trace(|pen| pen.bezier_ellipse(x, y, width, height));
        }

        /// Adds part of a circle, and a line to its start. Angles are radians clockwise from three o'clock.
        #[track_caller]
        pub fn arc(
            &mut self,
            x: f64,
            y: f64,
            radius: f64,
            start: f64,
            end: f64,
            anticlockwise: bool,
        ) {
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
            x: f64,
            y: f64,
            radius_x: f64,
            radius_y: f64,
            rotation: f64,
            start: f64,
            end: f64,
            anticlockwise: bool,
        ) {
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
        pub fn arc_to(&mut self, x1: f64, y1: f64, x2: f64, y2: f64, radius: f64) {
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
