//! A screen of tiles from a sprite sheet, with a hero who marks time on a fixed timestep.

use onionskin::{Assets, Context, Error, FixedStep, Grid, Scene, SpriteSheet, Stage};

const CELL: u32 = 32;
const GRASS: usize = 0;
/// Tiles from here on stand on grass.
const FIRST_OBJECT: usize = 8;

/// Grass everywhere, with each cell of the tileset shown once along row 2.
pub struct Tilemap {
    tileset: SpriteSheet,
    hero: SpriteSheet,
    /// Starts with the first frame.
    clock: Option<FixedStep>,
    ticks: usize,
}

impl Tilemap {
    /// Loads the tileset and the hero.
    pub fn load() -> Result<Self, Error> {
        let assets = Assets::load(crate::art(), ["tileset.png", "hero.png"])?;
        let sheet = |name| SpriteSheet::grid(&assets.image(name)?, Grid::new(CELL, CELL));
        Ok(Self {
            tileset: sheet("tileset.png")?,
            hero: sheet("hero.png")?,
            clock: None,
            ticks: 0,
        })
    }
}

fn tile_at(column: u32, row: u32) -> usize {
    match (column, row) {
        (5..21, 2) => column as usize - 5,
        _ => GRASS,
    }
}

impl Scene for Tilemap {
    const SIZE: (u32, u32) = (816, 624);
    const FRAMES: u32 = 300;

    fn update(&mut self, stage: &mut Stage<Self>) {
        let clock = self
            .clock
            .get_or_insert(FixedStep::starting_at(60.0, stage.now()));
        self.ticks += clock.steps_due(stage.now()) as usize;
    }

    fn draw(&self, ctx: &mut Context) {
        ctx.clear_rect(0.0, 0.0, 816.0, 624.0);
        for row in 0..20 {
            for column in 0..26 {
                let tile = tile_at(column, row);
                let at = (f64::from(column * CELL), f64::from(row * CELL));
                if tile >= FIRST_OBJECT {
                    ctx.draw_sprite(&self.tileset, GRASS, at);
                }
                ctx.draw_sprite(&self.tileset, tile, at);
            }
        }
        let facing = self.ticks / 60 % 4;
        let pose = [1, 0, 1, 2][self.ticks / 10 % 4];
        ctx.draw_sprite(&self.hero, facing * 3 + pose, (392.0, 296.0));
    }
}
