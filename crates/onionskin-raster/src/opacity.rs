//! A bit a pixel: which pixels of a source are opaque, and which show at all.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{Lanes, MOST_LANES, lanes, leading, load};
use crate::{Area, Bitmap, Level};

/// The columns in one word of a [`Plane`].
pub(crate) const STRIP: i32 = 32;

/// One bit for each pixel, in upright strips a word wide, so that a vector holds many rows.
///
/// There is a spare strip on either side and a spare vector of rows below, all zero.
#[derive(Debug, Default)]
pub(crate) struct Plane {
    words: Vec<u32>,
    stride: usize,
}

impl Plane {
    /// Makes this a plane of zeros for a picture of the size of `area`.
    pub fn reset(&mut self, area: Area) {
        self.stride = area.height() + MOST_LANES;
        self.words.clear();
        self.words
            .resize(self.stride * (area.width().div_ceil(STRIP as usize) + 2), 0);
    }

    /// The words of `strip` from row `y` down.
    #[inline(always)]
    pub fn words_mut(&mut self, strip: i32, y: i32) -> &mut [u32] {
        &mut self.words[(strip + 1) as usize * self.stride + y as usize..]
    }

    /// For a vector of rows from `y` down, the bits of the 32 columns from `x` on.
    #[inline(always)]
    pub fn bits<S: Simd>(&self, simd: S, x: i32, y: i32) -> Lanes<S> {
        let (at, shift) = (
            ((x >> 5) + 1) as usize * self.stride + y as usize,
            x as u32 & 31,
        );
        let words = &self.words[at..at + self.stride + lanes::<S>()];
        let near = Lanes::<S>::from_slice(simd, &words[..lanes::<S>()]);
        let far = Lanes::<S>::from_slice(simd, &words[self.stride..]);
        (near >> shift) | ((far << 1) << (31 - shift))
    }

    /// Whether every bit of `area` is set.
    #[inline(always)]
    pub fn all<S: Simd>(&self, simd: S, area: Area) -> bool {
        for x in (area.left..area.right).step_by(STRIP as usize) {
            let columns = column_bits(0, area.right - x);
            for y in (area.top..area.bottom).step_by(lanes::<S>()) {
                let missing =
                    !self.bits(simd, x, y) & columns & leading(simd, (area.bottom - y) as usize);
                if !missing.simd_eq(0).all_true() {
                    return false;
                }
            }
        }
        true
    }
}

/// The bits of a word from `start` up to `end`, which may lie past its ends but not both past one.
#[inline(always)]
pub(crate) fn column_bits(start: i32, end: i32) -> u32 {
    (u32::MAX << start.max(0)) & (u32::MAX >> (STRIP - end.min(STRIP)))
}

#[derive(Debug, Default)]
pub(crate) struct Opacity {
    pub opaque: Plane,
    pub visible: Plane,
}

impl Opacity {
    pub fn of(bitmap: &Bitmap) -> Self {
        let mut opacity = Self::default();
        opacity.opaque.reset(bitmap.area());
        opacity.visible.reset(bitmap.area());
        fearless_simd::dispatch!(Level::in_use().simd, simd => opacity.read(simd, bitmap));
        opacity
    }

    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, bitmap: &Bitmap) {
        for (y, row) in (0..).zip(bitmap.pixels().chunks_exact(bitmap.area().width())) {
            for (strip, word) in (0..).zip(row.chunks(STRIP as usize)) {
                let (mut opaque, mut visible) = (0, 0);
                for (index, vector) in word.chunks(lanes::<S>()).enumerate() {
                    let pixels = load(simd, vector);
                    opaque |= pixels.simd_ge(0xff00_0000).to_bitmask() << (index * lanes::<S>());
                    visible |= pixels.simd_ne(0).to_bitmask() << (index * lanes::<S>());
                }
                self.opaque.words_mut(strip, y)[0] = opaque as u32;
                self.visible.words_mut(strip, y)[0] = visible as u32;
            }
        }
    }
}
