//! Finds, row by row, which edges of overlapping polygons really bound the filled region.
//!
//! Adding up signed areas counts an overlap twice, so only those edges go to the cells. Polygons
//! are cut into chains that run downwards. In each row, chains whose columns overlap form a
//! cluster, and between clusters the winding number is the same at every height. Most clusters are
//! one chain, or a few that keep their order; the others are a [`Tangle`].

use std::ops::Range;

use super::cells::{Cells, Line, Row};
use super::tangle::Tangle;
use crate::{Area, Rule};

/// Corners of a polygon in the order of their rows.
#[derive(Clone, Debug)]
struct Chain {
    top: i32,
    /// 1 if the polygon runs down this chain, -1 if up.
    winding: i32,
    corners: Range<u32>,
}

/// A chain that has reached the current row.
#[derive(Clone, Copy, Debug)]
struct Active {
    /// The columns that it spans in this row.
    left: i32,
    right: i32,
    /// Its part in this row, in [`Sweep::parts`].
    first: u32,
    end: u32,
    winding: i32,
    /// Where it leaves this row, along `line` towards the corner `next`.
    at: [i32; 2],
    line: Line,
    next: u32,
    last: u32,
}

#[derive(Debug, Default)]
pub(super) struct Sweep {
    even_odd: bool,
    corners: Vec<[i32; 2]>,
    /// Chains not yet reached, the nearest last.
    waiting: Vec<Chain>,
    active: Vec<Active>,
    /// The corners of the active chains, cut to the current row.
    parts: Vec<[i32; 2]>,
    tangle: Tangle,
}

impl Sweep {
    pub fn start<'a>(&mut self, polygons: impl Iterator<Item = &'a [[i32; 2]]>, rule: Rule) {
        self.even_odd = rule == Rule::EvenOdd;
        self.corners.clear();
        self.waiting.clear();
        self.active.clear();
        polygons.for_each(|polygon| self.add_chains(polygon));
        self.waiting
            .sort_unstable_by_key(|chain| (-chain.top, chain.corners.start));
    }

    /// Level edges stay in the chain that they follow: they tie what they pass into one cluster.
    fn add_chains(&mut self, polygon: &[[i32; 2]]) {
        // Start where the polygon leaves its top row, which is certain to begin a chain.
        let top = polygon
            .iter()
            .map(|corner| corner[1])
            .min()
            .unwrap_or_default();
        let after = polygon[1..].iter().chain(&polygon[..1]);
        let Some(start) = polygon
            .iter()
            .zip(after)
            .position(|(a, b)| a[1] == top && b[1] > top)
        else {
            return;
        };
        let (mut from, mut winding, mut first) = (polygon[start], 1, self.corners.len());
        self.corners.push(from);
        for &to in polygon[start + 1..].iter().chain(&polygon[..=start]) {
            if (to[1] - from[1]) * winding < 0 {
                self.end_chain(first, winding);
                (winding, first) = (-winding, self.corners.len());
                self.corners.push(from);
            }
            self.corners.push(to);
            from = to;
        }
        self.end_chain(first, winding);
    }

    fn end_chain(&mut self, first: usize, winding: i32) {
        if winding < 0 {
            self.corners[first..].reverse();
        }
        let corners = first as u32..self.corners.len() as u32;
        self.waiting.push(Chain {
            top: self.corners[first][1],
            winding,
            corners,
        });
    }

    /// Adds the bounding edges in the rows of `area`, which follow any rows added before.
    pub fn add_rows(&mut self, area: Area, cells: &mut Cells) {
        let rule = if self.even_odd {
            Rule::EvenOdd
        } else {
            Rule::NonZero
        };
        for y in area.top..area.bottom {
            self.enter_row(y << 8);
            let mut row = cells.row(y);
            let (mut winding, mut rest) = (0, &mut self.active[..]);
            while let [first, others @ ..] = rest {
                let mut right = first.right;
                let joined = others.iter().take_while(|other| {
                    let touches = other.left <= right;
                    right = right.max(other.right);
                    touches
                });
                let count = 1 + joined.count();
                let cluster;
                (cluster, rest) = rest.split_at_mut(count);
                if count == 1 || sort_side_by_side(cluster, &self.parts) {
                    for chain in cluster {
                        let change = i32::from(rule.contains(winding + chain.winding))
                            - i32::from(rule.contains(winding));
                        winding += chain.winding;
                        if change != 0 {
                            add_part(chain.part(&self.parts), change, &mut row);
                        }
                    }
                } else {
                    let parts = cluster
                        .iter()
                        .map(|chain| (chain.part(&self.parts), chain.winding));
                    winding = self.tangle.add(parts, y << 8, winding, rule, &mut row);
                }
            }
        }
    }

    /// Moves the chains on to the row that starts at `top`, and orders them from the left.
    #[inline(always)]
    fn enter_row(&mut self, top: i32) {
        let Self {
            corners,
            waiting,
            active,
            parts,
            ..
        } = self;
        parts.clear();
        active.retain_mut(|chain| chain.advance(top, corners, parts));
        while let Some(chain) = waiting.pop_if(|chain| chain.top < top + 256) {
            let mut chain = Active::new(&chain, top, corners);
            if chain.advance(top, corners, parts) {
                active.push(chain);
            }
        }
        let key = |chain: &Active| (i64::from(chain.left) << 32) | i64::from(chain.last);
        if !active.is_sorted_by_key(key) {
            active.sort_unstable_by_key(key);
        }
    }
}

