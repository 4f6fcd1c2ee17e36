//! Blends a rectangle of a source onto one of the target, with a loop for each kind of width.
//!
//! A row's last vector overlaps the one before it, and so is worked out before that is written.

use fearless_simd::prelude::*;

use super::Target;
use super::lanes::{Lanes, MOST_LANES, lanes, load, outlined, store, store_leading, to_cache_line};
use super::source::Source;
use crate::Area;

/// Up to this width, a row needs no loop, and aligning its vectors would cost more than it saves.
#[inline(always)]
pub(crate) fn narrow_width(lanes: usize) -> usize {
    (8 * lanes).min(64)
}

/// Paints `area`. With `skips`, clear pixels leave the target alone, and long runs of them are passed over.
#[inline(always)]
pub(super) fn paint<S: Simd>(
    simd: S,
    source: impl Source<S>,
    (target, area): (&mut Target<'_>, Area),
    skips: bool,
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    // Only in a function of its own does each loop keep its state in registers.
    if (lanes::<S>()..=narrow_width(lanes::<S>())).contains(&area.width()) {
        outlined(
            simd,
            #[inline(always)]
            move || narrow(simd, source, (target, area), blend),
        );
    } else {
        outlined(
            simd,
            #[inline(always)]
            move || any_width(simd, source, (target, area), skips, blend),
        );
    }
}

/// As [`paint`], in less code.
#[inline(always)]
pub(super) fn any_width<S: Simd>(
    simd: S,
    source: impl Source<S>,
    (target, area): (&mut Target<'_>, Area),
    skips: bool,
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    if area.width() < lanes::<S>() {
        thin(simd, source, (target, area), blend);
    } else {
        wide(simd, source, (target, area), skips, blend);
    }
}

#[inline(always)]
fn thin<S: Simd>(
    simd: S,
    mut source: impl Source<S>,
    (target, area): (&mut Target<'_>, Area),
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    let (ahead, stride, width) = (target.ahead, target.stride, area.width());
    let pixels = target.from(area.left, area.top);
    for y in 0..area.height() {
        let to = &mut pixels[y * stride..][..lanes::<S>()];
        ahead.fetch_ends(simd, to, 0);
        let painted = blend(source.next_start(simd), load(simd, to, 0));
        store_leading::<S>(painted, width, to);
    }
}

/// For an area from one vector to [`narrow_width`] wide.
#[inline(always)]
pub(super) fn narrow<S: Simd>(
    simd: S,
    source: impl Source<S>,
    place: (&mut Target<'_>, Area),
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    match (place.1.right - place.1.left - 1) as usize / lanes::<S>() {
        0 => unrolled::<S, 1, 1>(simd, source, place, blend),
        1 => unrolled::<S, 2, 2>(simd, source, place, blend),
        2 => unrolled::<S, 3, 3>(simd, source, place, blend),
        _ => unrolled::<S, 4, 8>(simd, source, place, blend),
    }
}

/// For rows of `FEWEST` to `MOST` vectors.
#[inline(always)]
fn unrolled<S: Simd, const FEWEST: usize, const MOST: usize>(
    simd: S,
    mut source: impl Source<S>,
    (target, area): (&mut Target<'_>, Area),
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    let (ahead, stride, n) = (target.ahead, target.stride as u32, lanes::<S>());
    // The bounds spare every check within a row.
    let most = MOST.min(narrow_width(n) / n);
    let width = area.width().min(most * n).max((FEWEST - 1) * n).max(n);
    let (mut at, last) = (target.index(area.left, area.top), (width - n) as u32);
    let pixels = &mut *target.pixels;
    for _ in area.top..area.bottom {
        let from = source.next_row(simd, width);
        let to = &mut pixels[at as usize..at as usize + width];
        at = at.wrapping_add(stride);
        ahead.fetch_ends(simd, to, last);
        let end = blend(from(last), load(simd, to, last));
        for vector in 0..most - 1 {
            let x = (vector * n) as u32;
            if vector + 1 >= FEWEST && x >= last {
                break;
            }
            if (vector * n).is_multiple_of(MOST_LANES) {
                ahead.fetch(simd, to, x);
            }
            store::<S>(blend(from(x), load(simd, to, x)), to, x);
        }
        store::<S>(end, to, last);
    }
}

#[inline(always)]
fn wide<S: Simd>(
    simd: S,
    mut source: impl Source<S>,
    (target, area): (&mut Target<'_>, Area),
    skips: bool,
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    let (ahead, stride, width, n) = (target.ahead, target.stride, area.width(), lanes::<S>());
    let (pixels, last) = (target.from(area.left, area.top), (width - n) as u32);
    for y in 0..area.height() {
        let from = source.next_row(simd, width);
        let to = &mut pixels[y * stride..][..width];
        let ends = [
            blend(from(0), load(simd, to, 0)),
            blend(from(last), load(simd, to, last)),
        ];
        ahead.fetch(simd, to, 0);
        ahead.fetch(simd, to, width as u32 - 1);
        let mut x = to_cache_line(to.as_ptr()) % n;
        for to in to[x..].chunks_exact_mut(n) {
            let from = from(x as u32);
            x += n;
            if !(skips && from.simd_eq(0).all_true()) {
                ahead.fetch(simd, to, 0);
                store::<S>(blend(from, load(simd, to, 0)), to, 0);
            }
        }
        store::<S>(ends[0], to, 0);
        store::<S>(ends[1], to, last);
    }
}
