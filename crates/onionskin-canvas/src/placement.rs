//! Where an image or a sprite goes.

use crate::number::as_f64;
use crate::{Matrix, Number, Position};

/// What follows the image in [`draw_image`](crate::Context::draw_image):
///
/// - `(dx, dy)` draws the whole image at its own size,
/// - `(dx, dy, dw, dh)` stretches it to that rectangle,
/// - `(sx, sy, sw, sh, dx, dy, dw, dh)` stretches the first rectangle of it to the second, and
/// - a [`Pose`] flips, scales and turns it about a pivot.
///
/// Each is a [`Number`]. An array does as well as a tuple, so `[f32; 2]` is a position.
pub trait Placement {
    /// All eight numbers, for an image of this size.
    fn rectangles(self, width: f64, height: f64) -> [f64; 8];

    /// What moves the second rectangle, if anything does.
    #[inline(always)]
    fn pose(&self) -> Option<&Pose> {
        None
    }
}

impl<X: Number, Y: Number> Placement for (X, Y) {
    #[inline(always)]
    fn rectangles(self, width: f64, height: f64) -> [f64; 8] {
        (self.0, self.1, width, height).rectangles(width, height)
    }
}

impl<X: Number, Y: Number, W: Number, H: Number> Placement for (X, Y, W, H) {
    #[inline(always)]
    fn rectangles(self, width: f64, height: f64) -> [f64; 8] {
        let (dx, dy, dw, dh) = self;
        as_f64!(dx, dy, dw, dh);
        [0.0, 0.0, width, height, dx, dy, dw, dh]
    }
}

impl<SX: Number, SY: Number, SW: Number, SH: Number, X: Number, Y: Number, W: Number, H: Number>
    Placement for (SX, SY, SW, SH, X, Y, W, H)
{
    #[inline(always)]
    fn rectangles(self, _: f64, _: f64) -> [f64; 8] {
        let (sx, sy, sw, sh, dx, dy, dw, dh) = self;
        as_f64!(sx, sy, sw, sh, dx, dy, dw, dh);
        [sx, sy, sw, sh, dx, dy, dw, dh]
    }
}

impl<N: Number> Placement for [N; 2] {
    #[inline(always)]
    fn rectangles(self, width: f64, height: f64) -> [f64; 8] {
        (self[0], self[1]).rectangles(width, height)
    }
}

impl<N: Number> Placement for [N; 4] {
    #[inline(always)]
    fn rectangles(self, width: f64, height: f64) -> [f64; 8] {
        (self[0], self[1], self[2], self[3]).rectangles(width, height)
    }
}

impl<N: Number> Placement for [N; 8] {
    #[inline(always)]
    fn rectangles(self, _: f64, _: f64) -> [f64; 8] {
        self.map(N::into_f64)
    }
}

/// Puts the pivot of an image or a sprite at a point, and flips, scales and then turns it about that.
///
/// The pivot is the one given here, or else the one in the sprite's atlas, or else the centre.
///
/// ```
/// # use onionskin::{Context, Pose};
/// # let (mut ctx, hero) = (Context::new(64, 48)?, Context::new(16, 24)?);
/// let (feet, faces_left) = ([30.0_f32, 40.0], true);
/// ctx.draw_image(&hero, Pose::at(feet).pivot([8, 24]).flip_x(faces_left));
/// # Ok::<(), onionskin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Pose {
    position: [f64; 2],
    pivot: Option<[f64; 2]>,
    flipped: [bool; 2],
    scale: [f64; 2],
    angle: f64,
}

impl Pose {
    /// Upright and at its own size, with its pivot at this point.
    pub fn at(position: impl Position) -> Self {
        Self {
            position: position.into_xy(),
            pivot: None,
            flipped: [false; 2],
            scale: [1.0; 2],
            angle: 0.0,
        }
    }

    /// Sets the pivot, in pixels from the top left corner of the image or the untrimmed sprite.
    pub fn pivot(mut self, pivot: impl Position) -> Self {
        self.pivot = Some(pivot.into_xy());
        self
    }

    /// Sets whether left and right change places.
    pub fn flip_x(mut self, flipped: bool) -> Self {
        self.flipped[0] = flipped;
        self
    }

    /// Sets whether top and bottom change places.
    pub fn flip_y(mut self, flipped: bool) -> Self {
        self.flipped[1] = flipped;
        self
    }

    /// Sets how many times as wide and as high it is.
    pub fn scale(mut self, x: impl Number, y: impl Number) -> Self {
        self.scale = [x.into_f64(), y.into_f64()];
        self
    }

    /// Sets how far it is turned clockwise, in radians. Quarter turns are exact, in `f32` too.
    pub fn rotate(mut self, angle: impl Number) -> Self {
        self.angle = angle.into_f64();
        self
    }

    /// Places a picture of `size` that may have a pivot of its own.
    pub(crate) fn matrix(&self, size: [f64; 2], own_pivot: Option<[f64; 2]>) -> Matrix {
        let [left, top] = (self.pivot.or(own_pivot)).unwrap_or(size.map(|side| side / 2.0));
        let [wide, high] = [0, 1].map(|axis| match self.flipped[axis] {
            true => -self.scale[axis],
            false => self.scale[axis],
        });
        let (sin, cos) = match libm::sincos(self.angle) {
            (sin, cos) if (sin * cos).abs() < 1e-6 => (sin.round(), cos.round()),
            oblique => oblique,
        };
        let [x, y] = self.position;
        Matrix::new(cos * wide, sin * wide, -sin * high, cos * high, x, y)
            * Matrix::translation(-left, -top)
    }
}

impl Placement for Pose {
    #[inline(always)]
    fn rectangles(self, width: f64, height: f64) -> [f64; 8] {
        (0, 0).rectangles(width, height)
    }

    #[inline(always)]
    fn pose(&self) -> Option<&Pose> {
        Some(self)
    }
}
