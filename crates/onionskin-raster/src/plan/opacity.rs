//! A bit a pixel: which pixels of a source are opaque, and which show at all.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{Lanes, MOST_LANES, lanes, leading, load_partly};
use crate::{Area, Bitmap, Level};

/// The columns in one word of a [`Plane`].
pub(super) const STRIP: i32 = 32;

/// One bit for each pixel, in upright strips a word wide, so that a vector holds many rows.
///
/// There is a spare strip on the right and a spare vector of rows below.
#[derive(Debug, Default)]
pub(super) struct Plane {
    words: Vec<u32>,
    stride: usize,
}

impl Plane {
    /// Makes this a plane of zeros for a picture of the size of `area`.
    pub fn reset(&mut self, area: Area) {
        self.stride = area.height() + MOST_LANES;
        self.words.clear();
        self.words
            .resize(self.stride * (area.width().div_ceil(STRIP as usize) + 1), 0);
    }

    /// For a vector of rows from `y` down, the bits of the 32 columns from `x` on.
    #[inline(always)]
    pub fn bits<S: Simd>(&self, simd: S, x: i32, y: i32) -> Lanes<S> {
        let (near, far) = self.words[self.index(x, y)..].split_at(self.stride);
        let [near, far] = [&near[..lanes::<S>()], &far[..lanes::<S>()]];
        funnel::<S>(
            Lanes::<S>::from_slice(simd, near),
            Lanes::<S>::from_slice(simd, far),
            x,
        )
    }

    /// Sets `more` among those [`bits`](Self::bits), and returns them as they were.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, x: i32, y: i32, more: Lanes<S>) -> Lanes<S> {
        let (at, shift) = (self.index(x, y), x as u32 & 31);
        let (near_words, far_words) = self.words[at..].split_at_mut(self.stride);
        let [near_words, far_words] = [
            &mut near_words[..lanes::<S>()],
            &mut far_words[..lanes::<S>()],
        ];
        let near = Lanes::<S>::from_slice(more.token(), near_words);
        let far = Lanes::<S>::from_slice(more.token(), far_words);
        (near | (more << shift)).store_slice(near_words);
        (far | (more >> 1 >> (31 - shift))).store_slice(far_words);
        funnel::<S>(near, far, x)
    }

    /// Whether every bit of `area` is set.
    #[inline(always)]
    pub fn all<S: Simd>(&self, simd: S, area: Area) -> bool {
        for x in (area.left..area.right).step_by(STRIP as usize) {
            for y in (area.top..area.bottom).step_by(lanes::<S>()) {
                let wanted = leading(simd, (area.bottom - y) as usize) & first_bits(area.right - x);
                if !(wanted & !self.bits(simd, x, y)).simd_eq(0).all_true() {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (x as u32 / STRIP as u32) as usize * self.stride + y as usize
    }
}

#[inline(always)]
fn funnel<S: Simd>(near: Lanes<S>, far: Lanes<S>, x: i32) -> Lanes<S> {
    let shift = x as u32 & 31;
    (near >> shift) | (far << 1 << (31 - shift))
}

/// The first `count` bits of a word, of which there is at least one.
#[inline(always)]
pub(super) fn first_bits(count: i32) -> u32 {
    u32::MAX >> (STRIP - count.min(STRIP))
}

#[derive(Debug, Default)]
pub(crate) struct Opacity {
    pub(super) opaque: Plane,
    pub(super) visible: Plane,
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
            for (x, word) in (0..)
                .step_by(STRIP as usize)
                .zip(row.chunks(STRIP as usize))
            {
                let (mut opaque, mut visible) = (0, 0);
                for (index, vector) in word.chunks(lanes::<S>()).enumerate() {
                    let pixels = load_partly(simd, vector);
                    opaque |= pixels.simd_ge(0xff00_0000).to_bitmask() << (index * lanes::<S>());
                    visible |= pixels.simd_ne(0).to_bitmask() << (index * lanes::<S>());
                }
                let at = self.opaque.index(x, y);
                (self.opaque.words[at], self.visible.words[at]) = (opaque as u32, visible as u32);
            }
        }
    }
}
