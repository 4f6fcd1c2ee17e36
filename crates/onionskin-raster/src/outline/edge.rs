//! Straight edges, in 256ths of a pixel.

use std::ops::Range;

use crate::Area;

/// One side of a polygon. A level one covers nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub top: [i32; 2],
    pub bottom: [i32; 2],
    /// What crossing it from the left adds to the winding number.
    pub winding: i32,
}

impl Edge {
    /// The edge between two corners, with `downwards` as its winding if it runs down.
    #[inline(always)]
    pub fn new(from: [i32; 2], to: [i32; 2], downwards: i32) -> Self {
        let (top, bottom, winding) = std::hint::select_unpredictable(
            from[1] < to[1],
            (from, to, downwards),
            (to, from, -downwards),
        );
        Self {
            top,
            bottom,
            winding,
        }
    }

    /// Appends the edges of `polygon`, with `downwards` as the winding of those that run down.
    #[inline]
    pub fn around(polygon: &[[i32; 2]], downwards: i32, edges: &mut Vec<Self>) {
        let mut from = polygon[polygon.len() - 1];
        edges.extend(
            polygon
                .iter()
                .map(|&to| Self::new(std::mem::replace(&mut from, to), to, downwards)),
        );
    }
}

/// Edges that follow each other are mostly close together, so up to this many are passed over at once.
const GROUP: usize = 16;

/// An edge that is this far above or below its group, as the next polygon may be, starts another.
const FAR: i32 = 32 << 8;

/// Outlines with fewer edges or rows are seldom painted in several parts.
const MANY_EDGES: usize = 16 * GROUP;
const MANY_ROWS: usize = 128;

/// Some edges that follow each other, and the highest and the lowest that they reach.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    count: u32,
    top: i32,
    bottom: i32,
}

/// The edges of an outline.
#[derive(Clone, Copy)]
pub(crate) struct Edges<'a> {
    pub(super) edges: &'a [Edge],
    /// Empty if there are few.
    pub(super) groups: &'a [Group],
}

impl Edges<'_> {
    /// The `groups` for `edges`, which span `area`.
    #[inline]
    pub(super) fn groups(mut edges: &[Edge], area: Area) -> Vec<Group> {
        if edges.len() < MANY_EDGES || area.height() < MANY_ROWS {
            return Vec::new();
        }
        let mut groups = Vec::with_capacity(2 * edges.len() / GROUP);
        while let [first, ..] = edges {
            let (mut count, mut top, mut bottom) = (0, first.top[1], first.bottom[1]);
            for edge in edges.iter().take(GROUP) {
                if (edge.top[1] > bottom + FAR) | (edge.bottom[1] < top - FAR) {
                    break;
                }
                (count, top, bottom) =
                    (count + 1, top.min(edge.top[1]), bottom.max(edge.bottom[1]));
            }
            groups.push(Group { count, top, bottom });
            edges = &edges[count as usize..];
        }
        groups
    }

    /// Visits the edges that pass through the rows of `area`, each with the heights between which it does.
    #[inline(always)]
    pub fn each_in(self, area: Area, mut visit: impl FnMut(&Edge, Range<i32>)) {
        let within = |top: i32, bottom: i32| top.max(area.top << 8)..bottom.min(area.bottom << 8);
        let all = [Group {
            count: self.edges.len() as u32,
            top: i32::MIN,
            bottom: i32::MAX,
        }];
        let mut end = 0;
        for group in if self.groups.is_empty() {
            &all
        } else {
            self.groups
        } {
            let start = end;
            end += group.count as usize;
            if within(group.top, group.bottom).is_empty() {
                continue;
            }
            for edge in &self.edges[start..end] {
                let heights = within(edge.top[1], edge.bottom[1]);
                if !heights.is_empty() {
                    visit(edge, heights);
                }
            }
        }
    }
}
