//! Closed polygons, with each corner also nudged so that no two edges merely touch.
//!
//! Drawings are full of edges that lie on each other and of corners that lie on edges. After the
//! nudge, two edges that are not neighbours either cross properly or do not meet. It only decides
//! what is inside: the corners that are drawn are the true ones.

use std::ops::Range;

use super::Point;

/// Along the whole outline, corners drift this many 256ths of a pixel. Copies of one polygon are
/// then moved as a whole, and cross each other only twice.
const DRIFT: Point = [0.25, 0.154_508_5];

/// Each corner also moves at random by up to this much.
const JITTER: f64 = 1.0 / 4096.0;

/// An edge is named by the index of the corner that it starts from.
#[derive(Clone, Debug, Default)]
pub(super) struct Loops {
    /// Each polygon ends with its first corner again.
    pub corners: Vec<[i32; 2]>,
    pub nudged: Vec<Point>,
    /// The edges of each polygon.
    pub polygons: Vec<Range<usize>>,
}

impl Loops {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.polygons.clear();
    }

    pub fn add(&mut self, polygon: &[[i32; 2]]) {
        let first = self.corners.len();
        self.polygons.push(first..first + polygon.len());
        self.corners.extend_from_slice(polygon);
        self.corners.push(polygon[0]);
    }

    /// Works out `nudged`, once every polygon has been added.
    #[inline(always)]
    pub fn nudge(&mut self) {
        let (step, mut drift) = (
            DRIFT.map(|whole| whole / self.corners.len() as f64),
            [0.0; 2],
        );
        self.nudged.resize(self.corners.len(), [0.0; 2]);
        for (index, (corner, nudged)) in self.corners.iter().zip(&mut self.nudged).enumerate() {
            let random = scramble(index);
            for (axis, random) in [(0, (random >> 32) as i32), (1, (random >> 8) as i32)] {
                drift[axis] += step[axis];
                nudged[axis] = f64::from(corner[axis])
                    + (drift[axis] + f64::from(random) * (JITTER / f64::from(i32::MAX)));
            }
        }
        for edges in &self.polygons {
            self.nudged[edges.end] = self.nudged[edges.start];
        }
    }

    /// Visits the name and the true ends of every edge in `runs`.
    #[inline(always)]
    pub fn each_edge(&self, runs: &[Range<usize>], mut visit: impl FnMut(usize, [[i32; 2]; 2])) {
        for edges in runs {
            let ends = self.corners[edges.start..=edges.end].array_windows();
            for (edge, &ends) in edges.clone().zip(ends) {
                visit(edge, ends);
            }
        }
    }

    /// The widths and the heights of the edges in `runs`, added up.
    #[inline(always)]
    pub fn travel(&self, runs: &[Range<usize>]) -> [u64; 2] {
        let [mut across, mut down] = [0; 2];
        self.each_edge(
            runs,
            #[inline(always)]
            |_, [a, b]| {
                across += u64::from(a[0].abs_diff(b[0]));
                down += u64::from(a[1].abs_diff(b[1]));
            },
        );
        [across, down]
    }

    /// One edge at random out of every `count`.
    pub fn sample(&self, count: usize) -> Vec<Range<usize>> {
        let mut runs = Vec::with_capacity(self.corners.len() / count);
        for edges in &self.polygons {
            for first in (edges.start / count * count..edges.end).step_by(count) {
                let edge = first + (scramble(first) >> 32) as usize % count;
                runs.extend(edges.contains(&edge).then_some(edge..edge + 1));
            }
        }
        runs
    }
}

#[inline(always)]
pub(super) fn scramble(index: usize) -> u64 {
    let mixed = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// Positive if `point` is on the left of a line that runs down the picture, and so on around.
#[inline(always)]
pub(super) fn side([from, to]: [Point; 2], point: Point) -> f64 {
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}
