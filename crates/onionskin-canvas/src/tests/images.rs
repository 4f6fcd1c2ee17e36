//! `draw_image`. The expected rows were read from Chromium 156.

use image::RgbaImage;

use super::{canvas, pixel, row};
use crate::{Context, Image, SmoothingQuality};

/// One row with red at 10, 20, and so on to 80.
fn steps() -> Image {
    Image::from_rgba(&RgbaImage::from_fn(8, 1, |x, _| {
        [10 + 10 * x as u8, 0, 0, 255].into()
    }))
    .unwrap()
}

fn reds(smoothing: bool, draw: impl Fn(&mut Context, &Image)) -> Vec<u8> {
    let mut ctx = canvas(14, 1);
    ctx.set_image_smoothing_enabled(smoothing);
    draw(&mut ctx, &steps());
    row(&ctx, 0, 0)
}

#[test]
fn without_smoothing_a_half_lands_on_the_next_pixel() {
    assert_eq!(
        reds(false, |ctx, image| ctx.draw_image(image, (1.5, 0))),
        [0, 0, 10, 20, 30, 40, 50, 60, 70, 80, 0, 0, 0, 0]
    );
}

#[test]
fn without_smoothing_a_tie_takes_the_lower_pixel_and_nothing_bleeds() {
    assert_eq!(
        reds(false, |ctx, image| ctx.draw_image(image, (0, 0, 4, 1)))[..5],
        [10, 30, 50, 70, 0]
    );
    let mirrored = reds(false, |ctx, image| {
        ctx.scale(-1.0, 1.0);
        ctx.draw_image(image, (2, 0, 4, 1, -9.5, 0, 4, 1));
    });
    assert_eq!(mirrored[5..11], [0, 50, 40, 30, 30, 0]);
}

#[test]
fn smoothing_reads_the_pixels_beside_the_source_rectangle() {
    let enlarged = reds(true, |ctx, image| {
        ctx.draw_image(image, (2, 0, 2, 1, 1, 0, 12, 1))
    });
    assert_eq!(
        enlarged,
        [0, 25, 27, 28, 30, 32, 33, 35, 37, 38, 40, 42, 43, 0]
    );
    assert_eq!(
        reds(true, |ctx, image| ctx
            .draw_image(image, (2, 0, 4, 1, 1.3, 0, 4, 1)))[..6],
        [0, 26, 36, 46, 56, 0]
    );
}

#[test]
fn a_source_rectangle_outside_the_image_cuts_the_destination() {
    assert_eq!(
        reds(false, |ctx, image| ctx
            .draw_image(image, (6, 0, 4, 1, 0, 0, 8, 1)))[..6],
        [70, 70, 80, 80, 0, 0]
    );
}

#[test]
fn negative_sizes_do_not_flip_and_zero_sizes_draw_nothing() {
    assert_eq!(
        reds(true, |ctx, image| ctx
            .draw_image(image, (3, 1, -3, -1, 4, 0, -3, 1)))[..5],
        [0, 10, 20, 30, 0]
    );
    assert_eq!(
        reds(true, |ctx, image| ctx
            .draw_image(image, (0, 0, 0, 1, 0, 0, 8, 1))),
        [0; 14]
    );
    assert_eq!(
        reds(true, |ctx, image| ctx.draw_image(image, (f64::NAN, 0))),
        [0; 14]
    );
}

#[test]
fn an_image_under_a_pixel_wide_is_anti_aliased() {
    let mut ctx = canvas(4, 1);
    ctx.draw_image(&steps(), (1.3, 0, 0.9, 1));
    assert_eq!(row(&ctx, 0, 3), [0, 178, 51, 0]);
}

#[test]
fn medium_quality_averages_a_reduction() {
    let mut line = canvas(64, 64);
    line.fill_rect(0.0, 0.0, 64.0, 64.0);
    line.set_fill_style("white");
    line.fill_rect(32.0, 0.0, 1.0, 64.0);
    let middle = |quality, size: u32| {
        let mut ctx = canvas(size, size);
        ctx.set_image_smoothing_quality(quality);
        ctx.draw_image(&line, (0, 0, size, size));
        assert_eq!(pixel(&ctx, 3, 3)[3], 255);
        row(&ctx, 3, 0)[size as usize / 2 - 1..][..3].to_vec()
    };
    for (size, chromium) in [(40, [2, 167, 7]), (20, [1, 83, 3]), (12, [0, 50, 0])] {
        let ours = middle(SmoothingQuality::Medium, size);
        assert!(
            ours.iter().zip(chromium).all(|(a, b)| a.abs_diff(b) <= 2),
            "{size}: {ours:?}"
        );
    }
}

#[test]
fn high_quality_enlarges_with_the_mitchell_cubic() {
    let dot = RgbaImage::from_fn(4, 1, |x, _| {
        [if x == 1 { 0x88 } else { 0 }, 0, 0, 255].into()
    });
    let mut ctx = canvas(32, 8);
    ctx.set_image_smoothing_quality(SmoothingQuality::High);
    ctx.draw_image(&Image::from_rgba(&dot).unwrap(), (0, 0, 32, 8));
    assert_eq!(
        row(&ctx, 3, 0)[..13],
        [0, 0, 0, 4, 13, 26, 44, 63, 82, 99, 112, 120, 120]
    );
}

#[test]
fn a_draw_keeps_its_source_as_it_was() {
    let (mut ctx, mut source) = (canvas(3, 1), canvas(1, 1));
    for (x, color) in [(0, "#100"), (1, "#200"), (2, "#300")] {
        source.set_fill_style(color);
        source.fill_rect(0.0, 0.0, 1.0, 1.0);
        ctx.draw_image(&source, (x, 0));
    }
    source.resize(5, 5).unwrap();
    assert_eq!(row(&ctx, 0, 0), [0x11, 0x22, 0x33]);
}

#[test]
fn a_canvas_drawn_onto_itself_is_read_first() {
    let shifted = reds(true, |ctx, image| {
        ctx.draw_image(image, (0, 0));
        ctx.draw_image(&ctx.to_image(), (2, 0));
    });
    assert_eq!(shifted[..11], [10, 20, 10, 20, 30, 40, 50, 60, 70, 80, 0]);
}
