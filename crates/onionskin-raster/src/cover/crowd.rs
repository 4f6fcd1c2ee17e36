//! Coverage for outlines that cross themselves too often to untangle.
//!
//! The winding number is counted at 32 points in each pixel: two on each of 16 lines, staggered so
//! that no two are in one column. The cost follows the edges and the pixels, not the crossings.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i32x16};

use super::Sink;

use crate::buckets::Buckets;
use crate::kernel::lanes::{Lanes, MOST_LANES, Pairs, lanes, outlined};
use crate::outline::{Edge, Edges};
use crate::{Area, Rule};

const LINES: usize = 16;

/// For each line, where its points are within their half of a pixel, in 16ths of that half.
const STAGGER: [f32; LINES] = [
    0.5, 7.5, 14.5, 5.5, 12.5, 3.5, 10.5, 1.5, 8.5, 15.5, 6.5, 13.5, 4.5, 11.5, 2.5, 9.5,
];

/// The most halves that an edge of each kind can meet within a row. The last kind is all others.
const WINDOWS: [usize; 3] = [4, 8, 0];

/// Spare halves on each side of a row, so that every window fits.
const MARGIN: usize = 8;

/// An edge in a pixel's halves and in 256ths of a row, from the corner of the area and its margin.
#[derive(Clone, Copy, Debug, Default)]
struct Active {
    x: f32,
    slope: f32,
    top: f32,
    /// How far below the top it is last met.
    depth: f32,
    winding: i16,
    /// How far its window starts to the left of where it meets a row's first line.
    lead: u16,
}

#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// The edges by the row where they start, and then by kind.
    waiting: Vec<Active>,
    buckets: Buckets,
    active: [Vec<Active>; WINDOWS.len()],
    /// For each half of a pixel and each line, the change of the winding number. Zero between rows.
    changes: Vec<Changes>,
    /// For each pixel of a row, a bit for each of its points that is inside.
    inside: Vec<[u16; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Changes([i16; LINES]);

impl Crowd {
    /// Gives `sink` the coverage of `area`, which spans all columns of `edges`.
    #[inline(always)]
    pub fn cover<S: Simd>(
        &mut self,
        simd: S,
        edges: Edges<'_>,
        rule: Rule,
        area: Area,
        sink: &mut impl Sink<S>,
    ) {
        self.start(edges, area);
        let (mut key, mut started) = (0, 0);
        for y in area.top..area.bottom {
            for active in &mut self.active {
                let end = self.buckets.end(key);
                active.extend_from_slice(&self.waiting[started..end]);
                (key, started) = (key + 1, end);
            }
            if self.active.iter().any(|active| !active.is_empty()) {
                let [steep, slanted, shallow] = &mut self.active;
                add_row::<S, { WINDOWS[0] }>(simd, steep, y - area.top, &mut self.changes);
                add_row::<S, { WINDOWS[1] }>(simd, slanted, y - area.top, &mut self.changes);
                add_row::<S, { WINDOWS[2] }>(simd, shallow, y - area.top, &mut self.changes);
                self.drain(simd, rule, area.with_rows(y, y + 1), sink);
            }
        }
    }

    fn start(&mut self, edges: Edges<'_>, area: Area) {
        self.active.iter_mut().for_each(Vec::clear);
        self.changes.clear();
        self.changes
            .resize(2 * (area.width() + MARGIN) + 1, Changes::default());
        self.inside.clear();
        self.inside
            .resize(area.width().next_multiple_of(MOST_LANES), [0; 2]);
        let key = |&Edge { top, bottom, .. }: &Edge, first: i32| {
            let (run, rise) = (
                bottom[0].abs_diff(top[0]),
                (bottom[1] - top[1]).max(256) as u32,
            );
            // The stagger and the rounding at the ends take up two halves.
            let exceeds = |window: usize| usize::from(2 * run > (window as u32 - 2) * rise);
            ((first >> 8) - area.top) as usize * WINDOWS.len()
                + exceeds(WINDOWS[0])
                + exceeds(WINDOWS[1])
        };
        self.buckets.reset(area.height() * WINDOWS.len());
        edges.each_in(area, |edge, heights| {
            self.buckets.count(key(edge, heights.start))
        });
        self.waiting.resize(self.buckets.total(), Active::default());
        edges.each_in(
            area,
            |edge @ &Edge {
                 top,
                 bottom,
                 winding,
             },
             heights| {
                let key = key(edge, heights.start);
                let window = WINDOWS[key % WINDOWS.len()];
                self.waiting[self.buckets.place(key)] = Active {
                    x: (top[0] - (area.left << 8)) as f32 / 128.0 + MARGIN as f32,
                    slope: (bottom[0] - top[0]) as f32 / 128.0 / (bottom[1] - top[1]) as f32,
                    top: (top[1] - (area.top << 8)) as f32,
                    depth: (bottom[1] - top[1] - 1) as f32,
                    winding: winding as i16,
                    lead: if top[0] < bottom[0] {
                        1
                    } else {
                        window.saturating_sub(1) as u16
                    },
                };
            },
        );
    }

    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, rule: Rule, row: Area, sink: &mut impl Sink<S>) {
        let (mut windings, bits) = (
            i16x16::splat(simd, 0),
            if rule == Rule::NonZero { -1 } else { 1 },
        );
        let (halves, beyond) = self.changes[MARGIN..].split_at_mut(2 * row.width());
        for (half, inside) in halves.iter_mut().zip(self.inside.as_flattened_mut()) {
            windings += i16x16::from_slice(simd, &std::mem::take(half).0);
            *inside = (windings & bits).simd_ne(0).to_bitmask() as u16;
        }
        beyond.fill(Changes::default());
        let vectors = self.inside.chunks_exact(lanes::<S>());
        for (x, inside) in (row.left..row.right).step_by(lanes::<S>()).zip(vectors) {
            let inside: Lanes<S> = Pairs::<S>::from_slice(simd, inside.as_flattened()).bitcast();
            if inside.simd_ne(0).any_true() {
                let part = Area {
                    left: x,
                    right: row.right.min(x + lanes::<S>() as i32),
                    ..row
                };
                sink.column(part, (inside.count_ones() * 255 + 16) >> 5);
            }
        }
    }
}

