//! Cutting a sheet into equal cells.

use super::misfit;
use crate::{Error, Image};

/// How a sheet is cut into equal cells, which are numbered from 0, row by row.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    cell: [u32; 2],
    columns: Option<u32>,
    margin: u32,
    spacing: u32,
}

impl Grid {
    /// Cells of this size that touch each other, as many in a row as fit.
    pub const fn new(cell_width: u32, cell_height: u32) -> Self {
        Self {
            cell: [cell_width, cell_height],
            columns: None,
            margin: 0,
            spacing: 0,
        }
    }

    /// Sets how many cells are in a row.
    #[must_use]
    pub const fn columns(self, columns: u32) -> Self {
        Self {
            columns: Some(columns),
            ..self
        }
    }

    /// Sets the pixels that are left of the first column and above the first row.
    #[must_use]
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Sets the pixels between neighbouring cells.
    #[must_use]
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// How many whole cells of `image` there are across and down.
    pub(super) fn count(self, image: &Image) -> Result<[u32; 2], Error> {
        let Self {
            cell: [width, height],
            margin,
            spacing,
            ..
        } = self;
        let fitting = |side: u32, cell: u32| match side.saturating_sub(margin).checked_sub(cell) {
            Some(rest) if cell > 0 => rest / cell.saturating_add(spacing) + 1,
            _ => 0,
        };
        let (across, down) = (
            fitting(image.width(), width),
            fitting(image.height(), height),
        );
        let columns = self.columns.unwrap_or(across.max(1));
        if down == 0 || !(1..=across).contains(&columns) {
            return Err(misfit(
                image,
                format!(
                    "a row of {columns} cells of {width}x{height}, with margin {margin} and spacing {spacing},"
                ),
            ));
        }
        Ok([columns, down])
    }

    /// The x, y, width and height of a cell.
    #[inline(always)]
    pub(super) fn cell(&self, column: u32, row: u32) -> [u32; 4] {
        let [width, height] = self.cell;
        let start = |count: u32, side: u32| self.margin + count * side + count * self.spacing;
        [start(column, width), start(row, height), width, height]
    }
}
