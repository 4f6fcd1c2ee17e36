//! Tests of the canvas as a whole.

mod calls;
mod canvas;
mod compositing;
mod coverage;
mod engine;
mod executors;
mod frames;
mod images;
mod plain;
mod programs;
mod remembering;
mod shortcuts;
mod slight_changes;
mod strokes;

pub(crate) use engine::Engine;
use onionskin::Random;
use tiny_skia::Pixmap;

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

/// A random whole number from 0 up to `count`.
fn below(random: &mut Random, count: u32) -> u32 {
    (random.next_f64() * f64::from(count)) as u32
}

#[track_caller]
fn assert_same(expected: &Pixmap, actual: &Pixmap, what: &str) {
    if expected == actual {
        return;
    }
    let mut pixels = (0..).zip(expected.pixels().iter().zip(actual.pixels()));
    let (index, (expected_pixel, pixel)) = pixels.find(|(_, (a, b))| a != b).expect(what);
    let (x, y) = (index % expected.width(), index / expected.width());
    panic!("{what}: pixel {x}, {y} is {pixel:?}, not {expected_pixel:?}");
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
