//! A figure of six images who breathes and blinks, driven wholly by intervals and timeouts.

use onionskin::{Context, Error, Image, Scene, Stage};

const X: f64 = 245.0;
const Y: f64 = 185.0;
const EYE_OPEN: f64 = 14.0;
/// Back to front: the image, its offset from the feet, and whether it rises with the breath.
const PARTS: [(&str, f64, f64, bool); 6] = [
    ("left-arm.png", 40.0, -42.0, true),
    ("legs.png", 0.0, 0.0, false),
    ("torso.png", 0.0, -50.0, false),
    ("head.png", -10.0, -125.0, true),
    ("hair.png", -37.0, -138.0, true),
    ("right-arm.png", -15.0, -42.0, true),
];

/// The figure's images and pose.
pub struct Character {
    images: Vec<Image>,
    breath: f64,
    breath_step: f64,
    eye: f64,
    since_blink_ms: u32,
}

impl Character {
    /// Loads the parts.
    pub fn load() -> Result<Self, Error> {
        let images = PARTS
            .iter()
            .map(|(name, ..)| Image::open(crate::art().join(name)));
        Ok(Self {
            images: images.collect::<Result<_, _>>()?,
            breath: 0.0,
            breath_step: -0.1,
            eye: EYE_OPEN,
            since_blink_ms: 0,
        })
    }

    fn breathe(&mut self, _: &mut Stage<Self>) {
        self.breath += self.breath_step;
        if self.breath * self.breath_step.signum() > 2.0 {
            self.breath_step = -self.breath_step;
        }
    }

    fn wait_to_blink(&mut self, stage: &mut Stage<Self>) {
        self.since_blink_ms += 200;
        if self.since_blink_ms >= 4000 {
            self.close_eyes(stage);
        }
    }

    fn close_eyes(&mut self, stage: &mut Stage<Self>) {
        self.eye -= 1.0;
        if self.eye > 0.0 {
            stage.set_timeout(10.0, Self::close_eyes);
        } else {
            (self.eye, self.since_blink_ms) = (EYE_OPEN, 0);
        }
    }
}

impl Scene for Character {
    const SIZE: (u32, u32) = (490, 220);
    const FPS: f64 = 30.0;
    const FRAMES: u32 = 135;

    fn start(&mut self, stage: &mut Stage<Self>) {
        stage.set_interval(1000.0 / 30.0, Self::breathe);
        stage.set_interval(200.0, Self::wait_to_blink);
        stage.draw_every(1000.0 / 30.0);
    }

    fn draw(&self, ctx: &mut Context) {
        ctx.reset();
        ctx.bezier_ellipse(X + 40.0, Y + 29.0, 160.0 - self.breath, 6.0);
        ctx.fill();
        for (image, (_, dx, dy, rises)) in self.images.iter().zip(PARTS) {
            let lift = if rises { self.breath } else { 0.0 };
            ctx.draw_image(image, (X + dx, Y + dy - lift));
        }
        for dx in [47.0, 58.0] {
            ctx.begin_path();
            ctx.bezier_ellipse(X + dx, Y - 68.0 - self.breath, 8.0, self.eye);
            ctx.fill();
        }
    }
}
