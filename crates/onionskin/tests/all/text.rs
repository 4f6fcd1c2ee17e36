//! Text in the embedded fonts. The tables and the figures were read from Chromium 156.

use onionskin::{
    Context, Direction, FontKerning, FontStretch, FontVariantCaps, InheritedText, Mistake,
    TextAlign,
};

pub fn canvas(font: &str) -> Context {
    let mut ctx = Context::new(200, 60).unwrap();
    ctx.set_font(font);
    ctx
}

#[track_caller]
pub fn assert_width(ctx: &Context, text: &str, expected: f64) {
    let width = ctx.measure_text(text).width;
    assert!(
        (width - expected).abs() < 0.01,
        "{text:?} in {} is {width}, not {expected}",
        ctx.font()
    );
}

pub fn mistakes(ctx: &mut Context) -> Vec<Mistake> {
    ctx.take_warnings()
        .into_iter()
        .map(|warning| warning.mistake)
        .collect()
}

fn alphas(ctx: &Context, (x, y): (i32, i32), (width, height): (i32, i32)) -> Vec<u8> {
    ctx.get_image_data(x, y, width, height)
        .unwrap()
        .pixels()
        .map(|pixel| pixel[3])
        .collect()
}

#[test]
fn the_shorthand_parses_and_serialises_as_in_chromium() {
    for (text, expected) in include_str!("fonts.tsv")
        .lines()
        .filter_map(|row| row.split_once('\t'))
    {
        let mut ctx = canvas("7px serif");
        ctx.set_inherited_text(InheritedText {
            font_size: 16.0,
            ..Default::default()
        });
        ctx.set_font(text);
        if expected == "invalid" {
            assert_eq!(
                (ctx.font().as_str(), mistakes(&mut ctx)),
                ("7px serif", vec![Mistake::Font(text.into())])
            );
        } else {
            assert_eq!(ctx.font(), expected, "{text}");
        }
    }
}

#[test]
fn relative_sizes_start_from_ten_pixels() {
    assert_eq!(canvas("condensed bolder 2em X").font(), "bold 20px X");
    assert_eq!(canvas("lighter larger x").font(), "100 12px x");
}

