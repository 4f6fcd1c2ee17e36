//! A colour or a sprite under any operator, where it covers whole pixels and nothing clips it.

use fearless_simd::prelude::*;

use super::Target;
use super::blend::{Pass, with_operator};
use super::lanes::{
    Lanes, MOST_LANES, Pairs, lanes, load, load_partly, scale, store, store_leading,
};
use crate::{Area, Draw, DrawList, Paint, Pixel};

/// Whether [`paint`] can do `draw`.
#[inline(always)]
pub(super) fn serves(draw: &Draw) -> bool {
    draw.clip.is_none() && matches!(draw.paint, Paint::Solid(_) | Paint::Sprite { .. })
}

/// Paints all of `area`.
#[inline(never)]
pub(super) fn paint<S: Simd>(
    simd: S,
    list: &DrawList,
    draw: &Draw,
    target: &mut Target<'_>,
    area: Area,
) {
    let colors;
    let (source, per_row) = match draw.paint {
        Paint::Sprite { source, dx, dy } => {
            let source = &list.sources[source as usize];
            let first = source.area().index(area.left + dx, area.top + dy);
            (&source.pixels()[first..], source.area().width())
        }
        Paint::Solid(color) => {
            colors = [color; MOST_LANES];
            (&colors[..], 0)
        }
        _ => unreachable!("the draw is not served"),
    };
    let rows = Rows {
        source,
        per_row,
        alpha: draw.alpha,
        target,
        area,
    };
    with_operator(simd, draw.blend, rows);
}

struct Rows<'a, 'b> {
    /// From the pixel for the area's corner on, and how far apart its rows are: 0 for one colour.
    source: &'a [Pixel],
    per_row: usize,
    alpha: u8,
    target: &'a mut Target<'b>,
    area: Area,
}

impl<S: Simd> Pass<S> for Rows<'_, '_> {
    #[inline(always)]
    fn run(self, simd: S, blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>) {
        let Self {
            per_row,
            alpha,
            target,
            area,
            ..
        } = self;
        let (ahead, width, n) = (target.ahead, area.width(), lanes::<S>());
        let factor = Pairs::<S>::splat(simd, u16::from(alpha) + 1);
        for (row, y) in (area.top..area.bottom).enumerate() {
            let source = &self.source[row * per_row..];
            let (vectors, rest) = target.from(area.left, y).split_at_mut(width - width % n);
            let mut at = 0;
            if per_row == 0 {
                let from = scale::<S>(load(simd, source, 0), factor);
                for to in vectors.chunks_exact_mut(n) {
                    ahead.fetch(simd, to, 0);
                    store::<S>(blend(from, load(simd, to, 0)), to, 0);
                }
            } else {
                at = vectors.len();
                for (to, from) in vectors
                    .chunks_exact_mut(n)
                    .zip(source[..at].chunks_exact(n))
                {
                    ahead.fetch(simd, to, 0);
                    let from = load(simd, from, 0);
                    let from = if alpha == 255 {
                        from
                    } else {
                        scale::<S>(from, factor)
                    };
                    store::<S>(blend(from, load(simd, to, 0)), to, 0);
                }
            }
            ahead.fetch(simd, rest, 0);
            if width % n > 0 {
                let (from, below) = (load_partly(simd, &source[at..]), load(simd, rest, 0));
                store_leading::<S>(blend(scale::<S>(from, factor), below), width % n, rest);
            }
        }
    }
}
