//! Walks a list from the front, classifying its draws and noting what they cover.

use super::wall::Wall;
use super::{Piece, Sprites, Work};
use crate::cells::{Block, CellSet, Grid};
use crate::{Area, Blend, DrawList};

/// So many draws are classified before any is looked at as a cover.
const CHUNK: usize = 64;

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
        // Two short loops keep their state in registers, where one long one does not.
        for draws in list.draws.rchunks(CHUNK) {
            let first = self.pieces.len();
            let indices = (0..list.draws.len() - first).rev();
            self.pieces.extend(draws.iter().rev().zip(indices).map(
                #[inline(always)]
                |(draw, index)| {
                    thins |= draw.blend != Blend::SourceOver;
                    Piece::of(list, (index, draw), Some(sprites))
                },
            ));
            if seeks {
                self.seek(&mut wall, first);
            }
            work += self.pieces[first..].iter().map(Piece::work).sum::<Work>();
            if self.hides_all {
                break;
            }
        }
        if !self.hides_all
            && let Some(area) = wall.take_news()
        {
            self.cover(area, self.pieces.len());
        }
        let first = list.draws.len() - self.pieces.len();
        if list.has_figures() {
            work += list.draws[first..]
                .iter()
                .map(|draw| list.work_to_resolve(draw))
                .sum::<Work>();
        }
        // What is hidden thins nothing.
        self.thins = thins
            && list.draws[first..]
                .iter()
                .any(|draw| draw.blend != Blend::SourceOver);
        self.work = work;
    }

    /// Looks for covers among the pieces from `first` on, and drops those behind one that hides all.
    fn seek(&mut self, wall: &mut Wall, first: usize) {
        for index in first..self.pieces.len() {
            let Piece { area, replaces, .. } = self.pieces[index];
            let built = if replaces {
                wall.add(area)
            } else {
                wall.take_news()
            };
            if built.is_some_and(|area| self.cover(area, index)) {
                return self.pieces.truncate(index);
            }
        }
    }

    /// Notes that the first `count` pieces replace all of `area`. Returns whether that is the whole picture.
    #[inline(always)]
    fn cover(&mut self, area: Area, count: usize) -> bool {
        if let Some(block) = self.grid.filled(area) {
            self.covers.push((count, block));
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
