//! Sprite sheets: one image cut into numbered cells and named regions, and animations of those.

mod animation;
#[cfg(feature = "atlas")]
mod atlas;
mod grid;
mod sprite;

use std::collections::BTreeMap;

pub use animation::Playing;
pub use grid::Grid;
pub use sprite::{Sprite, SpriteId};

use crate::{Error, Image};
use animation::Animation;

/// An image whose parts are drawn by number, by name or [by the clock](Playing), with
/// [`draw_sprite`](crate::Context::draw_sprite).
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
    /// An atlas may have several.
    pages: Vec<Image>,
    grid: Grid,
    /// How many cells of the grid there are across and down.
    cells: [u32; 2],
    /// An atlas has these for its cells, and no grid.
    frames: Vec<Sprite>,
    regions: BTreeMap<String, Sprite>,
    animations: BTreeMap<String, Animation>,
}

impl SpriteSheet {
    /// A sheet without cells, for [named regions](Self::with_region).
    pub fn new(image: &Image) -> Self {
        Self {
            pages: vec![image.clone()],
            grid: Grid::new(0, 0),
            cells: [0; 2],
            frames: Vec::new(),
            regions: BTreeMap::new(),
            animations: BTreeMap::new(),
        }
    }

    /// A sheet of every whole cell of `grid` that is within the image.
    ///
    /// # Errors
    /// If not even one row of the grid fits.
    pub fn grid(image: &Image, grid: Grid) -> Result<Self, Error> {
        Ok(Self {
            grid,
            cells: grid.count(image)?,
            ..Self::new(image)
        })
    }

    /// Names the rectangle at `x`, `y` of `width` by `height` pixels.
    ///
    /// # Errors
    /// If it is empty or not wholly within the image.
    pub fn with_region(mut self, name: &str, region: (u32, u32, u32, u32)) -> Result<Self, Error> {
        check_region(&self.pages[0], name, region.into())?;
        let sprite = Sprite::whole(region.into());
        self.regions.insert(name.to_owned(), sprite);
        Ok(self)
    }

    /// The number of cells in the grid, or of frames in the atlas.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.cells[0] as usize * self.cells[1] as usize + self.frames.len()
    }
}

fn check_region(image: &Image, name: &str, [x, y, width, height]: [u32; 4]) -> Result<(), Error> {
    let fits =
        |start: u32, length: u32, side: u32| (1..=side.saturating_sub(start)).contains(&length);
    if fits(x, width, image.width()) && fits(y, height, image.height()) {
        return Ok(());
    }
    let part = format!("the region {name:?}, {width}x{height} at {x}, {y},");
    Err(misfit(image, part))
}

fn misfit(image: &Image, part: String) -> Error {
    Error::SpriteOutside {
        part,
        width: image.width(),
        height: image.height(),
    }
}

/// The names in `known` to tell someone who asked for `name`: those that sort nearest to it.
fn names_near<T>(name: &str, known: &BTreeMap<String, T>) -> Vec<String> {
    const EACH_WAY: usize = 12;
    let before = known.range(..name.to_owned()).rev().take(EACH_WAY);
    let after = known.range(name.to_owned()..).take(EACH_WAY);
    let mut names: Vec<_> = before.chain(after).map(|(it, _)| it.clone()).collect();
    names.sort();
    if names.len() < known.len() {
        names.push(format!("and {} more", known.len() - names.len()));
    }
    names
}
