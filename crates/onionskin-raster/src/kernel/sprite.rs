//! A source's own pixels at a whole-pixel position.

use fearless_simd::prelude::*;

use super::Target;
use super::blend::blend;
use super::lanes::{
    Lanes, MOST_LANES, Pairs, add, choose, lanes, leading, load, load_partly, outlined, over,
    paint_over, scale, store,
};
use super::target::Ahead;
use crate::plan::{Placed, Stamps};
use crate::{Area, Bitmap, Blend, DrawList, Pixel};

/// Paints the rows of `area` of the draw numbered `draw`, from its stamp.
#[inline(always)]
pub(super) fn stamp<S: Simd>(
    simd: S,
    (list, stamps): (&DrawList, &Stamps),
    (draw, placed): (u32, Placed),
    target: &mut Target<'_>,
    area: Area,
) {
    let (stamp, skipped) = (stamps.get(placed), (area.top - placed.top) as usize);
    let [blended, opaque] = stamps.runs(stamp, skipped, area.height());
    let corner = target
        .index(area.left, area.top)
        .wrapping_sub((skipped * target.stride) as u32);
    let mut place = Place {
        simd,
        pixels: target.pixels,
        corner,
        ahead: target.ahead,
        run_length: stamp.run_length.into(),
    };
    if placed.plain {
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
    outlined(
        simd,
        #[inline(always)]
        move || {
            let draw = &list.draws[draw as usize];
            let (mut place, factor) = (place, Pairs::<S>::splat(simd, u16::from(draw.alpha) + 1));
            for runs in [opaque, blended] {
                match (draw.blend, draw.alpha) {
                    (Blend::SourceOver, _) => place.paint(
                        runs,
                        #[inline(always)]
                        |source, below| over::<S>(scale::<S>(source, factor), below),
                    ),
                    (Blend::Lighter, 255) => place.paint(
                        runs,
                        #[inline(always)]
                        |source, below| add::<S>(source, below),
                    ),
                    (Blend::DestinationOut, 255) => place.paint(
                        runs,
                        #[inline(always)]
                        |source, below| blend::<S>(Blend::DestinationOut, source, below),
                    ),
                    (mode, _) => place.paint_runs(
                        runs,
                        place.run_length,
                        #[inline(always)]
                        |source, below| blend::<S>(mode, scale::<S>(source, factor), below),
                    ),
                }
            }
        },
    );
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
            ahead.fetch(simd, run, 0);
            ahead.fetch(simd, run, length as u32 - 1);
            for (to, from) in run.chunks_exact_mut(n).zip(source.chunks_exact(n)) {
                store::<S>(blend(load(simd, from, 0), load(simd, to, 0)), to, 0);
            }
        }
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
    let (sheet, ahead, width, n) = (source.area(), target.ahead, area.width(), lanes::<S>());
    let whole = width - width % n;
    let (last, factor) = (
        leading(simd, width - whole),
        Pairs::<S>::splat(simd, u16::from(alpha) + 1),
    );
    for (source_y, y) in (from.top..).zip(area.top..area.bottom) {
        let (source, row) = (
            &source.pixels()[sheet.index(from.left, source_y)..],
            target.from(area.left, y),
        );
        for (to, from) in row[..whole]
            .chunks_exact_mut(n)
            .zip(source[..whole].chunks_exact(n))
        {
            ahead.fetch(simd, to, 0);
            match (copy, alpha) {
                (true, _) => store::<S>(load(simd, from, 0), to, 0),
                (false, 255) => paint_over::<S>(load(simd, from, 0), to, 0),
                _ => paint_over::<S>(scale::<S>(load(simd, from, 0), factor), to, 0),
            }
        }
        ahead.fetch(simd, row, width as u32 - 1);
        if whole < width {
            let (from, to) = (load_partly(simd, &source[whole..]), &mut row[whole..]);
            if copy {
                store::<S>(choose::<S>(last, from, load(simd, to, 0)), to, 0);
            } else {
                paint_over::<S>(scale::<S>(from & last, factor), to, 0);
            }
        }
    }
}
