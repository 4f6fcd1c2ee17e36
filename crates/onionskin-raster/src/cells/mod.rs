//! A picture divided into cells, the unit in which draws are hidden and pixels are remembered.

mod prints;

use std::ops::Range;

pub use prints::Changes;
pub(crate) use prints::Prints;

use crate::Area;

/// A cell is 32 pixels high, and as wide unless a row would then have more than 64.
const SHIFT: u32 = 5;

/// The cells of a picture whose corner is at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid {
    pub picture: Area,
    /// A cell's width, as a power of two.
    shift: u32,
    pub columns: usize,
    pub rows: usize,
}

/// A rectangle of cells.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub rows: Range<usize>,
    /// A bit for each column.
    pub columns: u64,
}

impl Block {
    #[inline(always)]
    pub fn column_range(&self) -> Range<usize> {
        self.columns.trailing_zeros() as usize..(u64::BITS - self.columns.leading_zeros()) as usize
    }
}

/// For each row of cells, a bit for each column.
pub(crate) type CellSet = Vec<u64>;

impl Grid {
    pub fn new(picture: Area) -> Self {
        let widest = picture.width().div_ceil(u64::BITS as usize);
        let shift = widest.next_power_of_two().ilog2().max(SHIFT);
        Self {
            picture,
            shift,
            columns: picture.width().div_ceil(1 << shift),
            rows: picture.height().div_ceil(1 << SHIFT),
        }
    }

    pub fn len(self) -> usize {
        self.columns * self.rows
    }

    /// The cells that `area` touches. It is within the picture and not empty.
    #[inline(always)]
    pub fn touched(&self, area: Area) -> Block {
        let (first, last) = (area.left >> self.shift, (area.right - 1) >> self.shift);
        Block {
            rows: (area.top >> SHIFT) as usize..((area.bottom - 1) >> SHIFT) as usize + 1,
            columns: u64::MAX << (first & 63) & u64::MAX >> (63 - (last & 63)),
        }
    }

    /// The cells that lie wholly in `area`, which is within the picture, if any do.
    #[inline(always)]
    pub fn filled(&self, area: Area) -> Option<Block> {
        let inwards = |start: i32, end: i32, side: i32, shift: u32| {
            let last = (1 << shift) - 1;
            (
                (start + last) & !last,
                if end == side { end } else { end & !last },
            )
        };
        let (left, right) = inwards(area.left, area.right, self.picture.right, self.shift);
        let (top, bottom) = inwards(area.top, area.bottom, self.picture.bottom, SHIFT);
        let inner = Area::new(left, top, right, bottom);
        (!inner.is_empty()).then(|| self.touched(inner))
    }

    /// The pixels of these cells, reaching past the picture at its far edges.
    #[inline(always)]
    pub fn area(&self, columns: Range<usize>, rows: Range<usize>) -> Area {
        Area::new(
            (columns.start << self.shift) as i32,
            (rows.start << SHIFT) as i32,
            (columns.end << self.shift) as i32,
            (rows.end << SHIFT) as i32,
        )
    }

    /// Makes `set` all the cells.
    pub fn fill(&self, set: &mut CellSet) {
        set.clear();
        set.resize(self.rows, self.touched(self.picture).columns);
    }

    /// Visits rectangles that make up the part of `area` that is in `set`.
    #[inline(always)]
    pub fn each_part(&self, set: &[u64], area: Area, mut visit: impl FnMut(Area)) {
        let Block { rows, columns } = self.touched(area);
        let mut top = rows.start;
        for alike in set[rows].chunk_by(|a, b| (a ^ b) & columns == 0) {
            for run in runs(alike[0] & columns) {
                visit(self.area(run, top..top + alike.len()).intersect(area));
            }
            top += alike.len();
        }
    }
}

/// The runs of set bits, lowest first.
#[inline(always)]
pub(crate) fn runs(mut bits: u64) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = start + (bits >> start).trailing_ones();
        bits &= bits.wrapping_add(1 << start);
        Some(start as usize..end as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_at_most_64_cells() {
        let columns = |width| Grid::new(Area::of_size(width, 1)).columns;
        assert_eq!([1, 33, 2048, 2049, 32_767].map(columns), [1, 2, 64, 33, 64]);
    }

    #[test]
    fn a_cell_on_the_far_edge_is_filled_once_its_pixels_are() {
        let grid = Grid::new(Area::of_size(70, 40));
        let filled = |area| grid.filled(area).map(|block| (block.rows, block.columns));
        assert_eq!(filled(Area::new(1, 0, 70, 40)), Some((0..2, 0b110)));
        assert_eq!(filled(Area::new(0, 0, 69, 39)), Some((0..1, 0b011)));
        assert_eq!(filled(Area::new(65, 0, 70, 40)), None);
    }

    #[test]
    fn runs_reach_both_ends_of_a_word() {
        let found: Vec<_> = runs(0b1101 | 3 << 62).collect();
        assert_eq!(found, [0..1, 2..4, 62..64]);
        assert!(runs(u64::MAX).eq(std::iter::once(0..64)));
    }
}
