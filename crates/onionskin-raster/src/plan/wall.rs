//! Notices opaque draws that join up into one rectangle, as the tiles of a map do. Together they
//! fill cells that none of them fills alone.

use crate::Area;

/// The latest opaque draws that fit together, row by row or column by column.
#[derive(Debug, Default)]
pub(super) struct Wall {
    /// The row or column that is growing.
    line: Area,
    /// The lines before it.
    block: Area,
    /// The line has grown since it was last given out.
    news: bool,
}

impl Wall {
    /// Takes note that all of `area` is replaced. If that starts a new line, returns the
    /// [news](Self::take_news) from before it.
    #[inline(always)]
    pub fn add(&mut self, area: Area) -> Option<Area> {
        let mut built = None;
        self.line = joined(self.line, area).unwrap_or_else(|| {
            self.block = self.with_line();
            built = self.news.then_some(self.block);
            area
        });
        self.news = true;
        built
    }

    /// The rectangle that the latest draw is part of, unless it has been given out already.
    #[inline(always)]
    pub fn take_news(&mut self) -> Option<Area> {
        std::mem::take(&mut self.news).then(|| self.with_line())
    }

    #[inline(always)]
    fn with_line(&self) -> Area {
        joined(self.block, self.line).unwrap_or(self.line)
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

    /// Each rectangle that a wall of these tiles gives out.
    fn built(tiles: impl IntoIterator<Item = (i32, i32)>) -> Vec<Area> {
        let mut wall = Wall::default();
        let place = |(column, row)| Area::of_size(10, 10).moved(column * 10, row * 10);
        let mut all: Vec<_> = tiles
            .into_iter()
            .filter_map(|tile| wall.add(place(tile)))
            .collect();
        all.extend(wall.take_news());
        all
    }

    #[test]
    fn a_map_becomes_one_rectangle_in_any_regular_order() {
        let by_rows = (0..12).map(|at| (at % 4, at / 4));
        let by_columns = (0..12).map(|at| (at / 3, at % 3));
        let orders = [
            built(by_rows.clone()),
            built(by_rows.rev()),
            built(by_columns.clone()),
            built(by_columns.rev()),
        ];
        for order in orders {
            assert_eq!(order.last(), Some(&Area::of_size(40, 30)));
        }
    }

    #[test]
    fn a_missing_tile_is_never_taken_as_hidden() {
        for missing in 0..12 {
            let others = (0..12).filter(|&at| at != missing);
            for area in built(others.map(|at| (at % 4, at / 4))) {
                assert!(!area.contains(missing % 4 * 10, missing / 4 * 10));
            }
        }
    }
}
