//! A rectangle of a source, in one word.

use crate::Area;

/// Some pixels of a source. By default it is none, and nothing is learned of the draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part(u64);

impl From<Area> for Part {
    /// `area` is within a picture.
    #[inline(always)]
    fn from(area: Area) -> Self {
        let corner = |x: i32, y: i32| u64::from(x as u32 | (y as u32) << 16);
        Self(corner(area.left, area.top) | corner(area.right, area.bottom) << 32)
    }
}

impl Part {
    #[inline(always)]
    pub(super) fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) fn area(self) -> Area {
        let edge = |shift: u32| i32::from((self.0 >> shift) as u16);
        Area::new(edge(0), edge(16), edge(32), edge(48))
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }
}
