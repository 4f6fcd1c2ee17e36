//! Takes columns that lie close together, by loading each block of a vector from a place of its own.
//!
//! A block is the part of a vector that bytes move within most quickly.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{Lanes, MOST_LANES, lanes, load};
use crate::kernel::special::bytes_of;
use crate::kernel::target::Ahead;
use crate::{Bitmap, Pixel};

/// The pixels in a block.
const BLOCK: usize = 4;

/// How to fill `N` vectors from any row of a source.
pub(super) struct Blocks<'a, S: Simd, const N: usize> {
    /// The source from each block's first column on. They have one length, so a row needs one check.
    places: [[&'a [Pixel]; 2]; N],
    bytes: [S::u8s; N],
}

impl<'a, S: Simd, const N: usize> Blocks<'a, S, N> {
    /// For the pixels at `columns`, with their bytes rearranged by `order`.
    /// `None` if a block's columns are too far apart, or vectors have too many blocks for this to pay.
    #[inline(always)]
    pub fn new(
        (columns, order): ([S::i32s; N], Option<S::u8s>),
        source: &'a Bitmap,
    ) -> Option<Self> {
        let (simd, pixels) = (columns[0].token(), source.pixels());
        let latest = source.area().right - BLOCK as i32;
        if lanes::<S>() > 2 * BLOCK || latest < 0 {
            return None;
        }
        let mut blocks = Self {
            places: [[pixels; 2]; N],
            bytes: [S::u8s::splat(simd, 0); N],
        };
        let length = pixels.len() - latest as usize;
        for (index, columns) in columns.into_iter().enumerate() {
            let lowest = lowest_in_block::<S>(columns).min(latest);
            let offsets = columns - lowest;
            if offsets.simd_ge(BLOCK as i32).any_true() {
                return None;
            }
            let bytes = bytes_of::<S>(offsets);
            blocks.bytes[index] = match order {
                Some(order) => bytes.swizzle_dyn_within_blocks(order),
                None => bytes,
            };
            blocks.places[index] = [
                &pixels[lowest[0] as usize..][..length],
                &pixels[lowest[lanes::<S>() - 1] as usize..][..length],
            ];
        }
        Some(blocks)
    }

    /// The vectors from the row that begins at `start`.
    #[inline(always)]
    pub fn row(&self, start: u32, ahead: Ahead) -> [Lanes<S>; N] {
        let (simd, block) = (
            self.bytes[0].token(),
            start as usize..start as usize + BLOCK,
        );
        let mut picked = [Lanes::<S>::splat(simd, 0); N];
        ahead.fetch(simd, self.places[0][0], start);
        for (index, [first, second]) in self.places.into_iter().enumerate() {
            let mut pixels = [Pixel::default(); MOST_LANES];
            pixels[..BLOCK].copy_from_slice(&first[block.clone()]);
            pixels[BLOCK..2 * BLOCK].copy_from_slice(&second[block.clone()]);
            picked[index] = load(simd, &pixels, 0).swizzle_dyn_within_blocks(self.bytes[index]);
        }
        picked
    }
}

/// In each lane, the lowest of `numbers` in its block.
#[inline(always)]
fn lowest_in_block<S: Simd>(mut numbers: S::i32s) -> S::i32s {
    for step in [1, 2] {
        let others = Lanes::<S>::from_fn(numbers.token(), |lane| {
            0x0302_0100 + 0x0404_0404 * ((lane as u32 ^ step) % 4)
        });
        numbers = numbers.min(numbers.swizzle_dyn_within_blocks(others.to_bytes()));
    }
    numbers
}
