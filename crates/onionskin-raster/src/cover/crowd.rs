//! Coverage for outlines that cross themselves too often to untangle.
//!
//! The winding number is counted at 32 points in each pixel: two on each of 16 lines, staggered so
//! that no two are in one column. The cost follows the edges and the pixels, not the crossings.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i32x16};

use super::Sink;
use crate::kernel::lanes::{MOST_LANES, lanes, widen};
use crate::outline::Edge;
use crate::{Area, Rule};

const LINES: usize = 16;

/// For each line, where its points are within their half of a pixel, in 16ths of that half.
const STAGGER: [f32; LINES] = [
    0.5, 7.5, 14.5, 5.5, 12.5, 3.5, 10.5, 1.5, 8.5, 15.5, 6.5, 13.5, 4.5, 11.5, 2.5, 9.5,
];

/// An edge in a pixel's halves, from the left border, and in 256ths of a row.
#[derive(Clone, Copy, Debug)]
struct Active {
    x: f32,
    slope: f32,
    top: i32,
    bottom: i32,
    winding: i16,
}

#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// Edges not yet reached, the nearest last.
    waiting: Vec<Active>,
    active: Vec<Active>,
    /// For each half of a pixel and each line, the change of the winding number. Zero between rows.
    changes: Vec<[i16; LINES]>,
}

impl Crowd {
    /// Gives `sink` the coverage of `area`, which spans all columns of `edges`.
    #[inline(always)]
    pub fn cover<S: Simd>(
        &mut self,
        simd: S,
        edges: &[Edge],
        rule: Rule,
        area: Area,
        sink: &mut impl Sink<S>,
    ) {
        self.start(edges, area);
        // The last entry takes the changes of lines that an edge does not reach.
        let spare = 2 * area.width() + 1;
        self.changes.clear();
        self.changes.resize(spare + 1, [0; LINES]);
        let line = i32x16::from_fn(simd, |line| line as i32);
        let shift = f32x16::from_slice(simd, &STAGGER) * (-1.0 / 16.0) + 1.0;
        for y in area.top..area.bottom {
            self.active.retain(|edge| edge.bottom > y << 8);
            while let Some(edge) = self.waiting.pop_if(|edge| edge.top < (y + 1) << 8) {
                self.active.push(edge);
            }
            let (heights, changes) = (
                (line << 4) + ((y << 8) + 8),
                self.changes.as_flattened_mut(),
            );
            for edge in &self.active {
                let x = (heights - edge.top).to_float::<f32x16<S>>() * edge.slope + edge.x + shift;
                let half = x.max(0.0).min(spare as f32).to_int::<i32x16<S>>();
                let reached = heights.simd_ge(edge.top) & heights.simd_lt(edge.bottom);
                for &at in ((reached.select(half, i32x16::splat(simd, spare as i32)) << 4) + line)
                    .as_slice()
                {
                    changes[at as usize] = changes[at as usize].wrapping_add(edge.winding);
                }
            }
            if !self.active.is_empty() {
                self.drain(simd, rule, area.with_rows(y, y + 1), sink);
            }
        }
    }

    fn start(&mut self, edges: &[Edge], area: Area) {
        self.active.clear();
        self.waiting.clear();
        let within = edges
            .iter()
            .filter(|edge| edge.top[1].max(area.top << 8) < edge.bottom[1].min(area.bottom << 8));
        self.waiting.extend(within.map(
            |&Edge {
                 top,
                 bottom,
                 winding,
             }| Active {
                x: (top[0] - (area.left << 8)) as f32 / 128.0,
                slope: (bottom[0] - top[0]) as f32 / 128.0 / (bottom[1] - top[1]) as f32,
                top: top[1],
                bottom: bottom[1],
                winding: winding as i16,
            },
        ));
        self.waiting
            .sort_unstable_by_key(|edge| -(edge.top >> 8).max(area.top));
    }

    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, rule: Rule, row: Area, sink: &mut impl Sink<S>) {
        let (mut windings, bits) = (
            i16x16::splat(simd, 0),
            if rule == Rule::NonZero { -1 } else { 1 },
        );
        let (pixels, beyond) = self.changes.split_at_mut(2 * row.width());
        for (x, pixels) in (row.left..)
            .step_by(lanes::<S>())
            .zip(pixels.as_chunks_mut::<2>().0.chunks_mut(lanes::<S>()))
        {
            let mut counts = [0; MOST_LANES];
            for (count, halves) in counts.iter_mut().zip(&mut *pixels) {
                for half in halves {
                    windings += i16x16::from_slice(simd, &std::mem::take(half));
                    *count += (windings & bits).simd_ne(0).to_bitmask().count_ones() as u8;
                }
            }
            if counts != [0; MOST_LANES] {
                let part = Area {
                    left: x,
                    right: x + pixels.len() as i32,
                    ..row
                };
                sink.column(part, (widen(simd, &counts) * 255 + 16) >> 5);
            }
        }
        beyond.fill([0; LINES]);
    }
}
