//! Where in a source each device pixel takes its colour from.

use crate::Area;

/// A map from device pixels to a source's pixels, in exact fixed point.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// The source's columns.
    pub u: Axis,
    /// The source's rows.
    pub v: Axis,
    /// How the pixels around a position are mixed.
    pub filter: Filter,
}

/// One source coordinate as a function of the device pixel, with 32 bits of fraction.
///
/// The whole part names the source pixel at or before the position; the fraction is the weight of
/// the next one. Arithmetic wraps.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The position for the device pixel at 0, 0.
    pub origin: i64,
    /// The change for each device column.
    pub per_x: i64,
    /// The change for each device row.
    pub per_y: i64,
    /// The first source pixel that may be read; 0 unless `wrap` clamps.
    pub first: i32,
    /// The last source pixel that may be read.
    pub last: i32,
    /// What lies outside those.
    pub wrap: Wrap,
}

/// What lies past the edge of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The edge pixel again.
    Clamp,
    /// The source again, for [`Wrap::REACH`] pixels.
    Repeat,
    /// Nothing.
    Transparent,
}

impl Wrap {
    /// How far a source repeats either way: the range in which `f32` finds the right tile.
    pub const REACH: i32 = 1 << 20;
}

/// How source pixels are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// One pixel.
    Nearest,
    /// Four pixels, in sixteenths and rounding down, as Chromium scales upright images.
    Coarse,
    /// Four pixels, in 256ths and rounding to nearest.
    Fine,
    /// Sixteen pixels, by the Mitchell cubic.
    Cubic,
}

impl Axis {
    /// One source pixel.
    pub const ONE: i64 = 1 << 32;

    /// The position for the device pixel at `x`, `y`.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        let across = self.per_x.wrapping_mul(x.into());
        self.origin
            .wrapping_add(across)
            .wrapping_add(self.per_y.wrapping_mul(y.into()))
    }

    /// The source pixel at or before that position.
    #[inline(always)]
    pub(crate) fn pixel(&self, x: i32, y: i32) -> i32 {
        self.wrap((self.at(x, y) >> 32) as i32)
    }

    /// The source pixel that stands for `index`.
    #[inline(always)]
    pub(crate) fn wrap(&self, index: i32) -> i32 {
        match self.wrap {
            Wrap::Repeat if (0..=self.last).contains(&index) => index,
            Wrap::Repeat => index
                .clamp(-Wrap::REACH, Wrap::REACH)
                .rem_euclid(self.last + 1),
            _ => index.max(self.first).min(self.last),
        }
    }
}

impl Sampling {
    /// Whether columns come from columns and rows from rows, with a filter and edges that
    /// let the two be worked separately.
    #[inline]
    pub(crate) fn is_separable(&self) -> bool {
        // Positions are monotonic along a row or a column only while they do not wrap around.
        let steady = |axis: &Axis| {
            axis.wrap != Wrap::Transparent && (axis.per_x | axis.per_y).unsigned_abs() < 1 << 46
        };
        (self.u.per_y, self.v.per_x) == (0, 0)
            && matches!(self.filter, Filter::Nearest | Filter::Coarse)
            && steady(&self.u)
            && steady(&self.v)
    }

    #[inline]
    pub(crate) fn repeats(&self) -> bool {
        self.u.wrap == Wrap::Repeat || self.v.wrap == Wrap::Repeat
    }

    /// Whether each device row is a source row's own pixels, side by side, over and over.
    #[inline]
    pub(crate) fn repeats_rows(&self) -> bool {
        let Self { u, v, filter } = self;
        (*filter, u.wrap, v.wrap) == (Filter::Nearest, Wrap::Repeat, Wrap::Repeat)
            && [u.per_x, v.per_x] == [Axis::ONE, 0]
    }

    /// Whether those rows also follow each other, and so make whole copies of the source.
    #[inline]
    pub(crate) fn is_tiling(&self) -> bool {
        self.repeats_rows() && [self.u.per_y, self.v.per_y] == [0, Axis::ONE]
    }

    /// The source pixels that a separable sampling reads to paint `area`.
    #[inline(always)]
    pub(crate) fn footprint(&self, area: Area) -> Area {
        let next = i32::from(self.filter != Filter::Nearest);
        let range = |axis: &Axis| {
            if axis.wrap == Wrap::Repeat {
                return (0, axis.last + 1);
            }
            let a = (axis.at(area.left, area.top) >> 32) as i32;
            let b = (axis.at(area.right - 1, area.bottom - 1) >> 32) as i32;
            (
                axis.wrap(a.min(b)),
                axis.wrap(a.max(b).saturating_add(next)) + 1,
            )
        };
        let ((left, right), (top, bottom)) = (range(&self.u), range(&self.v));
        Area::new(left, top, right, bottom)
    }
}
