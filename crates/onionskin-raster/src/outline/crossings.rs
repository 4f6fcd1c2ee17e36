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

/// From this many edges on, one in every few is searched first, to tell if there is any hope.
const MANY_EDGES: usize = 1 << 14;
const SAMPLED: usize = 8;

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
    /// Nudges `loops`, which lie within `extent`, and gives their crossings by edge and then along it.
    /// `None` if the work would grow faster than the outline.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        loops: &mut Loops,
        extent: Area,
    ) -> Option<&[Crossing]> {
        let travel = loops.travel(&loops.polygons);
        let earned = loops.corners.len() / EDGES_PER_CROSSING
            + (travel[1] >> 8) as usize / ROWS_PER_CROSSING;
        if loops.corners.len() >= MANY_EDGES {
            let sample = loops.sample(SAMPLED);
            let (entries, mut entry, mut pairs) = (
                self.pairs
                    .sort(loops, &sample, extent, loops.travel(&sample)),
                0,
                0,
            );
            self.afford_tests(earned)?;
            while entry < entries {
                entry = self.pairs.visit(
                    simd,
                    entry,
                    #[inline(always)]
                    |_, _| pairs += SAMPLED * SAMPLED,
                );
                // Some of the pairs would turn out not to cross.
                if pairs > 2 * (FREE_CROSSINGS + earned) {
                    return None;
                }
            }
        }
        let (entries, mut entry) = (self.pairs.sort(loops, &loops.polygons, extent, travel), 0);
        self.afford_tests(earned)?;
        loops.nudge();
        let found = &mut self.found;
        found.clear();
        while entry < entries {
            entry = self.pairs.visit(
                simd,
                entry,
                #[inline(always)]
                |edge, other| {
                    if let Some(both) = cross(loops, edge, other) {
                        found.extend(both);
                    }
                },
            );
            if found.len() / 2 > FREE_CROSSINGS + earned * entry / entries {
                return None;
            }
        }
        self.sort(loops.corners.len());
        Some(&self.sorted)
    }

    #[inline(always)]
    fn afford_tests(&self, earned: usize) -> Option<()> {
        (self.pairs.tests() / TESTS_PER_CROSSING <= FREE_CROSSINGS + 8 * earned).then_some(())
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

#[cfg(test)]
mod tests {

    use super::*;
    use crate::Level;
    use crate::level::dispatch;
    use crate::outline::loops::scramble;

    fn count(level: Level, loops: &mut Loops, side: i32) -> Option<usize> {
        let (mut crossings, extent) = (Crossings::default(), Area::new(0, 0, side, side));
        dispatch!(level.simd, simd => crossings.find(simd, loops, extent).map(<[_]>::len))
    }

    #[test]
    fn every_level_finds_what_testing_every_pair_finds() {
        for seed in 0..60 {
            // From a few pixels to the largest canvas, and from a coarse lattice to none.
            let (side, lattice) = (
                1 << (10 + seed % 14),
                1 << (seed % 14 * (seed % 2) + seed % 7),
            );
            let (mut loops, mut random) = (Loops::default(), (seed << 20..).map(scramble));
            let mut here = [side / 2; 2];
            for _ in 0..4 {
                let polygon = [(); 60].map(|()| {
                    let reach = side >> (random.next().unwrap() >> 62);
                    here = here.map(|at| {
                        let step = (random.next().unwrap() >> 40) as i32 % reach - reach / 2;
                        (at + step).clamp(0, side) / lattice * lattice
                    });
                    here
                });
                loops.add(&polygon);
            }
            loops.nudge();
            let edges: Vec<_> = loops.polygons.iter().cloned().flatten().collect();
            let crossed = |&edge: &usize| {
                edges
                    .iter()
                    .filter(|&&other| cross(&loops, edge, other).is_some())
                    .count()
            };
            let expected = edges.iter().map(crossed).sum();
            for level in Level::available() {
                assert_eq!(
                    count(level, &mut loops, side),
                    Some(expected),
                    "seed {seed} on {}",
                    level.name()
                );
            }
        }
    }

    #[test]
    fn a_long_outline_is_given_up_only_if_it_is_crowded() {
        let zigzag = |stray: i32| {
            let corner = |index: usize| {
                let x = index as i32 * 40 + (scramble(index) >> 40) as i32 % stray;
                [x, 256 + (index % 2) as i32 * 2560]
            };
            let mut loops = Loops::default();
            loops.add(
                &(0..20_000)
                    .map(corner)
                    .chain([[900_000, 2816], [900_000, 0], [0, 0]])
                    .collect::<Vec<_>>(),
            );
            count(Level::in_use(), &mut loops, 900_000)
        };
        assert_eq!(zigzag(1), Some(0));
        assert_eq!(zigzag(4000), None);
    }

    #[test]
    fn a_line_in_very_many_pieces_is_not_taken_for_a_crowd() {
        let mut loops = Loops::default();
        let line = (0..200_000).map(|index| [index * 4, 0]);
        loops.add(&line.chain([[400_000, 800_000]]).collect::<Vec<_>>());
        assert_eq!(count(Level::in_use(), &mut loops, 800_000), Some(0));
    }
}
