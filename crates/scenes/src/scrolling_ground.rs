//! Ground that scrolls under a still sky and wraps round: moved once by frames, once by the clock.

use onionskin::{Context, Error, Image, Scene, Stage};

const WIDTH: f64 = 352.0;
const SKY: f64 = 576.0;
const GROUND: f64 = 112.0;

/// Moves two pixels a frame, so its speed depends on the frame rate.
pub struct ScrollingGround {
    /// The sky, with the ground below it.
    sheet: Image,
    offset: f64,
}

impl ScrollingGround {
    /// Loads the sky and ground.
    pub fn load() -> Result<Self, Error> {
        Ok(Self {
            sheet: Image::open(crate::art().join("sky.png"))?,
            offset: 0.0,
        })
    }
}

impl Scene for ScrollingGround {
    const SIZE: (u32, u32) = (352, 576);
    const FRAMES: u32 = 180;

    fn update(&mut self, _: &mut Stage<Self>) {
        self.offset = (self.offset + 2.0) % WIDTH;
    }

    fn draw(&self, ctx: &mut Context) {
        let Self { sheet, offset } = self;
        let (top, rest) = (SKY - GROUND, WIDTH - offset);
        ctx.clear_rect(0.0, 0.0, WIDTH, SKY);
        ctx.draw_image(sheet, (0.0, 0.0, WIDTH, SKY, 0.0, 0.0, WIDTH, SKY));
        ctx.draw_image(sheet, (*offset, SKY, rest, GROUND, 0.0, top, rest, GROUND));
        ctx.draw_image(
            sheet,
            (0.0, SKY, *offset, GROUND, rest, top, *offset, GROUND),
        );
    }
}

/// Moves 120 pixels a second at any frame rate.
pub struct TimedGround(ScrollingGround);

impl TimedGround {
    /// Loads the sky and ground.
    pub fn load() -> Result<Self, Error> {
        ScrollingGround::load().map(Self)
    }
}

impl Scene for TimedGround {
    const SIZE: (u32, u32) = ScrollingGround::SIZE;
    const FPS: f64 = 144.0;
    const FRAMES: u32 = 432;

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.0.offset = stage.now() * 120.0 / 1000.0 % WIDTH;
    }

    fn draw(&self, ctx: &mut Context) {
        self.0.draw(ctx);
    }
}
