//! The village's plan, one character a tile, and what each character means.

/// A tile's side in pixels.
pub const TILE: i32 = 32;

/// Ground that is laid over the grass, in the order of `terrain.png`'s rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Dirt,
    Paving,
    Soil,
    Water,
}

/// The plan. A building stands on its letter, and `x` marks the rest of its floor.
pub struct Map {
    rows: Vec<&'static [u8]>,
}

impl Map {
    pub fn village() -> Self {
        Self {
            rows: include_str!("village.txt")
                .lines()
                .map(str::as_bytes)
                .collect(),
        }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (i32, i32) {
        (
            self.rows[0].len() as i32 * TILE,
            self.rows.len() as i32 * TILE,
        )
    }

    /// The tile's character. Beyond the edge, the edge goes on.
    pub fn at(&self, column: i32, row: i32) -> u8 {
        let line = self.rows[(row.max(0) as usize).min(self.rows.len() - 1)];
        line[(column.max(0) as usize).min(line.len() - 1)]
    }

    /// Every tile's column, row and character, from the back row to the front.
    pub fn tiles(&self) -> impl Iterator<Item = (i32, i32, u8)> {
        (0..).zip(&self.rows).flat_map(|(row, line)| {
            (0..)
                .zip(*line)
                .map(move |(column, &tile)| (column, row, tile))
        })
    }

    pub fn has(&self, surface: Surface, column: i32, row: i32) -> bool {
        let tiles: &[u8] = match surface {
            // Paths run on under the paving, the bridge and the doorsteps.
            Surface::Dirt => b"#$o=HBMC",
            Surface::Paving => b"oWI",
            Surface::Soil => b"pw",
            Surface::Water => b"~d=E",
        };
        tiles.contains(&self.at(column, row))
    }

    /// Whether the hero can stand on this pixel.
    pub fn is_open(&self, x: i32, y: i32) -> bool {
        let (width, height) = self.size();
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && b".,#$o=Ehw".contains(&self.at(x / TILE, y / TILE))
    }
}
