//! Draws far beyond any real use, each of which must still paint the right thing.

use onionskin::{Context, Error};

fn drawn(draw: impl FnOnce(&mut Context)) -> impl Fn(u32, u32) -> u8 {
    let mut ctx = Context::new(300, 150).unwrap();
    draw(&mut ctx);
    let picture = ctx.to_rgba_image();
    move |x, y| picture[(x, y)][3]
}

#[test]
fn an_arc_of_radius_1e30_fills_the_canvas_and_its_stroke_misses_it() {
    let circle = |ctx: &mut Context| ctx.arc(150.0, 75.0, 1e30, 0.0, 7.0, false);
    let filled = drawn(|ctx| {
        circle(ctx);
        ctx.fill();
    });
    let stroked = drawn(|ctx| {
        circle(ctx);
        ctx.stroke();
        ctx.set_line_dash(&[4.0]);
        ctx.stroke();
    });
    assert_eq!(
        [filled(0, 0), filled(299, 149), stroked(150, 75)],
        [255, 255, 0]
    );
}

#[test]
fn dashes_of_1e_minus_9_on_a_line_of_1e9_are_half_a_line() {
    let alpha = drawn(|ctx| {
        ctx.set_line_width(2.0);
        ctx.set_line_dash(&[1e-9]);
        ctx.move_to(0.0, 10.0);
        ctx.line_to(1e9, 10.0);
        ctx.stroke();
    });
    assert_eq!([alpha(200, 9), alpha(200, 11)], [128, 0]);
}

#[test]
fn a_font_of_1e7_pixels_is_one_of_10000() {
    // The stem of Liberation Sans's I runs from 189 to 380 of 2048 units: 922.9 px to 1855.5 px.
    let alpha = drawn(|ctx| {
        ctx.set_font("1e7px sans-serif");
        ctx.stroke_text(&"I".repeat(10_000), -900.0, 100.0);
        ctx.fill_text(&"I".repeat(10_000), -900.0, 100.0);
    });
    assert_eq!(
        [
            alpha(20, 50),
            alpha(25, 50),
            alpha(299, 99),
            alpha(299, 102)
        ],
        [0, 255, 255, 0]
    );
}

#[test]
fn a_blur_of_1e9_leaves_a_vast_edge_at_half_strength() {
    let half_plane = |ctx: &mut Context| ctx.fill_rect(-1e6, -1e6, 1e6 + 150.0, 2e6);
    let shadow = drawn(|ctx| {
        ctx.set_shadow_color("black");
        ctx.set_shadow_blur(1e9);
        half_plane(ctx);
    });
    let filter = drawn(|ctx| {
        ctx.set_filter("blur(1e9px)");
        half_plane(ctx);
    });
    assert_eq!(shadow(149, 75), 255);
    assert!(
        [shadow(150, 75), filter(150, 75)]
            .iter()
            .all(|alpha| alpha.abs_diff(127) <= 3)
    );
}

#[test]
fn three_million_draws_in_one_frame_all_land() {
    // Only the first 30,000 reach the top rows, and only the last call erases.
    let alpha = drawn(|ctx| {
        for index in 0..3_000_000 {
            let row = if index < 30_000 { index / 300 } else { 120 };
            ctx.fill_rect(f64::from(index % 300), f64::from(row), 1.0, 1.0);
        }
        ctx.clear_rect(7.0, 120.0, 1.0, 1.0);
    });
    assert!((0..30_000).all(|index| alpha(index % 300, index / 300) == 255));
    assert_eq!([alpha(0, 100), alpha(6, 120), alpha(7, 120)], [0, 255, 0]);
}

#[test]
fn a_canvas_of_1e6_by_1e6_is_refused_with_its_limits() {
    let error = Context::new(1_000_000, 1_000_000).unwrap_err();
    assert!(
        matches!(error, Error::TooLarge { .. })
            && error.to_string().contains("32767 pixels a side")
    );
}

#[test]
fn a_string_of_many_scripts_and_missing_glyphs_costs_no_more_than_its_length() {
    let ctx = Context::new(1, 1).unwrap();
    let [short, long] = [1, 20_000].map(|count| ctx.measure_text(&"a中אΩ".repeat(count)).width);
    assert!((long / short - 20_000.0).abs() < 0.01);
}

#[test]
fn a_filter_of_endless_blurs_is_refused() {
    let mut ctx = Context::new(1, 1).unwrap();
    ctx.set_filter(&"blur(1e9px) ".repeat(33));
    assert_eq!(ctx.filter(), "none");
    assert!(
        ctx.take_warnings()[0]
            .to_string()
            .contains("32 functions at most")
    );
}
