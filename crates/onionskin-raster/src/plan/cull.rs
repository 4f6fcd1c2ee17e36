//! Finds what later draws hide.
//!
//! The list is walked from the front, marking each pixel that a draw replaces outright. A draw
//! behind is cut down to the box around its unmarked pixels.

use fearless_simd::prelude::*;

use super::opacity::{Opacity, Plane, STRIP, first_bits};
use crate::Area;
use crate::kernel::lanes::{Lanes, lanes, leading};

/// The most rows looked at in one go. A taller draw becomes several pieces, each with its own box.
pub(super) const PIECE_ROWS: i32 = 64;

/// Which pixels of its area a draw replaces.
#[derive(Clone, Copy)]
pub(super) enum Hides<'a> {
    Nothing,
    All,
    /// Those that are opaque in a source, at this offset from the device.
    Where(&'a Opacity, i32, i32),
}

#[derive(Debug, Default)]
pub(super) struct Culler {
    picture: Area,
    hidden: Plane,
}

impl Culler {
    pub fn reset(&mut self, picture: Area) {
        self.picture = picture;
        self.hidden.reset(picture);
    }

    /// The rows of `area` that show, and with `narrow` only the columns that do. Marks the pixels
    /// that the draw hides in turn.
    #[inline(always)]
    pub fn reveal<S: Simd>(&mut self, simd: S, area: Area, hides: Hides<'_>, narrow: bool) -> Area {
        let zero = Lanes::<S>::splat(simd, 0);
        let (mut shown_area, mut rows) = (
            Area {
                left: area.right,
                right: area.left,
                ..area
            },
            0u64,
        );
        let mut x = area.left;
        while x < area.right {
            let (columns, mut any, mut y) = (first_bits(area.right - x), zero, area.top);
            while y < area.bottom {
                let inside = leading(simd, (area.bottom - y) as usize) & columns;
                let (visible, opaque) = match hides {
                    Hides::Nothing => (inside, zero),
                    Hides::All => (inside, inside),
                    Hides::Where(source, dx, dy) => (
                        inside & source.visible.bits(simd, x + dx, y + dy),
                        inside & source.opaque.bits(simd, x + dx, y + dy),
                    ),
                };
                let shown = visible
                    & !self
                        .hidden
                        .set::<S>(x - self.picture.left, y - self.picture.top, opaque);
                any |= shown;
                rows |= shown.simd_ne(0).to_bitmask() << (y - area.top);
                y += lanes::<S>() as i32;
            }
            let shown = if narrow {
                any.as_slice().iter().fold(0, |all, word| all | word)
            } else {
                columns
            };
            if shown != 0 {
                shown_area.left = shown_area.left.min(x + shown.trailing_zeros() as i32);
                shown_area.right = x + STRIP - shown.leading_zeros() as i32;
            }
            x += STRIP;
        }
        shown_area.with_rows(
            area.top + rows.trailing_zeros() as i32,
            area.top + 64 - rows.leading_zeros() as i32,
        )
    }
}
