//! Holds every fast path to the plain executor, which defines the pixels.

use image::RgbaImage;
use onionskin::Random;
use onionskin_raster::{Level, Remembering};
use tiny_skia::Pixmap;

use super::engine::{SETTINGS, Settings};
use super::programs::{Numbers, Program};
use super::{assert_same, below, canvas};
use crate::{CompositeOperation, Gradient, Image, Pattern, Repetition, SmoothingQuality};

fn every_engine_matches_the_plain_executor(seeds: u64, draw: impl Fn(u64) -> Pixmap) {
    for seed in 0..seeds {
        SETTINGS.set(Settings::plain());
        let expected = draw(seed);
        for level in Level::available() {
            let remembering = [
                Remembering::Never,
                Remembering::Always,
                Remembering::WhenItPays,
            ];
            let threads = if seed % 4 == 0 { 3 } else { 1 };
            SETTINGS.set(Settings::fast(
                level,
                threads,
                remembering[seed as usize % 3],
            ));
            assert_same(
                &expected,
                &draw(seed),
                &format!("seed {seed} on {}", level.name()),
            );
        }
    }
}

#[test]
fn fast_paths_match_the_plain_executor_on_any_calls() {
    every_engine_matches_the_plain_executor(300, |seed| {
        Program::new(seed, Numbers::Ordinary).any_calls()
    });
}

#[test]
fn fast_paths_match_the_plain_executor_on_wild_numbers() {
    every_engine_matches_the_plain_executor(150, |seed| {
        Program::new(seed, Numbers::Wild).any_calls()
    });
}

#[test]
fn hidden_draws_are_skipped_without_changing_a_pixel() {
    every_engine_matches_the_plain_executor(60, |seed| {
        Program::new(seed, Numbers::Ordinary).crowded_frames()
    });
}

#[test]
fn stamps_of_every_width_match_the_plain_executor() {
    every_engine_matches_the_plain_executor(270, |seed| {
        let mut random = Random::new(seed);
        let mut below = |count| below(&mut random, count);
        let (width, height) = (1 + seed as u32 % 90, 1 + below(12));
        let mut ctx = canvas(width + below(2) * below(40), 24);
        // What shows is a box that is opaque, translucent, or clear but for a slanted line.
        let [left, top, right, bottom] =
            [width, height, width, height].map(|side| below(2) * below(side / 3 + 1));
        let sheet = RgbaImage::from_fn(width, height, |x, y| {
            let inside = (left..width - right).contains(&x) && (top..height - bottom).contains(&y);
            let alpha = [255, 40 + x as u8, u8::from(x / 9 == y) * 255][seed as usize / 90];
            [x as u8 * 2, y as u8 * 9, 99, alpha * u8::from(inside)].into()
        });
        let sheet = Image::from_rgba(&sheet).unwrap();
        for step in 0..30 {
            ctx.set_global_alpha([1.0, 1.0, 0.6][step / 10]);
            let room = ctx.width() - width;
            ctx.draw_image(&sheet, (below(room + 2), below(34) as i32 - 8));
        }
        ctx.into_pixmap()
    });
}

#[test]
fn clear_margins_of_turned_sprites_are_skipped_without_changing_a_pixel() {
    every_engine_matches_the_plain_executor(1500, |seed| {
        let (mut random, mut ctx) = (Random::new(seed), canvas(40, 40));
        let mut below = |count| below(&mut random, count);
        // A few dots, so that some lie just outside the part drawn or on the sheet's border.
        let mut sheet = RgbaImage::new(14, 14);
        for _ in 0..=below(3) {
            sheet.put_pixel(below(14), below(14), [255; 4].into());
        }
        ctx.set_fill_style("#0008");
        ctx.fill_rect(0.0, 0.0, 40.0, 40.0);
        ctx.set_image_smoothing_enabled(seed % 5 != 0);
        if seed % 3 == 0 {
            ctx.set_image_smoothing_quality(SmoothingQuality::High);
        }
        let operations = [CompositeOperation::Multiply, CompositeOperation::Clear];
        ctx.set_global_composite_operation(
            *operations
                .get(seed as usize % 7)
                .unwrap_or(&CompositeOperation::SourceOver),
        );
        ctx.translate(20.0, 20.0);
        ctx.rotate(f64::from(below(628)) / 100.0);
        let [x, y, width, height, across, down] =
            [8, 8, 20, 20, 50, 50].map(|most| f64::from(below(most)) / 2.0);
        let rectangles = (
            x,
            y,
            5.0 + width,
            5.0 + height,
            -8.3,
            -7.6,
            4.0 + across,
            4.0 + down,
        );
        // A rectangle has to come up several times before its hull is known.
        let sheet = Image::from_rgba(&sheet).unwrap();
        (0..5).for_each(|_| ctx.draw_image(&sheet, rectangles));
        ctx.into_pixmap()
    });
}

#[test]
fn clear_margins_of_scaled_sprites_are_skipped_without_changing_a_pixel() {
    every_engine_matches_the_plain_executor(200, |seed| {
        let (mut random, mut ctx) = (Random::new(seed), canvas(90, 150));
        let mut below = |count| below(&mut random, count);
        let mut sheet = RgbaImage::new(40, 50);
        for _ in 0..=below(6) {
            let any = below(50);
            sheet.put_pixel(
                below(40),
                [0, 49, any, any][below(4) as usize],
                [255; 4].into(),
            );
        }
        let sheet = Image::from_rgba(&sheet).unwrap();
        ctx.set_image_smoothing_enabled(seed % 3 != 0);
        // A rectangle has to come up several times before its hull is known.
        let [left, top] = [(); 2].map(|()| f64::from(below(2) * below(20)) / 2.0);
        for _ in 0..10 {
            let [x, y, width, height] = [60, 60, 400, 700].map(|most| f64::from(below(most)) / 4.0);
            ctx.draw_image(&sheet, (left, top, 40, 50, x - 5.0, y - 5.0, width, height));
        }
        ctx.into_pixmap()
    });
}

#[test]
fn rectangles_of_gradients_and_opaque_patterns_match_the_plain_executor() {
    every_engine_matches_the_plain_executor(300, |seed| {
        let (mut random, mut ctx) = (Random::new(seed), canvas(150, 90));
        let mut below = |count| below(&mut random, count);
        if seed % 3 == 0 {
            let tile = RgbaImage::from_fn(28 + below(20), 1 + below(40), |x, y| {
                [x as u8 * 5, y as u8 * 5, 0, 255].into()
            });
            let tile = Image::from_rgba(&tile).unwrap();
            ctx.set_fill_style(Pattern::new(&tile, Repetition::Repeat));
        } else {
            let [x, y, across, down] = [(); 4].map(|()| f64::from(below(150)));
            let across = if seed % 3 == 1 { across } else { 0.0 };
            let gradient = Gradient::linear(x, y, x + across, y + down - 75.0).unwrap();
            let last = ["blue", "blue", "#0f08"][below(3) as usize];
            for (offset, color) in [(0.0, "red"), (0.4, "gold"), (1.0, last)] {
                gradient.add_color_stop(offset, color).unwrap();
            }
            ctx.set_fill_style(&gradient);
        }
        for _ in 0..6 {
            let [x, y, width, height] = [120, 70, 120, 70].map(|most| f64::from(below(most)));
            ctx.set_transform(1.0, 0.0, 0.0, 1.0, below(60), below(60));
            ctx.fill_rect(x - 40.0, y - 40.0, width, height);
        }
        ctx.into_pixmap()
    });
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
