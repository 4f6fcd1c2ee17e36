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

/// Edges that follow each other are close together, so this many can be passed over at once.
const GROUP: usize = 16;

/// Outlines with fewer edges or rows are seldom painted in several parts.
const MANY_EDGES: usize = 16 * GROUP;
const MANY_ROWS: usize = 128;

/// The edges of an outline.
#[derive(Clone, Copy)]
pub(crate) struct Edges<'a> {
    pub(super) edges: &'a [Edge],
    /// For each group of them, the highest and the lowest that they reach. Empty if there are few.
    pub(super) heights: &'a [[i32; 2]],
}

impl Edges<'_> {
    /// The `heights` for `edges`, which span `area`.
    #[inline]
    pub(super) fn heights(edges: &[Edge], area: Area) -> Vec<[i32; 2]> {
        if edges.len() < MANY_EDGES || area.height() < MANY_ROWS {
            return Vec::new();
        }
        let widen = |[top, bottom]: [i32; 2], edge: &Edge| {
            [top.min(edge.top[1]), bottom.max(edge.bottom[1])]
        };
        edges
            .chunks(GROUP)
            .map(|group| group.iter().fold([i32::MAX, i32::MIN], widen))
            .collect()
    }

    /// Visits the edges that pass through the rows of `area`, each with the heights between which it does.
    #[inline(always)]
    pub fn each_in(self, area: Area, mut visit: impl FnMut(&Edge, Range<i32>)) {
        let within = |top: i32, bottom: i32| top.max(area.top << 8)..bottom.min(area.bottom << 8);
        for (index, group) in self.edges.chunks(GROUP).enumerate() {
            if self
                .heights
                .get(index)
                .is_some_and(|&[top, bottom]| within(top, bottom).is_empty())
            {
                continue;
            }
            for edge in group {
                let heights = within(edge.top[1], edge.bottom[1]);
                if !heights.is_empty() {
                    visit(edge, heights);
                }
            }
        }
    }
}
