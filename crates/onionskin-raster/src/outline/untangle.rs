//! Finds which stretches of overlapping polygons really bound the filled region.
//!
//! Adding up signed areas counts an overlap twice, so only those stretches may be added. The
//! winding numbers on the two sides of a polygon differ by one, and change only where it is crossed.
//! So each polygon is followed from its top, where a level ray gives them, through its crossings.

use super::crossings::{Crossing, Crossings};

use super::loops::{Loops, side};
use super::tops::Tops;
use super::{Edge, Rule};

use crate::level::dispatch;
use crate::{Area, Level};

#[derive(Clone, Debug, Default)]
pub(super) struct Untangler {
    pub loops: Loops,
    crossings: Crossings,
    tops: Tops,
}

impl Untangler {
    /// Appends the boundary of the loops, which lie within `extent`, to `edges`.
    /// `None` if they are too crowded; then `edges` may have gained a part of it.
    pub fn run(
        &mut self,
        level: Level,
        rule: Rule,
        extent: Area,
        edges: &mut Vec<Edge>,
    ) -> Option<()> {
        let Self {
            loops,
            crossings,
            tops,
        } = self;
        let mut crossings = dispatch!(level.simd, simd => {
            let found = crossings.find(simd, loops, extent)?;
            tops.find(loops, extent).map(|()| found)
        })?;
        for (polygon, (top, above)) in loops.polygons.iter().zip(tops.iter()) {
            let own = crossings.split_off(..count_before(crossings, polygon.end))?;
            // Only a failure of the arithmetic could end a polygon in another state than it began.
            if change(own) != 0 {
                return None;
            }
            let arrival = if top == polygon.start {
                polygon.end
            } else {
                top
            };
            let leaving = [loops.nudged[top], loops.nudged[top + 1]];
            let leaves_on_the_right = side(leaving, loops.nudged[arrival - 1]) > 0.0;
            let at_top = above - i32::from(leaves_on_the_right);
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
