//! The coverage of upright rectangles and their outlines, which is a product of width and height.

use fearless_simd::prelude::*;

use super::Sink;
use crate::kernel::lanes::{Lanes, counting, lanes, leading};
use crate::{Area, FineRect, Frame};

#[inline(always)]
pub(super) fn cover<S: Simd>(simd: S, frame: &Frame, area: Area, sink: &mut impl Sink<S>) {
    let Frame { outer, inner } = *frame;
    let rows = [outer.0.top, inner.0.top, inner.0.bottom, outer.0.bottom];
    let columns = [outer.0.left, inner.0.left, inner.0.right, outer.0.right];
    let mut left = area.left;
    while left < area.right {
        let alike = run_end(left, columns).min(area.right);
        let uniform = alike - left >= lanes::<S>() as i32;
        let right = if uniform {
            alike
        } else {
            area.right.min(left + lanes::<S>() as i32)
        };
        let inside = leading(simd, (right - left) as usize);
        let (outer_widths, inner_widths) = (widths(simd, outer, left), widths(simd, inner, left));
        let mut top = area.top;
        while top < area.bottom {
            let part = Area::new(left, top, right, run_end(top, rows).min(area.bottom));
            let (outer_height, inner_height) = (outer.height_in_row(top), inner.height_in_row(top));
            if uniform {
                let covered = outer.width_in_column(left) * outer_height
                    - inner.width_in_column(left) * inner_height;
                if covered > 0 {
                    sink.block(part, (covered - (covered >> 8) + 128) as u32 >> 8);
                }
            } else {
                let covered = outer_widths * outer_height - inner_widths * inner_height;
                sink.column(part, to_coverage::<S>(covered) & inside);
            }
            top = part.bottom;
        }
        left = right;
    }
}

/// The coverage of `rect` for a vector of pixels that starts at `x`, `y`.
#[inline(always)]
pub(crate) fn rect_coverage<S: Simd>(simd: S, rect: FineRect, x: i32, y: i32) -> Lanes<S> {
    to_coverage::<S>(widths(simd, rect, x) * rect.height_in_row(y))
}

/// One past the last pixel from `start` on that lies the same way to every one of `edges`.
#[inline(always)]
fn run_end(start: i32, edges: [i32; 4]) -> i32 {
    let mut end = i32::MAX;
    for edge in edges {
        if edge > start << 8 {
            end = end.min((edge >> 8).max(start + 1));
        }
    }
    end
}

#[inline(always)]
fn widths<S: Simd>(simd: S, rect: FineRect, x: i32) -> S::i32s {
    let starts = (counting(simd) + x) << 8;
    ((starts + 256).min(rect.0.right) - starts.max(rect.0.left)).max(0)
}

/// From 65,536ths of a pixel to 255ths.
#[inline(always)]
pub(super) fn to_coverage<S: Simd>(covered: S::i32s) -> Lanes<S> {
    ((covered - (covered >> 8) + 128) >> 8).bitcast()
}
