//! Draws the world in layers: the ground, what stands on it from back to front, and what floats above.

use std::f64::consts::TAU;

use onionskin::{Color, Context};

use super::Overworld;
use super::map::{Surface, TILE};

/// Cells of `tileset.png`.
const GRASS: usize = 0;
const FLOWERS: usize = 1;
const BUSH: usize = 9;
const ROCK: usize = 10;
const FENCE: usize = 11;
const CHEST: usize = 15;

/// The middle of a tile's bottom edge.
fn foot(column: i32, row: i32) -> (f64, f64) {
    (
        f64::from(column * TILE + TILE / 2),
        f64::from((row + 1) * TILE),
    )
}

/// Rounds to the art's own pixels, which are two of the screen's.
fn snap(length: f64) -> f64 {
    (length / 2.0).round() * 2.0
}

impl Overworld {
    /// Swings between -1 and 1 once in `period` ticks, out of step from tile to tile.
    fn swing(&self, period: f64, column: i32) -> f64 {
        libm::sin(f64::from(self.ticks) / period * TAU + f64::from(column))
    }

    pub(super) fn draw_ground(&self, ctx: &mut Context, (left, top): (i32, i32)) {
        let (columns, rows) = (
            ctx.width() as i32 / TILE + 1,
            ctx.height() as i32 / TILE + 1,
        );
        let in_view = (0..=rows).flat_map(|row| {
            (0..=columns).map(move |column| (left / TILE + column, top / TILE + row))
        });
        for (column, row) in in_view.clone() {
            let tile = if self.map.at(column, row) == b',' {
                FLOWERS
            } else {
                GRASS
            };
            ctx.draw_sprite(
                &self.art.tileset,
                tile,
                (f64::from(column * TILE), f64::from(row * TILE)),
            );
        }
        // A surface's tiles are centred on the map's corners, and chosen by the four tiles that meet there.
        for surface in [
            Surface::Dirt,
            Surface::Paving,
            Surface::Soil,
            Surface::Water,
        ] {
            let ripple = if surface == Surface::Water {
                self.ticks as usize / 12 % 4
            } else {
                0
            };
            for (column, row) in in_view.clone() {
                let reaches = |bit: i32| {
                    self.map
                        .has(surface, column - 1 + bit % 2, row - 1 + bit / 2)
                };
                let corners: usize = (0..4).filter(|&bit| reaches(bit)).map(|bit| 1 << bit).sum();
                let at = (
                    f64::from(column * TILE - TILE / 2),
                    f64::from(row * TILE - TILE / 2),
                );
                if corners > 0 {
                    ctx.draw_sprite(
                        &self.art.terrain,
                        (surface as usize + ripple) * 16 + corners,
                        at,
                    );
                }
            }
        }
        for (column, row, _) in self.map.tiles().filter(|&(.., tile)| tile == b'E') {
            let (x, y) = foot(column, row);
            self.art.stand(ctx, "bridge", x, y + 14.0);
        }
    }

    pub(super) fn draw_standing(&self, ctx: &mut Context) {
        let is_behind_hero = |&(_, row, _): &(i32, i32, u8)| row <= self.hero.y / TILE;
        for (column, row, tile) in self.map.tiles().filter(is_behind_hero) {
            self.draw_prop(ctx, column, row, tile);
        }
        let at = (
            f64::from(self.hero.x - TILE / 2),
            f64::from(self.hero.y - TILE / 2 - 6),
        );
        ctx.draw_sprite(&self.art.hero, self.hero.sprite(), at);
        for (column, row, tile) in self.map.tiles().filter(|tile| !is_behind_hero(tile)) {
            self.draw_prop(ctx, column, row, tile);
        }
    }

    fn draw_prop(&self, ctx: &mut Context, column: i32, row: i32, tile: u8) {
        let (art, (x, y)) = (&self.art, foot(column, row));
        let corner = (x - 16.0, y - 32.0);
        match tile {
            b'H' => art.stand(ctx, "red-house", x, y),
            b'B' => art.stand(ctx, "blue-house", x, y),
            b'I' => art.stand(ctx, "inn", x, y),
            b'M' => self.draw_mill(ctx, x, y),
            b'W' => art.stand(ctx, "well", x, y - 4.0),
            b'T' => art.stand(ctx, "oak", x, y),
            b'S' => art.stand(ctx, "cherry", x, y),
            b'P' => art.stand(ctx, "pine", x, y),
            b'l' => art.stand(ctx, "lamp", x, y),
            b'p' => art.stand(ctx, "pumpkin", x, y - 2.0),
            b'w' => art.stand(ctx, "wheat", x + snap(self.swing(90.0, column) * 1.4), y),
            b'd' => self.draw_bird(ctx, "duck", column, row),
            b'h' => self.draw_bird(ctx, "hen", column, row),
            b'$' if !self.found.contains(&(column, row)) => {
                art.stand(ctx, "coin", x, y + snap(self.swing(50.0, column) * 2.0));
            }
            b'b' => ctx.draw_sprite(&art.tileset, BUSH, corner),
            b'r' => ctx.draw_sprite(&art.tileset, ROCK, corner),
            b'f' => ctx.draw_sprite(&art.tileset, FENCE, corner),
            b'C' => ctx.draw_sprite(&art.tileset, CHEST, corner),
            _ => {}
        }
    }

    fn draw_mill(&self, ctx: &mut Context, x: f64, y: f64) {
        self.art.stand(ctx, "mill", x, y);
        ctx.save();
        ctx.translate(x, y - 104.0);
        ctx.rotate(f64::from(self.ticks) / 360.0 * TAU);
        self.art.stand(ctx, "sails", 0.0, 64.0);
        ctx.restore();
    }

    /// A bird goes to and fro, facing the way that it goes.
    fn draw_bird(&self, ctx: &mut Context, name: &str, column: i32, row: i32) {
        let (x, y) = foot(column, row);
        let angle = f64::from(self.ticks) / 280.0 * TAU + f64::from(column);
        ctx.save();
        ctx.translate(x + snap(libm::sin(angle) * 14.0), y);
        ctx.scale(libm::cos(angle).signum(), 1.0);
        self.art
            .stand(ctx, name, 0.0, snap(self.swing(40.0, column) * 1.1));
        ctx.restore();
    }

    pub(super) fn draw_smoke(&self, ctx: &mut Context) {
        for (column, row, tile) in self.map.tiles() {
            let chimney = match tile {
                b'H' | b'B' => 25.0,
                b'I' => 57.0,
                _ => continue,
            };
            let (x, y) = foot(column, row);
            for puff in 0..4 {
                let age = f64::from((self.ticks + puff * 40 + column as u32 * 7) % 160) / 160.0;
                ctx.set_fill_style(Color::rgba(255, 255, 255, 0.7 * (1.0 - age)));
                ctx.begin_path();
                ctx.arc(
                    x + chimney + age * age * 30.0,
                    y - 124.0 - age * 40.0,
                    3.0 + age * 8.0,
                    0.0,
                    TAU,
                    false,
                );
                ctx.fill();
            }
        }
    }
}
