//! Sprite sheets: one image cut into numbered cells and named regions.

use std::collections::BTreeMap;

use crate::{Context, Error, Image, Mistake, Placement};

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
}

/// An image whose parts are drawn by number or by name, with [`Context::draw_sprite`].
///
/// ```
/// use onionskin::{Context, Grid, SpriteSheet};
/// # let image = Context::new(128, 64)?.to_image();
/// # let mut ctx = Context::new(128, 64)?;
///
/// let sheet = SpriteSheet::grid(&image, Grid::new(32, 32))?.with_region("door", (96, 0, 32, 64))?;
/// ctx.draw_sprite(&sheet, 5, (10, 20));
/// ctx.draw_sprite(&sheet, "door", (50, 0, 16, 32));
/// # Ok::<(), onionskin::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    image: Image,
    grid: Grid,
    /// How many cells there are across and down.
    cells: [u32; 2],
    regions: BTreeMap<String, [u32; 4]>,
}

impl SpriteSheet {
    /// A sheet without cells, for [named regions](Self::with_region).
    pub fn new(image: &Image) -> Self {
        Self {
            image: image.clone(),
            grid: Grid::new(0, 0),
            cells: [0; 2],
            regions: BTreeMap::new(),
        }
    }

    /// A sheet of every whole cell of `grid` that is within the image.
    ///
    /// # Errors
    /// If not even one row of the grid fits.
    pub fn grid(image: &Image, grid: Grid) -> Result<Self, Error> {
        let Grid {
            cell: [width, height],
            margin,
            spacing,
            ..
        } = grid;
        let fitting = |side: u32, cell: u32| match side.saturating_sub(margin).checked_sub(cell) {
            Some(rest) if cell > 0 => rest / cell.saturating_add(spacing) + 1,
            _ => 0,
        };
        let (across, down) = (
            fitting(image.width(), width),
            fitting(image.height(), height),
        );
        let columns = grid.columns.unwrap_or(across.max(1));
        if down == 0 || !(1..=across).contains(&columns) {
            return Err(misfit(
                image,
                format!(
                    "a row of {columns} cells of {width}x{height}, with margin {margin} and spacing {spacing},"
                ),
            ));
        }
        Ok(Self {
            grid,
            cells: [columns, down],
            ..Self::new(image)
        })
    }

    /// Names the rectangle at `x`, `y` of `width` by `height` pixels.
    ///
    /// # Errors
    /// If it is empty or not wholly within the image.
    pub fn with_region(
        mut self,
        name: &str,
        (x, y, width, height): (u32, u32, u32, u32),
    ) -> Result<Self, Error> {
        let fits =
            |start: u32, length: u32, side: u32| (1..=side.saturating_sub(start)).contains(&length);
        if !(fits(x, width, self.image.width()) && fits(y, height, self.image.height())) {
            return Err(misfit(
                &self.image,
                format!("the region {name:?}, {width}x{height} at {x}, {y},"),
            ));
        }
        self.regions.insert(name.to_owned(), [x, y, width, height]);
        Ok(self)
    }

    /// The number of cells in the grid.
    pub fn cell_count(&self) -> usize {
        self.cells[0] as usize * self.cells[1] as usize
    }
}

fn misfit(image: &Image, part: String) -> Error {
    Error::SpriteOutside {
        part,
        width: image.width(),
        height: image.height(),
    }
}

/// What picks a sprite from a sheet: a cell's number (`usize`) or a region's name (`&str`).
pub trait SpriteId {
    /// The sprite's x, y, width and height in the sheet's image, or the mistake of asking for it.
    fn locate(self, sheet: &SpriteSheet) -> Result<[u32; 4], Mistake>;
}

impl SpriteId for usize {
    #[inline]
    fn locate(self, sheet: &SpriteSheet) -> Result<[u32; 4], Mistake> {
        if self >= sheet.cell_count() {
            return Err(Mistake::MissingCell {
                index: self,
                count: sheet.cell_count(),
            });
        }
        let Grid {
            cell: [width, height],
            margin,
            spacing,
            ..
        } = sheet.grid;
        let (column, row) = (self as u32 % sheet.cells[0], self as u32 / sheet.cells[0]);
        let start = |count: u32, side: u32| margin + count * side + count * spacing;
        Ok([start(column, width), start(row, height), width, height])
    }
}

impl SpriteId for &str {
    fn locate(self, sheet: &SpriteSheet) -> Result<[u32; 4], Mistake> {
        let region = sheet.regions.get(self).copied();
        region.ok_or_else(|| Mistake::MissingRegion {
            name: self.to_owned(),
            known: sheet.regions.keys().cloned().collect(),
        })
    }
}

/// # Sprites
impl Context {
    /// Draws a cell or a named region of `sheet` as [`draw_image`](Self::draw_image) would draw an
    /// image of that size: at `(x, y)`, or stretched to `(x, y, width, height)`.
    ///
    /// A sprite that the sheet lacks draws nothing, and is a warning.
    #[inline]
    #[track_caller]
    pub fn draw_sprite(&mut self, sheet: &SpriteSheet, sprite: impl SpriteId, at: impl Placement) {
        match sprite.locate(sheet) {
            Ok(region) => {
                let [x, y, width, height] = region.map(f64::from);
                let [sx, sy, sw, sh, dx, dy, dw, dh] = at.rectangles(width, height);
                self.draw_image(&sheet.image, (x + sx, y + sy, sw, sh, dx, dy, dw, dh));
            }
            Err(mistake) => self.warn(mistake),
        }
    }
}
