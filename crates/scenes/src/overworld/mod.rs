//! A village larger than the screen, with a camera that follows a hero steered by an input script.

mod art;
mod hero;
mod hud;
mod map;
mod scenery;

use onionskin::{Context, Error, FixedStep, FrameMeter, InputEvent, Key, Scene, Stage, TimerId};

use art::Art;
use hero::Hero;
use map::{Map, TILE};

/// The state of the game.
pub struct Overworld {
    art: Art,
    map: Map,
    hero: Hero,
    /// The game steps 60 times a second, whatever the frame rate.
    clock: FixedStep,
    ticks: u32,
    meter: FrameMeter,
    /// The tiles whose treasure has been taken.
    found: Vec<(i32, i32)>,
    coins: u32,
    message: Option<&'static str>,
    message_timer: Option<TimerId>,
}

impl Overworld {
    /// Loads the art, and stands the hero at his door.
    pub fn load() -> Result<Self, Error> {
        Ok(Self {
            art: Art::load()?,
            map: Map::village(),
            hero: Hero::on(5, 5),
            clock: FixedStep::new(60.0),
            ticks: 0,
            meter: FrameMeter::default(),
            found: Vec::new(),
            coins: 0,
            message: None,
            message_timer: None,
        })
    }

    /// The middle of the hero, in pixels of the map.
    pub fn hero_position(&self) -> (i32, i32) {
        (self.hero.x, self.hero.y)
    }

    /// Shows `message` for two seconds, in place of any other.
    fn announce(&mut self, message: &'static str, stage: &mut Stage<Self>) {
        self.message = Some(message);
        let timer = stage.set_timeout(2000.0, |world, _| world.message = None);
        if let Some(earlier) = self.message_timer.replace(timer) {
            stage.clear_timer(earlier);
        }
    }

    /// Takes `coins` from the tile under a point, if it is a `kind` that still has them.
    fn take(&mut self, kind: u8, (x, y): (i32, i32), coins: u32) -> bool {
        let tile = (x / TILE, y / TILE);
        let is_there = self.map.at(tile.0, tile.1) == kind && !self.found.contains(&tile);
        if is_there {
            self.found.push(tile);
            self.coins += coins;
        }
        is_there
    }

    /// The top left of the view: centred on the hero, and held inside the map.
    fn camera(&self) -> (i32, i32) {
        let follow =
            |at: i32, view: u32, world: i32| (at - view as i32 / 2).clamp(0, world - view as i32);
        let (width, height) = self.map.size();
        (
            follow(self.hero.x, Self::SIZE.0, width),
            follow(self.hero.y - TILE * 2, Self::SIZE.1, height),
        )
    }
}

impl Scene for Overworld {
    const SIZE: (u32, u32) = (704, 416);
    const FRAMES: u32 = 600;
    const INPUT: &'static str = include_str!("walk.input");

    fn start(&mut self, stage: &mut Stage<Self>) {
        self.announce("They say there is a chest across the river.", stage);
    }

    fn input(&mut self, event: InputEvent, stage: &mut Stage<Self>) {
        if event == InputEvent::KeyDown(Key::Space) && self.take(b'C', self.hero.ahead(TILE), 50) {
            self.announce("You found 50 coins!", stage);
        }
    }

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.meter.tick(stage.now());
        for _ in 0..self.clock.steps_due(stage.now()) {
            self.ticks += 1;
            self.hero.step(&self.map, |key| stage.is_down(key));
            self.take(b'$', (self.hero.x, self.hero.y), 1);
        }
    }

    fn draw(&self, ctx: &mut Context) {
        let (left, top) = self.camera();
        ctx.save();
        ctx.translate(f64::from(-left), f64::from(-top));
        self.draw_ground(ctx, (left, top));
        self.draw_standing(ctx);
        self.draw_smoke(ctx);
        ctx.restore();
        self.draw_hud(ctx);
    }
}
