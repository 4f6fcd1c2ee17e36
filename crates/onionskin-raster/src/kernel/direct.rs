//! A colour or a sprite under any operator, where it covers whole pixels and nothing clips it.

use fearless_simd::prelude::*;

use super::blend::{Pass, with_operator};
use super::lanes::{Lanes, faded, splat};
use super::source::Rows;
use super::{Target, rows};
use crate::{Area, Draw, DrawList, Paint};

/// Whether [`paint`] can do `draw`.
#[inline(always)]
pub(super) fn serves(draw: &Draw) -> bool {
    draw.clip.is_none() && matches!(draw.paint, Paint::Solid(_) | Paint::Sprite { .. })
}

/// Paints all of each of `areas`.
#[inline(never)]
pub(super) fn paint<S: Simd>(
    simd: S,
    list: &DrawList,
    draw: &Draw,
    target: &mut Target<'_>,
    areas: &[Area],
) {
    with_operator(
        simd,
        draw.blend,
        Whole {
            list,
            draw,
            target,
            areas,
        },
    );
}

struct Whole<'a, 'b> {
    list: &'a DrawList,
    draw: &'a Draw,
    target: &'a mut Target<'b>,
    areas: &'a [Area],
}

impl<S: Simd> Pass<S> for Whole<'_, '_> {
    #[inline(always)]
    fn run(self, simd: S, blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>) {
        let Draw { paint, alpha, .. } = *self.draw;
        for &area in self.areas {
            let place = (&mut *self.target, area);
            match paint {
                Paint::Solid(color) => {
                    let colors = faded::<S>(splat(simd, color), alpha);
                    rows::any_width(
                        simd,
                        color,
                        place,
                        false,
                        #[inline(always)]
                        |_, below| blend(colors, below),
                    );
                }
                Paint::Sprite { source, dx, dy } => {
                    let source = Rows::of(&self.list.sources[source as usize], area.moved(dx, dy));
                    rows::any_width(
                        simd,
                        source,
                        place,
                        false,
                        #[inline(always)]
                        |from, below| blend(faded::<S>(from, alpha), below),
                    );
                }
                _ => unreachable!("the draw is not served"),
            }
        }
    }
}
