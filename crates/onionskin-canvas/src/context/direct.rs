//! The commonest calls need no geometry: a colour or a sprite, onto whole pixels.

use onionskin_raster::{Area, Draw, DrawList, Paint, Part, Shape, Whole};

use super::Context;
use crate::Matrix;

impl Context {
    /// A rectangle (x, y, width, height) and its like at `from` in a source of size `sheet`, if they
    /// are whole pixels and the transform only moves them.
    #[inline(always)]
    pub(super) fn whole_pixels(
        &self,
        [x, y, width, height]: [f64; 4],
        from: [f64; 2],
        sheet: [i32; 2],
    ) -> Option<Whole> {
        let Matrix { e, f, .. } = self.state.only_moves.then_some(self.state.transform)?;
        Whole::new([x + e, y + f], [width, height], from, sheet)
    }

    /// Adds a draw of all of `area`, which shows `part` of its source if it has one.
    #[inline(always)]
    pub(super) fn push_directly(
        &mut self,
        (area, part): (Area, Part),
        alpha: u8,
        paint: impl FnOnce(&mut DrawList) -> Paint,
    ) {
        let pending = self.surface.pending();
        let list = &mut pending.recording.list;
        let draw = Draw {
            alpha,
            blend: self.state.operation.blend(),
            part,
            ..Draw::new((area, Shape::Full), paint(list))
        };
        list.push(draw, &self.state.clip.rect);
        pending.run_if_full();
    }
}
