//! What is hidden or unchanged is neither resolved nor painted, and changes say where they are.

use std::f64::consts::TAU;

use super::engine::RESOLVED;
use super::{canvas, pixel};
use crate::{Area, Changes, Context, ImageSource};

/// A dot with a shadow, which is costly to resolve.
fn glow(ctx: &mut Context, x: f64, y: f64) {
    ctx.save();
    ctx.set_shadow_color("gold");
    ctx.set_shadow_blur(8.0);
    ctx.begin_path();
    ctx.arc(x, y, 30.0, 0.0, TAU, false);
    ctx.fill();
    ctx.restore();
}

/// After `draw` has made several frames, how many figures the last had resolved and where it changed.
fn last_of_frames(mut draw: impl FnMut(&mut Context, f64)) -> (usize, Vec<Area>) {
    let (mut ctx, mut changes, mut last) = (canvas(640, 480), Changes::default(), (0, Vec::new()));
    for frame in 0..6 {
        RESOLVED.set(0);
        ctx.clear_rect(0.0, 0.0, 640.0, 480.0);
        draw(&mut ctx, frame.into());
        let changed = changes.since_last(ctx.image().unwrap()).collect();
        last = (RESOLVED.get(), changed);
    }
    last
}

#[test]
fn a_frame_like_the_last_resolves_and_changes_nothing() {
    let last = last_of_frames(|ctx, _| {
        glow(ctx, 100.0, 100.0);
        ctx.fill_text("Score", 300.0, 20.0);
    });
    assert_eq!(last, (0, vec![]));
}

#[test]
fn only_the_cells_that_a_draw_leaves_or_enters_change() {
    let last = last_of_frames(|ctx, frame| {
        glow(ctx, 500.0, 400.0);
        ctx.fill_rect(64.0 * frame + 5.0, 40.0, 9.0, 9.0);
    });
    assert_eq!(
        last,
        (
            0,
            vec![Area::new(256, 32, 288, 64), Area::new(320, 32, 352, 64)]
        )
    );
}

#[test]
fn a_hidden_figure_is_never_resolved() {
    let (resolved, changed) = last_of_frames(|ctx, frame| {
        glow(ctx, 100.0 + frame, 100.0);
        ctx.fill_rect(0.0, 0.0, 200.0, 200.0);
    });
    assert_eq!((resolved, changed), (0, vec![]));
}

#[test]
fn a_costly_figure_under_something_that_moves_stays_resolved() {
    let (resolved, changed) = last_of_frames(|ctx, frame| {
        glow(ctx, 100.0, 100.0);
        ctx.fill_rect(65.0 + frame, 65.0, 4.0, 4.0);
    });
    // The shadow is kept; the dot itself may be too cheap to be.
    assert!(resolved <= 1, "{resolved}");
    assert_eq!(changed, [Area::new(64, 64, 96, 96)]);
}

#[test]
fn a_change_to_a_layer_reaches_only_the_cells_that_show_it() {
    let mut layer = canvas(320, 240);
    let (_, changed) = last_of_frames(|ctx, frame| {
        layer.fill_rect(frame + 40.0, 40.0, 1.0, 1.0);
        ctx.set_image_smoothing_enabled(false);
        ctx.draw_image(&layer, (0, 0, 640, 480));
    });
    assert_eq!(changed, [Area::new(64, 64, 128, 128)]);
}

#[test]
fn a_small_canvas_that_is_redrawn_for_each_use_is_known_again() {
    let mut sprite = canvas(16, 16);
    let (_, changed) = last_of_frames(|ctx, _| {
        for (x, color) in [(0, "red"), (100, "blue")] {
            sprite.set_fill_style(color);
            sprite.fill_rect(0.0, 0.0, 16.0, 16.0);
            ctx.draw_image(&sprite, (x, 0));
        }
        assert_eq!(pixel(&sprite, 0, 0), [0, 0, 255, 255]);
    });
    assert_eq!(changed, []);
}

#[test]
fn a_clip_that_is_narrowed_for_ever_holds_little() {
    let mut ctx = canvas(200, 200);
    for _ in 0..500 {
        ctx.begin_path();
        ctx.arc(100.0, 100.0, 99.0, 0.0, TAU, false);
        ctx.clip();
    }
    ctx.fill_rect(0.0, 0.0, 200.0, 200.0);
    assert_eq!([pixel(&ctx, 100, 100)[3], pixel(&ctx, 5, 5)[3]], [255, 0]);
    assert!(ctx.held_bytes() < 10 * 200 * 200);
}
