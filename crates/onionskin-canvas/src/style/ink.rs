//! A style as it was at one draw. Gradients and patterns can change afterwards, and this cannot.

use std::sync::Arc;

use onionskin_raster::{self as raster, Bitmap, Fingerprint, Geometry, Ramp, Wrap};

use crate::Matrix;

#[derive(Clone, Debug)]
pub(crate) enum Ink {
    /// Red, green, blue and alpha, not premultiplied.
    Color([f32; 4]),
    Gradient(Arc<Shading>),
    Pattern(Arc<Tiling>),
    /// A gradient with no stops or no direction, or a pattern with no pixels.
    Nothing,
}

#[derive(Debug)]
pub(crate) struct Shading {
    pub(super) geometry: Geometry,
    /// From user space to the geometry's plane.
    pub(super) to_plane: Matrix,
    pub(super) ramp: Ramp,
}

#[derive(Debug)]
pub(crate) struct Tiling {
    pub bitmap: Arc<Bitmap>,
    /// What lies beside the image, and what above and below it.
    pub wraps: [Wrap; 2],
    /// From the image to user space.
    pub transform: Matrix,
}

impl Ink {
    /// A gradient under `transform`. Any other ink stays as it is.
    pub fn through(self, transform: Matrix) -> Self {
        match (&self, transform.inverse()) {
            (Self::Gradient(shading), Some(back)) => Self::Gradient(Arc::new(Shading {
                to_plane: shading.to_plane * back,
                ramp: shading.ramp.clone(),
                ..**shading
            })),
            (Self::Gradient(_), None) => Self::Nothing,
            _ => self,
        }
    }

    #[inline]
    pub fn bitmap(&self) -> Option<&Arc<Bitmap>> {
        match self {
            Self::Pattern(tiling) => Some(&tiling.bitmap),
            _ => None,
        }
    }
}

impl Shading {
    /// The gradient seen through `to_user`.
    #[inline]
    pub fn place(&self, to_user: Matrix) -> raster::Gradient {
        let Matrix { a, b, c, d, e, f } = self.to_plane * to_user * Matrix::translation(0.5, 0.5);
        raster::Gradient {
            map: [a, b, c, d, e, f].map(|number| number as f32),
            geometry: self.geometry,
            ramp: self.ramp.clone(),
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let Self {
            geometry,
            to_plane: Matrix { a, b, c, d, e, f },
            ramp,
        } = self;
        geometry
            .after(ramp.fingerprint())
            .numbers(&[*a, *b, *c, *d, *e, *f])
    }
}
