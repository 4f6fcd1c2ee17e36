//! The sky, the water, the light and the score.

use std::f64::consts::TAU;

use onionskin::{CompositeOperation, Context, Gradient, Pose, Random, libm};

use super::Platformer;
use super::things::{FIRE, Light, tint};

const MOON: [f32; 2] = [236.0, 30.0];

impl Platformer {
    pub(super) fn draw_sky(&self, ctx: &mut Context) {
        let dusk = [
            (0.0, "#241a5e"),
            (0.45, "#7a48b0"),
            (0.75, "#f47fa0"),
            (1.0, "#ffd08a"),
        ];
        ctx.set_fill_style(Gradient::between([0, 0], [0, 132], dusk));
        ctx.fill_rect(0, 0, ctx.width(), ctx.height());
        let mut random = Random::new(3);
        for _ in 0..50 {
            let [x, y] = [384.0, 76.0].map(|most| random.between(0.0, most).floor());
            let twinkle = libm::sin(self.now / 400.0 + x) * 0.25;
            ctx.set_fill_style(tint([255; 3], 0.85 - y / 120.0 + twinkle));
            ctx.fill_rect(x, y, 1, 1);
        }
        ctx.set_fill_style("#fffbe8");
        ctx.begin_path();
        ctx.arc(MOON[0], MOON[1], 12, 0, TAU, false);
        ctx.fill();
    }

    pub(super) fn draw_water(&self, ctx: &mut Context, left: f32) {
        let (top, bottom) = (ctx.height() - 20, ctx.height());
        let deep = [(0.0, "#58b4e8a0"), (1.0, "#2a3c9ce0")];
        ctx.set_fill_style(Gradient::between([0, top], [0, bottom], deep));
        ctx.fill_rect(left, top, ctx.width(), bottom - top);
        ctx.set_fill_style("#c8f0ff");
        for x in (left as u32 / 8 * 8..).step_by(8).take(49) {
            let wave = libm::sin(f64::from(x) / 19.0 + self.now / 300.0);
            ctx.fill_rect(x, top - u32::from(wave > 0.0), 8, 1 + u32::from(wave > 0.0));
        }
    }

    /// Multiplies the picture by the dusk and its lights, which are soft enough for half the size.
    pub(super) fn draw_light(&self, ctx: &mut Context, left: f32) {
        let lantern = Light {
            centre: self.fox.lantern(),
            radius: 72.0,
            color: FIRE,
        };
        let moon = Light {
            centre: [left + MOON[0], MOON[1]],
            radius: 70.0,
            color: [220, 210, 150],
        };
        let things = self.things.iter().filter_map(|thing| thing.light(self.now));
        let lights: Vec<_> = things.chain([lantern, moon]).collect();
        let (width, height) = (ctx.width(), ctx.height());

        ctx.set_global_composite_operation(CompositeOperation::Multiply);
        ctx.draw_offscreen((width / 2, height / 2), (left, 0, width, height), |layer| {
            layer.set_fill_style("#8a8ccc");
            layer.fill_rect(0, 0, width, height);
            layer.scale(0.5, 0.5);
            layer.translate(-left, 0);
            shine(layer, &lights, 1.0, 0.95);
        });
        shine(ctx, &lights, 0.5, 0.3);
    }

    pub(super) fn draw_sparks(&self, ctx: &mut Context) {
        ctx.set_global_composite_operation(CompositeOperation::Lighter);
        for spark in &self.sparks {
            let size = if spark.life > 0.6 { 2 } else { 1 };
            ctx.set_fill_style(tint(spark.color, f64::from(spark.life) * 2.0));
            ctx.fill_rect(spark.at[0].round(), spark.at[1].round(), size, size);
        }
        let mut random = Random::new(5);
        for _ in 0..36 {
            let x = random.between(0.0, self.level.size().0.into());
            let (y, phase) = (random.between(90.0, 170.0), self.now / 900.0 + x);
            let [x, y] = [
                x + 10.0 * libm::sin(phase),
                y + 5.0 * libm::sin(phase * 1.7),
            ];
            ctx.set_fill_style(tint([220, 255, 120], 0.4 + 0.6 * libm::sin(phase * 2.3)));
            ctx.fill_rect(x.round(), y.round(), 1, 1);
        }
    }

    pub(super) fn draw_score(&self, ctx: &mut Context) {
        let (taken, all) = self.gems();
        ctx.draw_sprite(&self.atlas, "gem-0", Pose::at([14, 14]));
        for (place, sign) in format!("{taken}/{all}").chars().enumerate() {
            ctx.draw_sprite(&self.atlas, sign.to_string(), (22 + place * 8, 8));
        }
    }
}

/// Adds each light, at a share of its radius and of its strength.
fn shine(ctx: &mut Context, lights: &[Light], reach: f32, strength: f64) {
    ctx.set_global_composite_operation(CompositeOperation::Lighter);
    for &Light {
        centre,
        radius,
        color,
    } in lights
    {
        let ([x, y], radius) = (centre.map(f32::round), radius * reach);
        let fading = [(0.0, 1.0), (0.45, 0.45), (1.0, 0.0)];
        let stops = fading.map(|(offset, share)| (offset, tint(color, share * strength)));
        ctx.set_fill_style(Gradient::around([x, y], radius, stops));
        ctx.fill_rect(x - radius, y - radius, radius * 2.0, radius * 2.0);
    }
}
