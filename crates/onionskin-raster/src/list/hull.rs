//! Where in a turned sprite there is anything to see.
//!
//! Sprites have clear margins and corners. The octagon around their other pixels is four slabs, and
//! outside those there is no need to sample.

use rustc_hash::FxHashMap;

use super::{Axis, DrawList, Filter, Paint, Shape, Slab};
use crate::{Area, Bitmap};

/// What a source's column and row count for along each side of the octagon.
const DIRECTIONS: [[i32; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];

/// Everything is forgotten once there are this many.
const MOST_HULLS: usize = 1 << 12;

/// For each direction, the least and the most of any pixel that shows.
type Hull = [[i32; 2]; 4];

/// By the source's version and the rectangle.
#[derive(Clone, Debug, Default)]
pub(super) struct Hulls(FxHashMap<(u64, Area), Hull>);

impl Hulls {
    fn of(&mut self, source: &Bitmap, rect: Area) -> Hull {
        if self.0.len() >= MOST_HULLS {
            self.0.clear();
        }
        *self
            .0
            .entry((source.version(), rect))
            .or_insert_with(|| hull(source, rect))
    }
}

fn hull(source: &Bitmap, rect: Area) -> Hull {
    let mut hull = [[i32::MAX, i32::MIN]; 4];
    for (y, row) in (rect.top..).zip(source.rows(rect)) {
        let Some(first) = row.iter().position(|&pixel| pixel != [0; 4]) else {
            continue;
        };
        let last = row
            .iter()
            .rposition(|&pixel| pixel != [0; 4])
            .unwrap_or(first);
        for x in [rect.left + first as i32, rect.left + last as i32] {
            for ([least, most], [across, down]) in hull.iter_mut().zip(DIRECTIONS) {
                let along = x * across + y * down;
                (*least, *most) = (along.min(*least), along.max(*most));
            }
        }
    }
    hull
}

impl DrawList {
    /// Lets a draw skip what is clear, if it is the pixels `rect` of an image, tilted.
    /// Its operator must not erase.
    pub fn skip_clear_margins(&mut self, (area, shape): (Area, Shape), paint: Paint, rect: Area) {
        let (Shape::Tilted(index), Paint::Image { source, sampling }) = (shape, paint) else {
            return;
        };
        let sampling = &self.samplings[sampling as usize];
        let (u, v) = (&sampling.u, &sampling.v);
        let step = u
            .per_x
            .abs()
            .max(u.per_y.abs())
            .max(v.per_x.abs())
            .max(v.per_y.abs());
        // Distances have to fit a slab, and looking must cost less than painting.
        if step > 2 * Axis::ONE || rect.len() > 8 * area.len() {
            return;
        }
        // A source pixel counts this far from itself, and a smooth edge is sampled this far outside.
        let taps = if sampling.filter == Filter::Cubic {
            2
        } else {
            1
        };
        let outside = if step > Axis::ONE { 2 } else { 1 };
        let readable = Area::new(u.first, v.first, u.last + 1, v.last + 1);
        let read = rect.grown(taps + outside).intersect(readable);
        let hull @ [[left, right], [top, bottom], ..] =
            self.hulls.of(&self.sources[source as usize], read);
        if left > right {
            return;
        }
        // A pixel on the border also stands for those beyond it.
        let on_border = left == u.first || right == u.last || top == v.first || bottom == v.last;
        let spread = taps + if on_border { outside + 1 } else { 0 };
        let bounds = self.tilted[index as usize].bounds.get_or_insert_default();
        for ((bound, [least, most]), [across, down]) in bounds.iter_mut().zip(hull).zip(DIRECTIONS)
        {
            let mix = |u: i64, v: i64| ((u * i64::from(across) + v * i64::from(down)) >> 16) as i32;
            let corner = mix(u.at(area.left, area.top), v.at(area.left, area.top));
            let slab = Slab {
                origin: corner.wrapping_sub((least + most) << 15),
                per_x: mix(u.per_x, v.per_x),
                per_y: mix(u.per_y, v.per_y),
                // The last term is more than dropping 16 bits can add up to.
                reach: ((most - least) << 15)
                    + ((spread * (across + down.abs())) << 16)
                    + (1 << 13),
            };
            *bound = Slab {
                origin: slab.at(-area.left, -area.top),
                ..slab
            };
        }
    }
}
