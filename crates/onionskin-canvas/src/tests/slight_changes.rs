//! Changes that leave a draw's area as it was, and that seeded programs seldom make.

use super::{assert_same, canvas};
use crate::{Context, Gradient, Pattern, Repetition};

/// Holds frames 0, 0, 1, 1 and 0 of `draw` to a canvas that remembers nothing. It has a layer to draw on.
#[track_caller]
fn assert_painted(draw: impl Fn(&mut Context, &mut Context, f64)) {
    let mut screens = [false, true].map(|remembering| {
        let mut ctx = canvas(160, 120);
        ctx.set_remembering(remembering);
        (ctx, canvas(128, 96))
    });
    let mut shown = Vec::new();
    for frame in [0.0, 0.0, 1.0, 1.0, 0.0] {
        for (ctx, layer) in &mut screens {
            ctx.reset();
            draw(ctx, layer, frame);
        }
        let [(afresh, _), (remembered, _)] = &screens;
        assert_same(afresh.pixmap(), remembered.pixmap(), "remembered");
        shown.push(afresh.pixmap().clone());
    }
    assert!(shown[1] != shown[2], "the change does not show");
}

#[test]
fn a_clip_moves_within_a_pixel() {
    assert_painted(|ctx, _, frame| {
        ctx.rect(10.25 + frame / 2.0, 10.0, 50.0, 50.0);
        ctx.clip();
        ctx.fill_rect(0.0, 0.0, 100.0, 100.0);
    });
}

#[test]
fn a_gradient_gets_another_colour() {
    assert_painted(|ctx, _, frame| {
        let gradient = Gradient::linear(0.0, 0.0, 90.0, 0.0).unwrap();
        gradient.add_color_stop(0.0, "red").unwrap();
        gradient
            .add_color_stop(1.0, ["blue", "lime"][frame as usize])
            .unwrap();
        ctx.set_fill_style(&gradient);
        ctx.fill_rect(0.0, 0.0, 100.0, 100.0);
    });
}

#[test]
fn a_frame_thickens_inwards() {
    assert_painted(|ctx, _, frame| {
        ctx.set_line_width(2.0 + 2.0 * frame);
        let (corner, side) = (10.0 + frame, 50.0 - 2.0 * frame);
        ctx.stroke_rect(corner, corner, side, side);
    });
}

/// Only the first column of the layer's second cell changes.
fn mark(layer: &mut Context, frame: f64) {
    layer.set_fill_style(["red", "blue"][frame as usize]);
    layer.fill_rect(32.0, 0.0, 1.0, 20.0);
}

#[test]
fn smoothing_reads_a_change_in_the_next_cell_of_a_layer() {
    assert_painted(|ctx, layer, frame| {
        mark(layer, frame);
        ctx.draw_image(layer, (-0.25, 0.0));
    });
}

#[test]
fn the_pattern_of_a_path_gets_other_pixels() {
    assert_painted(|ctx, layer, frame| {
        mark(layer, frame);
        ctx.set_fill_style(Pattern::new(layer, Repetition::Repeat));
        ctx.arc(40.0, 20.0, 30.0, 0.0, 6.0, false);
        ctx.fill();
    });
}
