//! The hero: where he is, which way he faces and how he walks.

use onionskin::Key;

use super::map::{Map, TILE};

/// Each arrow key and its direction, in the order of `hero.png`'s rows.
const HEADINGS: [(Key, (i32, i32)); 4] = [
    (Key::ArrowDown, (0, 1)),
    (Key::ArrowLeft, (-1, 0)),
    (Key::ArrowRight, (1, 0)),
    (Key::ArrowUp, (0, -1)),
];
const PIXELS_A_STEP: i32 = 2;

pub struct Hero {
    /// The middle of the tile-sized square that he takes up.
    pub x: i32,
    pub y: i32,
    facing: usize,
    /// Steps taken since he last stood still.
    stride: usize,
}

impl Hero {
    pub fn on(column: i32, row: i32) -> Self {
        Self {
            x: column * TILE + TILE / 2,
            y: row * TILE + TILE / 2,
            facing: 0,
            stride: 0,
        }
    }

    /// Takes one step the way of the held key, unless something stands there.
    pub fn step(&mut self, map: &Map, is_down: impl Fn(Key) -> bool) {
        let held = HEADINGS.iter().position(|&(key, _)| is_down(key));
        self.facing = held.unwrap_or(self.facing);
        let (x, y) = self.ahead(TILE / 2 + 1);
        if held.is_some() && map.is_open(x, y) {
            (self.x, self.y) = self.ahead(PIXELS_A_STEP);
            self.stride += 1;
        } else {
            self.stride = 0;
        }
    }

    /// The point `distance` pixels in front of him.
    pub fn ahead(&self, distance: i32) -> (i32, i32) {
        let (_, (dx, dy)) = HEADINGS[self.facing];
        (self.x + dx * distance, self.y + dy * distance)
    }

    /// His cell in `hero.png`.
    pub fn sprite(&self) -> usize {
        self.facing * 3 + [1, 0, 1, 2][self.stride.div_ceil(8) % 4]
    }
}
