//! Walks a list from the front, classifying its draws and noting what they cover.

use std::ops::Range;

use super::wall::Wall;
use super::{Piece, Sprites, Work};
use crate::cells::{Block, CellSet, Grid};
use crate::{Area, Blend, Draw, DrawList};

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
    /// The foremost draw that may leave a pixel less opaque than it was.
    thinning: Option<u32>,
}

impl Survey {
    /// Covers are looked for if they are `needed`, or may hide enough to pay.
    pub fn make(&mut self, list: &DrawList, grid: Grid, sprites: &mut Sprites, needed: bool) {
        (self.grid, self.hides_all) = (grid, false);
        self.pieces.clear();
        self.covers.clear();
        let seeks = needed || list.pixels() >= grid.picture.len() || list.has_figures();
        let (mut wall, mut work) = (Wall::default(), 0);
        self.thinning = None;
        // Short loops keep their state in registers, where one long one does not.
        while self.pieces.len() < list.draws.len() {
            let first = self.pieces.len();
            let end = list.draws.len() - first;
            self.classify(list, end.saturating_sub(CHUNK)..end, sprites);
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
        self.work = work;
    }

    /// Adds the pieces of the draws with these `indices`, from the last.
    #[inline(never)]
    fn classify(&mut self, list: &DrawList, indices: Range<usize>, sprites: &mut Sprites) {
        let first = self.pieces.len();
        self.pieces.resize(first + indices.len(), Piece::NONE);
        let draws = indices.clone().zip(&list.draws[indices]).rev();
        for (piece, draw) in self.pieces[first..].iter_mut().zip(draws) {
            match Piece::of_recent(list, draw, sprites) {
                Some(stamp) => *piece = stamp,
                None => classify_any(piece, list, draw, sprites, &mut self.thinning),
            }
        }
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
        // What is hidden thins nothing.
        let shows = |draw| {
            self.pieces
                .last()
                .is_some_and(|hindmost| hindmost.draw <= draw)
        };
        !self.thinning.is_some_and(shows) && (was || self.hides_all)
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

/// Apart from the loop that calls it, which it would slow down.
#[inline(never)]
fn classify_any(
    piece: &mut Piece,
    list: &DrawList,
    draw: (usize, &Draw),
    sprites: &mut Sprites,
    thinning: &mut Option<u32>,
) {
    if draw.1.blend != Blend::SourceOver {
        thinning.get_or_insert(draw.0 as u32);
    }
    *piece = Piece::of(list, draw, Some(sprites));
}
