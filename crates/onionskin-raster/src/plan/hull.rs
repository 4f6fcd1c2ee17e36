//! Where in a resampled sprite there is anything to see.
//!
//! Sprites have clear margins and corners. Outside the octagon around their other pixels there is no
//! need to sample.

use std::ops::Range;

use crate::{Area, Axis, Bitmap, Draw, Filter, Sampling, Shape, Slab};

/// What a source's column and row count for along each side of the octagon.
const DIRECTIONS: [[i32; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];

/// For each direction, the least and the most of any pixel that shows. `None` if none does.
#[derive(Debug)]
pub(crate) struct Hull(Option<[[i32; 2]; 4]>);

impl Hull {
    /// The source pixels that `draw` can read, by a rule that does not depend on where it is.
    /// `None` if its hull would be of no use.
    #[inline]
    pub(super) fn rect_for(draw: &Draw, sampling: &Sampling) -> Option<Area> {
        let (part, Sampling { u, v, .. }) = (draw.part.area(), sampling);
        // Looking must cost less than painting.
        if part.is_empty() || part.len() > 16 * draw.area.len() {
            return None;
        }
        let readable = Area::new(u.first, v.first, u.last + 1, v.last + 1);
        if draw.shape != Shape::Full {
            let [taps, outside] = turned_reach(sampling)?;
            return Some(part.grown(taps + outside).intersect(readable));
        }
        let (rect, read) = (
            part.grown(1).intersect(readable),
            sampling.footprint(draw.area),
        );
        (rect.intersect(read) == read).then_some(rect)
    }

    /// That of the pixels `rect` of `source`.
    pub(super) fn of(source: &Bitmap, rect: Area) -> Self {
        let mut hull = None;
        for (y, row) in (rect.top..).zip(source.rows(rect)) {
            let shows = |pixel: &[u8; 4]| *pixel != [0; 4];
            for x in [row.iter().position(shows), row.iter().rposition(shows)]
                .into_iter()
                .flatten()
            {
                let sides = hull.get_or_insert([[i32::MAX, i32::MIN]; 4]);
                for ([least, most], [across, down]) in sides.iter_mut().zip(DIRECTIONS) {
                    let along = (rect.left + x as i32) * across + y * down;
                    (*least, *most) = (along.min(*least), along.max(*most));
                }
            }
        }
        Self(hull)
    }

    /// For an image that is upright and not upside down, the rows of `part` of the picture that
    /// can show, counted from its top.
    #[inline(always)]
    pub fn rows_within(&self, sampling: &Sampling, part: Area) -> Range<usize> {
        let (read, v) = (sampling.footprint(part), &sampling.v);
        let Some([[left, right], [top, bottom], sums, differences]) = self.0 else {
            return 0..0;
        };
        let (first, last) = (read.left.max(left), right.min(read.right - 1));
        let top = top.max(sums[0] - last).max(first - differences[1]);
        let bottom = bottom.min(sums[1] - first).min(last - differences[0]) + 1;
        if first > last || top.max(read.top) >= bottom.min(read.bottom) {
            return 0..0;
        }
        let mut rows = 0..part.height();
        let first_to_reach = |row: i32| {
            let distance = ((i64::from(row) << 32) - v.at(0, part.top)).max(0) as u64;
            (distance.div_ceil(v.per_y as u64) as usize).min(part.height())
        };
        // Past either end of what is read, the row there goes on.
        if top > read.top {
            rows.start = first_to_reach(top - i32::from(sampling.filter != Filter::Nearest));
        }
        if bottom < read.bottom {
            rows.end = first_to_reach(bottom);
        }
        rows
    }

    /// For a turned image that is painted over `area`, slabs outside any of which it is clear.
    #[inline]
    pub fn slabs(&self, sampling: &Sampling, area: Area) -> Option<[Slab; 4]> {
        let (Sampling { u, v, .. }, [taps, outside]) = (sampling, turned_reach(sampling)?);
        let hull @ [[left, right], [top, bottom], ..] = self.0?;
        // A pixel on the border also stands for those beyond it.
        let on_border = left == u.first || right == u.last || top == v.first || bottom == v.last;
        let spread = taps + if on_border { outside + 1 } else { 0 };
        let mut slabs = [Slab::default(); 4];
        for ((bound, [least, most]), [across, down]) in slabs.iter_mut().zip(hull).zip(DIRECTIONS) {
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
        Some(slabs)
    }
}

/// How far from itself a source pixel of a turned image counts, and how far outside its smooth edge
/// is sampled. `None` if it is so reduced that distances would not fit a slab.
#[inline]
fn turned_reach(Sampling { u, v, filter }: &Sampling) -> Option<[i32; 2]> {
    let step = u
        .per_x
        .abs()
        .max(u.per_y.abs())
        .max(v.per_x.abs())
        .max(v.per_y.abs());
    (step <= 2 * Axis::ONE).then(|| {
        [
            1 + i32::from(*filter == Filter::Cubic),
            1 + i32::from(step > Axis::ONE),
        ]
    })
}
