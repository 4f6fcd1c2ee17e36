//! Draws that the canvas simplifies before any engine sees them, against their long way round.

use image::RgbaImage;
use onionskin::Random;

use super::{assert_same, below, canvas, pixel};
use crate::{Color, Gradient, Image, Pattern, Repetition, Style};

fn numbered(width: u32, height: u32) -> Image {
    let pixels = RgbaImage::from_fn(width, height, |x, y| [x as u8, y as u8, 7, 255].into());
    Image::from_rgba(&pixels).unwrap()
}

#[test]
fn a_rectangle_of_a_pattern_shows_the_pixels_that_repeat_there() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let [columns, rows] = [(); 2].map(|()| 1 + below(&mut random, 140));
        let [x, y, width, height] = [30, 30, 70, 70].map(|most| 1 + below(&mut random, most));
        let [left, top] = [(); 2].map(|()| below(&mut random, 600) as i32 - 300);
        let mut ctx = canvas(100, 100);
        ctx.set_fill_style(Pattern::new(&numbered(columns, rows), Repetition::Repeat));
        ctx.translate(left, top);
        ctx.fill_rect(x as i32 - left, y as i32 - top, width, height);
        for (x, y) in (x..x + width).flat_map(|x| (y..y + height).map(move |y| (x, y))) {
            let column = (x as i32 - left).rem_euclid(columns as i32) as u8;
            let row = (y as i32 - top).rem_euclid(rows as i32) as u8;
            assert_eq!(pixel(&ctx, x, y), [column, row, 7, 255]);
        }
    }
}

#[test]
fn a_pattern_of_a_canvas_shows_it_as_it_was_then() {
    let (mut tile, mut ctx) = (canvas(8, 8), canvas(20, 20));
    for (color, expected) in [("red", [255, 0, 0, 255]), ("blue", [0, 0, 255, 255])] {
        tile.set_fill_style(color);
        tile.fill_rect(0, 0, 8, 8);
        ctx.set_fill_style(Pattern::new(&tile, Repetition::Repeat));
        ctx.fill_rect(0, 0, 20, 20);
        ctx.set_fill_style("black");
        assert_eq!(pixel(&ctx, 13, 13), expected);
    }
}

#[test]
fn a_sharp_shadow_of_a_rectangle_is_that_of_any_shape() {
    // A gradient goes through a layer and a mask.
    let even = Gradient::between((0, 0), (9, 9), [(0.0, "teal"), (1.0, "teal")]).unwrap();
    for seed in 0..200 {
        let draw = |style: Style| {
            let (mut random, mut ctx) = (Random::new(seed), canvas(40, 40));
            let [x, y, width, height, across, down] = [(); 6].map(|()| {
                f64::from(below(&mut random, 160)) / 4.0 + (seed % 2) as f64 * 0.13 - 10.0
            });
            ctx.set_fill_style("#f808");
            ctx.fill_rect(0, 0, 40, 40);
            ctx.begin_path();
            ctx.rect(1.5, 2, 36, 35.25);
            ctx.clip();
            let operation = ["source-over", "multiply", "xor", "source-in"][seed as usize % 4];
            ctx.set_global_composite_operation(operation.parse().unwrap());
            ctx.set_global_alpha(if seed % 3 == 0 { 0.6 } else { 1.0 });
            ctx.set_shadow_color("#24f9");
            // Only the shadow is in view.
            ctx.set_shadow_offset_x(across / 4.0 + 100.0);
            ctx.set_shadow_offset_y(down / 4.0);
            ctx.set_fill_style(style.clone());
            ctx.set_stroke_style(style);
            ctx.fill_rect(x - 100.0, y, width, height);
            ctx.stroke_rect(y - 100.0, x, height, width);
            ctx.into_pixmap()
        };
        let styles = [Style::Gradient(even.clone()), Style::Color(Color::BLACK)];
        let [expected, actual] = styles.map(draw);
        assert_same(&expected, &actual, &format!("seed {seed}"));
    }
}

#[test]
fn a_filtered_sprite_that_recurs_is_as_if_filtered_afresh() {
    let filters = ["blur(2px)", "drop-shadow(2.5px 3px 1px red)", "invert(1)"];
    let mut both = [false, true].map(|remembering| {
        let mut ctx = canvas(70, 60);
        ctx.set_remembering(remembering);
        ctx
    });
    let (mut sheet, mut random) = (canvas(24, 12), Random::new(2));
    for frame in 0..400 {
        let mut below = |count| below(&mut random, count);
        if frame % 40 == 0 {
            sheet.set_fill_style(["red", "#0f08", "navy"][frame / 40 % 3]);
            sheet.fill_rect(below(8), below(6), 14, 6);
        }
        // Some are cut by the edge, and some are between pixels.
        let [x, y] = [90, 80].map(|most| f64::from(below(most)) - 20.0);
        let (x, from, filter) = (x + f64::from(below(8) / 7) / 2.0, 12 * below(2), below(3));
        let alpha = [1.0, 0.5][below(2) as usize];
        for ctx in &mut both {
            ctx.clear_rect(0, 0, 70, 60);
            ctx.set_filter(filters[filter as usize]);
            ctx.set_global_alpha(alpha);
            ctx.draw_image(&sheet, (from, 0, 12, 12, x, y, 12, 12));
        }
        assert_same(
            both[0].pixmap(),
            both[1].pixmap(),
            &format!("frame {frame}"),
        );
    }
}
