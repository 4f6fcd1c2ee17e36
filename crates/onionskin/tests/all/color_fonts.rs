//! Colour fonts. The shapes and colours are those of `fixtures/cases/fonts/make_colors.py`.

use onionskin::call::{Player, Recorder};
use onionskin::{Context, FontDescriptors, Mistake};

use crate::fonts::path;
use crate::text::{assert_width, canvas, mistakes};

const DIE: &str = "\u{1f3b2}";

fn with_fallback(file: &str, font: &str) -> Context {
    let ctx = canvas(font);
    ctx.fonts().open_fallback(path(file)).unwrap();
    ctx
}

/// Checks that what `draw` does again and again, with a change each time, is on the canvas as it
/// would be on a new one, and that its kept calls play to the same bytes.
pub fn assert_frames_replay(new: impl Fn() -> Context, draw: impl Fn(&mut Context, u32)) {
    let (recorder, mut player) = (Recorder::new(), Player::default());
    let (mut kept, mut plain) = (recorder.during(&new), new());
    let mut last = None;
    for frame in 0..8 {
        let mut fresh = new();
        for ctx in [&mut kept, &mut plain, &mut fresh] {
            ctx.clear_rect(0, 0, 200, 60);
            draw(ctx, frame / 2);
        }
        recorder
            .take()
            .iter()
            .for_each(|call| player.play(call).unwrap());
        let wanted = fresh.into_pixmap();
        let all = [
            kept.pixmap(),
            plain.pixmap(),
            player.picture(0).unwrap().pixmap(),
        ];
        assert!(all == [&wanted; 3], "frame {frame}");
        assert_eq!(
            last.as_ref() == Some(&wanted),
            frame % 2 == 1,
            "frame {frame}"
        );
        last = Some(wanted);
    }
}

#[test]
fn layers_take_their_palette_and_the_colour_of_the_text() {
    let mut ctx = with_fallback("colors-colr.ttf", "50px serif");
    for (color, blue) in [("blue", 255), ("black", 0)] {
        ctx.set_fill_style(color);
        ctx.fill_text(DIE, 0, 50);
        let picture = ctx.to_rgba_image();
        assert_eq!(
            [picture[(5, 45)].0, picture[(40, 15)].0],
            [[255, 0, 0, 255], [0, 0, blue, 255]]
        );
    }
    assert_eq!(mistakes(&mut ctx), []);
}

#[test]
fn a_bitmap_comes_from_the_strike_that_suits_its_size_on_the_canvas() {
    for file in ["colors-cbdt.ttf", "colors-sbix.ttf"] {
        let mut ctx = with_fallback(file, "16px serif");
        ctx.fill_text(DIE, 100, 20);
        ctx.scale(3, 3);
        ctx.fill_text(DIE, 0, 16);
        let picture = ctx.to_rgba_image();
        assert_eq!(
            [picture[(110, 18)].0, picture[(30, 42)].0],
            [[0, 128, 0, 255], [255, 0, 0, 255]],
            "{file}"
        );
    }
}

#[test]
fn a_selector_chooses_between_a_plain_glyph_and_a_coloured_one() {
    let mut ctx = with_fallback("colors-colr.ttf", "100px monospace");
    assert_width(&ctx, "\u{2665}", 60.01);
    assert_width(&ctx, "\u{2665}\u{fe0f}", 100.0);
    ctx.set_font("100px Layers, monospace");
    assert_width(&ctx, "\u{2665}", 100.0);
    assert_width(&ctx, "\u{2665}\u{fe0e}", 60.01);
}

#[test]
fn a_colour_font_that_draws_nothing_says_so() {
    for (file, font, text, cause) in [
        (
            "colors-svg.ttf",
            "20px serif",
            DIE,
            "only OpenType SVG glyphs",
        ),
        ("colors-colr.ttf", "20px Layers", " Z", "its glyph is empty"),
    ] {
        let mut ctx = with_fallback(file, font);
        ctx.fill_text(text, 0, 20);
        let all = mistakes(&mut ctx);
        assert!(
            matches!(all[..], [Mistake::BlankGlyph(_, said)] if said.contains(cause)),
            "{all:?}"
        );
    }
}

#[test]
fn colour_glyphs_and_descriptors_are_compared_and_replayed() {
    let new = || {
        let ctx = with_fallback("colors-sbix.ttf", "30px Mine, Crisp, Local");
        let larger = FontDescriptors {
            size_adjust: "120%",
            unicode_range: "U+30-44",
            ..Default::default()
        };
        let crisp = FontDescriptors {
            crisp: true,
            ..Default::default()
        };
        ctx.fonts()
            .open_with("Mine", path("colors-colr.ttf"), larger)
            .unwrap();
        ctx.fonts()
            .open_with("Crisp", path("blocks.ttf"), crisp)
            .unwrap();
        let wide = FontDescriptors {
            size_adjust: "150%",
            weight: "bold",
            ..Default::default()
        };
        ctx.fonts().add_local("Local", "Arial", wide).unwrap();
        // An x of Arial Bold is 0.556 em.
        assert_width(&ctx, "x", 25.027);
        ctx
    };
    assert_frames_replay(new, |ctx, step| {
        ctx.set_fill_style(["red", "green"][step as usize / 2]);
        ctx.fill_text("D\u{1f3b2}V5x", 3.0 + 0.3 * f64::from(step.div_ceil(2)), 40);
    });
}

#[test]
fn a_colour_font_with_any_one_byte_damaged_is_refused_or_draws() {
    for name in ["colors-colr.ttf", "colors-cbdt.ttf"] {
        let (file, mut drawn) = (std::fs::read(path(name)).unwrap(), 0);
        for index in 0..file.len() {
            let (mut ctx, mut bytes) = (canvas("9px Mine"), file.clone());
            bytes[index] ^= 0xff;
            if ctx
                .fonts()
                .add("Mine", bytes, FontDescriptors::default())
                .is_ok()
            {
                ctx.fill_text("\u{1f3b2}59BDe", 0, 9);
                drawn += usize::from(ctx.pixmap().data().iter().any(|&byte| byte != 0));
            }
        }
        assert!((1..file.len()).contains(&drawn), "{name}: {drawn}");
    }
}
