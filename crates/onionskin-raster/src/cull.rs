//! Leaves out what later draws hide.
//!
//! The list is walked from the front, marking each pixel that a draw replaces outright. A draw
//! behind is cut down to the box around its unmarked pixels.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{Lanes, lanes, leading};
use crate::opacity::{Opacity, Plane, STRIP, column_bits};
use crate::{Area, Blend, Draw, DrawList, Paint, Shape};

/// Part of a draw that has to be painted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub area: Area,
    pub draw: u32,
    /// The draw is known to replace every pixel of the area.
    pub opaque: bool,
}

/// A large draw is cut into pieces of this many rows, each with a box of its own.
const PIECE_ROWS: i32 = 64;

/// Draws of fewer pixels are quicker to paint than to look into.
const FEWEST_PIXELS: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Culler {
    /// What to paint, back to front.
    pub pieces: Vec<Piece>,
    hidden: Plane,
    uses: Vec<usize>,
}

/// Which pixels of its area a draw replaces.
#[derive(Clone, Copy)]
enum Hides<'a> {
    Nothing,
    All,
    /// Those that are opaque in a source, at this offset from the picture's corner.
    Where(&'a Opacity, i32, i32),
}

impl Culler {
    /// Finds the pieces of `list` in `picture`.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, list: &DrawList, picture: Area) {
        self.pieces.clear();
        let painted = self.count_uses(list);
        // Unless the picture is painted more than once over, there is too little to gain.
        if painted <= picture.len() + picture.len() / 4 {
            for (index, draw) in (0..).zip(&list.draws) {
                let opaque = draw.area.len() >= FEWEST_PIXELS
                    && matches!(hides(simd, list, draw), Hides::All);
                self.pieces.push(Piece {
                    area: draw.area,
                    draw: index,
                    opaque,
                });
            }
            return;
        }
        self.hidden.reset(picture);
        for (index, draw) in list.draws.iter().enumerate().rev() {
            let whole = Piece {
                area: draw.area,
                draw: index as u32,
                opaque: false,
            };
            if draw.area.len() < FEWEST_PIXELS {
                self.pieces.push(whole);
                continue;
            }
            let area = draw.area.moved(-picture.left, -picture.top);
            let hides = match hides(simd, list, draw) {
                Hides::Where(opacity, dx, dy) => {
                    Hides::Where(opacity, dx + picture.left, dy + picture.top)
                }
                other => other,
            };
            let rows = if matches!(draw.shape, Shape::Outline(_)) {
                area.bottom
            } else {
                PIECE_ROWS
            };
            let mut bottom = area.bottom;
            while bottom > area.top {
                let part = area.with_rows(area.top.max(bottom - rows), bottom);
                let shown = self
                    .reveal(simd, part, hides)
                    .moved(picture.left, picture.top);
                if !shown.is_empty() {
                    self.pieces.push(Piece {
                        area: shown,
                        opaque: matches!(hides, Hides::All),
                        ..whole
                    });
                }
                bottom = part.top;
            }
            if matches!(hides, Hides::All) && draw.area == picture {
                break;
            }
        }
        self.pieces.reverse();
    }

    /// Tells each source how much it is used, and returns the pixels of all draws together.
    #[inline(always)]
    fn count_uses(&mut self, list: &DrawList) -> usize {
        self.uses.clear();
        self.uses.resize(list.sources.len(), 0);
        let mut painted = 0;
        for draw in &list.draws {
            painted += draw.area.len();
            if let Paint::Sprite { source, .. } | Paint::Image { source, .. } = draw.paint {
                self.uses[source as usize] += draw.area.len();
            }
        }
        for (source, &pixels) in list.sources.iter().zip(&self.uses) {
            source.note_use(pixels);
        }
        painted
    }

    /// The box around the pixels of `area` that show. Marks those that the draw hides in turn.
    #[inline(always)]
    fn reveal<S: Simd>(&mut self, simd: S, area: Area, hides: Hides<'_>) -> Area {
        let (mut left, mut right, mut rows) = (i32::MAX, 0, 0u64);
        for strip in area.left >> 5..=(area.right - 1) >> 5 {
            let x = strip * STRIP;
            let columns = column_bits(area.left - x, area.right - x);
            let mut any = Lanes::<S>::splat(simd, 0);
            let words = self
                .hidden
                .words_mut(strip, area.top)
                .chunks_exact_mut(lanes::<S>());
            for (y, words) in (area.top..area.bottom).step_by(lanes::<S>()).zip(words) {
                let hidden = Lanes::<S>::from_slice(simd, words);
                let inside = leading(simd, (area.bottom - y) as usize) & columns;
                let (visible, opaque) = match hides {
                    Hides::Nothing => (inside, Lanes::<S>::splat(simd, 0)),
                    Hides::All => (inside, inside),
                    Hides::Where(source, dx, dy) => (
                        inside & source.visible.bits(simd, x + dx, y + dy),
                        inside & source.opaque.bits(simd, x + dx, y + dy),
                    ),
                };
                let shown = visible & !hidden;
                (hidden | opaque).store_slice(words);
                any |= shown;
                rows |= shown
                    .simd_ne(0)
                    .to_bitmask()
                    .wrapping_shl((y - area.top) as u32);
            }
            let shown = any.as_slice().iter().fold(0, |all, word| all | word);
            if shown != 0 {
                left = left.min(x + shown.trailing_zeros() as i32);
                right = x + STRIP - shown.leading_zeros() as i32;
            }
        }
        if rows == 0 {
            return Area::default();
        }
        if area.height() > PIECE_ROWS as usize {
            return Area {
                left,
                right,
                ..area
            };
        }
        Area::new(
            left,
            area.top + rows.trailing_zeros() as i32,
            right,
            area.top + 64 - rows.leading_zeros() as i32,
        )
    }
}

#[inline(always)]
fn hides<'a, S: Simd>(simd: S, list: &'a DrawList, draw: &Draw) -> Hides<'a> {
    if draw.shape != Shape::Full || draw.clip.is_some() {
        return Hides::Nothing;
    }
    match (draw.blend, draw.alpha, draw.paint) {
        (Blend::Clear | Blend::Copy, ..) | (Blend::SourceOver, 255, Paint::Solid([.., 255])) => {
            Hides::All
        }
        (Blend::SourceOver, 255, Paint::Sprite { source, dx, dy }) => {
            match list.sources[source as usize].opacity() {
                Some(opacity) if opacity.opaque.all(simd, draw.area.moved(dx, dy)) => Hides::All,
                Some(opacity) => Hides::Where(opacity, dx, dy),
                None => Hides::Nothing,
            }
        }
        (Blend::SourceOver, 255, Paint::Image { source, sampling }) => {
            let sampling = &list.samplings[sampling as usize];
            match list.sources[source as usize].opacity() {
                Some(opacity)
                    if sampling.is_separable()
                        && opacity.opaque.all(simd, sampling.footprint(draw.area)) =>
                {
                    Hides::All
                }
                _ => Hides::Nothing,
            }
        }
        _ => Hides::Nothing,
    }
}