#[test]
fn metrics_are_chromiums_from_every_baseline() {
    for row in include_str!("metrics.tsv").lines() {
        let [font, baseline, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut ctx = canvas(font);
        ctx.set_text_baseline(baseline.parse().unwrap());
        let m = ctx.measure_text("AV To fig");
        let ours = [
            m.width,
            m.actual_bounding_box_left,
            m.actual_bounding_box_right,
            m.actual_bounding_box_ascent,
            m.actual_bounding_box_descent,
            m.font_bounding_box_ascent,
            m.font_bounding_box_descent,
            m.hanging_baseline,
            m.alphabetic_baseline,
            m.ideographic_baseline,
        ];
        let close = ours
            .iter()
            .zip(expected.split(' '))
            .all(|(a, b)| (a - b.parse::<f64>().unwrap()).abs() < 0.01);
        assert!(close, "{row}: {ours:?}");
    }
}

#[test]
fn spaces_kern_and_invisible_characters_take_no_room() {
    let mut ctx = canvas("100px sans-serif");
    for (text, width) in [
        ("A A", 150.146),
        ("\t\n", 55.566),
        ("\u{200b}\u{ad}", 0.0),
        ("\u{3000}", 100.0),
        ("e\u{301}", 55.615),
        ("fi", 50.0),
        ("", 0.0),
    ] {
        assert_width(&ctx, text, width);
    }
    ctx.set_font_kerning(FontKerning::None);
    assert_width(&ctx, "A A", 2.0 * 66.699 + 27.783);
}

#[test]
fn spacing_follows_each_cluster_and_scales_with_the_font() {
    let mut ctx = canvas("10px serif");
    ctx.set_letter_spacing("0.10EM");
    ctx.set_font("100px serif");
    for (text, width) in [
        ("AV", 151.543),
        ("e\u{301}", 54.385),
        ("a\u{200b}b", 114.385),
    ] {
        assert_width(&ctx, text, width);
    }
    ctx.set_word_spacing("7px");
    assert_width(&ctx, " ", 25.0 + 10.0 + 7.0);
    ctx.set_letter_spacing("5");
    assert_eq!(
        (ctx.letter_spacing(), mistakes(&mut ctx)),
        ("0.1em".into(), vec![Mistake::Spacing("5".into())])
    );
}

#[test]
fn missing_small_capitals_are_reduced_capitals() {
    let mut ctx = canvas("100px serif");
    for (caps, width) in [
        ("small-caps", 403.906),
        ("all-small-caps", 359.741),
        ("unicase", 303.003),
        ("titling-caps", 347.168),
    ] {
        ctx.set_font_variant_caps(caps.parse().unwrap());
        assert_width(&ctx, "Hello ß1", width);
    }
    // Seven tenths of 45 rounds up to 32, and a monospace letter is 0.6 em.
    ctx.set_font("small-caps 45px monospace");
    assert_width(&ctx, "a", 19.203);
    ctx.set_font("small-caps expanded 9px serif");
    assert_eq!(
        (ctx.font_stretch(), ctx.font_variant_caps()),
        (FontStretch::Expanded, FontVariantCaps::SmallCaps)
    );
}

#[test]
fn start_is_on_the_right_of_right_to_left_text() {
    let mut ctx = canvas("100px sans-serif");
    ctx.set_inherited_text(InheritedText {
        direction: Direction::Rtl,
        ..Default::default()
    });
    assert!((ctx.measure_text("A").actual_bounding_box_left - 66.699).abs() < 0.01);
    ctx.set_text_align(TextAlign::End);
    assert_eq!(ctx.measure_text("A").actual_bounding_box_left, 0.0);
}

#[test]
fn glyphs_stand_on_whole_rows_and_quarter_columns_with_chromiums_contrast() {
    for (color, x, expected) in [
        ("black", 0.0, [74, 55]),
        ("white", 0.1, [91, 70]),
        ("black", 0.2, [11, 117]),
        ("gray", 0.0, [80, 59]),
    ] {
        let mut ctx = canvas("40px Arial");
        ctx.set_fill_style(color);
        ctx.fill_text("l", x, 40.4);
        let row = alphas(&ctx, (2, 30), (5, 1));
        assert!(
            row[0].abs_diff(expected[0]) <= 4 && row[4].abs_diff(expected[1]) <= 4,
            "{color} at {x}: {row:?}"
        );
        assert_eq!(alphas(&ctx, (4, 39), (1, 2)), [255, 0]);
    }
}

#[test]
fn a_maximum_width_squeezes_and_an_impossible_one_draws_nothing() {
    let mut ctx = canvas("40px Arial");
    for width in [0.0, -1.0, f64::NAN] {
        ctx.fill_text_within("HHHH", 0.0, 40.0, width);
    }
    assert!(
        alphas(&ctx, (0, 0), (200, 60))
            .iter()
            .all(|&alpha| alpha == 0)
    );
    ctx.fill_text_within("HHHH", 0.0, 40.0, 50.0);
    let last_inked = alphas(&ctx, (0, 20), (200, 1))
        .iter()
        .rposition(|&alpha| alpha > 0);
    assert_eq!(last_inked, Some(48));
}

#[test]
fn missing_families_and_glyphs_are_reported_once() {
    let mut ctx = canvas("100px Verdana, Arial, Unneeded");
    assert_width(&ctx, "中", 75.0);
    ctx.fill_text("中a中", 0.0, 0.0);
    assert_eq!(
        mistakes(&mut ctx),
        [
            Mistake::MissingFamily("Verdana".into()),
            Mistake::MissingGlyph('中')
        ]
    );
    ctx.fill_text("a中", 0.0, 0.0);
    assert!(!ctx.has_warnings());
}

#[test]
fn what_was_drawn_before_does_not_change_a_string() {
    let draw = |ctx: &mut Context| {
        ctx.reset();
        ctx.fill_text("Hello", 3.3, 20.0);
        ctx.stroke_text("World", 40.6, 20.0);
        ctx.to_rgba_image()
    };
    let (fresh, mut used) = (
        draw(&mut canvas("10px sans-serif")),
        canvas("10px sans-serif"),
    );
    // Enough to fill every cache, with the same glyphs in other colours, pens and sizes.
    for step in 0..300 {
        used.set_fill_style(["white", "red", "black"][step % 3]);
        used.set_line_width((step % 4) as f64);
        used.fill_text("Hello", 3.3, 20.0);
        used.stroke_text("World", 40.6, 20.0);
        used.set_font(&format!(
            "{}px sans-serif",
            10.0 + (step / 12 * step) as f64 / 500.0
        ));
        if step == 11 {
            assert!(draw(&mut used) == fresh);
        }
    }
    assert!(draw(&mut used) == fresh);
}

#[test]
fn an_inherited_size_that_is_not_finite_is_a_mistake_and_changes_nothing() {
    let mut ctx = canvas("2em sans-serif");
    let width = ctx.measure_text("Hi").width;
    ctx.set_inherited_text(InheritedText {
        font_size: f64::NAN,
        ..InheritedText::default()
    });
    assert_eq!(mistakes(&mut ctx).len(), 1);
    ctx.set_font("2em sans-serif");
    assert_width(&ctx, "Hi", width);
}
