//! Kept calls give back the bytes that they drew.

use tiny_skia::Pixmap;

use super::canvas;
use super::programs::{Numbers, Program};
use crate::call::{Call, Method, Operand, Player, Recorder};
use crate::{
    Color, Context, FontDescriptors, Gradient, Image, Matrix, Path2D, Pattern, Repetition,
};

/// The first canvas after `calls`, as it was just before it was dropped.
fn replayed(calls: &[Call]) -> Pixmap {
    let mut player = Player::default();
    let alive = |call: &&Call| (call.canvas, call.method) != (0, Method::Release);
    for call in calls.iter().take_while(alive) {
        player.play(call).unwrap();
    }
    player.canvas(0).unwrap().pixmap().clone()
}

/// Checks that what `draw` does to a new canvas is kept, and gives the calls.
#[track_caller]
fn assert_replays(draw: impl FnOnce(&mut Context)) -> Vec<Call> {
    let recorder = Recorder::new();
    let _entered = recorder.enter();
    let mut ctx = canvas(60, 40);
    draw(&mut ctx);
    let calls = recorder.take();
    assert!(super::ink(&ctx) > 0.0 && replayed(&calls) == *ctx.pixmap());
    calls
}

#[test]
fn any_calls_play_again_to_the_same_bytes() {
    let mut unused = Method::ALL.to_vec();
    for seed in 0..400 {
        let numbers = [Numbers::Ordinary, Numbers::Wild][seed as usize % 2];
        let recorder = Recorder::new();
        let drawn = recorder.during(|| Program::new(seed, numbers).any_calls());
        let calls = recorder.take();
        assert!(replayed(&calls) == drawn, "seed {seed}");
        assert!(
            Program::new(seed, numbers).any_calls() == drawn,
            "seed {seed}"
        );
        unused.retain(|&method| calls.iter().all(|call| call.method != method));
    }
    use Method::{SetFonts, SetInheritedText, SetLang, SetTextRendering};
    assert_eq!(
        unused,
        [SetFonts, SetInheritedText, SetTextRendering, SetLang]
    );
}

#[test]
fn an_offscreen_canvas_is_kept_as_its_calls_and_a_snapshot_as_it_was() {
    let calls = assert_replays(|ctx| {
        let mut layer = canvas(20, 20);
        layer.fill_rect(0.0, 0.0, 9.0, 9.0);
        let (snapshot, pattern) = (layer.to_image(), Pattern::new(&layer, Repetition::Repeat));
        layer.set_fill_style("red");
        layer.fill_rect(5.0, 5.0, 9.0, 9.0);
        ctx.draw_image(&layer, (0, 0));
        drop(layer);
        ctx.draw_image(&snapshot, (20, 0));
        ctx.set_fill_style(&pattern);
        ctx.fill_rect(0.0, 20.0, 60.0, 20.0);
    });
    assert!(
        !calls
            .iter()
            .any(|call| matches!(call.operand, Operand::Image(_)))
    );
}

#[test]
fn a_canvas_from_outside_is_kept_as_it_was_at_each_draw() {
    let mut layer = canvas(20, 20);
    assert_replays(|ctx| {
        for x in [0.0, 20.0] {
            layer.fill_rect(x / 2.0, 0.0, 5.0, 5.0);
            ctx.draw_image(&layer, (x, 0));
        }
    });
}

#[test]
fn a_style_that_changes_after_it_is_set_is_kept_at_each_draw() {
    assert_replays(|ctx| {
        let gradient = Gradient::linear(0.0, 0.0, 60.0, 0.0).unwrap();
        ctx.set_fill_style(&gradient);
        for (y, color) in [(0.0, "red"), (10.0, "blue")] {
            ctx.save();
            ctx.set_fill_style("green");
            gradient.add_color_stop(y / 10.0, color).unwrap();
            ctx.restore();
            ctx.fill_rect(0.0, y, 60.0, 10.0);
        }
        let pattern = Pattern::new(&ctx.to_image(), Repetition::Repeat);
        ctx.set_stroke_style(&pattern);
        for y in [25.0, 35.0] {
            pattern.set_transform(Matrix::translation(y, y));
            ctx.stroke_rect(2.0, y, 50.0, 3.0);
        }
    });
}

#[test]
fn fonts_are_kept_as_they_were_at_each_text() {
    assert_replays(|ctx| {
        ctx.set_font("14px Own");
        ctx.fill_text("Wij", 0.0, 12.0);
        let bold = FontDescriptors {
            weight: "100 900",
            ..Default::default()
        };
        ctx.fonts()
            .add("Own", onionskin_fonts::MONO[1], bold)
            .unwrap();
        ctx.fill_text("Wij", 0.0, 24.0);
        ctx.fonts().alias("Other", "Own");
        ctx.set_font("14px Other");
        ctx.fill_text("Wij", 0.0, 36.0);
    });
}

#[test]
fn an_image_keeps_its_file_only_for_a_recorder() {
    let file = canvas(2, 2).to_png();
    let kept = Recorder::new().during(|| Image::decode(&file).unwrap());
    assert_eq!(kept.file().map(|bytes| &bytes[..]), Some(&file[..]));
    assert_eq!(Image::decode(&file).unwrap().file(), None);
}

#[test]
fn colours_and_paths_can_be_made_again_from_their_numbers() {
    for text in ["#123456", "rgb(1 2 3 / 40%)", "oklch(0.7 0.1 200 / 0.33)"] {
        let components = text.parse::<Color>().unwrap().components();
        assert_eq!(Color::from_components(components).components(), components);
    }
    let path = Path2D::from_svg("M1 2a9 8 7 1 0 20 5q1 2 3 4zl5 5m3 3");
    assert_eq!(
        Path2D::from_segments(path.segments().to_vec()).segments(),
        path.segments()
    );
}

#[test]
fn a_call_that_could_not_have_been_kept_is_an_error() {
    let mut player = Player::default();
    let mut play = |canvas, method, operand| {
        player
            .play(&Call::new(canvas, method, &[4.0, 4.0], operand))
            .map_err(|error| error.to_string())
    };
    assert!(
        play(0, Method::Save, Operand::None)
            .unwrap_err()
            .contains("save() on canvas 0")
    );
    play(0, Method::NewCanvas, Operand::None).unwrap();
    assert!(play(0, Method::DrawImage, Operand::Canvas(0)).is_err());
    assert!(play(0, Method::FillText, Operand::None).is_err());
    assert!(play(0, Method::SetLineCap, Operand::text("pointed")).is_err());
}

#[test]
fn a_number_that_is_not_finite_is_reported_with_its_name_and_line() {
    let mut ctx = canvas(4, 4);
    let line = line!();
    ctx.fill_rect(0.0, f64::NAN, 1.0, 1.0);
    ctx.draw_image(&canvas(1, 1), (f64::INFINITY, 0));
    ctx.line_to(f64::NAN, 0.0);
    let expected = [
        (1, "fill_rect was given NaN for y"),
        (2, "draw_image was given infinity for x"),
        (3, "line_to was given NaN for x"),
    ]
    .map(|(offset, text)| format!("{}:{}: {text}, so it did nothing", file!(), line + offset));
    let warnings: Vec<_> = ctx
        .take_warnings()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(warnings, expected);
}
