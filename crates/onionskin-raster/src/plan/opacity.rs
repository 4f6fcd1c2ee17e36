//! A bit a pixel: which pixels of a source are opaque, and which show at all.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::kernel::lanes::{Lanes, MOST_LANES, counting, lanes, leading, load_partly};
use crate::{Area, Bitmap, Level};

/// The columns in one word of a [`Plane`].
pub(super) const STRIP: i32 = 32;

/// One bit for each pixel, in upright strips a word wide, so that a vector holds many rows.
///
/// There is a spare strip on the right and a spare vector of rows below.
#[derive(Debug, Default)]
pub(super) struct Plane {
    words: Vec<u32>,
    stride: u32,
}

impl Plane {
    /// Makes this a plane of zeros for a picture of the size of `area`.
    pub fn reset(&mut self, area: Area) {
        self.stride = (area.height() + MOST_LANES) as u32;
        self.words.clear();
        self.words.resize(
            self.stride as usize * (area.width().div_ceil(STRIP as usize) + 1),
            0,
        );
    }

    /// For a vector of rows from `y` down, the bits of the 32 columns from `x` on.
    #[inline(always)]
    pub fn bits<S: Simd>(&self, simd: S, x: i32, y: i32) -> Lanes<S> {
        funnel::<S>(
            vector(simd, self.strip(x, y), 0),
            vector(simd, self.strip(x + STRIP, y), 0),
            x,
        )
    }

    /// The words of the strip that column `x` is in, from row `y` down.
    #[inline(always)]
    pub fn strip(&self, x: i32, y: i32) -> &[u32] {
        &self.words[self.index(x, y)..]
    }

    /// The 32 columns from `x` on, from row `y` down, to set bits in.
    #[inline(always)]
    pub fn columns(&mut self, x: i32, y: i32) -> Columns<'_> {
        let (at, stride) = (self.index(x, y), self.stride as usize);
        let (near, far) = self.words[at..at + stride + (stride - y as usize)].split_at_mut(stride);
        Columns {
            near: &mut near[..far.len()],
            far,
            x,
        }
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

    /// It fits 32 bits, which makes a range check one comparison.
    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (x as u32 / STRIP as u32 * self.stride + y as u32) as usize
    }
}

/// Part of two neighbouring strips.
pub(super) struct Columns<'a> {
    near: &'a mut [u32],
    far: &'a mut [u32],
    x: i32,
}

impl Columns<'_> {
    /// Sets `more` in a vector of rows from `row` down, and returns the bits as they were.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, row: u32, more: Lanes<S>) -> Lanes<S> {
        let (simd, shift) = (more.token(), self.x as u32 & 31);
        let (near, far) = (vector(simd, self.near, row), vector(simd, self.far, row));
        let rows = row as usize..row as usize + lanes::<S>();
        (near | (more << shift)).store_slice(&mut self.near[rows.clone()]);
        (far | (more >> 1 >> (31 - shift))).store_slice(&mut self.far[rows]);
        funnel::<S>(near, far, self.x)
    }
}

/// The vector of rows of `strip` from `row` down.
#[inline(always)]
pub(super) fn vector<S: Simd>(simd: S, strip: &[u32], row: u32) -> Lanes<S> {
    Lanes::<S>::from_slice(simd, &strip[row as usize..row as usize + lanes::<S>()])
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
    /// The memory that it holds, in words.
    pub(super) fn size(&self) -> usize {
        self.opaque.words.len() + self.visible.words.len()
    }

    /// From the first row of `area` in which a pixel shows to the last. `None` if it is too wide to say quickly.
    #[inline(always)]
    pub fn visible_rows<S: Simd>(&self, simd: S, area: Area) -> Option<Range<i32>> {
        if area.width() > STRIP as usize {
            return None;
        }
        let (mut first, mut last) = (S::i32s::splat(simd, area.bottom), S::i32s::splat(simd, -1));
        let (mut y, columns) = (area.top, first_bits(area.right - area.left));
        while y < area.bottom {
            let rows = counting(simd) + y;
            let bits = self.visible.bits(simd, area.left, y) & columns;
            let clear = (bits.simd_eq(0) | rows.simd_ge(area.bottom)).to_vector();
            first = first.min(rows | (clear & i32::MAX));
            last = last.max(rows | clear);
            y += lanes::<S>() as i32;
        }
        Some(first.reduce_min()..last.reduce_max() + 1)
    }

    /// Of the pixels `rect` of `bitmap`, counted from its corner.
    pub fn of(bitmap: &Bitmap, rect: Area) -> Self {
        let mut opacity = Self::default();
        opacity.opaque.reset(rect);
        opacity.visible.reset(rect);
        fearless_simd::dispatch!(Level::in_use().simd, simd => opacity.read(simd, bitmap, rect));
        opacity
    }

    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, bitmap: &Bitmap, rect: Area) {
        for (y, row) in (0..).zip(bitmap.rows(rect)) {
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
