//! A rectangle of a source, in one word.

use crate::Area;

/// Some pixels of a source. By default it is none, and nothing is learned of the draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part([u16; 4]);

impl From<Area> for Part {
    /// `area` is within a picture.
    #[inline(always)]
    fn from(area: Area) -> Self {
        Self([
            area.left as u16,
            area.top as u16,
            area.right as u16,
            area.bottom as u16,
        ])
    }
}

impl Part {
    #[inline(always)]
    pub(crate) fn area(self) -> Area {
        let [left, top, right, bottom] = self.0;
        Area::new(left.into(), top.into(), right.into(), bottom.into())
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        let [left, top, right, bottom] = self.0;
        u64::from(left) | u64::from(top) << 16 | u64::from(right) << 32 | u64::from(bottom) << 48
    }
}
