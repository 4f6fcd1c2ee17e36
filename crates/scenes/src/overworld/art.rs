//! The overworld's sprite sheets: three grids, and one atlas of named regions.

use onionskin::{Assets, Context, Error, Grid, SpriteSheet};

/// An x, y, width and height.
type Region = (u32, u32, u32, u32);

/// Where each sprite is in `village.png`.
const PROPS: [(&str, Region); 16] = [
    ("red-house", (0, 0, 128, 128)),
    ("blue-house", (128, 0, 128, 128)),
    ("inn", (256, 0, 192, 128)),
    ("mill", (448, 0, 128, 160)),
    ("sails", (576, 0, 128, 128)),
    ("oak", (0, 160, 64, 96)),
    ("cherry", (64, 160, 64, 96)),
    ("pine", (128, 160, 64, 96)),
    ("well", (192, 160, 64, 96)),
    ("bridge", (256, 160, 160, 64)),
    ("lamp", (416, 160, 32, 64)),
    ("duck", (448, 160, 32, 32)),
    ("hen", (480, 160, 32, 32)),
    ("pumpkin", (512, 160, 32, 32)),
    ("wheat", (544, 160, 32, 32)),
    ("coin", (576, 160, 32, 32)),
];

pub struct Art {
    pub tileset: SpriteSheet,
    pub terrain: SpriteSheet,
    pub hero: SpriteSheet,
    village: SpriteSheet,
}

impl Art {
    pub fn load() -> Result<Self, Error> {
        let assets = Assets::load(
            crate::art(),
            ["tileset.png", "terrain.png", "hero.png", "village.png"],
        )?;
        let grid = |name| SpriteSheet::grid(&assets.image(name)?, Grid::new(32, 32));
        let atlas = SpriteSheet::new(&assets.image("village.png")?);
        Ok(Self {
            tileset: grid("tileset.png")?,
            terrain: grid("terrain.png")?,
            hero: grid("hero.png")?,
            village: PROPS.iter().try_fold(atlas, |atlas, &(name, region)| {
                atlas.with_region(name, region)
            })?,
        })
    }

    /// Draws a prop with the middle of its bottom edge at `x`, `y`. A golden failure names the caller.
    #[track_caller]
    pub fn stand(&self, ctx: &mut Context, name: &str, x: f64, y: f64) {
        let (_, _, width, height) = PROPS
            .iter()
            .find(|prop| prop.0 == name)
            .map_or((0, 0, 0, 0), |prop| prop.1);
        ctx.draw_sprite(
            &self.village,
            name,
            (x - f64::from(width / 2), y - f64::from(height)),
        );
    }
}
