//! Sprites that recur, from their stamps.

use fearless_simd::prelude::*;

use super::blend::{Pass, with_operator};
use super::lanes::{Lanes, MOST_LANES, faded, instead, lanes, load, outlined, over, store};
use super::source::Rows;
use super::target::Ahead;
use super::{Tables, Target, rows};
use crate::plan::{Kernel, Packed, Piece, Runs, Stamp};
use crate::{Area, Blend, Pixel};

/// Does `$work` with vectors of `$length` pixels, or else the widest.
macro_rules! in_vectors_of {
    ($length:expr, $simd:ident => $work:expr) => {
        #[cfg(target_arch = "x86_64")]
        if let Some($simd) = $simd
            .level()
            .as_avx2()
            .filter(|_| lanes::<S>() > 8 && $length <= 8)
        {
            return $work;
        }
        return $work;
    };
}

/// Paints the last of `pieces` for as long as they are packed stamps at full strength that `target`
/// has room for. Returns how many are left. With no call in it, this loop costs little for each.
#[inline(always)]
pub(super) fn paint_packed<S: Simd>(
    simd: S,
    tables: Tables<'_>,
    mut pieces: &[Piece],
    target: &mut Target<'_>,
) -> usize {
    let target = &mut Target {
        pixels: target.pixels,
        ..*target
    };
    while let [before @ .., piece] = pieces {
        if piece.kernel != Kernel::PackedStamp || !target.has_room(piece.area) {
            break;
        }
        pieces = before;
        target.aim(piece.area, before);
        if let Stamp::Packed(stamp) = tables.sprites.stamp(piece.known) {
            fitting_packed::<S, true>(simd, stamp, (piece, 255), target);
        }
    }
    pieces.len()
}

/// Paints `piece`, which is any other stamp.
#[inline(always)]
pub(super) fn paint<S: Simd>(simd: S, tables: Tables<'_>, piece: &Piece, target: &mut Target<'_>) {
    let draw = &tables.list_of(piece).draws[piece.draw as usize];
    match tables.sprites.stamp(piece.known) {
        Stamp::Packed(stamp) => {
            fitting_packed::<S, false>(simd, stamp, (piece, draw.alpha), target)
        }
        Stamp::Runs(stamp) => {
            in_vectors_of!(stamp.length, simd => runs(simd, stamp, piece, (draw.alpha, draw.blend), target));
        }
    }
}

#[inline(always)]
fn fitting_packed<S: Simd, const FULL: bool>(
    simd: S,
    stamp: &Packed,
    piece: (&Piece, u8),
    target: &mut Target<'_>,
) {
    in_vectors_of!(stamp.per_row, simd => packed::<_, FULL>(simd, stamp, piece, target));
}

/// `alpha` is 255 if it is at `FULL` strength.
#[inline(always)]
fn packed<S: Simd, const FULL: bool>(
    simd: S,
    stamp: &Packed,
    (piece, alpha): (&Piece, u8),
    target: &mut Target<'_>,
) {
    let whole = stamp.area.moved(piece.area.left, piece.top);
    let area = Area {
        top: whole.top.max(piece.area.top),
        bottom: whole.bottom.min(piece.area.bottom),
        ..whole
    };
    let source = Rows::<false> {
        pixels: &stamp.pixels.padded,
        at: stamp.pixels.padding as u32 + (area.top - whole.top) as u32 * stamp.per_row,
        per_row: stamp.per_row,
    };
    if FULL && stamp.opaque {
        return rows::narrow(
            simd,
            source,
            (target, area),
            #[inline(always)]
            |from, _| instead::<S>(from),
        );
    }
    rows::narrow(
        simd,
        source,
        (target, area),
        #[inline(always)]
        move |from, below| over::<S>(faded::<S>(from, alpha), below),
    );
}

#[inline(always)]
fn runs<S: Simd>(
    simd: S,
    stamp: &Runs,
    piece: &Piece,
    (alpha, blend): (u8, Blend),
    target: &mut Target<'_>,
) {
    let (area, skipped) = (piece.area, (piece.area.top - piece.top) as usize);
    let [blended, opaque] = stamp.in_rows(skipped, area.height());
    let corner = target
        .index(area.left, area.top)
        .wrapping_sub((skipped * target.stride) as u32);
    let mut place = Place {
        simd,
        pixels: target.pixels,
        corner,
        ahead: target.ahead,
        run_length: stamp.length,
    };
    if piece.kernel == Kernel::Stamp {
        place.paint(
            opaque,
            #[inline(always)]
            |source, _| source,
        );
        return place.paint(
            blended,
            #[inline(always)]
            |source, below| over::<S>(source, below),
        );
    }
    let runs = [opaque, blended];
    let styled = Styled { place, runs, alpha };
    if blend == Blend::SourceOver {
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
        with_operator(simd, blend, styled);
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
    fn run(mut self, _: S, blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>) {
        let alpha = self.alpha;
        for runs in self.runs {
            self.place.paint(
                runs,
                #[inline(always)]
                |source, below| blend(faded::<S>(source, alpha), below),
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
