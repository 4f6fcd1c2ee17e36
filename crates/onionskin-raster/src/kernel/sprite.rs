//! A source's own pixels at a whole-pixel position.

use fearless_simd::prelude::*;

use super::blend::{Pass, with_operator};
use super::lanes::{Lanes, MOST_LANES, Pairs, lanes, load, outlined, over, scale, store};
use super::target::Ahead;
use super::{Tables, Target, rows};
use crate::plan::{Kernel, Piece, Stamp, TILE_RUN};
use crate::{Area, Bitmap, Blend, Pixel, Sampling};

/// From this width on, clear parts are long enough to predict, and so worth testing for.
const LAYER_WIDTH: usize = 128;

/// Paints `piece` from its stamp.
#[inline(always)]
pub(super) fn stamp<S: Simd>(
    simd: S,
    tables: Tables<'_>,
    stamp: &Stamp,
    piece: &Piece,
    target: &mut Target<'_>,
) {
    let (area, skipped) = (piece.area, (piece.area.top - piece.top) as usize);
    let [blended, opaque] = stamp.runs(skipped, area.height());
    let corner = target
        .index(area.left, area.top)
        .wrapping_sub((skipped * target.stride) as u32);
    let mut place = Place {
        simd,
        pixels: target.pixels,
        corner,
        ahead: target.ahead,
        run_length: stamp.run_length,
    };
    if place.run_length == TILE_RUN {
        return place.paint_runs(
            opaque,
            TILE_RUN,
            #[inline(always)]
            |source, _| source,
        );
    }
    if piece.kernel == Kernel::Stamp {
        place.paint(
            opaque,
            #[inline(always)]
            |source, _| source,
        );
        place.paint(
            blended,
            #[inline(always)]
            |source, below| over::<S>(source, below),
        );
        return;
    }
    let (draw, runs) = (
        &tables.list_of(piece).draws[piece.draw as usize],
        [opaque, blended],
    );
    let styled = Styled {
        place,
        runs,
        alpha: draw.alpha,
    };
    if draw.blend == Blend::SourceOver {
        outlined(
            simd,
            #[inline(always)]
            move || {
                styled.run(
                    simd,
                    #[inline(always)]
                    |source, below| over::<S>(source, below),
                )
            },
        );
    } else {
        with_operator(simd, draw.blend, styled);
    }
}

/// The runs of a stamp that is faded, or under another operator than source-over.
struct Styled<'a, S: Simd> {
    place: Place<'a, S>,
    runs: [(&'a [u32], &'a [Pixel]); 2],
    alpha: u8,
}

impl<S: Simd> Pass<S> for Styled<'_, S> {
    #[inline(always)]
    fn run(mut self, simd: S, blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>) {
        let (alpha, factor) = (
            self.alpha,
            Pairs::<S>::splat(simd, u16::from(self.alpha) + 1),
        );
        for runs in self.runs {
            self.place.paint(
                runs,
                #[inline(always)]
                |source, below| {
                    blend(
                        if alpha == 255 {
                            source
                        } else {
                            scale::<S>(source, factor)
                        },
                        below,
                    )
                },
            );
        }
    }
}

/// Where a stamp goes.
struct Place<'a, S: Simd> {
    simd: S,
    pixels: &'a mut [Pixel],
    corner: u32,
    ahead: Ahead,
    run_length: usize,
}

impl<S: Simd> Place<'_, S> {
    /// With a loop for each length of run.
    #[inline(always)]
    fn paint(&mut self, runs: (&[u32], &[Pixel]), blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>) {
        if self.run_length == lanes::<S>() {
            self.paint_runs(runs, lanes::<S>(), blend)
        } else {
            self.paint_runs(runs, MOST_LANES, blend)
        }
    }

    #[inline(always)]
    fn paint_runs(
        &mut self,
        (offsets, sources): (&[u32], &[Pixel]),
        length: usize,
        blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>,
    ) {
        let Self {
            simd,
            corner,
            ahead,
            ..
        } = *self;
        let (pixels, n) = (&mut *self.pixels, lanes::<S>());
        for (&offset, source) in offsets.iter().zip(sources.chunks_exact(length)) {
            let at = corner.wrapping_add(offset) as usize;
            let run = &mut pixels[at..at + length];
            for line in (0..length).step_by(MOST_LANES) {
                ahead.fetch(simd, run, line as u32);
            }
            ahead.fetch(simd, run, length as u32 - 1);
            for (to, from) in run.chunks_exact_mut(n).zip(source.chunks_exact(n)) {
                store::<S>(blend(load(simd, from, 0), load(simd, to, 0)), to, 0);
            }
        }
    }
}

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
    while copy.top < area.bottom {
        let part = copy.intersect(area);
        target.ahead = Ahead(sheet.right as isize);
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
    let sheet = source.area();
    let source = (
        &source.pixels()[sheet.index(from.left, from.top)..],
        sheet.width(),
    );
    if copy {
        return rows::paint(
            simd,
            source,
            (target, area),
            false,
            #[inline(always)]
            |from, _| from,
        );
    }
    let (factor, skips) = (
        Pairs::<S>::splat(simd, u16::from(alpha) + 1),
        area.width() >= LAYER_WIDTH,
    );
    rows::paint(
        simd,
        source,
        (target, area),
        skips,
        #[inline(always)]
        move |from, below| {
            over::<S>(
                if alpha == 255 {
                    from
                } else {
                    scale::<S>(from, factor)
                },
                below,
            )
        },
    );
}
