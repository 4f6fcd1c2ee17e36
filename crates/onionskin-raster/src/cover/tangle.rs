//! Edges that meet, start or end near each other within one row.
//!
//! The row is cut into slices at every corner and crossing. Within a slice the edges have one
//! order, so walking them from the left finds those where the inside begins and ends.

use super::cells::{Line, Row};
use crate::Rule;

/// Slicing costs the number of edges times the number of slices. To keep that linear, a crowded
/// tangle has its corners moved to a coarser grid. Each entry is the most edges, the grid in 256ths
/// of a pixel, and the height up to which a slice is not cut again at a crossing.
const GRAINS: [(usize, i32, i32); 3] = [(48, 1, 4), (1024, 16, 64), (usize::MAX, 64, 64)];

#[derive(Clone, Copy, Debug)]
struct Edge {
    line: Line,
    /// The heights that the line really spans.
    span: [i32; 2],
    /// Those, on the grid.
    top: i32,
    bottom: i32,
    winding: i32,
}

/// An edge where it passes through the current slice.
#[derive(Clone, Copy, Debug)]
struct Passage {
    above: i32,
    below: i32,
    edge: u32,
}

#[derive(Debug, Default)]
pub(super) struct Tangle {
    edges: Vec<Edge>,
    passages: Vec<Passage>,
}

impl Tangle {
    /// Adds the bounding edges among `parts`, which lie in the row that starts at `top` and have
    /// `winding` on their left. Returns the winding number on their right.
    pub fn add<'a>(
        &mut self,
        parts: impl Iterator<Item = (&'a [[i32; 2]], i32)>,
        top: i32,
        winding: i32,
        rule: Rule,
        row: &mut Row<'_>,
    ) -> i32 {
        self.edges.clear();
        self.passages.clear();
        let mut winding_after = winding;
        for (part, winding) in parts {
            winding_after += if part[0][1] == top { winding } else { 0 };
            for &[from, to] in part.array_windows().filter(|[from, to]| to[1] > from[1]) {
                let line = Line::new(from, to);
                self.edges.push(Edge {
                    line,
                    span: [from[1], to[1]],
                    top: from[1],
                    bottom: to[1],
                    winding,
                });
            }
        }
        let (_, grid, thinnest) =
            GRAINS[GRAINS.partition_point(|grain| grain.0 < self.edges.len())];
        if grid > 1 {
            self.edges.retain_mut(|edge| {
                [edge.top, edge.bottom] = edge.span.map(|y| (y + grid / 2) & -grid);
                edge.top < edge.bottom
            });
        }
        self.edges.sort_by_key(|edge| edge.top);

        let (mut y, mut started) = (top, 0);
        while y < top + 256 {
            while let Some(edge) = self.edges.get(started).filter(|edge| edge.top <= y) {
                self.passages.push(Passage {
                    above: 0,
                    below: edge.x_at(y),
                    edge: started as u32,
                });
                started += 1;
            }
            let mut end = self.edges.get(started).map_or(top + 256, |edge| edge.top);
            let edges = &self.edges;
            self.passages.retain_mut(|passage| {
                let bottom = edges[passage.edge as usize].bottom;
                passage.above = passage.below;
                end = if bottom > y { end.min(bottom) } else { end };
                bottom > y
            });
            end = self.order_slice(y, end, thinnest);
            let mut winding = winding;
            for passage in &self.passages {
                let was_inside = rule.contains(winding);
                winding += self.edges[passage.edge as usize].winding;
                if rule.contains(winding) != was_inside {
                    row.add(
                        passage.above,
                        passage.below,
                        if was_inside { y - end } else { end - y },
                    );
                }
            }
            y = end;
        }
        winding_after
    }

    /// Orders the passages from `top` down to `bottom`, or to an earlier crossing. Returns which.
    fn order_slice(&mut self, top: i32, mut bottom: i32, thinnest: i32) -> i32 {
        loop {
            for passage in &mut self.passages {
                passage.below = self.edges[passage.edge as usize].x_at(bottom);
            }
            self.passages
                .sort_by_key(|passage| passage.above + passage.below);
            if bottom - top <= thinnest {
                return bottom;
            }
            let crossings = self.passages.array_windows().filter_map(|[a, b]| {
                let (above, below) = (i64::from(b.above - a.above), i64::from(b.below - a.below));
                // A swap by one 256th of a pixel is rounding.
                (above.min(below) < -1)
                    .then(|| (i64::from(bottom - top) * above / (above - below)) as i32)
            });
            match crossings.min() {
                Some(depth) => {
                    bottom = top + depth.clamp(thinnest, (bottom - top - thinnest).max(thinnest))
                }
                None => return bottom,
            }
        }
    }
}

impl Edge {
    #[inline(always)]
    fn x_at(&self, y: i32) -> i32 {
        self.line.x_at(y.max(self.span[0]).min(self.span[1]))
    }
}
