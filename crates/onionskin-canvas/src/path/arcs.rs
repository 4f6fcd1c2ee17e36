//! Arcs, ellipses and rounded corners, as exact conics.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, TAU};

use onionskin_raster::Point;

use super::Pen;
use super::vector::{cross, dot, left_of, minus, offset, unit};
use crate::matrix::all_finite;
use crate::{Matrix, Mistake};

impl Pen<'_> {
    pub fn ellipse(
        &mut self,
        [x, y]: Point,
        [rx, ry]: Point,
        rotation: f64,
        [start, end]: [f64; 2],
        anticlockwise: bool,
    ) -> Result<(), Mistake> {
        if !all_finite([x, y, rx, ry, rotation, start, end]) {
            return Ok(());
        }
        not_negative(rx.min(ry))?;
        let turn = if rotation == 0.0 {
            Matrix::IDENTITY
        } else {
            Matrix::rotation(rotation)
        };
        let circle = Matrix::translation(x, y) * turn * Matrix::scaling(rx, ry);
        let (sin, cos) = libm::sincos(start);
        self.join(circle.apply([cos, sin]));
        if rx > 0.0 || ry > 0.0 {
            self.sweep(
                circle,
                [cos, sin],
                if anticlockwise {
                    -sweep(start - end)
                } else {
                    sweep(end - start)
                },
            );
        }
        Ok(())
    }

    /// Follows the unit circle, as placed by `circle`, from its point `from` through `angle`.
    pub(super) fn sweep(&mut self, circle: Matrix, mut from: Point, angle: f64) {
        let pieces = (angle.abs() / FRAC_PI_2 - 1e-9).ceil();
        let (sin, cos) = libm::sincos(angle / pieces / 2.0);
        let (half_step, first) = (Matrix::new(cos, sin, -sin, cos, 0.0, 0.0), from);
        for left in (0..pieces as u32).rev() {
            let middle = half_step.apply(from);
            from = if left == 0 && angle.abs() == TAU {
                first
            } else {
                half_step.apply(middle)
            };
            self.conic_to(
                circle.apply(middle.map(|part| part / cos)),
                circle.apply(from),
                cos,
            );
        }
    }

    pub fn arc_to(&mut self, corner: Point, towards: Point, radius: f64) -> Result<(), Mistake> {
        if !all_finite([corner[0], corner[1], towards[0], towards[1], radius]) {
            return Ok(());
        }
        not_negative(radius)?;
        let Some(from) = self.position() else {
            self.move_to(corner);
            return Ok(());
        };
        // `from` has been through the transform and back, so it equals `corner` only nearly.
        let approach = minus(corner, from);
        let moved =
            approach[0].abs() + approach[1].abs() > (corner[0].abs() + corner[1].abs()) * 1e-12;
        match unit(approach).zip(unit(minus(towards, corner))) {
            Some((before, after)) if moved && radius > 0.0 && cross(before, after).abs() > 1e-7 => {
                let (sin, cos) = (cross(before, after), dot(before, after));
                let start = offset(corner, before, -radius * (1.0 - cos) / sin.abs());
                let outwards = left_of(before).map(|part| part * sin.signum());
                let [x, y] = offset(start, outwards, -radius);
                self.join(start);
                self.sweep(
                    Matrix::new(radius, 0.0, 0.0, radius, x, y),
                    outwards,
                    libm::atan2(sin, cos),
                );
            }
            _ => self.line_to(corner),
        }
        Ok(())
    }

    pub fn round_rect(
        &mut self,
        [x, y, width, height]: [f64; 4],
        radii: &[Point],
    ) -> Result<(), Mistake> {
        if !all_finite([x, y, width, height]) {
            return Ok(());
        }
        let corners = match *radii {
            [all] => [all; 4],
            [a, b] => [a, b, a, b],
            [a, b, c] => [a, b, c, b],
            [a, b, c, d] => [a, b, c, d],
            _ => return Err(Mistake::RadiiCount(radii.len())),
        };
        for &radius in radii {
            if !all_finite(radius) {
                return Ok(());
            }
            not_negative(radius[0].min(radius[1]))?;
        }
        if width == 0.0 || height == 0.0 {
            self.rect(x, y, width, height);
            return Ok(());
        }
        // Corners that would overlap all shrink alike. A negative side mirrors the shape.
        let [a, b, c, d] = corners;
        let room = [
            width / (a[0] + b[0]),
            height / (b[1] + c[1]),
            width / (c[0] + d[0]),
            height / (d[1] + a[1]),
        ];
        let shrink = room
            .into_iter()
            .fold(1.0, |least: f64, room| least.min(room.abs()));
        let [a, b, c, d] =
            corners.map(|[rx, ry]| [rx * shrink * width.signum(), ry * shrink * height.signum()]);
        let (right, bottom) = (x + width, y + height);
        self.move_to([x + a[0], y]);
        for [start, corner, end] in [
            [[right - b[0], y], [right, y], [right, y + b[1]]],
            [
                [right, bottom - c[1]],
                [right, bottom],
                [right - c[0], bottom],
            ],
            [[x + d[0], bottom], [x, bottom], [x, bottom - d[1]]],
            [[x, y + a[1]], [x, y], [x + a[0], y]],
        ] {
            self.join(start);
            self.conic_to(corner, end, FRAC_1_SQRT_2);
        }
        self.close();
        self.move_to([x, y]);
        Ok(())
    }
}

/// How far an arc goes when its end is `ahead` of its start. Whole turns either way make a circle.
fn sweep(ahead: f64) -> f64 {
    // Browsers work in `f32`, so angles that are a turn apart but for rounding count as that.
    const SLACK: f64 = 1e-6;
    if ahead >= 0.0 {
        return ahead.min(TAU);
    }
    let behind = libm::fmod(-ahead, TAU);
    if behind < TAU - SLACK {
        TAU - behind
    } else {
        TAU
    }
}

fn not_negative(radius: f64) -> Result<(), Mistake> {
    if radius < 0.0 {
        Err(Mistake::NegativeRadius(radius))
    } else {
        Ok(())
    }
}
