//! Where edges cross, in order along each edge.

use fearless_simd::Simd;

use super::loops::{Loops, side};
use super::pairs::Pairs;
use crate::Area;
use crate::area::nearest;
use crate::buckets::Buckets;

/// Any outline may have this many crossings. As the search goes it earns one more for this many
/// edges, or for this many rows that they pass through, which would take as long to sample.
const FREE_CROSSINGS: usize = 8192;
const EDGES_PER_CROSSING: usize = 4;
const ROWS_PER_CROSSING: usize = 16;

/// Testing this many pairs costs about as much as one crossing.
const TESTS_PER_CROSSING: usize = 128;

/// The entries between two looks at the budget.
const BATCH: usize = 64;

/// A crossing, as one of its two edges sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crossing {
    pub edge: u32,
    /// What passing it adds to the winding numbers beside the edge.
    pub change: i32,
    /// The same point for both edges, so that a boundary that turns here is closed.
    pub at: [i32; 2],
    /// From 0 at the start of the edge to 1 at its end.
    along: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Crossings {
    pairs: Pairs,
    found: Vec<Crossing>,
    buckets: Buckets,
    sorted: Vec<Crossing>,
}

impl Crossings {
    /// The crossings of `loops`, which lie within `extent`, by edge and then along it.
    /// `None` if the work would grow faster than the outline.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, loops: &Loops, extent: Area) -> Option<&[Crossing]> {
        let mut travel = [0; 2];
        loops.each_edge(
            #[inline(always)]
            |_, [a, b]| {
                travel = [0, 1].map(|axis| travel[axis] + u64::from(a[axis].abs_diff(b[axis])));
            },
        );
        let entries = self.pairs.sort(loops, extent, travel);
        let earned = loops.corners.len() / EDGES_PER_CROSSING
            + (travel[1] >> 8) as usize / ROWS_PER_CROSSING;
        if self.pairs.tests(0..entries) / TESTS_PER_CROSSING > FREE_CROSSINGS + 8 * earned {
            return None;
        }
        let found = &mut self.found;
        found.clear();
        for start in (0..entries).step_by(BATCH) {
            let end = entries.min(start + BATCH);
            self.pairs.visit(
                simd,
                start..end,
                #[inline(always)]
                |edge, other| {
                    if let Some(both) = cross(loops, edge, other) {
                        found.extend(both);
                    }
                },
            );
            if found.len() / 2 > FREE_CROSSINGS + earned * end / entries {
                return None;
            }
        }
        self.sort(loops.corners.len());
        Some(&self.sorted)
    }

    fn sort(&mut self, edges: usize) {
        self.sorted.resize(self.found.len(), Crossing::default());
        if self.found.is_empty() {
            return;
        }
        self.buckets.reset(edges);
        for crossing in &self.found {
            self.buckets.count(crossing.edge as usize);
        }
        self.buckets.total();
        for crossing in &self.found {
            self.sorted[self.buckets.place(crossing.edge as usize)] = *crossing;
        }
        for of_one_edge in self.sorted.chunk_by_mut(|a, b| a.edge == b.edge) {
            // Numbers that are not negative are in the order of their bits.
            of_one_edge.sort_unstable_by_key(|crossing| crossing.along.to_bits());
        }
    }
}

#[inline(always)]
fn cross(loops: &Loops, edge: usize, other: usize) -> Option<[Crossing; 2]> {
    let [own @ [from, to], theirs] =
        [edge, other].map(|at| [loops.nudged[at], loops.nudged[at + 1]]);
    let [start, end] = own.map(|point| side(theirs, point));
    let [their_start, their_end] = theirs.map(|point| side(own, point));
    // A corner that the two share is on neither side.
    if !((start * end < 0.0) & (their_start * their_end < 0.0)) {
        return None;
    }
    let along = start / (start - end);
    let at = [0, 1].map(|axis| nearest(from[axis] + (to[axis] - from[axis]) * along));
    let change = if start > 0.0 { 1 } else { -1 };
    Some([
        Crossing {
            edge: edge as u32,
            change,
            at,
            along,
        },
        Crossing {
            edge: other as u32,
            change: -change,
            at,
            along: their_start / (their_start - their_end),
        },
    ])
}
