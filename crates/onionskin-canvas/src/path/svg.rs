//! SVG path text.

use std::f64::consts::TAU;

use onionskin_raster::Point;
use svgtypes::{PathParser, PathSegment};

use super::Pen;
use super::vector::{between, cross, dot, left_of, length, minus, offset};
use crate::Matrix;

impl Pen<'_> {
    /// Adds the commands of `text`, up to its first error.
    pub(super) fn svg(&mut self, text: &str) {
        // The last control point of the command before, if that was a cubic or a quadratic.
        let (mut cubic, mut quadratic) = (None, None);
        for command in PathParser::from(text).map_while(Result::ok) {
            if self.check_room().is_err() {
                return;
            }
            let here = self.position().unwrap_or_default();
            let at = |abs: bool, x: f64, y: f64| {
                if abs {
                    [x, y]
                } else {
                    [here[0] + x, here[1] + y]
                }
            };
            let [after_cubic, after_quadratic] = [cubic.take(), quadratic.take()]
                .map(|control| between(control.unwrap_or(here), here, 2.0));
            match command {
                PathSegment::MoveTo { abs, x, y } => self.move_to(at(abs, x, y)),
                PathSegment::LineTo { abs, x, y } => self.line_to(at(abs, x, y)),
                PathSegment::HorizontalLineTo { abs, x } => {
                    self.line_to([at(abs, x, 0.0)[0], here[1]])
                }
                PathSegment::VerticalLineTo { abs, y } => {
                    self.line_to([here[0], at(abs, 0.0, y)[1]])
                }
                PathSegment::CurveTo {
                    abs,
                    x1,
                    y1,
                    x2,
                    y2,
                    x,
                    y,
                } => {
                    self.cubic_to(
                        at(abs, x1, y1),
                        *cubic.insert(at(abs, x2, y2)),
                        at(abs, x, y),
                    );
                }
                PathSegment::SmoothCurveTo { abs, x2, y2, x, y } => {
                    self.cubic_to(after_cubic, *cubic.insert(at(abs, x2, y2)), at(abs, x, y));
                }
                PathSegment::Quadratic { abs, x1, y1, x, y } => {
                    self.quadratic_to(*quadratic.insert(at(abs, x1, y1)), at(abs, x, y));
                }
                PathSegment::SmoothQuadratic { abs, x, y } => {
                    self.quadratic_to(*quadratic.insert(after_quadratic), at(abs, x, y));
                }
                PathSegment::EllipticalArc {
                    abs,
                    rx,
                    ry,
                    x_axis_rotation,
                    large_arc,
                    sweep,
                    x,
                    y,
                } => {
                    let axes = Matrix::rotation(x_axis_rotation.to_radians())
                        * Matrix::scaling(rx.abs(), ry.abs());
                    self.arc_between(here, at(abs, x, y), axes, large_arc, sweep);
                }
                PathSegment::ClosePath { .. } => self.close(),
            }
        }
    }

    /// One of the four arcs from `from` to `to` of the ellipse that `axes` makes of the unit circle.
    fn arc_between(&mut self, from: Point, to: Point, axes: Matrix, large: bool, clockwise: bool) {
        let Some(to_circle) = axes.inverse().filter(|_| from != to) else {
            return self.join(to);
        };
        // Where the ellipse is a unit circle, grown if it is too small to reach.
        let half_chord = to_circle.apply(minus(to, from)).map(|part| part / 2.0);
        let grown = length(half_chord).max(1.0);
        let half_chord = half_chord.map(|part| part / grown);
        let depth = (1.0 / dot(half_chord, half_chord) - 1.0).max(0.0).sqrt();
        let middle =
            left_of(half_chord).map(|part| part * if large == clockwise { -depth } else { depth });
        let (start, end) = (
            offset(middle, half_chord, -1.0),
            offset(middle, half_chord, 1.0),
        );
        let short = libm::atan2(cross(start, end).abs(), dot(start, end));
        let angle = if large { TAU - short } else { short };
        let axes = axes * Matrix::scaling(grown, grown);
        let [x, y] = minus(from, axes.apply(start));
        self.sweep(
            Matrix::translation(x, y) * axes,
            start,
            if clockwise { angle } else { -angle },
        );
        self.end_at(to);
    }
}
