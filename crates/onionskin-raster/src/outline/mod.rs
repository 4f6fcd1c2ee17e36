//! Polygons in, edges out: cut to the drawing area, and with their overlaps taken away.

mod chain;
mod cut;
mod edge;
mod untangle;

use std::ops::Range;

pub(crate) use edge::{Edge, Line};
use untangle::Untangler;

use crate::{Area, FineRect};

/// A position in pixels: x, then y.
pub type Point = [f64; 2];

/// Which pixels of a set of polygons are inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Those that the polygons wind around.
    NonZero,
    /// Those that they wind around an odd number of times.
    EvenOdd,
}

impl Rule {
    /// Whether a point with this winding number is inside.
    #[inline(always)]
    pub fn contains(self, winding: i32) -> bool {
        winding & if self == Self::NonZero { -1 } else { 1 } != 0
    }
}

/// A set of closed polygons, as edges.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Whether pixels are covered wholly or not at all, by which half is larger. This is for convex shapes.
    pub hard: bool,
    /// The rule to apply if the edges still overlap; `None` if they are just the boundary.
    pub(crate) crowded: Option<Rule>,
    pub(crate) area: Area,
    /// Its entries in the list's edges.
    pub(crate) edges: Range<usize>,
}

/// Any outline may take this many steps to untangle. Beyond that it has to keep making progress.
const FREE_STEPS: usize = 20_000;

/// About how many steps each crossing takes.
const STEPS_PER_CROSSING: f64 = 6.0;

/// Working memory for making outlines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outliner {
    points: Vec<[i32; 2]>,
    untangler: Untangler,
}

impl Outliner {
    /// The part of `polygons` that is within `bounds`. Its edges are appended to `edges`.
    pub fn outline<'a>(
        &mut self,
        polygons: impl Iterator<Item = &'a [Point]>,
        rule: Rule,
        bounds: Area,
        edges: &mut Vec<Edge>,
    ) -> Outline {
        let Self { points, untangler } = self;
        let (first, mut extent, mut simple) = (edges.len(), Area::default(), true);
        untangler.chains.clear();
        let mut polygons = polygons.filter(|polygon| polygon.len() > 2).peekable();
        while let Some(polygon) = polygons.next() {
            let reach = cut::cut(polygon, bounds, points);
            if !reach.is_empty() {
                extent = extent.union(reach);
                Edge::around(points, edges);
                simple &= polygons.peek().is_none() && is_convex(polygon);
                if !simple {
                    untangler.chains.add(points);
                }
            }
        }
        let crowded = !simple && self.untangle(rule, extent, first, edges).is_none();
        Outline {
            hard: false,
            crowded: crowded.then_some(rule),
            area: FineRect(extent).touched(),
            edges: first..edges.len(),
        }
    }

    /// Replaces the edges from `first` on by the boundary, unless that would take too long.
    fn untangle(
        &mut self,
        rule: Rule,
        extent: Area,
        first: usize,
        edges: &mut Vec<Edge>,
    ) -> Option<()> {
        let (end, chains) = (edges.len(), self.untangler.chains.chains.len());
        let reach = |axis: usize| {
            edges[first..]
                .iter()
                .map(|edge| u64::from(edge.top[axis].abs_diff(edge.bottom[axis])))
                .sum::<u64>()
        };
        let (across, down) = (reach(0), reach(1));
        let budget = FREE_STEPS + 4 * chains;
        // What edges of these lengths would come to if they were thrown into the box at random.
        let crossings =
            (across as f64 * down as f64 / extent.len() as f64).min((chains * chains) as f64);
        if crossings * STEPS_PER_CROSSING > (budget + (down >> 8) as usize) as f64 {
            return None;
        }
        let done = self
            .untangler
            .run(rule, [extent.top, extent.bottom], budget, edges);
        edges.drain(if done.is_some() {
            first..end
        } else {
            end..edges.len()
        });
        done
    }
}

/// Whether `polygon` always turns the same way and goes round once.
fn is_convex(polygon: &[Point]) -> bool {
    const STRAIGHT: f64 = 1e-9;
    // Going round once, the heading passes from one half of the compass to the other twice.
    let half = |[x, y]: Point| y + x * STRAIGHT > 0.0;
    let step = |from: Point, to: Point| {
        Some([to[0] - from[0], to[1] - from[1]]).filter(|[x, y]| x.abs() + y.abs() > STRAIGHT)
    };
    let mut from = polygon[polygon.len() - 1];
    let Some(mut heading) = polygon.iter().rev().find_map(|&before| step(before, from)) else {
        return true;
    };
    let (mut left, mut right, mut passes) = (false, false, 0);
    for &to in polygon {
        if let Some(step) = step(from, to) {
            let turn = heading[0] * step[1] - heading[1] * step[0];
            (left, right) = (left | (turn < -STRAIGHT), right | (turn > STRAIGHT));
            passes += u32::from(half(heading) != half(step));
            (from, heading) = (to, step);
        }
    }
    !(left && right) && passes <= 2
}
