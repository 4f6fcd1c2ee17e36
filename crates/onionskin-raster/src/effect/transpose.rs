//! Swaps the rows and columns of a picture.

use fearless_simd::{prelude::*, u8x16};

const BLOCK: usize = 16;

/// Writes the columns of `from`, whose rows are `width` pixels of `CHANNELS` bytes, as the rows of `to`.
#[inline(always)]
pub(super) fn transpose<S: Simd, const CHANNELS: usize>(
    simd: S,
    from: &[u8],
    to: &mut [u8],
    width: usize,
) {
    let height = from.len() / CHANNELS / width;
    if CHANNELS > 1 || width.min(height) < BLOCK {
        return by_pixels::<CHANNELS>(from.as_chunks().0, to.as_chunks_mut().0, width);
    }
    for top in (0..height).step_by(BLOCK) {
        for left in (0..width).step_by(BLOCK) {
            // The last blocks overlap those before.
            let (left, top) = (left.min(width - BLOCK), top.min(height - BLOCK));
            let mut rows = [u8x16::splat(simd, 0); BLOCK];
            for (y, row) in rows.iter_mut().enumerate() {
                *row = u8x16::from_slice(simd, &from[(top + y) * width + left..][..BLOCK]);
            }
            // Each round moves one bit of a byte's row number into its column number.
            for _ in 0..BLOCK.ilog2() {
                let before = rows;
                for y in 0..BLOCK / 2 {
                    (rows[2 * y], rows[2 * y + 1]) = before[y].interleave(before[y + BLOCK / 2]);
                }
            }
            for (x, row) in rows.iter().enumerate() {
                row.store_slice(&mut to[(left + x) * height + top..][..BLOCK]);
            }
        }
    }
}

fn by_pixels<const CHANNELS: usize>(
    from: &[[u8; CHANNELS]],
    to: &mut [[u8; CHANNELS]],
    width: usize,
) {
    let height = from.len() / width;
    for (top, rows) in (0..).step_by(BLOCK).zip(from.chunks(BLOCK * width)) {
        for (x, column) in to.chunks_exact_mut(height).enumerate() {
            for (out, row) in column[top..].iter_mut().zip(rows.chunks_exact(width)) {
                *out = row[x];
            }
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::Level;
    use crate::level::dispatch;

    #[test]
    fn every_byte_goes_to_its_mirrored_place() {
        for (width, height) in [(1, 1), (16, 16), (15, 40), (48, 17), (37, 53)] {
            let byte = |x: usize, y: usize| (x * 7 + y * 31) as u8;
            let from: Vec<_> = (0..width * height)
                .map(|at| byte(at % width, at / width))
                .collect();
            let expected: Vec<_> = (0..width * height)
                .map(|at| byte(at / height, at % height))
                .collect();
            for level in Level::available() {
                let mut to = vec![0; from.len()];
                dispatch!(level.simd, simd => transpose::<_, 1>(simd, &from, &mut to, width));
                assert_eq!(to, expected, "{width}x{height} on {}", level.name());
            }
        }
    }
}
