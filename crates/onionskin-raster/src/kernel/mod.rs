//! The code that touches pixels, written once for every instruction set.
//!
//! The plan has chosen a [`Kernel`] for each piece; this runs them.

pub(crate) mod blend;
mod direct;
mod fill;
mod general;
mod gradient;
pub(crate) mod lanes;
pub(crate) mod mix;
pub(crate) mod rows;
mod sample;
mod scale;
mod source;
mod special;
mod sprite;
mod stamp;
mod target;
mod warp;

use fearless_simd::Simd;

use crate::cover::{self, cover};
use crate::level::dispatch;
use crate::plan::{Kernel, Piece, Resolved, Sprites};
use crate::{Blend, DrawList, Level, Paint, Pixel, Shape};
use lanes::outlined;
pub(crate) use target::Target;

/// Working memory, kept from one draw to the next. The large parts are made when first needed.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub cover: cover::Scratch,
    batch: Option<Box<general::Batch>>,
    scale: Option<Box<scale::Scratch>>,
    last_rows: Vec<Pixel>,
}

/// What pieces refer to.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    pub list: &'a DrawList,
    pub resolved: &'a Resolved,
    pub sprites: &'a Sprites,
}

impl<'a> Tables<'a> {
    #[inline(always)]
    fn list_of(self, piece: &Piece) -> &'a DrawList {
        self.resolved.list(piece.list, self.list)
    }
}

/// Paints `pieces`, which are within `target` and run from front to back.
pub(crate) fn run(
    level: Level,
    tables: Tables<'_>,
    pieces: &[Piece],
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) {
    let mut rest = pieces;
    while !rest.is_empty() {
        let left =
            dispatch!(level.simd, simd => paint_while_room(simd, tables, rest, target, scratch));
        rest = &rest[..left];
        if let Some(&piece) = rest.split_off_last() {
            let mut spare = std::mem::take(&mut scratch.last_rows);
            target.make_room(piece.area, &mut spare, &mut |target, area| {
                run(level, tables, &[Piece { area, ..piece }], target, scratch)
            });
            scratch.last_rows = spare;
        }
    }
}

/// Stops at a piece that `target` has no room for, and returns how many are left.
#[inline(always)]
fn paint_while_room<S: Simd>(
    simd: S,
    tables: Tables<'_>,
    mut pieces: &[Piece],
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) -> usize {
    while let [.., piece] = pieces {
        if !target.has_room(piece.area) {
            break;
        }
        if piece.kernel == Kernel::PackedStamp {
            let left = outlined(
                simd,
                #[inline(always)]
                || stamp::paint_packed(simd, tables, pieces, target),
            );
            pieces = &pieces[..left];
            continue;
        }
        pieces = &pieces[..pieces.len() - 1];
        target.aim(piece.area, pieces);
        paint(simd, tables, piece, target, scratch);
    }
    pieces.len()
}

/// Each kernel runs in a function of its own.
#[inline(always)]
fn paint<S: Simd>(
    simd: S,
    tables: Tables<'_>,
    piece: &Piece,
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) {
    let (list, area) = (tables.list_of(piece), piece.area);
    let draw = &list.draws[piece.draw as usize];
    let image = |source: u32, sampling: u32| {
        (
            &*list.sources[source as usize],
            &list.samplings[sampling as usize],
        )
    };
    match (piece.kernel, draw.paint) {
        (Kernel::Set, Paint::Solid(color)) => {
            let color = if draw.blend == Blend::Clear {
                [0; 4]
            } else {
                color
            };
            fill::set(simd, color, target, area);
        }
        (Kernel::Fill, Paint::Solid(color)) if draw.shape == Shape::Full => {
            fill::all(simd, color, target, area);
        }
        (Kernel::Fill, Paint::Solid(color)) => {
            let shape = (area, draw.shape);
            // Thin shapes would leave most of an AVX-512 vector unused, and AVX2 has one more port.
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = simd.level().as_avx2()
                && is_thin(list, draw.shape, area)
            {
                return fill::shape(avx2, list, shape, color, target, &mut scratch.cover);
            }
            fill::shape(simd, list, shape, color, target, &mut scratch.cover);
        }
        (Kernel::Stamp | Kernel::StyledStamp, _) => outlined(
            simd,
            #[inline(always)]
            move || stamp::paint(simd, tables, piece, target),
        ),
        (Kernel::Gradient, Paint::Gradient(index)) => outlined(
            simd,
            #[inline(always)]
            move || gradient::fill(simd, &list.gradients[index as usize], target, area),
        ),
        (Kernel::Sprite, Paint::Sprite { source, dx, dy }) => {
            let (source, from) = (&list.sources[source as usize], area.moved(dx, dy));
            sprite::draw(
                simd,
                source,
                from,
                (draw.alpha, piece.replaces),
                target,
                area,
            );
        }
        (Kernel::Tiles, Paint::Image { source, sampling }) => outlined(
            simd,
            #[inline(always)]
            move || sprite::tile(simd, image(source, sampling), target, area),
        ),
        (Kernel::Scaled, Paint::Image { source, sampling }) => {
            let (source, sampling) = image(source, sampling);
            let (opaque, hull) = (piece.replaces, tables.sprites.hull(piece.known));
            let scaled = scale::Scaled {
                source,
                sampling,
                alpha: draw.alpha,
                opaque,
                hull,
            };
            scale::draw(simd, scaled, target, area, made(&mut scratch.scale));
        }
        (Kernel::Direct, _) => direct::paint(simd, list, draw, target, &[area]),
        (_, paint) => outlined(
            simd,
            #[inline(always)]
            || {
                let slabs = match (paint, tables.sprites.hull(piece.known)) {
                    (Paint::Image { source, sampling }, Some(hull)) => {
                        hull.slabs(image(source, sampling).1, area)
                    }
                    _ => None,
                };
                let bounds = slabs.as_slice().as_flattened();
                let mut sink =
                    general::General::new(simd, list, draw, target, made(&mut scratch.batch));
                cover(
                    simd,
                    list,
                    (area, draw.shape),
                    bounds,
                    &mut scratch.cover,
                    &mut sink,
                );
                sink.flush();
            },
        ),
    }
}

/// Apart from the kernels, whose stack it would otherwise enlarge.
#[inline(always)]
fn made<T: Default>(memory: &mut Option<Box<T>>) -> &mut T {
    #[cold]
    #[inline(never)]
    fn make<T: Default>() -> Box<T> {
        Box::default()
    }
    memory.get_or_insert_with(make)
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn is_thin(list: &DrawList, shape: Shape, area: crate::Area) -> bool {
    match shape {
        Shape::Frame(index) => !list.frames[index as usize].inner.0.is_empty(),
        Shape::Mask(_) => false,
        _ => area.width() <= 8 || matches!(shape, Shape::Outline(_)) && area.len() <= 1024,
    }
}
