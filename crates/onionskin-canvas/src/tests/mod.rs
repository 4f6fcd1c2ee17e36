//! Tests of the canvas as a whole.

mod calls;
mod canvas;
mod compositing;
mod coverage;
mod executors;
mod images;
mod plain;
mod programs;
mod strokes;

pub(crate) use executors::execute;

use crate::Context;

fn canvas(width: u32, height: u32) -> Context {
    Context::new(width, height).unwrap()
}

/// The premultiplied pixel at `x`, `y`.
fn pixel(ctx: &Context, x: u32, y: u32) -> [u8; 4] {
    let pixel = ctx.pixmap().pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
}

/// One channel of row `y`.
fn row(ctx: &Context, y: u32, channel: usize) -> Vec<u8> {
    (0..ctx.width())
        .map(|x| pixel(ctx, x, y)[channel])
        .collect()
}

/// The painted area, in pixels.
fn ink(ctx: &Context) -> f64 {
    ctx.pixmap()
        .pixels()
        .iter()
        .map(|pixel| f64::from(pixel.alpha()) / 255.0)
        .sum()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
