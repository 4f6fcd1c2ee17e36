//! Blending, clips, gradients, shadows and filters.

use image::RgbaImage;

use super::{canvas, pixel, row};
use crate::{CompositeOperation, Context, Gradient, Image};

#[test]
fn source_over_shifts_as_chromium_does_for_every_pair() {
    let picture = |color: fn(u8, u8) -> [u8; 4]| {
        Image::from_rgba(&RgbaImage::from_fn(256, 256, |x, y| {
            color(x as u8, y as u8).into()
        }))
        .unwrap()
    };
    let mut ctx = canvas(256, 256);
    ctx.draw_image(&picture(|below, _| [below, 0, 0, 255]), (0, 0));
    ctx.draw_image(&picture(|_, alpha| [0, 0, 0, alpha]), (0, 0));
    for alpha in 0..256 {
        let expected: Vec<u8> = (0..256)
            .map(|below| ((below * (256 - alpha)) >> 8) as u8)
            .collect();
        assert_eq!(row(&ctx, alpha, 0), expected);
    }
}

#[test]
fn five_operators_also_erase_outside_the_figure_but_inside_the_clip() {
    for name in [
        "source-over",
        "xor",
        "multiply",
        "copy",
        "source-in",
        "source-out",
        "destination-in",
        "destination-atop",
    ] {
        let mut ctx = canvas(4, 1);
        ctx.fill_rect(0.0, 0.0, 4.0, 1.0);
        ctx.rect(0.0, 0.0, 3.0, 1.0);
        ctx.clip();
        ctx.set_global_composite_operation(name.parse().unwrap());
        ctx.fill_rect(1.0, 0.0, 1.0, 1.0);
        let outside = if matches!(name, "source-over" | "xor" | "multiply") {
            255
        } else {
            0
        };
        let alphas = row(&ctx, 0, 3);
        assert_eq!(
            [alphas[0], alphas[2], alphas[3]],
            [outside, outside, 255],
            "{name}"
        );
    }
}

#[test]
fn clear_rect_is_hard_and_clips_are_soft() {
    let mut ctx = canvas(8, 2);
    ctx.fill_rect(0.0, 0.0, 8.0, 2.0);
    ctx.clear_rect(1.4, 0.0, 2.2, 1.0);
    ctx.rect(1.25, 0.0, 4.5, 2.0);
    ctx.clip();
    ctx.clear_rect(0.0, 1.0, 8.0, 1.0);
    assert_eq!(row(&ctx, 0, 3), [255, 0, 0, 0, 255, 255, 255, 255]);
    assert_eq!(row(&ctx, 1, 3), [255, 64, 0, 0, 0, 64, 255, 255]);
}

#[test]
fn a_stop_added_after_the_style_is_set_shows() {
    let (mut ctx, ramp) = (canvas(4, 1), Gradient::linear(0.0, 0.0, 4.0, 0.0).unwrap());
    ctx.set_fill_style(&ramp);
    ramp.add_color_stop(1.0, "rgb(200 0 0)").unwrap();
    ramp.add_color_stop(0.0, "black").unwrap();
    ctx.fill_rect(0.0, 0.0, 4.0, 1.0);
    assert_eq!(row(&ctx, 0, 0), [25, 75, 125, 175]);
}

#[test]
fn a_shadow_falls_in_pixels_from_a_figure_out_of_view() {
    let mut ctx = canvas(6, 1);
    ctx.set_shadow_color("red");
    ctx.set_shadow_offset_x(101.5);
    ctx.scale(10.0, 10.0);
    ctx.fill_rect(-10.0, 0.0, 0.2, 1.0);
    assert_eq!(row(&ctx, 0, 0), [0, 128, 255, 128, 0, 0]);
}

#[test]
fn filters_apply_in_order() {
    let through = |filter| {
        let mut ctx = canvas(1, 1);
        ctx.set_filter(filter);
        ctx.set_fill_style("rgb(200 100 0)");
        ctx.fill_rect(0.0, 0.0, 1.0, 1.0);
        pixel(&ctx, 0, 0)
    };
    assert_eq!(through("invert(1) brightness(0.2)"), [11, 31, 51, 255]);
    assert_eq!(through("brightness(0.2) invert(1)"), [215, 235, 255, 255]);
    assert_eq!(through("grayscale(1)"), [114, 114, 114, 255]);
}

#[test]
fn an_opaque_canvas_is_black_where_it_would_be_clear() {
    let erasers: [fn(&mut Context); 3] = [
        |ctx| ctx.clear_rect(0.0, 0.0, 1.0, 1.0),
        |ctx| ctx.reset(),
        |ctx| {
            ctx.set_global_composite_operation(CompositeOperation::DestinationOut);
            ctx.fill_rect(0.0, 0.0, 1.0, 1.0);
        },
    ];
    for erase in erasers {
        let mut ctx = canvas(1, 1);
        ctx.set_opaque(true);
        ctx.set_fill_style("white");
        ctx.fill_rect(0.0, 0.0, 1.0, 1.0);
        erase(&mut ctx);
        assert_eq!(pixel(&ctx, 0, 0), [0, 0, 0, 255]);
    }
}
