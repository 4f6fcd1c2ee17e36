//! Halving a picture: one step of a mipmap.

use tiny_skia::Pixmap;

use crate::level::dispatch;
use crate::{Level, Pixel};

/// Alternate channels of a pixel, each with room for a sum.
const ALTERNATE: u32 = 0x00ff_00ff;

/// The mean of each 2 by 2 block. Along a side of odd length, three pixels weigh 1, 2 and 1, so
/// that the last one counts too.
pub(crate) fn halve(level: Level, pixmap: &Pixmap) -> Pixmap {
    let Some(mut half) = Pixmap::new((pixmap.width() / 2).max(1), (pixmap.height() / 2).max(1))
    else {
        return pixmap.clone();
    };
    dispatch!(level.simd, _simd => halve_into(pixmap, &mut half));
    half
}

/// Its loops are plain enough for the compiler to make vector code of them.
#[inline(always)]
fn halve_into(pixmap: &Pixmap, half: &mut Pixmap) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let (pixels, half_width): (&[Pixel], _) = (pixmap.data().as_chunks().0, half.width() as usize);
    let row = |y: usize| &pixels[y.min(height - 1) * width..][..width];
    // The spare sums repeat the last, for a picture that is one pixel wide.
    let (mut even, mut odd) = (vec![0; width + 3], vec![0; width + 3]);
    for (y, out) in half
        .data_mut()
        .as_chunks_mut()
        .0
        .chunks_exact_mut(half_width)
        .enumerate()
    {
        let (first, middle, last) = (row(2 * y), row(2 * y + 1), row(2 * y + 2 * (height % 2)));
        let (even_sums, odd_sums) = (&mut even[..width], &mut odd[..width]);
        for x in 0..width {
            let (a, b, c) = (
                u32::from_le_bytes(first[x]),
                u32::from_le_bytes(middle[x]),
                u32::from_le_bytes(last[x]),
            );
            even_sums[x] = weigh(a & ALTERNATE, b & ALTERNATE, c & ALTERNATE);
            odd_sums[x] = weigh(a >> 8 & ALTERNATE, b >> 8 & ALTERNATE, c >> 8 & ALTERNATE);
        }
        for sums in [&mut even, &mut odd] {
            let last = sums[width - 1];
            sums[width..].fill(last);
        }
        let ((even, far_even), (odd, far_odd)) = (
            pairs(&even, width, half_width),
            pairs(&odd, width, half_width),
        );
        for x in 0..half_width {
            let even = weigh(even[x][0], even[x][1], far_even[x][0]) >> 4 & ALTERNATE;
            let odd = weigh(odd[x][0], odd[x][1], far_odd[x][0]) >> 4 & ALTERNATE;
            out[x] = (even | odd << 8).to_le_bytes();
        }
    }
}

/// `count` pairs of `sums`, and the pairs that start at the third column of each.
#[inline(always)]
fn pairs(sums: &[u32], width: usize, count: usize) -> (&[[u32; 2]], &[[u32; 2]]) {
    let all = sums.as_chunks().0;
    (&all[..count], &all[width % 2..][..count])
}

#[inline(always)]
fn weigh(first: u32, middle: u32, last: u32) -> u32 {
    first.wrapping_add(middle << 1).wrapping_add(last)
}
