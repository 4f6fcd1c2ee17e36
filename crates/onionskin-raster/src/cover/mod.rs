//! Shapes in, coverage out: how much of each pixel a draw covers, as an exact area.

mod cells;
mod crowd;
mod frame;
mod steps;
mod tilted;

use fearless_simd::prelude::*;

use crate::kernel::lanes::{Lanes, lanes, leading, narrow, widen};
use crate::{Area, DrawList, Mask, Shape, Slab};
use cells::Cells;
use crowd::Crowd;
pub(crate) use frame::rect_coverage;

/// Receives coverage, from 0 to 255. No pixel is given twice, and those never given have none.
pub(crate) trait Sink<S: Simd> {
    /// Every pixel of `area` has the same coverage.
    fn block(&mut self, area: Area, coverage: u32);

    /// Each row of `area`, which is at most a vector wide, has this coverage; other lanes are 0.
    fn column(&mut self, area: Area, coverage: Lanes<S>);
}

/// Working memory, kept from one outline to the next.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    cells: Cells,
    crowd: Crowd,
}

/// Gives `sink` the coverage of `shape` over `area`. A tilted one may leave out what is outside
/// any of `bounds`.
#[inline(always)]
pub(crate) fn cover<S: Simd>(
    simd: S,
    list: &DrawList,
    (area, shape): (Area, Shape),
    bounds: &[Slab],
    scratch: &mut Scratch,
    sink: &mut impl Sink<S>,
) {
    match shape {
        Shape::Full => sink.block(area, 255),
        Shape::Frame(index) => frame::cover(simd, &list.frames[index as usize], area, sink),
        Shape::Tilted(index) => {
            tilted::cover(simd, &list.tilted[index as usize], bounds, area, sink)
        }
        Shape::Outline(index) => {
            let outline = &list.outlines[index as usize];
            let sink = &mut Between {
                left: area.left,
                right: area.right,
                sink,
            };
            let (edges, area) = (
                outline.edges(&list.edges),
                outline.area.with_rows(area.top, area.bottom),
            );
            match outline.crowded {
                None => scratch.cells.cover(simd, outline, edges, area, sink),
                Some(rule) => scratch.crowd.cover(simd, edges, rule, area, sink),
            }
        }
        Shape::Figure(_) => unreachable!("a figure is resolved before it is painted"),
        Shape::Mask(index) => {
            let mask = list.masks[index as usize];
            let bytes = &list.coverage[mask.start..];
            for y in area.top..area.bottom {
                for x in (area.left..area.right).step_by(lanes::<S>()) {
                    let part = Area::new(x, y, area.right.min(x + lanes::<S>() as i32), y + 1);
                    let coverage = widen(simd, &bytes[mask.area.index(x, y)..]);
                    sink.column(part, coverage & leading(simd, part.width()));
                }
            }
        }
    }
}

/// An outline is summed across all its columns, though only some may be wanted.
struct Between<'a, K> {
    left: i32,
    right: i32,
    sink: &'a mut K,
}

impl<S: Simd, K: Sink<S>> Sink<S> for Between<'_, K> {
    #[inline(always)]
    fn block(&mut self, area: Area, coverage: u32) {
        let (left, right) = (area.left.max(self.left), area.right.min(self.right));
        if left < right {
            self.sink.block(
                Area {
                    left,
                    right,
                    ..area
                },
                coverage,
            );
        }
    }

    #[inline(always)]
    fn column(&mut self, mut area: Area, mut coverage: Lanes<S>) {
        if (area.left < self.left) | (area.right > self.right) {
            area.right = area.right.min(self.right);
            if area.right <= area.left.max(self.left) {
                return;
            }
            let (simd, skipped) = (coverage.token(), (self.left - area.left).max(0) as usize);
            coverage &= leading(simd, area.width()) & !leading(simd, skipped);
        }
        self.sink.column(area, coverage);
    }
}

impl<S: Simd> Sink<S> for Mask {
    #[inline(always)]
    fn block(&mut self, area: Area, coverage: u32) {
        for y in area.top..area.bottom {
            self.tail_mut(area.left, y)[..area.width()].fill(coverage as u8);
        }
    }

    #[inline(always)]
    fn column(&mut self, area: Area, coverage: Lanes<S>) {
        let bytes = narrow::<S>(coverage);
        for y in area.top..area.bottom {
            self.tail_mut(area.left, y)[..area.width()].copy_from_slice(&bytes[..area.width()]);
        }
    }
}
