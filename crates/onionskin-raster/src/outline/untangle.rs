//! Finds which stretches of overlapping polygons really bound the filled region.
//!
//! Adding up signed areas counts an overlap twice, so only those stretches may be added. The
//! winding numbers on the two sides of a polygon differ by one, and change only where it is crossed.
//! So each polygon is followed from its top, where a level ray gives them, through its crossings.

use fearless_simd::dispatch;

use super::crossings::{Crossing, Crossings};
use super::cut::extent_of;
use super::loops::{Loops, side};
use super::{Edge, Point, Rule};
use crate::buckets::Buckets;
use crate::{Area, Level};

/// The most rays that edges may pass, on average and beyond a free number.
const RAYS_PER_EDGE: usize = 128;
const FREE_RAYS: usize = 1 << 18;

#[derive(Clone, Debug, Default)]
pub(super) struct Untangler {
    pub loops: Loops,
    crossings: Crossings,
    tops: Tops,
}

/// The highest corner of each polygon, and the winding number just above it.
#[derive(Clone, Debug, Default)]
struct Tops {
    /// For each polygon, that corner and its place in the lists below, which are sorted by height.
    polygons: Vec<(usize, usize)>,
    buckets: Buckets,
    places: [Vec<f64>; 2],
    windings: Vec<i64>,
}

impl Untangler {
    /// Appends the boundary of the loops, which lie within `extent`, to `edges`.
    /// `None` if they are too crowded; then `edges` may have gained a part of it.
    pub fn run(&mut self, rule: Rule, extent: Area, edges: &mut Vec<Edge>) -> Option<()> {
        let Self {
            loops,
            crossings,
            tops,
        } = self;
        let mut crossings = dispatch!(Level::in_use().simd, simd => {

            let found = crossings.find(simd, loops, extent)?;
            tops.find(loops, extent).map(|()| found)
        })?;
        for (polygon, &(top, place)) in loops.polygons.iter().zip(&tops.polygons) {
            let own = crossings.split_off(..count_before(crossings, polygon.end))?;
            // Only a failure of the arithmetic could end a polygon in another state than it began.
            if change(own) != 0 {
                return None;
            }
            let previous = if top == polygon.start {
                polygon.end
            } else {
                top
            } - 1;
            let leaving = [loops.nudged[top], loops.nudged[top + 1]];
            let leaves_on_the_right = side(leaving, loops.nudged[previous]) > 0.0;
            let at_top = tops.windings[place] as i32 - i32::from(leaves_on_the_right);
            let at_start = at_top - change(&own[..count_before(own, top)]);
            let corners = &loops.corners[polygon.start..=polygon.end];
            follow(corners, polygon.start, own, rule, at_start, edges);
        }
        Some(())
    }
}

fn count_before(crossings: &[Crossing], edge: usize) -> usize {
    crossings.partition_point(|crossing| (crossing.edge as usize) < edge)
}

fn change(crossings: &[Crossing]) -> i32 {
    crossings.iter().map(|crossing| crossing.change).sum()
}

/// Appends the boundary along one polygon, whose edges are named from `first` on. `lower` is the
/// lower of the winding numbers beside its start.
fn follow(
    corners: &[[i32; 2]],
    first: usize,
    crossings: &[Crossing],
    rule: Rule,
    mut lower: i32,
    edges: &mut Vec<Edge>,
) {
    let downwards = |lower| i32::from(rule.contains(lower + 1)) - i32::from(rule.contains(lower));
    let (mut from, mut reached) = (corners[0], 0);
    let ends = crossings
        .iter()
        .map(|crossing| (crossing.edge as usize - first, crossing.at, crossing.change));
    let last = corners.len() - 1;
    for (edge, end, change) in ends.chain([(last - 1, corners[last], 0)]) {
        let winding = downwards(lower);
        if winding != 0 {
            let passed = corners[reached + 1..edge + 1].iter();
            edges
                .extend(passed.map(|&to| Edge::new(std::mem::replace(&mut from, to), to, winding)));
            edges.push(Edge::new(from, end, winding));
        }
        (from, reached, lower) = (end, edge, lower + change);
    }
}

impl Tops {
    /// `None` if there are too many polygons side by side.
    #[inline(always)]
    fn find(&mut self, loops: &Loops, extent: Area) -> Option<()> {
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
