//! Polygons in, edges out: cut to the drawing area, and with their overlaps taken away.

mod apart;
mod crossings;
mod cut;
mod edge;
mod loops;
mod pairs;
mod tops;
mod untangle;
mod upright;

use std::ops::Range;

use apart::Apart;
use edge::Group;
pub(crate) use edge::{Edge, Edges};
use untangle::Untangler;
use upright::Upright;

use crate::{Area, FineRect, Level};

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
    groups: Vec<Group>,
    /// Unless this is empty, row `n` of the edges stands for the rows from its entry `n` to the next.
    pub(crate) runs: Vec<i32>,
}

impl Outline {
    /// Its own of the list's edges.
    #[inline(always)]
    pub(crate) fn edges<'a>(&'a self, all: &'a [Edge]) -> Edges<'a> {
        Edges {
            edges: &all[self.edges.clone()],
            groups: &self.groups,
        }
    }

    /// The rows of the edges that stand for those of `area`.
    #[inline(always)]
    pub(crate) fn squeeze(&self, area: Area) -> Area {
        let Some((_, starts)) = self.runs.split_last() else {
            return area;
        };
        let first = self.runs[1..].partition_point(|&end| end <= area.top);
        area.with_rows(
            first as i32,
            starts.partition_point(|&start| start < area.bottom) as i32,
        )
    }

    /// The part of `area` that `row` of the edges stands for, if there are runs.
    #[inline(always)]
    pub(crate) fn stretch(&self, row: i32, area: Area) -> Area {
        let (top, bottom) = (self.runs[row as usize], self.runs[row as usize + 1]);
        area.with_rows(top.max(area.top), bottom.min(area.bottom))
    }
}

/// Working memory for making outlines.
#[derive(Clone, Debug, Default)]
pub struct Outliner {
    level: Level,
    /// The corners of all polygons, and for each its entries there, its box and whether it is convex.
    points: Vec<[i32; 2]>,
    polygons: Vec<(Range<usize>, bool)>,
    boxes: Vec<Area>,
    apart: Apart,
    untangler: Untangler,
    upright: Upright,
}

impl Outliner {
    /// One that works with this instruction set.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            ..Self::default()
        }
    }

    /// The part of `polygons` that is within `bounds`. Its edges are appended to `edges`.
    pub(crate) fn outline<'a>(
        &mut self,
        polygons: impl Iterator<Item = &'a [Point]>,
        rule: Rule,
        bounds: Area,
        edges: &mut Vec<Edge>,
    ) -> Outline {
        self.points.clear();
        self.polygons.clear();
        self.boxes.clear();
        for polygon in polygons.filter(|polygon| polygon.len() > 2) {
            let start = self.points.len();
            let reach = cut::cut(self.level, polygon, bounds, &mut self.points);
            if !reach.is_empty() {
                self.polygons
                    .push((start..self.points.len(), is_convex(polygon)));
                self.boxes.push(reach);
            }
        }
        let extent = self
            .boxes
            .iter()
            .fold(Area::default(), |all, &reach| all.union(reach));
        let (first, area) = (edges.len(), FineRect(extent).touched());
        let corners = self
            .polygons
            .iter()
            .map(|(corners, _)| &self.points[corners.clone()]);
        let runs = self.upright.run(corners, rule, edges).unwrap_or_default();
        let crowded = runs.is_empty() && self.add_boundary(rule, extent, edges).is_none();
        Outline {
            hard: false,
            crowded: crowded.then_some(rule),
            area,
            edges: first..edges.len(),
            groups: Edges::groups(&edges[first..], area),
            runs,
        }
    }

    /// Appends the boundary of the polygons to `edges`. `None` if they are too crowded, and are
    /// appended as they are.
    fn add_boundary(&mut self, rule: Rule, extent: Area, edges: &mut Vec<Edge>) -> Option<()> {
        let touching = self.apart.touching(&self.boxes);

        // A convex polygon by itself is its own boundary.
        self.untangler.loops.clear();
        for ((corners, convex), &touching) in self.polygons.iter().zip(touching) {
            let corners = &self.points[corners.clone()];
            if *convex && !touching {
                // Neighbours can share a pixel, so they must all wind the same way.
                let side = if self.polygons.len() > 1 && !runs_down_on_the_left(corners) {
                    -1
                } else {
                    1
                };
                Edge::around(corners, side, edges);
            } else {
                self.untangler.loops.add(corners);
            }
        }
        let (tangled, untangler) = (edges.len(), &mut self.untangler);
        if untangler.loops.polygons.is_empty()
            || untangler.run(self.level, rule, extent, edges).is_some()
        {
            return Some(());
        }
        edges.truncate(tangled);
        let loops = &untangler.loops;
        loops.each_edge(&loops.polygons, |_, [from, to]| {
            edges.push(Edge::new(from, to, 1))
        });
        None
    }
}

fn runs_down_on_the_left(polygon: &[[i32; 2]]) -> bool {
    let edges = polygon.iter().zip(polygon[1..].iter().chain(polygon));
    edges
        .map(|(from, to)| i64::from(from[0] + to[0]) * i64::from(to[1] - from[1]))
        .sum::<i64>()
        < 0
}

/// Whether `polygon` always turns the same way and goes round once. One that has a corner twice
/// over could hide a turn there, so it does not count.
fn is_convex(polygon: &[Point]) -> bool {
    const STRAIGHT: f64 = 1e-9;
    let &[.., before, mut from] = polygon else {
        return false;
    };
    let mut heading = [from[0] - before[0], from[1] - before[1]];
    let (mut least, mut most, mut shortest, mut passes) = (0.0, 0.0, 1.0, 0);
    for some in polygon.chunks(32) {
        for &to in some {
            let step = [to[0] - from[0], to[1] - from[1]];
            let turn = heading[0] * step[1] - heading[1] * step[0];
            let length = step[0].abs() + step[1].abs();
            least = if turn < least { turn } else { least };
            most = if turn > most { turn } else { most };
            shortest = if length < shortest { length } else { shortest };
            // Going round once, it changes between going down and not going down twice.
            passes += u32::from((heading[1] > STRAIGHT) != (step[1] > STRAIGHT));
            (from, heading) = (to, step);
        }
        if (least <= -STRAIGHT) & (most >= STRAIGHT) | (shortest <= STRAIGHT) {
            return false;
        }
    }
    passes <= 2
}
