//! Holds every fast path to the plain executor, which defines the pixels.

use std::cell::Cell;
use std::num::NonZero;

use onionskin_raster::{DrawList, Engine, Level};
use tiny_skia::Pixmap;

use super::plain;
use super::programs::{Numbers, Program};

#[derive(Clone, Copy, Debug)]
enum Executor {
    Plain,
    Fast(Engine),
}

thread_local! {
    static EXECUTOR: Cell<Executor> = Cell::new(Executor::Fast(Engine::default()));
}

/// What canvases run their draw lists with in this crate's own tests.
pub(crate) fn execute(list: &DrawList, pixmap: &mut Pixmap) {
    match EXECUTOR.get() {
        Executor::Plain => plain::run(list, pixmap),
        Executor::Fast(engine) => engine.run(list, pixmap),
    }
}

fn assert_same(expected: &Pixmap, actual: &Pixmap, what: &str) {
    let mut pixels = expected.pixels().iter().zip(actual.pixels()).enumerate();
    if let Some((index, (expected_pixel, pixel))) = pixels.find(|(_, (a, b))| a != b) {
        let (x, y) = (
            index as u32 % expected.width(),
            index as u32 / expected.width(),
        );
        panic!("{what}: pixel {x}, {y} is {pixel:?}, not {expected_pixel:?}");
    }
}

fn every_engine_matches_the_plain_executor(
    numbers: Numbers,
    seeds: u64,
    draw: impl Fn(Program) -> Pixmap,
) {
    for seed in 0..seeds {
        EXECUTOR.set(Executor::Plain);
        let expected = draw(Program::new(seed, numbers));
        for level in Level::available() {
            let engine = Engine {
                level,
                threads: NonZero::new(if seed % 4 == 0 { 3 } else { 1 }),
            };
            EXECUTOR.set(Executor::Fast(engine));
            assert_same(
                &expected,
                &draw(Program::new(seed, numbers)),
                &format!("seed {seed} on {}", level.name()),
            );
        }
    }
}

#[test]
fn fast_paths_match_the_plain_executor_on_any_calls() {
    every_engine_matches_the_plain_executor(Numbers::Ordinary, 300, Program::any_calls);
}

#[test]
fn fast_paths_match_the_plain_executor_on_wild_numbers() {
    every_engine_matches_the_plain_executor(Numbers::Wild, 150, Program::any_calls);
}

#[test]
fn hidden_draws_are_skipped_without_changing_a_pixel() {
    every_engine_matches_the_plain_executor(Numbers::Ordinary, 60, Program::crowded_frames);
}

#[test]
fn logging_changes_no_pixel() {
    for seed in 0..200 {
        let [plain, logged] =
            [false, true].map(|log| Program::new(seed, Numbers::Ordinary).logging(log));
        let draw = if seed % 4 == 0 {
            Program::crowded_frames
        } else {
            Program::any_calls
        };
        assert_same(&draw(plain), &draw(logged), &format!("seed {seed}"));
    }
}
