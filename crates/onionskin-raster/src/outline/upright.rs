//! Polygons of level and upright edges: grids, boards and bar charts.
//!
//! Their corners use few different coordinates, which cut the plane into cells that each have one
//! winding number. And between those heights the rows are all alike, so one stands for them all.

use rustc_hash::FxHashMap;

use super::{Edge, Rule};

/// There may be this many cells, and more for each edge and for each row that one passes through.
const FREE_CELLS: usize = 4096;
const CELLS_PER_EDGE: usize = 16;
const CELLS_PER_ROW: usize = 2;
const MOST_CELLS: usize = 1 << 24;

#[derive(Clone, Debug, Default)]
pub(super) struct Upright {
    edges: Vec<Edge>,
    columns: Coordinates,
    heights: Coordinates,
    /// For each height and column, the windings of the edges that start there less those that end.
    changes: Vec<i32>,
    sweep: Vec<Column>,
}

/// The different values of one coordinate.
#[derive(Clone, Debug, Default)]
struct Coordinates {
    ranks: FxHashMap<i32, usize>,
    sorted: Vec<i32>,
}

/// One column at the height that has been reached.
#[derive(Clone, Copy, Debug, Default)]
struct Column {
    /// The winding number on its right.
    winding: i32,
    /// 1 if the inside starts there, -1 if it ends, and the height since which that has been so.
    side: i32,
    since: i32,
}

impl Upright {
    /// Appends the boundary of `polygons` to `edges`, in rows that each stand for a run of rows.
    /// Returns where those runs start, and where the last ends.
    ///
    /// `None`, with nothing appended, if an edge is slanted or there are too many cells.
    pub fn run<'a>(
        &mut self,
        polygons: impl Iterator<Item = &'a [[i32; 2]]>,
        rule: Rule,
        edges: &mut Vec<Edge>,
    ) -> Option<Vec<i32>> {
        self.edges.clear();
        for polygon in polygons {
            let mut from = *polygon.last()?;
            for &to in polygon {
                match [from[0] == to[0], from[1] == to[1]] {
                    [false, false] => return None,
                    [true, false] => self.edges.push(Edge::new(from, to, 1)),
                    [_, true] => {}
                }
                from = to;
            }
        }
        self.tabulate()?;
        Some(self.sweep(rule, edges))
    }

    fn tabulate(&mut self) -> Option<()> {
        let Self {
            edges,
            columns,
            heights,
            changes,
            ..
        } = self;
        let rows: usize = edges
            .iter()
            .map(|edge| (edge.bottom[1] - edge.top[1]) as usize >> 8)
            .sum();
        let most = FREE_CELLS + CELLS_PER_EDGE * edges.len() + CELLS_PER_ROW * rows;
        columns.clear();
        heights.clear();
        for edge in &*edges {
            columns.ranks.entry(edge.top[0]).or_default();
            heights.ranks.entry(edge.top[1]).or_default();
            heights.ranks.entry(edge.bottom[1]).or_default();
            if columns.ranks.len() * heights.ranks.len() > most.min(MOST_CELLS) {
                return None;
            }
        }
        let (width, height) = (columns.rank(), heights.rank());
        changes.clear();
        changes.resize(width * height, 0);
        for edge in &*edges {
            let column = columns.ranks[&edge.top[0]];
            changes[heights.ranks[&edge.top[1]] * width + column] += edge.winding;
            changes[heights.ranks[&edge.bottom[1]] * width + column] -= edge.winding;
        }
        (width > 0).then_some(())
    }

    fn sweep(&mut self, rule: Rule, edges: &mut Vec<Edge>) -> Vec<i32> {
        let (columns, mut runs) = (&self.columns.sorted, Vec::new());
        self.sweep.clear();
        self.sweep.resize(columns.len(), Column::default());
        for (&height, changes) in self
            .heights
            .sorted
            .iter()
            .zip(self.changes.chunks_exact(columns.len()))
        {
            // A row that a height cuts through is a run by itself.
            for row in [height >> 8, (height + 255) >> 8] {
                if runs.last().is_none_or(|&last| last < row) {
                    runs.push(row);
                }
            }
            let y = ((runs.len() as i32 - 1) << 8) - (height.wrapping_neg() & 255);
            let (mut gain, mut on_the_left) = (0, 0);
            for ((column, &change), &x) in self.sweep.iter_mut().zip(changes).zip(columns) {
                gain += change;
                column.winding += gain;
                let before = std::mem::replace(&mut on_the_left, column.winding);
                if gain | change == 0 {
                    continue;
                }
                let side =
                    i32::from(rule.contains(column.winding)) - i32::from(rule.contains(before));
                if side != column.side {
                    if column.side != 0 {
                        edges.push(Edge::new([x, column.since], [x, y], column.side));
                    }
                    (column.side, column.since) = (side, y);
                }
            }
        }
        runs
    }
}

impl Coordinates {
    fn clear(&mut self) {
        self.ranks.clear();
        // Going through the table takes as long as it is large, however little it holds.
        self.ranks.shrink_to(256);
    }

    /// Sorts and numbers the values, and returns how many there are.
    fn rank(&mut self) -> usize {
        self.sorted.clear();
        self.sorted.extend(self.ranks.keys());
        self.sorted.sort_unstable();
        self.ranks.extend(self.sorted.iter().copied().zip(0..));
        self.sorted.len()
    }
}
