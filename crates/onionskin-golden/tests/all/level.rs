//! A scrolling level with helpers and layers, and the regressions that can be planted in it. None of
//! its helpers has `#[track_caller]`. A comment marks each line that a failure should name.

use image::{Rgba, RgbaImage};
use onionskin::run::Animation;
use onionskin::{Context, Image, Scene, Stage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    None,
    HeroTooHigh,
    WrongPose,
    CoinMissing,
    ExtraEnemy,
    HeroBehindBush,
    CameraAhead,
    ArtChanged,
    WrongTileInLayer,
    ScoreColour,
    AlphaLeaks,
    ClearLost,
    Late,
}

pub struct Level {
    fault: Fault,
    frame: u32,
    atlas: Image,
    ground: Context,
    hud: Context,
}

pub fn level(fault: Fault) -> impl Animation {
    move || Level::new(fault)
}

/// Eight sprites of 8 pixels, each with a pattern of its own.
fn atlas(is_retouched: bool) -> Image {
    let pixels = RgbaImage::from_fn(64, 8, |x, y| {
        let (sprite, retouch) = (x / 8, u32::from(is_retouched && x == 35));
        let channels = [
            sprite * 32,
            (x + retouch) * y * 29,
            y * 30 + sprite * 7,
            255,
        ];
        Rgba(channels.map(|level| level as u8))
    });
    let file = onionskin::output::encode_rgba_png(&pixels).unwrap();
    Image::decode(&file).unwrap().with_name("atlas.png")
}

fn cell(ctx: &mut Context, atlas: &Image, index: u32, x: f64, y: f64) {
    ctx.draw_image(
        atlas,
        (f64::from(index) * 8.0, 0.0, 8.0, 8.0, x, y, 8.0, 8.0),
    );
}

impl Level {
    fn new(fault: Fault) -> Self {
        let (atlas, mut ground) = (
            atlas(fault == Fault::ArtChanged),
            Context::new(320, 16).unwrap(),
        );
        for column in 0..40 {
            cell(&mut ground, &atlas, 0, f64::from(column) * 8.0, 8.0);
        }
        for column in (1..40).step_by(3) {
            // This one scrolls into view long after it is drawn.
            let index = 1 + u32::from(fault == Fault::WrongTileInLayer && column == 19);
            cell(&mut ground, &atlas, index, f64::from(column) * 8.0, 0.0); // grass
        }
        let hud = Context::new(96, 12).unwrap();
        Self {
            fault,
            frame: 0,
            atlas,
            ground,
            hud,
        }
    }

    /// Whether `fault` is planted, and has begun.
    fn has(&self, fault: Fault) -> bool {
        self.fault == fault && self.frame >= 12
    }

    fn hero(&self, ctx: &mut Context, x: f64) {
        let pose = 3 + (self.frame / 4 + u32::from(self.has(Fault::WrongPose))) % 2;
        let y = if self.has(Fault::HeroTooHigh) {
            38.0
        } else {
            40.0
        };
        cell(ctx, &self.atlas, pose, x, y); // hero
    }

    fn enemies(&self, ctx: &mut Context) {
        for enemy in 0..3 + u32::from(self.has(Fault::ExtraEnemy)) {
            cell(ctx, &self.atlas, 6, 100.0 - f64::from(enemy * 14), 30.0); // enemy
        }
    }
}

impl Scene for Level {
    const SIZE: (u32, u32) = (96, 64);
    const FRAMES: u32 = 40;

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.frame = stage.frame() - u32::from(self.fault == Fault::Late && stage.frame() >= 12);
        if stage.frame().is_multiple_of(12) {
            let colour = if self.has(Fault::ScoreColour) {
                "#fffffe"
            } else {
                "#ffffff"
            };
            if !self.has(Fault::ClearLost) {
                self.hud.clear_rect(0.0, 0.0, 96.0, 12.0);
            }
            self.hud.set_fill_style(colour);
            self.hud
                .fill_rect(2.0, 2.0, f64::from(50 - stage.frame()), 4.0); // score
        }
    }

    fn draw(&self, ctx: &mut Context) {
        let x = f64::from(self.frame * 2);
        let camera = x + f64::from(self.has(Fault::CameraAhead));
        ctx.set_fill_style("skyblue");
        ctx.fill_rect(0.0, 0.0, 96.0, 64.0);
        ctx.save();
        ctx.translate(-camera, 0.0); // camera
        ctx.draw_image(&self.ground, (0.0, 48.0));
        for coin in (0..12).filter(|&coin| coin != 4 || !self.has(Fault::CoinMissing)) {
            cell(ctx, &self.atlas, 5, f64::from(coin * 15), 18.0); // coin
        }
        if self.has(Fault::AlphaLeaks) {
            ctx.set_global_alpha(0.5); // fade
        }
        self.enemies(ctx);
        if self.has(Fault::HeroBehindBush) {
            self.hero(ctx, x + 20.0);
        }
        cell(ctx, &self.atlas, 7, 46.0, 41.0); // bush
        if !self.has(Fault::HeroBehindBush) {
            self.hero(ctx, x + 20.0);
        }
        ctx.restore();
        ctx.draw_image(&self.hud, (0.0, 0.0));
    }
}