/// Notes where `active` edges cross the lines of row `y`, and drops those that end in it.
#[inline(always)]
fn add_row<S: Simd, const WINDOW: usize>(
    simd: S,
    active: &mut Vec<Active>,
    y: i32,
    changes: &mut [Changes],
) {
    outlined(
        simd,
        #[inline(always)]
        move || {
            let (row_top, row_bottom) = ((y << 8) as f32, ((y + 1) << 8) as f32);
            let heights = f32x16::from_fn(simd, |line| (16 * line + 8) as f32) + row_top;
            let shift = f32x16::from_slice(simd, &STAGGER) * (-1.0 / 16.0) + 1.0;
            let (edges, mut kept) = (&mut active[..], 0);
            for index in 0..edges.len() {
                let edge = &edges[index];
                let depths = heights - edge.top;
                let within = depths.max(0.0).min(edge.depth);
                let halves = (within * edge.slope + edge.x + shift).to_int::<i32x16<S>>();
                // A line that the edge does not reach is given the margin, which is never read.
                let met = depths
                    .simd_eq(within)
                    .select(halves, i32x16::splat(simd, 0));
                if WINDOW == 0 {
                    for (line, &half) in met.as_slice().iter().enumerate() {
                        let change = &mut changes[half as u32 as usize].0[line];
                        *change = change.wrapping_add(edge.winding);
                    }
                } else {
                    let first = halves[0] - i32::from(edge.lead);
                    let (low, high) = (met - first).split();
                    let (offsets, winding) = (
                        low.saturating_narrow(high),
                        i16x16::splat(simd, edge.winding),
                    );
                    for (offset, Changes(lines)) in
                        (0..).zip(&mut changes[first as u32 as usize..][..WINDOW])
                    {
                        let before = i16x16::from_slice(simd, lines);
                        offsets
                            .simd_eq(offset)
                            .select(before + winding, before)
                            .store_slice(lines);
                    }
                }
                let goes_on = edge.top + edge.depth >= row_bottom;
                edges[kept] = edges[index];
                kept += usize::from(goes_on);
            }
            active.truncate(kept);
        },
    );
}
