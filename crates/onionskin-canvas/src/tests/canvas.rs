//! State, sizes, pixel access, warnings and the log.

use tiny_skia::Pixmap;

use super::{canvas, ink, pixel, row};
use crate::limits::MAX_SAVE_DEPTH;
use crate::{Color, Context, Matrix, Mistake, Style};

#[test]
fn an_adopted_pixmap_keeps_its_pixels_and_comes_back_drawn_on() {
    let mut pixmap = Pixmap::new(2, 1).unwrap();
    pixmap.fill(tiny_skia::Color::WHITE);
    let mut ctx = Context::from_pixmap(pixmap).unwrap();
    ctx.fill_rect(1.0, 0.0, 1.0, 1.0);
    assert_eq!(ctx.into_pixmap().data(), [255, 255, 255, 255, 0, 0, 0, 255]);
}

#[test]
fn resizing_resets_the_pixels_the_path_and_all_state() {
    let mut ctx = canvas(8, 8);
    ctx.set_fill_style("red");
    ctx.fill_rect(0.0, 0.0, 8.0, 8.0);
    ctx.translate(1.0, 1.0);
    ctx.rect(0.0, 0.0, 2.0, 2.0);
    ctx.clip();
    ctx.save();
    ctx.resize(8, 8).unwrap();
    ctx.restore();
    ctx.fill();
    assert_eq!((ink(&ctx), ctx.get_transform()), (0.0, Matrix::IDENTITY));
    ctx.fill_rect(0.0, 0.0, 8.0, 8.0);
    assert_eq!(pixel(&ctx, 7, 7), [0, 0, 0, 255]);
}

#[test]
fn a_size_past_the_limits_is_refused_and_nothing_is_lost() {
    let mut ctx = canvas(2, 2);
    ctx.fill_rect(0.0, 0.0, 2.0, 2.0);
    assert_eq!(
        ctx.resize(1_000_000, 1_000_000).unwrap_err().to_string(),
        "a picture of 1000000x1000000 is too large: the limits are 32767 pixels a side and 268435456 in all"
    );
    assert_eq!(ink(&ctx), 4.0);
}

#[test]
fn a_mistyped_colour_changes_nothing_and_names_its_line() {
    let mut ctx = canvas(1, 1);
    ctx.set_fill_style("lime");
    let line = line!() + 1;
    ctx.set_fill_style("limee");
    assert_eq!(ctx.fill_style(), &Style::Color(Color::rgb(0, 255, 0)));

    let mut screen = canvas(1, 1);
    screen.draw_image(&ctx, (0, 0));
    let warnings: Vec<_> = screen
        .take_warnings()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        warnings,
        [format!(
            "{}:{line}: \"limee\" is not a CSS colour, so the colour stays as it was",
            file!()
        )]
    );
}

#[test]
fn saves_that_are_never_restored_cost_only_the_oldest() {
    let mut ctx = canvas(1, 1);
    for width in 1..=MAX_SAVE_DEPTH + 5 {
        ctx.set_line_width(width as f64);
        ctx.save();
    }
    (0..MAX_SAVE_DEPTH).for_each(|_| ctx.restore());
    assert_eq!((ctx.line_width(), ctx.has_warnings()), (6.0, false));
    ctx.restore();
    assert!(matches!(ctx.take_warnings()[0].mistake, Mistake::Limit(_)));
}

#[test]
fn image_data_ignores_the_state_and_is_cut_to_the_canvas() {
    let mut ctx = canvas(4, 1);
    ctx.set_fill_style("red");
    ctx.fill_rect(0.0, 0.0, 1.0, 1.0);
    let data = ctx.get_image_data(2, 1, -3, -1).unwrap();
    assert_eq!(data.as_raw(), &[0, 0, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0]);
    ctx.translate(9.0, 9.0);
    ctx.set_global_alpha(0.1);
    ctx.clip();
    ctx.put_image_data(&data, 2, 0);
    ctx.put_image_data_dirty(&data, -2, 0, (3, 0, -1, 1));
    assert_eq!(row(&ctx, 0, 0), [0, 0, 0, 255]);
}

#[test]
fn image_data_replaces_only_the_waiting_draws_that_it_covers() {
    let mut ctx = canvas(2, 1);
    for (width, red) in [(2, [9, 9]), (1, [9, 255]), (2, [9, 9])] {
        ctx.set_fill_style("red");
        ctx.fill_rect(0.0, 0.0, 2.0, 1.0);
        let data = image::RgbaImage::from_pixel(width, 1, image::Rgba([9, 0, 0, 255]));
        ctx.put_image_data(&data, 0, 0);
        assert_eq!(row(&ctx, 0, 0), red);
    }
}

#[test]
fn the_log_says_what_each_call_painted_and_where_it_was_made() {
    let mut ctx = canvas(8, 1);
    ctx.start_log();
    ctx.translate(1.0, 0.0);
    let line = line!() + 1;
    ctx.fill_rect(0.5, 0.0, 2.0, 1.0);
    let log = ctx.take_log();
    assert_eq!(
        log[0].to_string(),
        format!(
            "{}:{line}: fill_rect(0.5, 0, 2, 1) #000000 transform(1, 0, 0, 1, 1, 0)",
            file!()
        )
    );
    assert_eq!(
        (log[0].area.left, log[0].footprint()),
        (1, vec![128, 255, 128])
    );
}
