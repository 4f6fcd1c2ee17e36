//! Linear, radial and conic gradients.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use onionskin_raster::{Geometry, Ramp};

use super::ink::{Ink, Shading};
use crate::call::{GradientData, GradientShape};
use crate::matrix::all_finite;
use crate::number::to_byte;
use crate::number::{Number, Position, as_f64};
use crate::{Color, Error, IntoColor, Matrix};

/// Colours that change across the canvas.
///
/// As in JavaScript this is a handle: clones are the same gradient, and a stop added after
/// `set_fill_style` shows in later draws.
#[derive(Clone)]
pub struct Gradient(Arc<Shared>);

struct Shared {
    shape: GradientShape,
    /// The geometry and the map from user space to its plane; `None` if it paints nothing.
    placed: Option<(Geometry, Matrix)>,
    stops: Mutex<Stops>,
}

#[derive(Default)]
struct Stops {
    added: Vec<(f64, Color)>,
    ink: Option<Ink>,
}

impl Gradient {
    /// A gradient along the line from `x0`, `y0` to `x1`, `y1`.
    pub fn linear(
        x0: impl Number,
        y0: impl Number,
        x1: impl Number,
        y1: impl Number,
    ) -> Result<Self, Error> {
        as_f64!(x0, y0, x1, y1);
        finite([x0, y0, x1, y1])?;
        Ok(Self::new(
            GradientShape::Linear([x0, y0, x1, y1]),
            along([x0, y0], [x1, y1]).map(|map| (Geometry::Linear, map)),
        ))
    }

    /// A gradient over the circles between the one at `x0`, `y0` and the one at `x1`, `y1`.
    pub fn radial(
        x0: impl Number,
        y0: impl Number,
        r0: impl Number,
        x1: impl Number,
        y1: impl Number,
        r1: impl Number,
    ) -> Result<Self, Error> {
        as_f64!(x0, y0, r0, x1, y1, r1);
        finite([x0, y0, r0, x1, y1, r1])?;
        if r0.min(r1) < 0.0 {
            return Err(Error::OutOfRange {
                what: "a gradient's radius",
                value: r0.min(r1),
                range: "0 or more",
            });
        }
        let (apart, larger) = (libm::hypot(x1 - x0, y1 - y0), r0.max(r1));
        let placed = if apart > larger * 1e-5 {
            let cone = Geometry::Cone {
                radius: (r0 / apart) as f32,
                growth: ((r1 - r0) / apart) as f32,
            };
            along([x0, y0], [x1, y1]).map(|map| (cone, map))
        } else {
            let rings = Geometry::Concentric {
                scale: (larger / (r1 - r0)) as f32,
                offset: (r0 / (r0 - r1)) as f32,
            };
            let map = Matrix::scaling(1.0 / larger, 1.0 / larger) * Matrix::translation(-x0, -y0);
            (r0 != r1).then_some((rings, map))
        };
        Ok(Self::new(
            GradientShape::Radial([x0, y0, r0, x1, y1, r1]),
            placed,
        ))
    }

    /// A gradient clockwise around `x`, `y`, from `angle` radians past three o'clock.
    pub fn conic(angle: impl Number, x: impl Number, y: impl Number) -> Result<Self, Error> {
        as_f64!(angle, x, y);
        finite([angle, x, y])?;
        Ok(Self::new(
            GradientShape::Conic([angle, x, y]),
            Some((
                Geometry::Conic,
                Matrix::rotation(-angle) * Matrix::translation(-x, -y),
            )),
        ))
    }

    /// A linear gradient with its stops. A style may be a `Result`, so this needs no unwrapping.
    ///
    /// ```
    /// # use onionskin::Gradient;
    /// # let mut ctx = onionskin::Context::new(64, 48)?;
    /// ctx.set_fill_style(Gradient::between([0, 0], [0, 48], [(0.0, "navy"), (1.0, "coral")]));
    /// # Ok::<(), onionskin::Error>(())
    /// ```
    pub fn between(
        from: impl Position,
        to: impl Position,
        stops: impl IntoIterator<Item = (impl Number, impl IntoColor)>,
    ) -> Result<Self, Error> {
        let ([x0, y0], [x1, y1]) = (from.into_xy(), to.into_xy());
        Self::linear(x0, y0, x1, y1)?.with_stops(stops)
    }

    /// A radial gradient with its stops, from a point out to `radius`.
    pub fn around(
        centre: impl Position,
        radius: impl Number,
        stops: impl IntoIterator<Item = (impl Number, impl IntoColor)>,
    ) -> Result<Self, Error> {
        let [x, y] = centre.into_xy();
        Self::radial(x, y, 0, x, y, radius)?.with_stops(stops)
    }

    /// Adds each offset and colour, as [`add_color_stop`](Self::add_color_stop) does.
    pub fn with_stops(
        self,
        stops: impl IntoIterator<Item = (impl Number, impl IntoColor)>,
    ) -> Result<Self, Error> {
        for (offset, color) in stops {
            self.add_color_stop(offset, color)?;
        }
        Ok(self)
    }

    /// Adds `color` at `offset`, from 0 to 1. Stops at one offset make a hard edge.
    pub fn add_color_stop(&self, offset: impl Number, color: impl IntoColor) -> Result<(), Error> {
        as_f64!(offset);
        finite([offset])?;
        if !(0.0..=1.0).contains(&offset) {
            return Err(Error::OutOfRange {
                what: "a colour stop's offset",
                value: offset,
                range: "from 0 to 1",
            });
        }
        let stop = (offset + 0.0, color.into_color()?);
        let mut stops = self.stops();
        stops.added.push(stop);
        stops.ink = None;
        Ok(())
    }

    /// The gradient as it is now.
    pub(crate) fn ink(&self) -> Ink {
        let Stops { added, ink } = &mut *self.stops();
        let shading = || {
            let stop = |(offset, color): &(f64, Color)| {
                (
                    *offset as f32,
                    color.components().map(|share| to_byte(share.into())),
                )
            };
            let mut sorted: Vec<_> = added.iter().map(stop).collect();
            sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
            let ((geometry, to_plane), ramp) = (self.0.placed?, Ramp::new(&sorted)?);
            Some(Ink::Gradient(Arc::new(Shading {
                geometry,
                to_plane,
                ramp,
            })))
        };
        ink.get_or_insert_with(|| shading().unwrap_or(Ink::Nothing))
            .clone()
    }

    pub(crate) fn to_data(&self) -> GradientData {
        GradientData {
            shape: self.0.shape,
            stops: self.stops().added.clone(),
        }
    }

    /// Goes up with each change.
    pub(crate) fn revision(&self) -> u64 {
        self.stops().added.len() as u64
    }

    fn new(shape: GradientShape, placed: Option<(Geometry, Matrix)>) -> Self {
        Self(Arc::new(Shared {
            shape,
            placed,
            stops: Mutex::default(),
        }))
    }

    fn stops(&self) -> MutexGuard<'_, Stops> {
        self.0.stops.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The map that takes `from` to the origin and `to` to 1, 0, keeping circles round.
fn along(from: [f64; 2], to: [f64; 2]) -> Option<Matrix> {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    Matrix::new(dx, dy, -dy, dx, from[0], from[1]).inverse()
}

fn finite<const N: usize>(numbers: [f64; N]) -> Result<(), Error> {
    all_finite(numbers)
        .then_some(())
        .ok_or(Error::NotFinite("a gradient's numbers"))
}

impl PartialEq for Gradient {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Gradient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to_data())
    }
}
