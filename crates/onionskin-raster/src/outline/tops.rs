//! The winding number above each polygon, counted along a level ray from its highest corner.

use super::Point;
use super::cut::extent_of;
use super::loops::{Loops, side};
use crate::Area;
use crate::buckets::Buckets;

/// The most rays that edges may pass, on average and beyond a free number.
const RAYS_PER_EDGE: usize = 128;
const FREE_RAYS: usize = 1 << 18;

/// The highest corner of each polygon, and the winding number just above it.
#[derive(Clone, Debug, Default)]
pub(super) struct Tops {
    /// For each polygon, that corner and its place in the lists below, which are sorted by height.
    polygons: Vec<(usize, usize)>,
    buckets: Buckets,
    places: [Vec<f64>; 2],
    windings: Vec<i64>,
}

impl Tops {
    /// For each polygon, its highest corner and the winding number just above that.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (usize, i32)> {
        self.polygons
            .iter()
            .map(|&(top, place)| (top, self.windings[place] as i32))
    }

    /// `None` if there are too many polygons side by side.
    #[inline(always)]
    pub fn find(&mut self, loops: &Loops, extent: Area) -> Option<()> {
        let count = loops.polygons.len();
        let shift = (extent.height() / (4 * count) + 1)
            .next_power_of_two()
            .ilog2();
        // The first bucket is empty, so that each of the others has one before it.
        let bucket = |y: i32| ((y - extent.top) as usize >> shift) + 1;
        self.polygons.clear();
        self.buckets.reset(bucket(extent.bottom) + 1);
        for polygon in &loops.polygons {
            let corners = polygon.clone().zip(&loops.nudged[polygon.clone()]);
            let higher = |a: (usize, &Point), b: (usize, &Point)| a.1[1] < b.1[1];
            let (top, _) =
                corners.reduce(|best, next| if higher(next, best) { next } else { best })?;
            self.buckets.count(bucket(loops.corners[top][1]));
            self.polygons.push((top, 0));
        }
        self.buckets.total();
        self.windings.clear();
        self.windings.resize(count, 0);
        let [xs, ys] = &mut self.places;
        xs.resize(count, 0.0);
        ys.resize(count, 0.0);
        for (top, place) in &mut self.polygons {
            *place = self.buckets.place(bucket(loops.corners[*top][1]));
            [xs[*place], ys[*place]] = loops.nudged[*top];
        }
        if count == 1 {
            return Some(());
        }
        let (most, mut passed) = (FREE_RAYS + RAYS_PER_EDGE * loops.corners.len(), 0);
        let buckets = &self.buckets;
        let level_with =
            |top: i32, bottom: i32| buckets.end(bucket(top) - 1)..buckets.end(bucket(bottom));
        for (polygon, &(_, own)) in loops.polygons.iter().zip(&self.polygons) {
            // A ray that starts beside a polygon passes as much of it one way as the other.
            let reach = extent_of(&loops.corners[polygon.clone()]).grown(1);
            let mut near = level_with(reach.top + 1, reach.bottom - 1);
            passed += near.len();
            let columns = f64::from(reach.left)..f64::from(reach.right);
            if passed > most || !near.any(|place| (place != own) & columns.contains(&xs[place])) {
                continue;
            }
            loops.each_edge(
                std::slice::from_ref(polygon),
                #[inline(always)]
                |edge, [a, b]| {
                    let near = level_with(a[1].min(b[1]), a[1].max(b[1]));
                    passed += near.len();
                    if passed > most || near.is_empty() {
                        return;
                    }
                    let ends @ [from, to] = [loops.nudged[edge], loops.nudged[edge + 1]];
                    let tops = xs[near.clone()].iter().zip(&ys[near.clone()]);
                    for ((&x, &y), winding) in tops.zip(&mut self.windings[near]) {
                        let downwards = i64::from(from[1] < y) - i64::from(to[1] < y);
                        let is_past = (side(ends, [x, y]) < 0.0) == (downwards > 0);
                        *winding += if is_past { downwards } else { 0 };
                    }
                },
            );
        }
        (passed <= most).then_some(())
    }
}
