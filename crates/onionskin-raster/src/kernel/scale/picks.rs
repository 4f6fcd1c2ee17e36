//! Takes the same columns from many rows of a source, with as few loads as their spread allows.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{Lanes, MOST_LANES, gather, lanes, load, load_partly};
use crate::kernel::special::{permute, permute_two};
use crate::kernel::target::Ahead;
use crate::{Bitmap, Pixel};

/// A reduction goes through its source too fast for the processor to see it coming.
const AHEAD: Ahead = Ahead(48);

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

/// The pixels in a block, which is the part of a vector that bytes move within most quickly.
const BLOCK: usize = 4;

/// Calls `visit` for each source row, with the pixels at `columns` and that row's entry of `out`.
/// Their bytes are rearranged within blocks by `order`, if there is one.
#[inline(always)]
pub(super) fn each_row<S: Simd, T, const N: usize>(
    (columns, order): ([S::i32s; N], Option<S::u8s>),
    source: &Bitmap,
    starts: &[u32],
    out: &mut [T],
    visit: impl Fn([Lanes<S>; N], &mut T),
) {
    if lanes::<S>() <= 2 * BLOCK
        && by_blocks::<S, _, _>((columns, order), source, starts, out, &visit)
    {
        return;
    }
    by_vectors::<S, _, _>(
        columns,
        source,
        starts,
        out,
        #[inline(always)]
        |mut picked, out| {
            if let Some(order) = order {
                for picked in &mut picked {
                    *picked = picked.swizzle_dyn_within_blocks(order);
                }
            }
            visit(picked, out)
        },
    );
}

/// Loads each block from a place of its own. Does nothing and returns false if the columns of one
/// are too far apart.
#[inline(always)]
fn by_blocks<S: Simd, T, const N: usize>(
    (columns, order): ([S::i32s; N], Option<S::u8s>),
    source: &Bitmap,
    starts: &[u32],
    out: &mut [T],
    visit: &impl Fn([Lanes<S>; N], &mut T),
) -> bool {
    let (simd, pixels, latest) = (
        columns[0].token(),
        source.pixels(),
        source.area().right - BLOCK as i32,
    );
    let (mut lowest, mut bytes, mut all_offsets) = (
        columns,
        [Lanes::<S>::splat(simd, 0).to_bytes(); N],
        S::i32s::splat(simd, 0),
    );
    for ((lowest, bytes), columns) in lowest.iter_mut().zip(&mut bytes).zip(columns) {
        for step in [1, 2] {
            let others = Lanes::<S>::from_fn(simd, |lane| {
                0x0302_0100 + 0x0404_0404 * ((lane as u32 ^ step) % 4)
            });
            *lowest = lowest.min(lowest.swizzle_dyn_within_blocks(others.to_bytes()));
        }
        *lowest = lowest.min(latest);
        let offsets = columns - *lowest;
        all_offsets |= offsets;
        *bytes = (offsets * 0x0404_0404 + 0x0302_0100).to_bytes();
        if let Some(order) = order {
            *bytes = bytes.swizzle_dyn_within_blocks(order);
        }
    }
    if latest < 0 || all_offsets.simd_ge(BLOCK as i32).any_true() {
        return false;
    }
    // With one length for all, a row needs one range check.
    let (mut places, last) = ([[pixels; 2]; N], lanes::<S>() - 1);
    let length = pixels.len() - latest as usize;
    for (places, lowest) in places.iter_mut().zip(lowest) {
        *places = [
            &pixels[lowest[0] as usize..][..length],
            &pixels[lowest[last] as usize..][..length],
        ];
    }
    let mut picked = [Lanes::<S>::splat(simd, 0); N];
    for (&start, out) in starts.iter().zip(out) {
        let block = start as usize..start as usize + BLOCK;
        AHEAD.fetch(simd, places[0][0], start);
        for ((picked, places), bytes) in picked.iter_mut().zip(places).zip(bytes) {
            let mut blocks = [Pixel::default(); MOST_LANES];
            blocks[..BLOCK].copy_from_slice(&places[0][block.clone()]);
            blocks[BLOCK..2 * BLOCK].copy_from_slice(&places[1][block.clone()]);
            *picked = load(simd, &blocks, 0).swizzle_dyn_within_blocks(bytes);
        }
        visit(picked, out);
    }
    true
}

/// Loads a vector or two for each of `columns` and permutes them, or else gathers.
#[inline(always)]
fn by_vectors<S: Simd, T, const N: usize>(
    columns: [S::i32s; N],
    source: &Bitmap,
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
                *picked = permute::<S>(row, picks.offsets + shift);
            }
            visit(picked, out);
        }
    } else if in_one {
        for (&start, out) in rows {
            AHEAD.fetch(simd, pixels, start + picks[0].lowest);
            for (picked, picks) in picked.iter_mut().zip(&picks) {
                *picked = permute::<S>(load(simd, pixels, start + picks.lowest), picks.offsets);
            }
            visit(picked, out);
        }
    } else if in_two {
        for (&start, out) in rows {
            for (picked, picks) in picked.iter_mut().zip(&picks) {
                AHEAD.fetch_ends(simd, pixels, start + picks.far);
                *picked = permute_two::<S>(
                    load(simd, pixels, start + picks.lowest),
                    load(simd, pixels, start + picks.far),
                    picks.among_two,
                );
            }
            visit(picked, out);
        }
    } else {
        for (&start, out) in rows {
            for (picked, picks) in picked.iter_mut().zip(&picks) {
                *picked = gather::<S>(&pixels[(start + picks.lowest) as usize..], picks.offsets);
            }
            visit(picked, out);
        }
    }
}
