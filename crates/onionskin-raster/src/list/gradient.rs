//! Gradients: a position for each pixel, and a colour for each position.

use std::sync::Arc;

use crate::{Fingerprint, Pixel};

/// A gradient placed in device space.
#[derive(Clone, Debug)]
pub struct Gradient {
    /// Takes a device column and row to the geometry's plane: `[a, b, c, d, e, f]` gives
    /// `x = a * column + (c * row + e)` and `y = b * column + (d * row + f)`.
    pub map: [f32; 6],
    /// The position along the ramp for each point of that plane.
    pub geometry: Geometry,
    /// The colours.
    pub ramp: Ramp,
}

impl Gradient {
    /// Whether it is sure to paint every pixel opaque. A position that is NaN paints nothing.
    #[inline]
    pub(crate) fn is_opaque(&self) -> bool {
        let moderate = |number: &f32| number.abs() < 1e12;
        let has_positions = match self.geometry {
            Geometry::Linear => true,
            Geometry::Concentric { scale, offset } => moderate(&scale) && moderate(&offset),
            Geometry::Cone { .. } | Geometry::Conic => false,
        };
        self.ramp.opaque && has_positions && self.map.iter().all(moderate)
    }
}

/// The position along the ramp at a point `x`, `y`.
#[derive(Clone, Copy, Debug)]
pub enum Geometry {
    /// `x`.
    Linear,
    /// Circles around the origin: `distance * scale + offset`.
    Concentric {
        /// The change of position for each unit of distance.
        scale: f32,
        /// The position at the origin.
        offset: f32,
    },
    /// The last circle through the point, of those with their centre at `position`, 0 and a
    /// radius of `radius + position * growth` that is not negative.
    Cone {
        /// The radius at position 0.
        radius: f32,
        /// How much larger the circle at position 1 is.
        growth: f32,
    },
    /// The angle from the x axis towards the y axis, in turns.
    Conic,
}

impl Geometry {
    /// The odd polynomial, lowest power first, that stands for `atan(x)` in turns on 0 to 1:
    /// a least-squares fit on Chebyshev points.
    pub const ARCTANGENT: [f32; 4] = [0.159_017, -0.051_014, 0.023_074, -0.006_088];

    /// `print` followed by this.
    #[inline]
    #[must_use]
    pub fn after(self, print: Fingerprint) -> Fingerprint {
        let (kind, first, second) = match self {
            Self::Linear => (0, 0.0, 0.0),
            Self::Concentric { scale, offset } => (1, scale, offset),
            Self::Cone { radius, growth } => (2, radius, growth),
            Self::Conic => (3, 0.0, 0.0),
        };
        print.small([kind, first.to_bits(), second.to_bits(), 0])
    }
}

/// The colours of a gradient, as straight lines between its stops.
#[derive(Clone, Debug)]
pub struct Ramp {
    segments: Arc<[Segment]>,
    pub(crate) opaque: bool,
    fingerprint: Fingerprint,
}

/// Part of a ramp, mixed in 256 steps. Its colours are not premultiplied.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// The position where it takes over from the one before.
    pub start: f32,
    /// The steps in one unit of position.
    pub rate: f32,
    /// The colour at the start.
    pub from: Pixel,
    /// The colour 256 steps on.
    pub to: Pixel,
}

impl Ramp {
    /// Positions are held to this range, which keeps "before the first stop" apart from "at it".
    pub const RANGE: (f32, f32) = (-1.0, 1.0);

    /// The ramp through `stops`, which are in order of position. `None` if there are none.
    pub fn new(stops: &[(f32, Pixel)]) -> Option<Self> {
        let flat = |start, color| Segment {
            start,
            rate: 0.0,
            from: color,
            to: color,
        };
        let (&(_, first), &(end, last)) = (stops.first()?, stops.last()?);
        let slopes = stops.array_windows().filter(|[a, b]| b.0 - a.0 > 1e-20);
        let slopes = slopes.map(|&[(start, from), (end, to)]| Segment {
            start,
            rate: 256.0 / (end - start),
            from,
            to,
        });
        let segments = [flat(Self::RANGE.0, first)]
            .into_iter()
            .chain(slopes)
            .chain([flat(end, last)])
            .collect();
        let add = |print: Fingerprint, &(position, color): &(f32, Pixel)| {
            print.small([position.to_bits(), u32::from_le_bytes(color), 0, 0])
        };
        Some(Self {
            fingerprint: stops.iter().fold(Fingerprint::START, add),
            segments,
            opaque: stops.iter().all(|(_, color)| color[3] == 255),
        })
    }

    /// The same for ramps with the same stops.
    #[inline]
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// The segments, in order. The first starts at the bottom of [`RANGE`](Self::RANGE).
    #[inline]
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }
}
