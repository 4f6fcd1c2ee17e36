//! A box that staggers about on seeded random numbers, and two ways of leaving a trail behind it.

use onionskin::{Context, Scene, Stage};

const HOME: (f64, f64) = (395.0, 295.0);
const TICK_MS: f64 = 20.0;

/// What the box leaves behind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    /// Nothing: the canvas is cleared and the path begun afresh.
    None,
    /// The canvas is never cleared, so the outline leaves a trail.
    Pixels,
    /// The path is never restarted, so it gains a rectangle every tick.
    Path,
}

/// The box's position.
pub struct RandomWalk {
    at: (f64, f64),
    wake: Wake,
}

impl RandomWalk {
    /// A box in the middle of the canvas.
    pub fn new(wake: Wake) -> Self {
        Self { at: HOME, wake }
    }

    fn stagger(&mut self, stage: &mut Stage<Self>) {
        let x = self.at.0 + stage.random().between(-1.0, 1.0);
        let y = self.at.1 + stage.random().between(-1.0, 1.0);
        let inside = (0.0..=800.0).contains(&x) && (0.0..=600.0).contains(&y);
        self.at = if inside { (x, y) } else { HOME };
    }
}

impl Scene for RandomWalk {
    const SIZE: (u32, u32) = (800, 600);
    const FPS: f64 = 50.0;
    const FRAMES: u32 = 500;

    fn start(&mut self, stage: &mut Stage<Self>) {
        stage.set_interval(TICK_MS, Self::stagger);
        stage.draw_every(TICK_MS);
    }

    fn draw(&self, ctx: &mut Context) {
        if self.wake != Wake::Pixels {
            ctx.clear_rect(0.0, 0.0, 800.0, 600.0);
        }
        if self.wake != Wake::Path {
            ctx.begin_path();
        }
        ctx.set_fill_style("red");
        ctx.set_stroke_style("blue");
        ctx.rect(self.at.0, self.at.1, 10.0, 10.0);
        ctx.stroke();
        ctx.fill();
    }
}
