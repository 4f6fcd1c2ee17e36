//! Users' fonts. The expected widths are the advances in `fixtures/cases/fonts/make.py`.

use onionskin::{Context, FontDescriptors, Fonts};

use crate::text::{assert_width, canvas, mistakes};

pub fn path(name: &str) -> String {
    format!(
        "{}/../../fixtures/cases/fonts/{name}",
        env!("CARGO_MANIFEST_DIR")
    )
}

fn add(ctx: &Context, name: &str, descriptors: FontDescriptors) {
    ctx.fonts()
        .add("Blocks", std::fs::read(path(name)).unwrap(), descriptors)
        .unwrap();
}

#[test]
fn every_format_shapes_and_draws_alike() {
    let pictures = ["ttf", "otf", "woff", "woff2"].map(|format| {
        let mut ctx = canvas("20px blocks");
        ctx.fonts()
            .open("Blocks", path(&format!("blocks.{format}")))
            .unwrap();
        for (text, width) in [
            ("AV", 28.0),
            ("VA", 32.0),
            ("fi", 12.0),
            ("\u{628}\u{628}\u{628}", 24.0),
        ] {
            assert_width(&ctx, text, width);
        }
        ctx.set_font("bold 20px blocks");
        ctx.fill_text("AO", 4.0, 24.0);
        assert_eq!(mistakes(&mut ctx), []);
        ctx.to_rgba_image()
    });
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
    // The square is 14 px, and made bold by a third of a pixel on each side.
    let row: Vec<_> = (2..19).map(|x| pictures[0][(x, 17)][3]).collect();
    assert!(
        matches!(row[..], [0, 80..=105, 255, .., 255, 80..=105]),
        "{row:?}"
    );
}

#[test]
fn language_and_spacing_decide_ligatures() {
    let mut ctx = canvas("100px Blocks");
    add(&ctx, "blocks.ttf", FontDescriptors::default());
    ctx.set_lang("tr");
    assert_width(&ctx, "fi", 80.0);
    ctx.set_lang("en");
    assert_width(&ctx, "fi", 60.0);
    ctx.set_letter_spacing("1px");
    assert_width(&ctx, "fi", 82.0);
}

#[test]
fn characters_fall_back_in_order_and_respect_unicode_range() {
    let ctx = canvas("100px Blocks, monospace");
    assert_width(&ctx, "A", 60.01);
    add(
        &ctx,
        "blocks.ttf",
        FontDescriptors {
            unicode_range: "U+4?",
            ..Default::default()
        },
    );
    assert_width(&ctx, "AxVO", 80.0 + 60.01 + 60.01 + 80.0);
}

#[test]
fn the_nearest_weight_is_chosen_by_the_rules_of_css() {
    let mut ctx = canvas("100px Blocks");
    // An A is 80 px in the first; in the second it grows by 10 px for each 100 above 400.
    add(
        &ctx,
        "blocks.ttf",
        FontDescriptors {
            weight: "300",
            ..Default::default()
        },
    );
    add(
        &ctx,
        "blocks-variable.ttf",
        FontDescriptors {
            weight: "600 800",
            ..Default::default()
        },
    );
    for (weight, width) in [
        (100, 80.0),
        (500, 80.0),
        (501, 100.0),
        (700, 110.0),
        (900, 120.0),
    ] {
        ctx.set_font(&format!("{weight} 100px Blocks"));
        assert_width(&ctx, "A", width);
    }
}

#[test]
fn aliases_chain_and_a_circle_of_them_is_missing() {
    let (fonts, mut ctx) = (Fonts::default(), canvas("100px sans-serif"));
    ctx.set_fonts(&fonts);
    fonts.alias("sans-serif", "Code");
    fonts.alias("code", "Courier");
    ctx.resize(10, 10).unwrap();
    assert_width(&ctx, "i", 6.001);
    fonts.alias("a", "b");
    fonts.alias("b", "a");
    assert!(fonts.has_family("CODE") && !fonts.has_family("a"));
}

#[test]
fn a_bad_font_is_an_error_that_names_it() {
    let fonts = Fonts::default();
    let error = fonts
        .open("Blocks", path("make.py"))
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("make.py: cannot add the font to \"Blocks\": it is damaged, or not a TTF"),
        "{error}"
    );
    let heavy = FontDescriptors {
        weight: "heavy",
        ..Default::default()
    };
    let error = fonts
        .add("Blocks", std::fs::read(path("blocks.ttf")).unwrap(), heavy)
        .unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("\"heavy\" is not a CSS font weight")
    );
    assert!(!fonts.has_family("Blocks"));
}

#[test]
fn a_font_with_any_one_byte_damaged_is_refused_or_draws() {
    for name in ["blocks-variable.ttf", "blocks.otf", "blocks.woff2"] {
        let (file, mut drawn) = (std::fs::read(path(name)).unwrap(), 0);
        for index in 0..file.len() {
            let (mut ctx, mut bytes) = (canvas("italic bold 9px Blocks"), file.clone());
            bytes[index] ^= 0xff;
            if ctx
                .fonts()
                .add("Blocks", bytes, FontDescriptors::default())
                .is_ok()
            {
                ctx.fill_text("AVfi", 0.0, 9.0);
                drawn += usize::from(ctx.pixmap().data().iter().any(|&byte| byte != 0));
            }
        }
        assert!((1..file.len()).contains(&drawn), "{name}: {drawn}");
    }
}

#[test]
fn a_face_of_a_collection_is_picked_by_its_name_or_number() {
    // At 60 px an A is 0.8 em in the first face, and its optical size makes it 1.3 in the second.
    for (face, width) in [("", 48.0), ("1", 78.0), ("blocks optical regular", 78.0)] {
        let ctx = canvas("60px Blocks");
        add(
            &ctx,
            "blocks.ttc",
            FontDescriptors {
                face,
                ..Default::default()
            },
        );
        assert_width(&ctx, "A", width);
    }
    let third = FontDescriptors {
        face: "2",
        ..Default::default()
    };
    let error = Fonts::default()
        .open_with("Blocks", path("blocks.ttc"), third)
        .unwrap_err()
        .to_string();
    assert!(
        error.ends_with(r#"it has no face "2", only 0 "", 1 "Blocks Optical Regular""#),
        "{error}"
    );
}

#[test]
fn a_crisp_face_has_the_same_hard_pixels_at_any_position() {
    let drawn_at = |x: f64, y: f64| {
        let mut ctx = canvas("13px Blocks");
        add(
            &ctx,
            "blocks.ttf",
            FontDescriptors {
                crisp: true,
                ..Default::default()
            },
        );
        ctx.fill_text("AOaVA", x, y);
        ctx.get_image_data(x.round() as i32, y.round() as i32 - 15, 60, 20)
            .unwrap()
    };
    let whole = drawn_at(4.0, 20.0);
    assert!(whole.pixels().all(|pixel| matches!(pixel[3], 0 | 255)));
    // The first square is 9.1 px.
    assert_eq!((0..10).filter(|&x| whole[(x, 10)][3] == 255).count(), 9);
    for (x, y) in [(4.3, 20.4), (7.5, 21.5), (9.75, 30.1)] {
        assert!(drawn_at(x, y) == whole, "at {x}, {y}");
    }
}

#[test]
fn a_fallback_font_comes_after_the_embedded_ones_and_answers_to_its_name() {
    let mut ctx = canvas("100px monospace");
    ctx.fonts().open_fallback(path("blocks.ttf")).unwrap();
    assert_width(&ctx, "A\u{628}", 60.01 + 90.0);
    ctx.set_font("100px blocks");
    assert_width(&ctx, "A", 80.0);
}
