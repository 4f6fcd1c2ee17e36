//! The random walk's box, which keeps one heading until it meets a border and then starts again.

use std::f64::consts::TAU;

use onionskin::{Context, Scene, Stage};

const HOME: (f64, f64) = (395.0, 295.0);
const SIDE: f64 = 10.0;
const PIXELS_A_TICK: f64 = 4.0;

/// The box's position and its step.
#[derive(Default)]
pub struct StraightWalk {
    /// The box's top left corner.
    pub at: (f64, f64),
    step: (f64, f64),
}

impl StraightWalk {
    fn set_out(&mut self, stage: &mut Stage<Self>) {
        // libm, since the standard library's sine differs between platforms.
        let (sin, cos) = libm::sincos(stage.random().between(0.0, TAU));
        self.at = HOME;
        self.step = (cos * PIXELS_A_TICK, sin * PIXELS_A_TICK);
    }

    fn walk(&mut self, stage: &mut Stage<Self>) {
        let (x, y) = (self.at.0 + self.step.0, self.at.1 + self.step.1);
        self.at = (x, y);
        if x < 0.0 || y < 0.0 || x + SIDE > 800.0 || y + SIDE > 600.0 {
            self.set_out(stage);
        }
    }
}

impl Scene for StraightWalk {
    const SIZE: (u32, u32) = (800, 600);
    const FPS: f64 = 50.0;
    const FRAMES: u32 = 400;

    fn start(&mut self, stage: &mut Stage<Self>) {
        self.set_out(stage);
        stage.set_interval(20.0, Self::walk);
    }

    fn draw(&self, ctx: &mut Context) {
        ctx.clear_rect(0.0, 0.0, 800.0, 600.0);
        ctx.set_fill_style("red");
        ctx.set_stroke_style("blue");
        ctx.begin_path();
        ctx.rect(self.at.0, self.at.1, SIDE, SIDE);
        ctx.stroke();
        ctx.fill();
    }
}
