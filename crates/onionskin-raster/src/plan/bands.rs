//! Cuts pieces to the cells that are open, and sorts them into bands of rows.
//!
//! A band stays in the cache while it is painted over, and is the unit that a thread takes.

use super::{Kernel, Piece, Resolved, Sprites, Survey, Work};
use crate::cells::{CellSet, Grid};
use crate::{Area, DrawList, Shape};

/// Each thread takes bands one at a time, so that an uneven picture still keeps all of them busy.
const BANDS_PER_THREAD: usize = 4;

/// The most pixels in a band, so that it fits a second-level cache with its sources.
const BAND_PIXELS: usize = 1 << 17;
const FEWEST_BAND_ROWS: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Bands {
    pub picture: Area,
    rows: i32,
    /// 2³² over that, rounded up, which divides exactly for any height of a picture.
    per_row: u64,
    count: usize,
    /// For each band from the top, its pieces from front to back. Those past `count` are spare.
    pieces: Vec<Vec<Piece>>,
    open: CellSet,
}

impl Bands {
    /// Plans the pieces of `survey` that are in `stale` cells, for this much work on so many threads.
    pub fn plan(
        &mut self,
        list: &DrawList,
        survey: &Survey,
        resolved: &Resolved,
        sprites: &mut Sprites,
        stale: Option<&CellSet>,
        (work, threads): (Work, usize),
    ) {
        let grid = survey.grid;
        self.reset(grid.picture, band_rows(grid.picture, work, threads));
        if stale.is_none() && !survey.hides_some() && !list.has_figures() {
            match self.count {
                1 => self.pieces[0].extend_from_slice(&survey.pieces),
                _ => survey.pieces.iter().for_each(|&piece| self.add(piece)),
            }
            return;
        }
        let mut open = std::mem::take(&mut self.open);
        survey.walk(&mut open, stale, |piece, open| {
            if piece.kernel != Kernel::Figure {
                return self.add_open(piece, list, grid, open, stale);
            }
            let Shape::Figure(figure) = list.draws[piece.draw as usize].shape else {
                return;
            };
            let Some((number, draws)) = resolved.draws_of(figure) else {
                return;
            };
            let own = resolved.list(number, list);
            for index in draws.rev() {
                let whole = Piece {
                    list: number,
                    ..Piece::of(own, (index, &own.draws[index]), Some(sprites))
                };
                // A figure was compared by its own area, so nothing of it may fall outside.
                let area = whole.area.intersect(piece.area);
                if !area.is_empty() {
                    self.add_open(&whole.cut_to(area, own), own, grid, open, stale);
                }
            }
        });
        self.open = open;
    }

    /// Plans all of `list` for a picture of `area`.
    pub fn plan_layer(&mut self, list: &DrawList, area: Area) {
        self.reset(area, area.height());
        let draws = list.draws.iter().enumerate().rev();
        let pieces = draws.map(|draw| Piece::of(list, draw, None));
        self.pieces[0].extend(pieces);
    }

    /// The rows in each band but the last.
    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    pub fn pieces(&self) -> &[Vec<Piece>] {
        &self.pieces[..self.count]
    }

    #[inline]
    fn reset(&mut self, picture: Area, rows: usize) {
        self.pieces[..self.count].iter_mut().for_each(Vec::clear);
        if (self.picture, self.rows) != (picture, rows as i32) {
            (self.picture, self.rows) = (picture, rows as i32);
            (self.per_row, self.count) = (
                (1u64 << 32).div_ceil(rows as u64),
                picture.height().div_ceil(rows),
            );
            self.pieces
                .resize_with(self.count.max(self.pieces.len()), Vec::new);
        }
    }

    /// Adds what is `open` of `piece`, which is a draw of `list`.
    #[inline(always)]
    fn add_open(
        &mut self,
        piece: &Piece,
        list: &DrawList,
        grid: Grid,
        open: &[u64],
        stale: Option<&CellSet>,
    ) {
        let block = grid.touched(piece.area);
        let (any, all) = open[block.rows]
            .iter()
            .fold((0, u64::MAX), |(any, all), row| (any | row, all & row));
        if all & block.columns == block.columns {
            self.add(*piece);
        } else if any & block.columns != 0 {
            self.add_parts(piece, list, grid, open, stale);
        }
    }

    #[inline(never)]
    fn add_parts(
        &mut self,
        piece: &Piece,
        list: &DrawList,
        grid: Grid,
        open: &[u64],
        stale: Option<&CellSet>,
    ) {
        // A cut stamp is no longer one, and each part of an outline goes through all its edges.
        // So those are painted where they are hidden, which does no harm.
        let dear =
            piece.is_stamp() || matches!(list.draws[piece.draw as usize].shape, Shape::Outline(_));
        let cells = if dear {
            stale.map(Vec::as_slice)
        } else {
            Some(open)
        };
        match cells {
            Some(cells) => {
                grid.each_part(cells, piece.area, |part| self.add(piece.cut_to(part, list)))
            }
            None => self.add(*piece),
        }
    }

    #[inline(always)]
    fn add(&mut self, mut piece: Piece) {
        let (top, bottom) = (self.picture.top, piece.area.bottom);
        while piece.area.top < bottom {
            let band = (((piece.area.top - top) as u64 * self.per_row) >> 32) as i32;
            piece.area.bottom = bottom.min(top + (band + 1) * self.rows);
            self.pieces[band as usize].push(piece);
            piece.area.top = piece.area.bottom;
        }
    }
}

#[inline]
fn band_rows(picture: Area, work: Work, threads: usize) -> usize {
    // Bands gain nothing unless pixels are painted more than once.
    if threads == 1 && work <= picture.len() as Work {
        return picture.height();
    }
    // A power of two cuts few tiles.
    let most = (BAND_PIXELS / picture.width()).max(FEWEST_BAND_ROWS);
    let rows = 1 << most.ilog2();
    if threads == 1 {
        return rows;
    }
    // Every thread should have as many bands as the others. Taller ones than fit the cache measure
    // faster here, as fewer draws are cut.
    let each = picture
        .height()
        .div_ceil(2 * rows * threads)
        .max(BANDS_PER_THREAD);
    picture.height().div_ceil(each * threads)
}
