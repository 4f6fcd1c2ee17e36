//! The text over the world: the place, the purse, the frame rate and a passing message.

use onionskin::{Context, TextAlign};

use super::Overworld;

const INK: &str = "#fff6dc";

fn panel(ctx: &mut Context, x: f64, y: f64, width: f64) {
    ctx.begin_path();
    ctx.round_rect(x, y, width, 30.0, &[7.0]);
    ctx.set_fill_style("#2a1d2e");
    ctx.fill();
    ctx.set_stroke_style("#d3a569");
    ctx.set_line_width(2.0);
    ctx.stroke();
    ctx.set_fill_style(INK);
}

impl Overworld {
    pub(super) fn draw_hud(&self, ctx: &mut Context) {
        let (width, height) = (f64::from(ctx.width()), f64::from(ctx.height()));
        ctx.set_text_align(TextAlign::Left);
        panel(ctx, 10.0, 10.0, 156.0);
        ctx.set_font("bold 17px serif");
        ctx.fill_text("Millbrook", 22.0, 31.0);
        self.art.stand(ctx, "coin", 120.0, 41.0);
        ctx.set_font("bold 14px monospace");
        ctx.fill_text(&format!("{:02}", self.coins), 135.0, 30.0);

        ctx.set_text_align(TextAlign::Center);
        panel(ctx, width - 88.0, 10.0, 78.0);
        ctx.fill_text(&format!("{:.0} fps", self.meter.fps()), width - 49.0, 30.0);

        if let Some(message) = self.message {
            ctx.set_font("15px sans-serif");
            let room = ctx.measure_text(message).width.ceil() + 32.0;
            panel(ctx, ((width - room) / 2.0).round(), height - 44.0, room);
            ctx.fill_text(message, width / 2.0, height - 24.0);
        }
    }
}
