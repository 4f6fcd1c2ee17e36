//! Takes the same columns from many rows of a source, with as few loads as their spread allows.

use fearless_simd::prelude::*;

use super::blocks::Blocks;
use crate::Bitmap;
use crate::kernel::lanes::{Lanes, gather, lanes, load, load_partly};
use crate::kernel::special::{permute_bytes, permute_two};
use crate::kernel::target::Ahead;

/// One source column for each lane.
#[derive(Clone, Copy)]
struct Picks<S: Simd> {
    lowest: u32,
    /// From the lowest.
    offsets: S::i32s,
    /// Where a second vector starts, which ends at the highest, and the lanes among the two.
    far: u32,
    among_two: S::i32s,
}

/// Calls `visit` for each source row, with the pixels at `columns` and that row's entry of `out`.
/// Their bytes are rearranged within blocks by `order`, if there is one.
#[inline(always)]
pub(super) fn each_row<S: Simd, T, const N: usize>(
    (columns, order): ([S::i32s; N], Option<S::u8s>),
    (source, ahead): (&Bitmap, Ahead),
    starts: &[u32],
    out: &mut [T],
    visit: impl Fn([Lanes<S>; N], &mut T),
) {
    if let Some(blocks) = Blocks::<S, N>::new((columns, order), source) {
        for (&start, out) in starts.iter().zip(out) {
            visit(blocks.row(start, ahead), out);
        }
        return;
    }
    by_vectors::<S, _, _>((columns, order), (source, ahead), starts, out, visit);
}

/// Loads a vector or two for each of `columns` and permutes them, or else gathers.
#[inline(always)]
fn by_vectors<S: Simd, T, const N: usize>(
    (columns, order): ([S::i32s; N], Option<S::u8s>),
    (source, ahead): (&Bitmap, Ahead),
    starts: &[u32],
    out: &mut [T],
    visit: impl Fn([Lanes<S>; N], &mut T),
) {
    let (simd, n) = (columns[0].token(), lanes::<S>() as i32);
    let mut picks = [Picks::<S> {
        lowest: 0,
        offsets: columns[0],
        far: 0,
        among_two: columns[0],
    }; N];
    let (pixels, width) = (source.pixels(), source.area().right);
    let (mut in_one, mut in_two) = (true, width >= n);
    for (picks, columns) in picks.iter_mut().zip(columns) {
        // Starting no later than a vector from the end keeps loads within the row.
        let (lowest, highest) = (
            columns.reduce_min().min(width - n).max(0),
            columns.reduce_max(),
        );
        let (offsets, far) = (columns - lowest, lowest.max(highest - n + 1));
        let near = offsets.simd_lt(n);
        *picks = Picks {
            lowest: lowest as u32,
            offsets,
            far: far as u32,
            among_two: near.select(offsets, columns + (n - far)),
        };
        in_one &= far == lowest;
        in_two &= (near | columns.simd_ge(far)).all_true();
    }
    let (rows, mut picked) = (starts.iter().zip(out), [Lanes::<S>::splat(simd, 0); N]);
    if in_one && width < n {
        // The last rows are shorter than a vector, so they are taken from one that starts earlier.
        let latest = pixels.len().saturating_sub(n as usize) as u32;
        let last = load_partly(simd, &pixels[latest as usize..]);
        for (&start, out) in rows {
            let (row, shift) = if start < latest {
                (load(simd, pixels, start), 0)
            } else {
                (last, (start - latest) as i32)
            };
            for (picked, picks) in picked.iter_mut().zip(&picks) {
                *picked = permute_bytes::<S>(row, picks.offsets + shift, order);
            }
            visit(picked, out);
        }
    } else if in_one {
        for (&start, out) in rows {
            ahead.fetch(simd, pixels, start + picks[0].lowest);
            for (picked, picks) in picked.iter_mut().zip(&picks) {
                *picked = permute_bytes::<S>(
                    load(simd, pixels, start + picks.lowest),
                    picks.offsets,
                    order,
                );
            }
            visit(picked, out);
        }
    } else if in_two {
        for (&start, out) in rows {
            for (picked, picks) in picked.iter_mut().zip(&picks) {
                ahead.fetch_ends(simd, pixels, start + picks.far);
                *picked = permute_two::<S>(
                    load(simd, pixels, start + picks.lowest),
                    load(simd, pixels, start + picks.far),
                    picks.among_two,
                );
            }
            visit(ordered::<S, N>(picked, order), out);
        }
    } else {
        for (&start, out) in rows {
            for (picked, picks) in picked.iter_mut().zip(&picks) {
                *picked = gather::<S>(&pixels[(start + picks.lowest) as usize..], picks.offsets);
            }
            visit(ordered::<S, N>(picked, order), out);
        }
    }
}

#[inline(always)]
fn ordered<S: Simd, const N: usize>(
    mut picked: [Lanes<S>; N],
    order: Option<S::u8s>,
) -> [Lanes<S>; N] {
    if let Some(order) = order {
        for picked in &mut picked {
            *picked = picked.swizzle_dyn_within_blocks(order);
        }
    }
    picked
}
