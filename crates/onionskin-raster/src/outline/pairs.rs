//! Finds the pairs of edges that may cross.
//!
//! The outline is cut into upright strips, and the edges in each strip are sorted by their tops.
//! An edge is then tested against those that start beside it, a vector of them at a time. The test
//! is in `f32` and errs towards yes.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::loops::Loops;
use crate::Area;
use crate::buckets::Buckets;
use crate::kernel::lanes::{MOST_LANES, lanes};

/// Strips are narrowed until a level line through one meets about this many edges, and until it
/// holds about this many in all...
const EDGES_ACROSS: u64 = 8;
const EDGES_WITHIN: u64 = 256;

/// ...unless that leaves them less than this many edges wide.
const EDGES_WIDE: u64 = 4;

/// A visit ends at whichever of these comes first.
const BATCH_ENTRIES: usize = 64;
const BATCH_TESTS: usize = 1 << 14;

/// An entry is one edge in one strip.
#[derive(Clone, Debug, Default)]
pub(super) struct Pairs {
    buckets: Buckets,
    /// For each entry, the sum of its ends, their difference, and the slack that it needs.
    numbers: [Vec<f32>; 5],
    /// For each entry, four times its edge, plus 1 unless this is that edge's first strip.
    names: Vec<i32>,
    /// For each entry, one past the last entry that starts no lower than it ends.
    ends: Vec<u32>,
    /// The slack for each 256th of a pixel of an edge's width and height.
    slack: f32,
    hits: Vec<Hits>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Hits {
    entry: u32,
    /// A bit for each entry from `first` on that may cross it.
    others: u32,
    first: u32,
}

/// The strips, each cut into cells from top to bottom. Sizes are powers of two.
#[derive(Clone, Copy)]
struct Grid {
    extent: Area,
    shifts: [u32; 2],
    counts: [usize; 2],
}

impl Grid {
    /// For `edges` whose widths and heights add up to `travel`.
    fn new(extent: Area, edges: u64, [across, down]: [u64; 2]) -> Self {
        let [width, height] = [extent.width(), extent.height()].map(|length| length as u64);
        let strip = (EDGES_ACROSS * width * height / down.max(1))
            .min(EDGES_WITHIN * width / edges)
            .max(EDGES_WIDE * across / edges);
        // There are at most about as many cells as edges.
        let strip = strip.max(width / edges).min(width) + 1;
        let cell = height * (width / strip + 1) / edges + 1;
        let shifts = [strip, cell].map(|size| size.next_power_of_two().ilog2());
        Self {
            extent,
            shifts,
            counts: [width >> shifts[0], height >> shifts[1]].map(|last| last as usize + 1),
        }
    }

    /// The strips that an edge is in, and its first and last cell within a strip.
    #[inline(always)]
    fn cells(&self, [a, b]: [[i32; 2]; 2]) -> (Range<usize>, [usize; 2]) {
        let strip = |x: i32| ((x - self.extent.left) as u32 >> self.shifts[0]) as usize;
        let cell = |y: i32| ((y - self.extent.top) as u32 >> self.shifts[1]) as usize;
        (
            strip(a[0].min(b[0]))..strip(a[0].max(b[0])) + 1,
            [cell(a[1].min(b[1])), cell(a[1].max(b[1]))],
        )
    }
}

impl Pairs {
    /// Sorts the edges in `runs` of `loops`, which lie within `extent` and have this `travel`.
    /// Returns the number of entries.
    #[inline(always)]
    pub fn sort(
        &mut self,
        loops: &Loops,
        runs: &[Range<usize>],
        extent: Area,
        travel: [u64; 2],
    ) -> usize {
        let edges: usize = runs.iter().map(Range::len).sum();
        let grid = Grid::new(extent, edges.max(1) as u64, travel);
        let (buckets, [strips, cells]) = (&mut self.buckets, grid.counts);
        buckets.reset(strips * cells);
        loops.each_edge(
            runs,
            #[inline(always)]
            |_, ends| {
                let (strips, [top, _]) = grid.cells(ends);
                strips.for_each(|strip| buckets.count(strip * cells + top));
            },
        );
        let entries = buckets.total();
        self.ends.resize(entries, 0);
        self.names.resize(entries + MOST_LANES, 0);
        for numbers in &mut self.numbers {
            numbers.resize(entries + MOST_LANES, 0.0);
        }
        let (names, lasts) = (&mut self.names[..entries], &mut self.ends[..entries]);
        let [sums_x, sums_y, steps_x, steps_y, slacks] = first_of_each(&mut self.numbers, entries);
        // Twice what the nudge can do, and more than the rounding of the longest edge's products.
        let slack = 2.0 + (extent.width() + extent.height()) as f32 / (1 << 20) as f32;
        self.slack = slack;
        loops.each_edge(
            runs,
            #[inline(always)]
            |edge, ends @ [a, b]| {
                let (strips, [top, bottom]) = grid.cells(ends);
                let step = [b[0] - a[0], b[1] - a[1]];
                for strip in strips.clone() {
                    let at = buckets.place(strip * cells + top);
                    sums_x[at] = (a[0] + b[0] - 2 * extent.left) as f32;
                    sums_y[at] = (a[1] + b[1] - 2 * extent.top) as f32;
                    (steps_x[at], steps_y[at]) = (step[0] as f32, step[1] as f32);
                    slacks[at] = (step[0].abs() + step[1].abs() + 1) as f32 * slack;
                    names[at] = (edge as i32) << 2 | i32::from(strip != strips.start);
                    lasts[at] = (strip * cells + bottom) as u32;
                }
            },
        );
        for last in lasts {
            *last = buckets.end(*last as usize) as u32;
        }
        entries
    }

