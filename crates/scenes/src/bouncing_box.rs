//! A labelled box that bounces off the walls, moved by elapsed time.

use onionskin::{Context, Scene, Stage};

/// The box's position and velocity along x and y.
pub struct BouncingBox {
    at: [f64; 2],
    speed: [f64; 2],
}

impl Default for BouncingBox {
    fn default() -> Self {
        Self {
            at: [0.0; 2],
            speed: [100.0; 2],
        }
    }
}

impl Scene for BouncingBox {
    const SIZE: (u32, u32) = (800, 480);
    const FRAMES: u32 = 620;

    fn update(&mut self, stage: &mut Stage<Self>) {
        for (axis, limit) in [800.0 - 80.0, 480.0 - 40.0].into_iter().enumerate() {
            let (at, speed) = (&mut self.at[axis], &mut self.speed[axis]);
            *at += *speed * stage.elapsed();
            if (*speed < 0.0 && *at <= 0.0) || (*speed > 0.0 && *at >= limit) {
                *speed = -*speed;
            }
        }
    }

    fn draw(&self, ctx: &mut Context) {
        let [x, y] = self.at;
        ctx.set_fill_style("cyan");
        ctx.fill_rect(0.0, 0.0, 800.0, 480.0);
        ctx.stroke_rect(x, y, 80.0, 40.0);
        ctx.set_fill_style("red");
        ctx.fill_text("Hello World!", x + 10.0, y + 25.0);
    }
}
