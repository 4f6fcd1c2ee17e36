//! Blends a rectangle of a source onto one of the target, with a loop for each kind of width.
//!
//! A row's last vector overlaps the one before it, and so is worked out before that is written.

use fearless_simd::prelude::*;

use super::Target;
use super::lanes::{
    Lanes, MOST_LANES, lanes, load, load_partly, outlined, store, store_leading, to_cache_line,
};
use super::target::Ahead;
use crate::{Area, Pixel};

/// How many rows ahead a source is fetched.
const SOURCE_LEAD: usize = 4;

/// A source, from the pixel for the area's corner on, and how far apart its rows are.
pub(super) type Rows<'a> = (&'a [Pixel], usize);

/// Up to this width, a row needs no loop, and aligning its vectors would cost more than it saves.
#[inline(always)]
pub(super) fn narrow_width<S: Simd>() -> usize {
    (8 * lanes::<S>()).min(64)
}

/// Paints `area`. With `skips`, clear pixels leave the target alone, and long runs of them are passed over.
#[inline(always)]
pub(super) fn paint<S: Simd>(
    simd: S,
    source: Rows<'_>,
    (target, area): (&mut Target<'_>, Area),
    skips: bool,
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    // Only in a function of its own does each loop keep its state in registers.
    if area.width() < lanes::<S>() {
        outlined(
            simd,
            #[inline(always)]
            move || thin(simd, source, target, area, blend),
        );
    } else if area.width() <= narrow_width::<S>() {
        outlined(
            simd,
            #[inline(always)]
            move || narrow(simd, source, target, area, blend),
        );
    } else {
        outlined(
            simd,
            #[inline(always)]
            move || wide(simd, source, (target, area), skips, blend),
        );
    }
}

#[inline(always)]
fn thin<S: Simd>(
    simd: S,
    (source, per_row): Rows<'_>,
    target: &mut Target<'_>,
    area: Area,
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    let (ahead, stride, width) = (target.ahead, target.stride, area.width());
    let pixels = target.from(area.left, area.top);
    for y in 0..area.height() {
        let to = &mut pixels[y * stride..][..lanes::<S>()];
        ahead.fetch_ends(simd, to, 0);
        let from = load_partly(simd, &source[y * per_row..]);
        store_leading::<S>(blend(from, load(simd, to, 0)), width, to);
    }
}

/// For an area from one vector to [`narrow_width`] wide.
#[inline(always)]
pub(super) fn narrow<S: Simd>(
    simd: S,
    (source, per_row): Rows<'_>,
    target: &mut Target<'_>,
    area: Area,
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    let (ahead, stride, n) = (target.ahead, target.stride, lanes::<S>());
    // The bounds spare every check within a row.
    let width = area.width().clamp(n, narrow_width::<S>());
    let (pixels, last) = (target.from(area.left, area.top), (width - n) as u32);
    let later = Ahead((SOURCE_LEAD * per_row) as isize);
    // 32-bit indices make each range check one comparison.
    let (mut read, mut written) = (0u32, 0u32);
    for _ in 0..area.height() {
        let from = &source[read as usize..read as usize + width];
        let to = &mut pixels[written as usize..written as usize + width];
        (read, written) = (
            read.wrapping_add(per_row as u32),
            written.wrapping_add(stride as u32),
        );
        if per_row > 0 {
            later.fetch(simd, from, last);
        }
        ahead.fetch_ends(simd, to, last);
        let end = blend(load(simd, from, last), load(simd, to, last));
        for x in (0..narrow_width::<S>() / n - 1).map(|vector| (vector * n) as u32) {
            if x >= last {
                break;
            }
            if x == 0 && per_row > 0 {
                later.fetch(simd, from, 0);
            }
            if (x as usize).is_multiple_of(MOST_LANES) {
                ahead.fetch(simd, to, x);
            }
            store::<S>(blend(load(simd, from, x), load(simd, to, x)), to, x);
        }
        store::<S>(end, to, last);
    }
}

#[inline(always)]
fn wide<S: Simd>(
    simd: S,
    (source, per_row): Rows<'_>,
    (target, area): (&mut Target<'_>, Area),
    skips: bool,
    blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
) {
    let (ahead, stride, width, n) = (target.ahead, target.stride, area.width(), lanes::<S>());
    let (pixels, last) = (target.from(area.left, area.top), (width - n) as u32);
    let later = Ahead((SOURCE_LEAD * per_row) as isize);
    for y in 0..area.height() {
        let (from, to) = (
            &source[y * per_row..][..width],
            &mut pixels[y * stride..][..width],
        );
        let ends = [
            blend(load(simd, from, 0), load(simd, to, 0)),
            blend(load(simd, from, last), load(simd, to, last)),
        ];
        for x in [0, width as u32 - 1] {
            later.fetch(simd, from, x);
            ahead.fetch(simd, to, x);
        }
        let aligned = to_cache_line(to.as_ptr()) % n;
        let vectors = to[aligned..].chunks_exact_mut(n);
        for (to, from) in vectors.zip(from[aligned..].chunks_exact(n)) {
            later.fetch(simd, from, 0);
            let from = load(simd, from, 0);
            if !(skips && from.simd_eq(0).all_true()) {
                ahead.fetch(simd, to, 0);
                store::<S>(blend(from, load(simd, to, 0)), to, 0);
            }
        }
        store::<S>(ends[0], to, 0);
        store::<S>(ends[1], to, last);
    }
}
