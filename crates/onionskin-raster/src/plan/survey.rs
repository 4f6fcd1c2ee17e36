//! Walks a list from the front, classifying its draws and noting what they cover.

use super::wall::Wall;
use super::{Kernel, Piece, Sprites, Work};
use crate::cells::{Block, CellSet, Grid};
use crate::{Area, Blend, DrawList};

#[derive(Debug, Default)]
pub(crate) struct Survey {
    pub grid: Grid,
    /// A piece for each draw from front to back, as far as one that hides all the rest.
    pub pieces: Vec<Piece>,
    /// Cells that the first so many pieces leave nothing of.
    covers: Vec<(usize, Block)>,
    /// What resolving and painting all the pieces would take.
    pub work: Work,
    /// The pieces leave nothing of the picture.
    hides_all: bool,
    /// One of them may leave a pixel less opaque than it was.
    thins: bool,
}

impl Survey {
    /// Covers are looked for if they are `needed`, or may hide enough to pay.
    pub fn make(&mut self, list: &DrawList, grid: Grid, sprites: &mut Sprites, needed: bool) {
        (self.grid, self.hides_all) = (grid, false);
        self.pieces.clear();
        self.covers.clear();
        let seeks = needed || list.pixels() >= grid.picture.len() || list.has_figures();
        let (mut wall, mut work, mut thins) = (Wall::default(), 0, false);
        for index in (0..list.draws.len()).rev() {
            let (draw, piece) = (&list.draws[index], Piece::of(list, index, Some(sprites)));
            if seeks {
                let built = if piece.replaces {
                    wall.add(piece.area)
                } else {
                    wall.take_news()
                };
                if built.is_some_and(|area| self.cover(area)) {
                    break;
                }
            }
            work += piece.work();
            if piece.kernel == Kernel::Figure {
                work += list.work_to_resolve(draw);
            }
            thins |= draw.blend != Blend::SourceOver;
            self.pieces.push(piece);
        }
        if !self.hides_all
            && let Some(area) = wall.take_news()
        {
            self.cover(area);
        }
        (self.work, self.thins) = (work, thins);
    }

    /// Notes that the pieces so far replace all of `area`. Returns whether that is the whole picture.
    #[inline(always)]
    fn cover(&mut self, area: Area) -> bool {
        if let Some(block) = self.grid.filled(area) {
            self.covers.push((self.pieces.len(), block));
            self.hides_all = area == self.grid.picture;
        }
        self.hides_all
    }

    /// Whether any piece may be behind a cover.
    pub fn hides_some(&self) -> bool {
        self.covers
            .first()
            .is_some_and(|&(count, _)| count < self.pieces.len())
    }

    /// Whether every pixel is sure to be opaque afterwards, given whether it `was` before.
    pub fn leaves_opaque(&self, was: bool) -> bool {
        !self.thins && (was || self.hides_all)
    }

    /// Visits each piece from the front, with the cells that are `open` when it is reached. They
    /// start as `within`, or all of them.
    #[inline(always)]
    pub fn walk(
        &self,
        open: &mut CellSet,
        within: Option<&CellSet>,
        mut visit: impl FnMut(&Piece, &[u64]),
    ) {
        match within {
            Some(cells) => open.clone_from(cells),
            None => self.grid.fill(open),
        }
        let (mut start, nothing) = (
            0,
            Block {
                rows: 0..0,
                columns: 0,
            },
        );
        for (end, block) in self
            .covers
            .iter()
            .cloned()
            .chain([(self.pieces.len(), nothing)])
        {
            for piece in &self.pieces[std::mem::replace(&mut start, end)..end] {
                visit(piece, open);
            }
            open[block.rows]
                .iter_mut()
                .for_each(|row| *row &= !block.columns);
        }
    }
}
