//! What the fox meets, and the sparks that fly when it does.

use onionskin::{Color, Context, Playing, Pose, Random, SpriteSheet, libm};

use super::fox::Fox;
use super::level::Level;

pub const FIRE: [u8; 3] = [255, 190, 110];
const ICE: [u8; 3] = [90, 230, 255];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Gem,
    /// Lit by passing it. The fox starts again from the last one.
    Torch,
    Slime,
    Saw,
    Beacon,
    /// The light of crystals, which are tiles.
    Glow,
}

pub struct Thing {
    pub kind: Kind,
    /// When it was taken, lit or stamped on.
    pub met: Option<f64>,
    foot: [f32; 2],
    speed: f32,
}

pub struct Light {
    pub centre: [f32; 2],
    pub radius: f32,
    pub color: [u8; 3],
}

pub struct Spark {
    pub at: [f32; 2],
    /// From 1 down to 0.
    pub life: f32,
    pub color: [u8; 3],
    speed: [f32; 2],
}

pub fn tint([red, green, blue]: [u8; 3], alpha: f64) -> Color {
    Color::rgba(red, green, blue, alpha)
}

impl Thing {
    pub fn new(class: &str, foot: [f32; 2]) -> Option<Self> {
        let kind = match class {
            "gem" => Kind::Gem,
            "torch" => Kind::Torch,
            "slime" => Kind::Slime,
            "saw" => Kind::Saw,
            "beacon" => Kind::Beacon,
            "glow" => Kind::Glow,
            _ => return None,
        };
        Some(Self {
            kind,
            met: None,
            foot,
            speed: -0.3,
        })
    }

    /// A slime turns at a wall or an edge.
    pub fn wander(&mut self, level: &Level) {
        if self.kind == Kind::Slime && self.met.is_none() {
            let [ahead, y] = [self.foot[0] + 8.0 * self.speed.signum(), self.foot[1]];
            if level.has("ground", [ahead, y - 1.0]) || !level.has("ground", [ahead, y]) {
                self.speed = -self.speed;
            }
            self.foot[0] += self.speed;
        }
    }

    /// Does what touching the fox does, and says whether that was the end of it.
    pub fn meet(&mut self, fox: &mut Fox, now: f64) -> bool {
        let [reach, height] = match self.kind {
            Kind::Torch | Kind::Beacon => [18.0, 64.0],
            Kind::Gem => [12.0, 18.0],
            Kind::Slime | Kind::Saw => [10.0, 10.0],
            Kind::Glow => return false,
        };
        let above = self.foot[1] - fox.feet[1];
        let touches =
            (fox.feet[0] - self.foot[0]).abs() < reach && (-16.0..height).contains(&above);
        match self.kind {
            _ if !touches || self.met.is_some() => return false,
            Kind::Slime if fox.speed[1] > 0.0 => fox.bounce(),
            Kind::Slime | Kind::Saw => {
                fox.start_again();
                return false;
            }
            Kind::Torch => fox.home = self.foot,
            _ => {}
        }
        self.met = Some(now);
        true
    }

    /// Where it shines or burns.
    fn heart(&self) -> [f32; 2] {
        let above = match self.kind {
            Kind::Torch => 23.0,
            Kind::Beacon => 37.0,
            _ => 8.0,
        };
        [self.foot[0], self.foot[1] - above]
    }

    pub fn burst(&self, random: &mut Random) -> impl Iterator<Item = Spark> {
        let (count, color, force) = match self.kind {
            Kind::Gem => (12, ICE, 1.2),
            Kind::Slime => (12, [220, 130, 250], 1.2),
            Kind::Beacon => (70, FIRE, 2.8),
            _ => (10, FIRE, 1.0),
        };
        (0..count).map(move |_| {
            let (sin, cos) = libm::sincos(random.between(0.0, std::f64::consts::TAU));
            let speed = random.between(0.3, 1.0) * force;
            Spark {
                at: self.heart(),
                life: 1.0,
                color,
                speed: [cos * speed, sin * speed - 0.7].map(|it| it as f32),
            }
        })
    }

    pub fn light(&self, now: f64) -> Option<Light> {
        let flicker = 1.0 + 0.04 * libm::sin(now / 70.0) + 0.03 * libm::sin(now / 113.0);
        let grown = |since: f64, ms: f64| ((now - since) / ms).min(1.0) * flicker;
        let (radius, color) = match (self.kind, self.met) {
            (Kind::Torch, Some(since)) => (78.0 * grown(since, 200.0), FIRE),
            (Kind::Beacon, Some(since)) => (260.0 * grown(since, 900.0), FIRE),
            (Kind::Gem, None) => (26.0, ICE),
            (Kind::Glow, _) => (44.0, ICE),
            _ => return None,
        };
        Some(Light {
            centre: self.heart(),
            radius: radius as f32,
            color,
        })
    }

    pub fn draw(&self, ctx: &mut Context, atlas: &SpriteSheet, now: f64) {
        let [x, y] = self.foot.map(f32::round);
        let wave = libm::sin(now / 160.0 + f64::from(y)) as f32;
        let (standing, flame) = (Pose::at([x, y + 1.0]), Playing::new("flame", now));
        match (self.kind, self.met) {
            (Kind::Gem, None) => {
                let bobbing = Pose::at([x, y - 8.0 + (wave * 1.5).round()]);
                ctx.draw_sprite(atlas, Playing::new("gem", now), bobbing);
            }
            (Kind::Slime, None) => {
                let squashed = standing.scale(1.0 + wave * 0.1, 1.0 - wave * 0.15);
                ctx.draw_sprite(atlas, "slime", squashed.flip_x(self.speed < 0.0));
            }
            (Kind::Saw, _) => {
                ctx.draw_sprite(atlas, "saw", Pose::at([x, y - 4.0]).rotate(now / 130.0))
            }
            (Kind::Torch | Kind::Beacon, lit) => {
                let (name, size) = if self.kind == Kind::Torch {
                    ("torch", 1)
                } else {
                    ("beacon", 3)
                };
                if lit.is_some() {
                    ctx.draw_sprite(atlas, flame, Pose::at(self.heart()).scale(size, size));
                }
                ctx.draw_sprite(atlas, name, standing);
            }
            _ => {}
        }
    }
}

impl Spark {
    /// Moves for a tick, and says whether it still glows.
    pub fn fly(&mut self) -> bool {
        self.at = [self.at[0] + self.speed[0], self.at[1] + self.speed[1]];
        self.speed = [self.speed[0] * 0.97, self.speed[1] * 0.97 + 0.04];
        self.life -= 0.018;
        self.life > 0.0
    }
}
