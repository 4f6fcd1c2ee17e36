//! Gradients: a position for each pixel, and a colour for each position.

use std::sync::Arc;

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
}

/// The colours of a gradient, as straight lines between its stops.
#[derive(Clone, Debug)]
pub struct Ramp(Arc<[Segment]>);

/// Part of a ramp. Colours are not premultiplied and run from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// The position where it takes over from the one before.
    pub start: f32,
    /// The colour there.
    pub color: [f32; 4],
    /// The change of colour for each unit of position.
    pub slope: [f32; 4],
}

impl Ramp {
    /// Positions are held to this range, which keeps "before the first stop" apart from "at it".
    pub const RANGE: (f32, f32) = (-1.0, 1.0);

    /// The ramp through `stops`, which are in order of position. `None` if there are none.
    pub fn new(stops: &[(f32, [f32; 4])]) -> Option<Self> {
        let flat = |start, color| Segment {
            start,
            color,
            slope: [0.0; 4],
        };
        let (&(_, first), &(end, last)) = (stops.first()?, stops.last()?);
        let slopes = stops
            .array_windows()
            .filter(|[a, b]| b.0 - a.0 > 1e-20)
            .map(|&[(start, color), (end, next)]| Segment {
                start,
                color,
                slope: std::array::from_fn(|i| (next[i] - color[i]) / (end - start)),
            });
        Some(Self(
            [flat(Self::RANGE.0, first)]
                .into_iter()
                .chain(slopes)
                .chain([flat(end, last)])
                .collect(),
        ))
    }

    /// The segments, in order. The first starts at the bottom of [`RANGE`](Self::RANGE).
    #[inline]
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }
}
