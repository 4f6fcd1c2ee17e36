//! Finds what later draws hide.
//!
//! A band's pieces are walked from the front, marking each pixel that one replaces outright. A piece
//! behind is cut down to the box around its unmarked pixels.

use fearless_simd::prelude::*;

use super::opacity::{Opacity, Plane, STRIP, first_bits, vector};
use super::{Method, Piece, Placed, Stamps};
use crate::kernel::lanes::{Lanes, lanes, leading, outlined};
use crate::{Area, Blend, Draw, DrawList, Paint, Shape};

/// The most rows looked at in one go. A taller piece becomes several, each with its own box.
const PIECE_ROWS: i32 = 64;

/// Draws that are shorter than this both ways are quicker to paint than to look into.
const SHORTEST: i32 = 16;

#[derive(Debug, Default)]
pub(crate) struct Culler {
    band: Area,
    hidden: Plane,
    shown: Vec<Piece>,
}

impl Culler {
    /// What shows of the `pieces` of `band`. Both lists run from front to back.
    #[inline(always)]
    pub fn cull<S: Simd>(
        &mut self,
        simd: S,
        (list, stamps): (&DrawList, &Stamps),
        band: Area,
        pieces: &[Piece],
    ) -> &[Piece] {
        self.band = band;
        self.hidden.reset(band);
        self.shown.clear();
        for piece in pieces {
            match piece.method {
                _ if is_small(piece.area) && is_small(list.draws[piece.draw as usize].area) => {
                    self.shown.push(*piece)
                }
                Method::Stamp(placed) => {
                    let mut area = piece.area;
                    while area.top < piece.area.bottom {
                        area.bottom = piece.area.bottom.min(area.top + PIECE_ROWS);
                        let rows = self.reveal_stamp(simd, stamps, placed, area);
                        self.keep(Piece { area, ..*piece }, rows);
                        area.top = area.bottom;
                    }
                }
                _ => outlined(
                    simd,
                    #[inline(always)]
                    || self.add_other(simd, list, piece),
                ),
            }
        }
        &self.shown
    }

    /// A stamp is painted in whole rows, so its columns do not matter.
    #[inline(always)]
    fn reveal_stamp<S: Simd>(
        &mut self,
        simd: S,
        stamps: &Stamps,
        placed: Placed,
        area: Area,
    ) -> u64 {
        let (Opacity { visible, opaque }, y) = (&stamps.get(placed).opacity, area.top - placed.top);
        let (hides, mut rows, mut x) = (if placed.plain { u32::MAX } else { 0 }, 0, 0);
        loop {
            let (visible, opaque) = (visible.strip(x, y), opaque.strip(x, y));
            let (more, _) = self.reveal(
                simd,
                area.left + x,
                area,
                #[inline(always)]
                |row| {
                    [
                        vector(simd, visible, row),
                        vector(simd, opaque, row) & hides,
                    ]
                },
            );
            (rows, x) = (rows | more, x + STRIP);
            if area.left + x >= area.right {
                // Its bits go on below the band.
                return rows & u64::MAX >> (PIECE_ROWS - (area.bottom - area.top));
            }
        }
    }

    #[inline(always)]
    fn add_other<S: Simd>(&mut self, simd: S, list: &DrawList, piece: &Piece) {
        let draw = &list.draws[piece.draw as usize];
        if matches!(draw.shape, Shape::Outline(_)) {
            // Each part of an outline would have to go through all its edges.
            return self.shown.push(*piece);
        }
        let source = plain_sprite(list, draw).filter(|_| piece.method != Method::Replace);
        let hides = if piece.method == Method::Replace {
            u32::MAX
        } else {
            0
        };
        for top in (piece.area.top..piece.area.bottom).step_by(PIECE_ROWS as usize) {
            let part = piece
                .area
                .with_rows(top, piece.area.bottom.min(top + PIECE_ROWS));
            let (mut area, mut rows) = (
                Area {
                    left: part.right,
                    right: part.left,
                    ..part
                },
                0,
            );
            for x in (part.left..part.right).step_by(STRIP as usize) {
                let (more, any) = self.reveal(
                    simd,
                    x,
                    part,
                    #[inline(always)]
                    |row| {
                        let y = top + row as i32;
                        let inside =
                            leading(simd, (part.bottom - y) as usize) & first_bits(part.right - x);
                        match source {
                            None => [inside, inside & hides],
                            Some((Opacity { visible, opaque }, dx, dy)) => [
                                inside & visible.bits(simd, x + dx, y + dy),
                                inside & opaque.bits(simd, x + dx, y + dy),
                            ],
                        }
                    },
                );
                if more != 0 {
                    let columns = any.as_slice().iter().fold(0, |all, word| all | word);
                    area.left = area.left.min(x + columns.trailing_zeros() as i32);
                    area.right = x + STRIP - columns.leading_zeros() as i32;
                    rows |= more;
                }
            }

            self.keep(Piece { area, ..*piece }, rows);
        }
    }

    /// Marks what the 32 columns of `area` from `x` on hide. For a vector of its rows, `bits` gives
    /// the pixels that are painted and those that are replaced.
    ///
    /// Returns a bit for each row that shows, and lanes that have one for each column that does.
    #[inline(always)]
    fn reveal<S: Simd>(
        &mut self,
        simd: S,
        x: i32,
        area: Area,
        bits: impl Fn(u32) -> [Lanes<S>; 2],
    ) -> (u64, Lanes<S>) {
        let mut hidden = self
            .hidden
            .columns(x - self.band.left, area.top - self.band.top);
        let (mut rows, mut any, mut row) = (0, Lanes::<S>::splat(simd, 0), 0);
        while row < (area.bottom - area.top) as u32 {
            let [painted, replaced] = bits(row);
            let shown = painted & !hidden.set::<S>(row, replaced);
            any |= shown;
            rows |= shown.simd_ne(0).to_bitmask() << row;
            row += lanes::<S>() as u32;
        }
        (rows, any)
    }

    /// Keeps `piece` from the first of `rows` to the last.
    #[inline(always)]
    fn keep(&mut self, mut piece: Piece, rows: u64) {
        piece.area.bottom = piece.area.top + PIECE_ROWS - rows.leading_zeros() as i32;
        piece.area.top += rows.trailing_zeros() as i32;
        // Whether there are any cannot be predicted, so this has no branch.
        self.shown.push(piece);
        self.shown
            .truncate(self.shown.len() - usize::from(rows == 0));
    }
}

#[inline(always)]
fn is_small(area: Area) -> bool {
    (area.right - area.left).max(area.bottom - area.top) < SHORTEST
}

/// The opacity of the source, and the offset to it, if `draw` brings its pixels just as they are.
#[inline(always)]
fn plain_sprite<'a>(list: &'a DrawList, draw: &Draw) -> Option<(&'a Opacity, i32, i32)> {
    match *draw {
        Draw {
            shape: Shape::Full,
            paint: Paint::Sprite { source, dx, dy },
            alpha: 255,
            blend: Blend::SourceOver,
            clip: None,
            ..
        } => Some((list.sources[source as usize].opacity(0)?, dx, dy)),
        _ => None,
    }
}
