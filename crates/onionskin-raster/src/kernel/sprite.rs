//! A source's own pixels at a whole-pixel position.

use fearless_simd::prelude::*;

use super::Target;
use super::lanes::{Pairs, choose, lanes, leading, load, paint_over, scale, store};
use crate::{Area, Bitmap};

/// Paints the pixels `from` of `source` onto `area`, which is as large, or with `copy` replaces it.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    source: &Bitmap,
    from: Area,
    (alpha, copy): (u8, bool),
    target: &mut Target<'_>,
    area: Area,
) {
    let sheet = source.area();
    let sources = source.pixels()[sheet.index(from.left, from.top)..].chunks(sheet.width());
    let rows = target.rows(area).zip(sources);
    let (width, n) = (area.width(), lanes::<S>());
    let whole = width - width % n;
    let last = leading(simd, width - whole);
    if copy && whole == 0 {
        for (row, source) in rows {
            store::<S>(choose::<S>(last, load(simd, source), load(simd, row)), row);
        }
    } else if copy {
        for (row, source) in rows {
            for (to, from) in row[..whole]
                .chunks_exact_mut(n)
                .zip(source[..whole].chunks_exact(n))
            {
                store::<S>(load(simd, from), to);
            }
            if whole < width {
                store::<S>(
                    load(simd, &source[width - n..width]),
                    &mut row[width - n..width],
                );
            }
        }
    } else {
        let factor = Pairs::<S>::splat(simd, u16::from(alpha) + 1);
        for (row, source) in rows {
            for (to, from) in row[..whole]
                .chunks_exact_mut(n)
                .zip(source[..whole].chunks_exact(n))
            {
                let pixels = load(simd, from);
                paint_over::<S>(
                    if alpha == 255 {
                        pixels
                    } else {
                        scale::<S>(pixels, factor)
                    },
                    to,
                );
            }
            if whole < width {
                let pixels = load(simd, &source[whole..]) & last;
                paint_over::<S>(
                    if alpha == 255 {
                        pixels
                    } else {
                        scale::<S>(pixels, factor)
                    },
                    &mut row[whole..],
                );
            }
        }
    }
}
