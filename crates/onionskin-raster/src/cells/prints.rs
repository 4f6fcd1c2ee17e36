//! What each cell of a picture holds, known without looking at its pixels.

use super::{CellSet, Grid};
use crate::{Area, Bitmap, Fingerprint};

/// A fingerprint for each cell. Where two pictures have the same one, they have the same pixels.
#[derive(Clone, Debug)]
pub(crate) struct Prints {
    pub grid: Grid,
    /// Row by row. While this is empty, every cell has `common`.
    cells: Vec<Fingerprint>,
    common: Fingerprint,
}

impl Prints {
    pub fn new(picture: Area, common: Fingerprint) -> Self {
        Self {
            grid: Grid::new(picture),
            cells: Vec::new(),
            common,
        }
    }

    /// That of the cell with this index, counted row by row.
    #[inline(always)]
    pub fn at(&self, index: usize) -> Fingerprint {
        self.cells.get(index).copied().unwrap_or(self.common)
    }

    /// One for each cell, to change.
    #[inline]
    pub fn all_mut(&mut self) -> &mut [Fingerprint] {
        self.cells.resize(self.grid.len(), self.common);
        &mut self.cells
    }

    /// Gives `print` to the cells that `area` touches.
    #[inline]
    pub fn set(&mut self, area: Area, print: Fingerprint) {
        if area == self.grid.picture {
            self.cells.clear();
            self.common = print;
            return;
        }
        let (block, stride) = (self.grid.touched(area), self.grid.columns);
        let cells = self.all_mut();
        for row in block.rows.clone() {
            for cell in &mut cells[row * stride..][block.column_range()] {
                *cell = print;
            }
        }
    }

    /// `print` followed by those of the cells that `area` touches.
    #[inline(always)]
    pub fn after(&self, mut print: Fingerprint, area: Area) -> Fingerprint {
        if self.cells.is_empty() {
            return print.with(self.common);
        }
        let block = self.grid.touched(area);
        for row in block.rows.clone() {
            let cells = &self.cells[row * self.grid.columns..][block.column_range()];
            print = cells.iter().fold(print, |print, &cell| print.with(cell));
        }
        print
    }

    /// Whether some cells have one of their own.
    #[inline(always)]
    pub fn vary(&self) -> bool {
        !self.cells.is_empty()
    }

    /// The parts of the picture that may differ from `other`'s.
    pub fn differing(&self, other: &Self) -> Vec<Area> {
        let Grid {
            picture,
            columns,
            rows,
            ..
        } = self.grid;
        if self.grid != other.grid {
            return vec![picture];
        }
        let differs = |index: usize| u64::from(self.at(index) != other.at(index));
        let row =
            |row: usize| (0..columns).fold(0, |bits, x| bits | differs(row * columns + x) << x);
        let (set, mut parts): (CellSet, _) = ((0..rows).map(row).collect(), Vec::new());
        self.grid.each_part(&set, picture, |part| parts.push(part));
        parts
    }
}

/// Follows a series of pictures, to say where each may differ from the one before.
#[derive(Debug, Default)]
pub struct Changes(Option<Prints>);

impl Changes {
    /// Areas that do not overlap, outside which `bitmap` is as the last one was.
    pub fn since_last(&mut self, bitmap: &Bitmap) -> Vec<Area> {
        match self.0.replace(bitmap.prints().clone()) {
            Some(last) => bitmap.prints().differing(&last),
            None => vec![bitmap.area()],
        }
    }
}
