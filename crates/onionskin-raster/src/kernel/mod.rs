//! The code that touches pixels, written once for every instruction set.
//!
//! Source-over with a colour, a sprite or an upright scaled image has a kernel each, and colours and
//! sprites under other operators have [`direct`]. Every other draw goes through [`general`].

pub(crate) mod blend;
mod direct;
mod fill;
mod general;
mod gradient;
pub(crate) mod lanes;
pub(crate) mod mix;
mod sample;
mod scale;
mod special;
mod sprite;
mod target;
mod warp;

use fearless_simd::{Simd, dispatch};

use crate::cover::{self, cover};
use crate::plan::{Method, Piece, Stamps};
use crate::{Blend, DrawList, Level, Paint, Pixel, Shape};
use lanes::outlined;
pub(crate) use target::Target;

/// Working memory, kept from one draw to the next.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub cover: cover::Scratch,
    batch: Box<general::Batch>,
    scale: Box<scale::Scratch>,
    last_rows: Vec<Pixel>,
}

/// Paints `pieces`, which are within `target` and run from front to back.
pub(crate) fn run(
    level: Level,
    list: &DrawList,
    stamps: &Stamps,
    pieces: &[Piece],
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) {
    let mut rest = pieces;
    while !rest.is_empty() {
        let left = dispatch!(level.simd, simd => paint_while_room(simd, list, stamps, rest, target, scratch));
        rest = &rest[..left];
        if let Some(&piece) = rest.split_off_last() {
            let mut spare = std::mem::take(&mut scratch.last_rows);
            target.make_room(piece.area, &mut spare, &mut |target, area| {
                run(
                    level,
                    list,
                    stamps,
                    &[Piece { area, ..piece }],
                    target,
                    scratch,
                )
            });
            scratch.last_rows = spare;
        }
    }
}

/// Stops at a piece that `target` has no room for, and returns how many are left.
#[inline(always)]
fn paint_while_room<S: Simd>(
    simd: S,
    list: &DrawList,
    stamps: &Stamps,
    pieces: &[Piece],
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) -> usize {
    for (index, piece) in pieces.iter().enumerate().rev() {
        if !target.has_room(piece.area) {
            return index + 1;
        }
        target.aim(
            piece.area,
            pieces.get(index.wrapping_sub(1)).unwrap_or(piece).area,
        );
        match piece.method {
            Method::Stamp(placed) => {
                let (tables, stamp) = ((list, stamps), (piece.draw, placed));
                #[cfg(target_arch = "x86_64")]
                if let Some(avx2) = simd.level().as_avx2()
                    && lanes::lanes::<S>() > 8
                    && stamps.get(placed).run_length == 8
                {
                    sprite::stamp(avx2, tables, stamp, target, piece.area);
                    continue;
                }
                sprite::stamp(simd, tables, stamp, target, piece.area);
            }
            _ => outlined(
                simd,
                #[inline(always)]
                || paint(simd, list, piece, target, scratch),
            ),
        }
    }
    0
}

#[inline(always)]
fn paint<S: Simd>(
    simd: S,
    list: &DrawList,
    piece: &Piece,
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) {
    let (draw, area, replace) = (
        &list.draws[piece.draw as usize],
        piece.area,
        piece.method == Method::Replace,
    );
    let plain = draw.clip.is_none() && draw.blend == Blend::SourceOver;
    match (draw.shape, draw.paint) {
        _ if replace && draw.blend == Blend::Clear => fill::rectangle(simd, [0; 4], target, area),
        (_, Paint::Solid(color)) if plain && replace => fill::rectangle(simd, color, target, area),
        (shape, Paint::Solid(color)) if plain && draw.alpha == 255 => {
            // Thin shapes would leave most of an AVX-512 vector unused, and AVX2 has one more port.
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = simd.level().as_avx2()
                && is_thin(list, shape, area)
            {
                return fill::shape(avx2, list, (area, shape), color, target, &mut scratch.cover);
            }
            fill::shape(simd, list, (area, shape), color, target, &mut scratch.cover);
        }
        (Shape::Full, Paint::Gradient(index)) if plain && draw.alpha == 255 => {
            gradient::fill(simd, &list.gradients[index as usize], target, area);
        }
        (Shape::Full, Paint::Sprite { source, dx, dy }) if plain => {
            let source = &list.sources[source as usize];
            sprite::draw(
                simd,
                source,
                area.moved(dx, dy),
                (draw.alpha, replace),
                target,
                area,
            );
        }
        (Shape::Full, Paint::Image { source, sampling })
            if plain && list.samplings[sampling as usize].is_separable() =>
        {
            let (source, sampling) = (
                &list.sources[source as usize],
                &list.samplings[sampling as usize],
            );
            if replace && sprite::tiles(source, sampling, area) {
                return outlined(
                    simd,
                    #[inline(always)]
                    move || sprite::tile(simd, (source, sampling), target, area),
                );
            }
            scale::draw(
                simd,
                scale::Scaled {
                    source,
                    sampling,
                    alpha: draw.alpha,
                    opaque: replace,
                },
                target,
                area,
                &mut scratch.scale,
            );
        }
        (Shape::Full, _) if direct::serves(draw) => direct::paint(simd, list, draw, target, area),
        (shape, _) => outlined(
            simd,
            #[inline(always)]
            || {
                let mut sink = general::General::new(simd, list, draw, target, &mut scratch.batch);
                cover(simd, list, (area, shape), &mut scratch.cover, &mut sink);
                sink.flush();
            },
        ),
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn is_thin(list: &DrawList, shape: Shape, area: crate::Area) -> bool {
    match shape {
        Shape::Frame(index) => !list.frames[index as usize].inner.0.is_empty(),
        Shape::Mask(_) => false,
        _ => {
            area.width().min(area.height()) <= 8
                || matches!(shape, Shape::Outline(_)) && area.len() <= 1024
        }
    }
}