    /// How many pairs have to be tested.
    #[inline(always)]
    pub fn tests(&self) -> usize {
        let ends = self.ends.iter().enumerate();
        ends.map(|(entry, &end)| end as usize - entry - 1).sum()
    }

    /// Visits the pairs of edges that may cross, for some entries from `start` on, and returns the
    /// entry to go on from. Over all entries no pair comes twice.
    #[inline(always)]
    pub fn visit<S: Simd>(
        &mut self,
        simd: S,
        start: usize,
        mut visit: impl FnMut(usize, usize),
    ) -> usize {
        let (n, mut entries, mut tests) = (lanes::<S>(), start..start, 0);
        while entries.end < self.ends.len().min(start + BATCH_ENTRIES) && tests < BATCH_TESTS {
            tests += self.ends[entries.end] as usize - entries.end;
            entries.end += 1;
        }
        let most = tests / n + entries.len();
        if self.hits.len() < most {
            self.hits.resize(most, Hits::default());
        }
        let nearly = self.slack * 0.99;
        let (names, hits, mut count) = (&self.names[..], &mut self.hits[..], 0);
        let [sums_x, sums_y, steps_x, steps_y, slacks] =
            first_of_each(&mut self.numbers, names.len());
        for (entry, &end) in entries.clone().zip(&self.ends[entries.clone()]) {
            let (sum_x, sum_y, slack) = (sums_x[entry], sums_y[entry], slacks[entry]);
            let (step_x, step_y) = (steps_x[entry], steps_y[entry]);
            let (name, mut first) = (names[entry], entry + 1);
            while first < end as usize {
                let at = first..first + n;
                let their_names = S::i32s::from_slice(simd, &names[at.clone()]);
                let x = S::f32s::from_slice(simd, &sums_x[at.clone()]) - sum_x;
                let y = S::f32s::from_slice(simd, &sums_y[at.clone()]) - sum_y;
                let steps_x = S::f32s::from_slice(simd, &steps_x[at.clone()]);
                let steps_y = S::f32s::from_slice(simd, &steps_y[at.clone()]);
                let slacks = S::f32s::from_slice(simd, &slacks[at]) + slack;
                // Two edges cross if each one's middle is near enough to the other's line.
                let apart = (x * step_y - y * step_x)
                    .abs()
                    .max((x * steps_y - y * steps_x).abs());
                let crossing = apart.simd_le((steps_x * step_y - steps_y * step_x).abs() + slacks);
                // Edges along one line pass that test, but not this one of their lengths.
                let near = ((x.abs() + y.abs()) * nearly).simd_le(slacks);
                // Neighbours cannot cross, and a pair counts in the first strip that has both.
                let news =
                    (their_names - name).abs().simd_gt(5) & (their_names & (name & 1)).simd_eq(0);
                let wanted = !(u32::MAX << (end as usize - first).min(n));
                let others = (crossing & near & news).to_bitmask() as u32 & wanted;
                hits[count] = Hits {
                    entry: entry as u32,
                    others,
                    first: first as u32,
                };
                count += usize::from(others != 0);
                first += n;
            }
        }
        for hit in &mut hits[..count] {
            while hit.others != 0 {
                let [own, other] = [hit.entry, hit.first + hit.others.trailing_zeros()];
                hit.others &= hit.others - 1;
                visit(
                    names[own as usize] as usize >> 2,
                    names[other as usize] as usize >> 2,
                );
            }
        }
        entries.end
    }
}

/// Slices that are known to be of one length share their range checks.
#[inline(always)]
fn first_of_each([a, b, c, d, e]: &mut [Vec<f32>; 5], count: usize) -> [&mut [f32]; 5] {
    [
        &mut a[..count],
        &mut b[..count],
        &mut c[..count],
        &mut d[..count],
        &mut e[..count],
    ]
}
