//! The code that touches pixels, written once for every instruction set.
//!
//! Source-over with a colour, a sprite or an upright scaled image has a kernel each. Every other
//! draw goes through [`general`].

pub(crate) mod blend;
mod fill;
mod general;
mod gradient;
pub(crate) mod lanes;
pub(crate) mod mix;
mod sample;
mod scale;
mod sprite;

use fearless_simd::Simd;

use crate::cover::{Scratch, cover};
use crate::cull::Piece;
use crate::{Area, Blend, DrawList, Paint, Pixel, Shape};
use lanes::outlined;

/// Whole rows of the picture being drawn.
#[derive(Debug)]
pub(crate) struct Target<'a> {
    pub pixels: &'a mut [Pixel],
    pub area: Area,
}

impl Target<'_> {
    /// The pixel at `x`, `y` and all that follow it.
    #[inline(always)]
    fn from(&mut self, x: i32, y: i32) -> &mut [Pixel] {
        &mut self.pixels[self.area.index(x, y)..]
    }

    /// For each row of `area`, its first pixel and those up to the next row's first.
    #[inline(always)]
    fn rows(&mut self, area: Area) -> impl Iterator<Item = &mut [Pixel]> {
        let stride = self.area.width();
        self.from(area.left, area.top)
            .chunks_mut(stride)
            .take(area.height())
    }
}

/// Paints the part of each of `pieces` that is in `target`.
#[inline(always)]
pub(crate) fn run<S: Simd>(
    simd: S,
    list: &DrawList,
    pieces: &[Piece],
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) {
    for piece in pieces {
        let area = piece.area.intersect(target.area);
        if area.is_empty() {
            continue;
        }
        let draw = &list.draws[piece.draw as usize];
        match (draw.shape, draw.paint, draw.blend, draw.clip) {
            (
                Shape::Full,
                Paint::Sprite { source, dx, dy },
                Blend::SourceOver | Blend::Copy,
                None,
            ) if draw.alpha == 255 || draw.blend == Blend::SourceOver => {
                let source = &list.sources[source as usize];
                let copy = draw.blend == Blend::Copy || piece.opaque;
                sprite::draw(
                    simd,
                    source,
                    area.moved(dx, dy),
                    (draw.alpha, copy),
                    target,
                    area,
                );
            }
            (Shape::Full, Paint::Solid(_), Blend::Clear, None) => {
                fill::set(simd, [0; 4], target, area)
            }
            (shape, Paint::Solid(color), Blend::SourceOver, None) if draw.alpha == 255 => outlined(
                simd,
                #[inline(always)]
                || {
                    cover(
                        simd,
                        list,
                        (area, shape),
                        scratch,
                        &mut fill::Fill::new(simd, color, target),
                    )
                },
            ),
            (Shape::Full, Paint::Image { source, sampling }, Blend::SourceOver, None)
                if list.samplings[sampling as usize].is_separable() =>
            {
                let (source, sampling) = (
                    &list.sources[source as usize],
                    &list.samplings[sampling as usize],
                );
                scale::draw(
                    simd,
                    source,
                    sampling,
                    (draw.alpha, piece.opaque),
                    target,
                    area,
                );
            }
            (shape, ..) => outlined(
                simd,
                #[inline(always)]
                || {
                    cover(
                        simd,
                        list,
                        (area, shape),
                        scratch,
                        &mut general::General::new(simd, list, draw, target),
                    )
                },
            ),
        }
    }
}
