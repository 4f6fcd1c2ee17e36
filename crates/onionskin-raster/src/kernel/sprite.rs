//! A source's own pixels at a whole-pixel position.

use fearless_simd::prelude::*;

use super::lanes::{faded, instead, over};
use super::source::Rows;
use super::target::Ahead;
use super::{Target, rows};
use crate::{Area, Bitmap, Sampling};

/// From this width on, clear parts are long enough to predict, and so worth testing for.
const LAYER_WIDTH: usize = 128;

/// Replaces `area` with a pattern that is copies of its source, one copy at a time.
#[inline(always)]
pub(super) fn tile<S: Simd>(
    simd: S,
    (source, Sampling { u, v, .. }): (&Bitmap, &Sampling),
    target: &mut Target<'_>,
    area: Area,
) {
    let (sheet, column, row) = (
        source.area(),
        u.pixel(area.left, area.top),
        v.pixel(area.left, area.top),
    );
    let mut copy = sheet.moved(area.left - column, area.top - row);
    target.ahead = Ahead(sheet.right as isize);
    while copy.top < area.bottom {
        let part = copy.intersect(area);
        draw(
            simd,
            source,
            part.moved(-copy.left, -copy.top),
            (255, true),
            target,
            part,
        );
        copy = match copy.right < area.right {
            true => copy.moved(sheet.right, 0),
            false => sheet.moved(area.left - column, copy.bottom),
        };
    }
}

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
    let source = Rows::of(source, from);
    if copy {
        return rows::paint(
            simd,
            source,
            (target, area),
            false,
            #[inline(always)]
            |from, _| instead::<S>(from),
        );
    }
    rows::paint(
        simd,
        source,
        (target, area),
        area.width() >= LAYER_WIDTH,
        #[inline(always)]
        move |from, below| over::<S>(faded::<S>(from, alpha), below),
    );
}
