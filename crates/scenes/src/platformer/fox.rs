//! The hero. Speeds are in pixels a tick.

use onionskin::{Context, Playing, Pose, SpriteSheet};

use super::level::{Level, TILE};

const RUN: f32 = 1.5;
const JUMP: f32 = 4.5;
const GRAVITY: f32 = 0.22;
const HALF_WIDTH: f32 = 4.0;
const HEIGHT: f32 = 14.0;
/// A jump may be asked for this many ticks before landing, or after running off an edge.
const GRACE: u32 = 6;

pub struct Fox {
    pub feet: [f32; 2],
    pub speed: [f32; 2],
    /// Where it starts again.
    pub home: [f32; 2],
    faces_left: bool,
    ticks_in_air: u32,
    jump_wanted_for: u32,
    /// A tag of its sheet, and when that began.
    animation: (&'static str, f64),
}

impl Fox {
    pub fn new(feet: [f32; 2]) -> Self {
        Self {
            feet,
            speed: [0.0; 2],
            home: feet,
            faces_left: false,
            ticks_in_air: 0,
            jump_wanted_for: 0,
            animation: ("idle", 0.0),
        }
    }

    pub fn ask_to_jump(&mut self) {
        self.jump_wanted_for = GRACE;
    }

    pub fn bounce(&mut self) {
        self.speed[1] = -JUMP;
        (self.ticks_in_air, self.jump_wanted_for) = (GRACE, 0);
    }

    pub fn start_again(&mut self) {
        *self = Self::new(self.home);
    }

    pub fn lantern(&self) -> [f32; 2] {
        let ahead = if self.faces_left { -7.0 } else { 7.0 };
        [self.feet[0] + ahead, self.feet[1] - 5.0]
    }

    /// Moves for a tick. A jump is lower if its key is let go.
    pub fn run(&mut self, direction: f32, holds_jump: bool, level: &Level) {
        self.speed[0] += (direction * RUN - self.speed[0]).clamp(-0.25, 0.25);
        if direction != 0.0 {
            self.faces_left = direction < 0.0;
        }
        if self.jump_wanted_for > 0 && self.ticks_in_air < GRACE {
            self.bounce();
        }
        self.jump_wanted_for = self.jump_wanted_for.saturating_sub(1);
        let weight = if self.speed[1] < 0.0 && !holds_jump {
            2.0
        } else {
            1.0
        };
        self.speed[1] = (self.speed[1] + GRAVITY * weight).min(6.0);

        let (width, height) = level.size();
        let [x, y] = self.feet;
        let across = (x + self.speed[0]).clamp(HALF_WIDTH, width as f32 - HALF_WIDTH);
        let x = if is_in_ground([across, y], level) {
            x
        } else {
            across
        };
        let (down, floor) = (y + self.speed[1], (y / TILE).ceil() * TILE);
        let stands_on = |layer| {
            [-HALF_WIDTH, HALF_WIDTH]
                .iter()
                .any(|side| level.has(layer, [x + side, floor]))
        };
        self.ticks_in_air += 1;
        if down >= floor && (stands_on("ground") || stands_on("planks")) {
            (self.feet, self.speed[1], self.ticks_in_air) = ([x, floor], 0.0, 0);
        } else if is_in_ground([x, down], level) {
            (self.feet, self.speed[1]) = ([x, y], 0.0);
        } else if down > height as f32 + 2.0 * TILE {
            self.start_again();
        } else {
            self.feet = [x, down];
        }
    }

    pub fn choose_animation(&mut self, now: f64) {
        let tag = match self.ticks_in_air {
            0 if self.speed[0] == 0.0 => "idle",
            0 => "run",
            _ if self.speed[1] < 0.0 => "jump",
            _ => "fall",
        };
        if tag != self.animation.0 {
            self.animation = (tag, now);
        }
    }

    pub fn draw(&self, ctx: &mut Context, sheet: &SpriteSheet, now: f64) {
        let (tag, since) = self.animation;
        // The sheet has a slice whose pivot is between the feet.
        let pose = Pose::at(self.feet.map(f32::round)).flip_x(self.faces_left);
        ctx.draw_sprite(sheet, Playing::new(tag, now - since), pose);
    }
}

fn is_in_ground([x, y]: [f32; 2], level: &Level) -> bool {
    let is_solid = |x| level.has("ground", [x, y - 0.01]) || level.has("ground", [x, y - HEIGHT]);
    is_solid(x - HALF_WIDTH) || is_solid(x + HALF_WIDTH)
}