impl Active {
    /// `chain` as it enters the row that starts at `top`, or from its own start if that is later.
    fn new(chain: &Chain, top: i32, corners: &[[i32; 2]]) -> Self {
        let (first, last) = (chain.corners.start, chain.corners.end - 1);
        let passed =
            corners[first as usize..=last as usize].partition_point(|corner| corner[1] <= top);
        let next = first + passed.max(1) as u32;
        let (mut at, mut line) = (corners[next as usize - 1], Line::default());
        if passed > 0 && next <= last {
            line = Line::new(at, corners[next as usize]);
            at = [line.x_at(top), top];
        } else if next <= last && corners[next as usize][1] > at[1] {
            line = Line::new(at, corners[next as usize]);
        }
        Self {
            left: 0,
            right: 0,
            first: 0,
            end: 0,
            winding: chain.winding,
            at,
            line,
            next,
            last,
        }
    }

    /// Appends the chain's part in the row that starts at `top`. False if it ended before.
    #[inline(always)]
    fn advance(&mut self, top: i32, corners: &[[i32; 2]], parts: &mut Vec<[i32; 2]>) -> bool {
        if self.next > self.last {
            return false;
        }
        let bottom = top + 256;
        self.first = parts.len() as u32;
        (self.left, self.right) = (self.at[0], self.at[0]);
        parts.push(self.at);
        let mut corner = corners[self.next as usize];
        loop {
            let reached = corner[1] <= bottom;
            // Level edges on the bottom border belong to neither row.
            let counts = self.at[1] < bottom;
            if counts || reached {
                self.at = if reached {
                    corner
                } else {
                    [self.line.x_at(bottom), bottom]
                };
            }
            if counts {
                (self.left, self.right) = (self.left.min(self.at[0]), self.right.max(self.at[0]));
                parts.push(self.at);
            }
            self.next += u32::from(reached);
            if !reached || self.next > self.last {
                break;
            }
            corner = corners[self.next as usize];
            if corner[1] > bottom {
                self.line = Line::new(self.at, corner);
            }
        }
        self.end = parts.len() as u32;
        true
    }

    #[inline(always)]
    fn part<'a>(&self, parts: &'a [[i32; 2]]) -> &'a [[i32; 2]] {
        &parts[self.first as usize..self.end as usize]
    }
}

/// Puts a pair of chains in order if they span the same heights and neither turns back nor ends
/// on the other side of where it began: the two sides of a thin stroke, or the tip of a shape.
#[inline(always)]
fn sort_side_by_side(cluster: &mut [Active], parts: &[[i32; 2]]) -> bool {
    let [a, b] = cluster else { return false };
    let ends = |chain: &Active| {
        let (start, end) = (parts[chain.first as usize], parts[chain.end as usize - 1]);
        (
            start,
            end,
            (start[0] - end[0]).abs() == chain.right - chain.left,
        )
    };
    let ((a_start, a_end, a_direct), (b_start, b_end, b_direct)) = (ends(a), ends(b));
    let (gap_above, gap_below) = (b_start[0] - a_start[0], b_end[0] - a_end[0]);
    let simple = |chain: &Active| {
        chain
            .part(parts)
            .array_windows()
            .all(|[from, to]| from[1] != to[1] || from[0] == to[0])
    };
    let side_by_side = (a_start[1], a_end[1]) == (b_start[1], b_end[1])
        && a_direct
        && b_direct
        && gap_above.signum() * gap_below.signum() >= 0
        && gap_above + gap_below != 0
        && simple(a)
        && simple(b);
    if side_by_side && gap_above + gap_below < 0 {
        std::mem::swap(a, b);
    }
    side_by_side
}

#[inline(always)]
fn add_part(part: &[[i32; 2]], change: i32, row: &mut Row<'_>) {
    for [from, to] in part.array_windows() {
        if to[1] > from[1] {
            row.add(from[0], to[0], change * (to[1] - from[1]));
        }
    }
}
