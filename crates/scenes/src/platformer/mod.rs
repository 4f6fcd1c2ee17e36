//! A fox carries a lantern to a beacon. The level is a Tiled map, the fox an Aseprite sheet, the
//! rest a TexturePacker atlas, and the dusk a layer of light. Arrows run, and Space jumps.
//!
//! Its files are compiled in, so it plays on a web page too.

/// The bytes of a file of the art.
macro_rules! art {
    ($name:literal) => {
        include_bytes!(concat!(
            "../../../../fixtures/scenes/art/platformer/",
            $name
        ))
        .as_slice()
    };
}

mod fox;
mod level;
mod look;
mod things;

use onionskin::{AnyError, Context, FixedStep, Image, InputEvent, Key, Scene, SpriteSheet, Stage};

use fox::Fox;
use level::Level;
use things::{Kind, Spark, Thing};

/// The state of the game.
pub struct Platformer {
    level: Level,
    fox_sheet: SpriteSheet,
    atlas: SpriteSheet,
    clock: FixedStep,
    /// `draw` picks its frames by this.
    now: f64,
    fox: Fox,
    things: Vec<Thing>,
    sparks: Vec<Spark>,
    /// The left edge of the view.
    camera: f32,
}

impl Platformer {
    /// Reads the level and the art.
    pub fn load() -> Result<Self, AnyError> {
        let sheet = |png, json| -> Result<_, AnyError> {
            Ok(SpriteSheet::from_json(
                &Image::decode(png)?,
                str::from_utf8(json)?,
            )?)
        };
        let level = Level::load()?;
        let start = level.objects().find(|(class, _)| class == "fox");
        let things = level
            .objects()
            .filter_map(|(class, at)| Thing::new(&class, at));
        Ok(Self {
            fox_sheet: sheet(art!("fox.png"), art!("fox.json"))?,
            atlas: sheet(art!("things.png"), art!("things.json"))?,
            clock: FixedStep::new(60.0),
            now: 0.0,
            fox: Fox::new(start.ok_or("the level has no fox")?.1),
            things: things.collect(),
            sparks: Vec::new(),
            camera: 0.0,
            level,
        })
    }

    /// How many gems have been taken, and how many there were.
    pub fn gems(&self) -> (usize, usize) {
        let gems = self.things.iter().filter(|thing| thing.kind == Kind::Gem);
        (
            gems.clone().filter(|gem| gem.met.is_some()).count(),
            gems.count(),
        )
    }

    /// Whether the beacon is lit.
    pub fn is_won(&self) -> bool {
        (self.things.iter()).any(|thing| thing.kind == Kind::Beacon && thing.met.is_some())
    }

    /// A sixtieth of a second.
    fn tick(&mut self, stage: &mut Stage<Self>) {
        let held = |key| f32::from(stage.is_down(key));
        let direction = held(Key::ArrowRight) - held(Key::ArrowLeft);
        self.fox
            .run(direction, stage.is_down(Key::Space), &self.level);
        for thing in &mut self.things {
            thing.wander(&self.level);
            if thing.meet(&mut self.fox, self.now) {
                self.sparks.extend(thing.burst(stage.random()));
            }
        }
        self.fox.choose_animation(self.now);
        self.sparks.retain_mut(Spark::fly);

        let view = self.size().0 as f32;
        let wanted = (self.fox.feet[0] - view * 0.45).clamp(0.0, self.level.size().0 as f32 - view);
        self.camera += (wanted - self.camera).clamp(-8.0, 8.0);
    }
}

impl Scene for Platformer {
    const FRAMES: u32 = 720;
    const INPUT: &'static str = include_str!("run.input");

    fn size(&self) -> (u32, u32) {
        (384, self.level.size().1)
    }

    fn input(&mut self, event: InputEvent, _: &mut Stage<Self>) {
        if event == InputEvent::KeyDown(Key::Space) {
            self.fox.ask_to_jump();
        }
    }

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.now = stage.now();
        for _ in 0..self.clock.steps_due(self.now) {
            self.tick(stage);
        }
    }

    fn draw(&self, ctx: &mut Context) {
        let left = self.camera.round();
        ctx.set_image_smoothing_enabled(false);
        self.draw_sky(ctx);
        ctx.save();
        ctx.translate(-left, 0);
        self.level.draw(ctx, left);
        for thing in &self.things {
            thing.draw(ctx, &self.atlas, self.now);
        }
        self.fox.draw(ctx, &self.fox_sheet, self.now);
        self.draw_water(ctx, left);
        self.draw_light(ctx, left);
        self.draw_sparks(ctx);
        ctx.restore();
        self.draw_score(ctx);
    }
}
