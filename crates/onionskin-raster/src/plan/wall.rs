//! Notices opaque draws that join up into one rectangle, as the tiles of a map do.
//!
//! Whatever is behind that rectangle can be left out without looking at a single pixel.

use crate::Area;

/// The latest opaque draws that fit together, row by row or column by column.
#[derive(Debug, Default)]
pub(super) struct Wall {
    /// The row or column that is growing.
    line: Area,
    /// The lines before it.
    block: Area,
}

impl Wall {
    /// Takes note that all of `area` is replaced.
    #[inline(always)]
    pub fn add(&mut self, area: Area) {
        self.line = joined(self.line, area).unwrap_or_else(|| {
            self.block = joined(self.block, self.line).unwrap_or(self.line);
            area
        });
    }

    /// What shows of `area`, in parts that may be empty. `None` if too little of it is hidden.
    #[inline(always)]
    pub fn around(&self, area: Area) -> Option<[Area; 4]> {
        let wall = joined(self.block, self.line).unwrap_or(self.block);
        let hidden = wall.intersect(area);
        // A small hole saves less than the cuts cost.
        (hidden.len() > area.len() / 4).then(|| {
            [
                area.with_rows(area.top, hidden.top),
                Area::new(area.left, hidden.top, hidden.left, hidden.bottom),
                Area::new(hidden.right, hidden.top, area.right, hidden.bottom),
                area.with_rows(hidden.bottom, area.bottom),
            ]
        })
    }
}

/// The union of two areas that have a whole side in common.
#[inline(always)]
fn joined(a: Area, b: Area) -> Option<Area> {
    let beside = (a.top, a.bottom) == (b.top, b.bottom) && (a.left == b.right || a.right == b.left);
    let above = (a.left, a.right) == (b.left, b.right) && (a.top == b.bottom || a.bottom == b.top);
    (beside || above).then(|| a.union(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CANVAS: Area = Area::of_size(40, 30);

    fn showing(tiles: impl IntoIterator<Item = (i32, i32)>) -> usize {
        let mut wall = Wall::default();
        for (column, row) in tiles {
            wall.add(Area::of_size(10, 10).moved(column * 10, row * 10));
        }
        let parts = wall.around(CANVAS).unwrap_or([
            CANVAS,
            Area::default(),
            Area::default(),
            Area::default(),
        ]);
        parts.into_iter().map(Area::len).sum()
    }

    #[test]
    fn a_map_hides_the_canvas_in_any_regular_order() {
        let by_rows = (0..12).map(|at| (at % 4, at / 4));
        let by_columns = (0..12).map(|at| (at / 3, at % 3));
        assert_eq!(showing(by_rows.clone()), 0);
        assert_eq!(showing(by_rows.rev()), 0);
        assert_eq!(showing(by_columns.clone()), 0);
        assert_eq!(showing(by_columns.rev()), 0);
    }

    #[test]
    fn a_smaller_map_leaves_its_margins() {
        assert_eq!(showing([(1, 0), (2, 0), (1, 1), (2, 1)]), 800);
    }

    #[test]
    fn a_missing_tile_is_never_taken_as_hidden() {
        for missing in 0..12 {
            let others = (0..12).filter(|&at| at != missing);
            assert!(showing(others.map(|at| (at % 4, at / 4))) >= 100);
        }
    }
}
