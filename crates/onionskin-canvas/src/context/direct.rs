//! The commonest calls need no geometry: a colour or a sprite, onto whole pixels.

use onionskin_raster::{Area, Draw, DrawList, Paint, Part, Shape};

use super::Context;

impl Context {
    /// The area of a rectangle (x, y, width, height), if it is whole pixels and nothing in the state
    /// asks for more than one draw.
    #[inline(always)]
    pub(super) fn whole_pixels(&self, [x, y, width, height]: [f64; 4]) -> Option<Area> {
        if !(self.state.only_moves && self.is_direct()) {
            return None;
        }
        let transform = &self.state.transform;
        let [x, y, width, height] =
            small_integers([x + transform.e, y + transform.f, width, height])?;
        ((width | height) >= 0).then(|| Area::new(x, y, x + width, y + height))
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

/// `numbers` as integers, if they all are, and within half a million.
#[inline(always)]
pub(super) fn small_integers<const N: usize>(numbers: [f64; N]) -> Option<[i32; N]> {
    // After this is added, a number in range has its integer part in bits 32 to 51 and its
    // fraction below, under a fixed exponent.
    const SHIFTER: f64 = (3 << 19) as f64;
    const INTEGER_BITS: u64 = ((1 << 20) - 1) << 32;
    let bits = numbers.map(|number| (number + SHIFTER).to_bits());
    let stray = bits
        .iter()
        .fold(0, |all, bits| all | (bits ^ SHIFTER.to_bits()))
        & !INTEGER_BITS;
    (stray == 0).then(|| bits.map(|bits| (bits.wrapping_sub(SHIFTER.to_bits()) >> 32) as i32))
}
