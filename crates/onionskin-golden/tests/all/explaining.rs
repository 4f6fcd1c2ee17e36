//! What a failure says, and what it leaves to look at.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use image::{Rgba, RgbaImage};
use onionskin::{Context, Scene, Stage};

use crate::level::{Fault, level};
use crate::support::{Scratch, golden_in, mismatch, slide, sound};

#[test]
fn a_failure_names_the_frames_the_pixels_and_the_calls() {
    let scratch = Scratch::recorded();
    insta::assert_snapshot!(scratch.tidy(mismatch(scratch.check(&slide(2..4)))));
}

#[test]
fn past_the_budget_it_explains_the_nearest_key_frame() {
    let scratch = Scratch::only_hashed();
    insta::assert_snapshot!(scratch.tidy(mismatch(scratch.check(&slide(6..10)))));
}

#[test]
fn the_actual_picture_is_byte_for_byte_what_recording_writes() {
    let scratch = Scratch::recorded();
    let pictures = mismatch(scratch.check(&slide(4..5))).pictures;
    let [actual, expected, diff] = [0, 1, 2].map(|index| fs::read(&pictures[index]).unwrap());
    assert_eq!(expected, scratch.files()["00004.png"]);
    let diff = image::load_from_memory(&diff).unwrap().into_rgba8();
    assert!(
        diff.enumerate_pixels()
            .filter(|(.., pixel)| pixel[0] != pixel[1])
            .map(|(x, y, _)| (x, y))
            .eq([(30, 12)])
    );
    scratch.record(&slide(4..5));
    assert_eq!(actual, scratch.files()["00004.png"]);
}

#[test]
fn a_drawing_names_a_call_that_now_comes_too_early() {
    let scratch = Scratch::new();
    let badge_line = line!() + 3;
    let badge = |ctx: &mut Context| {
        ctx.set_fill_style("red");
        ctx.fill_rect(4.0, 4.0, 2.0, 2.0);
    };
    let ground = |ctx: &mut Context| {
        ctx.set_fill_style("green");
        ctx.fill_rect(0.0, 0.0, 16.0, 16.0);
    };
    let check = |update, order: [fn(&mut Context); 2]| {
        scratch
            .golden()
            .update(update)
            .assert_drawing((16, 16), |ctx| order.iter().for_each(|draw| draw(ctx)));
    };
    check(true, [ground, badge]);
    let panic = catch_unwind(|| check(false, [badge, ground])).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    let first = message
        .lines()
        .skip_while(|line| !line.starts_with("What changed"))
        .nth(1)
        .unwrap();
    assert!(
        first.contains(&format!("explaining.rs:{badge_line}")) && first.contains("reordered"),
        "{message}"
    );
}

/// Text that would break out of an element, a string or a comment.
const MARKUP: &str = "</script><img src=x onerror=\"document.title='ran'\"><!-- data -->";

struct Caption(f64, u32);

impl Scene for Caption {
    const SIZE: (u32, u32) = (120, 40);
    const FRAMES: u32 = 12;

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.1 = stage.frame();
    }

    fn draw(&self, ctx: &mut Context) {
        ctx.reset();
        ctx.set_font("30px sans-serif");
        ctx.fill_text(MARKUP, f64::from(self.1), 30.0 + self.0);
        ctx.set_fill_style("rgb(255 128 0 / 0.2)");
        ctx.fill_rect(0.0, 0.0, 120.0, 40.0);
    }
}

/// How many failures the page at `report` lists.
fn failures(report: &Path) -> usize {
    let html = fs::read_to_string(report).unwrap();
    html.matches("class=\"failure\"").count()
}

/// Leaves the report that `tests/browser/report.cjs` opens.
#[test]
fn one_small_report_holds_every_failure_as_text_until_it_passes() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("report-sample");
    let _ = fs::remove_dir_all(&root);
    let caption = golden_in(&root, "caption").accept_command(MARKUP);
    let long = golden_in(&root, "long").frames(3000);
    let mended = golden_in(&root, "mended");
    caption
        .clone()
        .update(true)
        .check_scene(&|| Caption(0.0, 0), &mut ())
        .unwrap();
    for golden in [&long, &mended] {
        golden
            .clone()
            .update(true)
            .check_scene(&sound(), &mut ())
            .unwrap();
    }

    mismatch(caption.check_scene(&|| Caption(1.0, 0), &mut ()));
    mismatch(mended.check_scene(&slide(0..1), &mut ()));
    let (nested, shrunk) = (golden_in(&root, "levels/one"), golden_in(&root, "shrunk"));
    nested
        .clone()
        .update(true)
        .check_scene(&level(Fault::None), &mut ())
        .unwrap();
    mismatch(nested.check_scene(&level(Fault::CoinMissing), &mut ()));
    let [tall, short] =
        [9, 6].map(|height| RgbaImage::from_pixel(9, height, Rgba([9, 99, 9, 255])));
    shrunk.clone().update(true).check_still(&tall).unwrap();
    mismatch(shrunk.check_still(&short));
    golden_in(&root, "unrecorded")
        .check_still(&tall)
        .unwrap_err();
    let report = mismatch(long.check_scene(&slide(500..3000), &mut ()))
        .report
        .unwrap();
    let html = fs::read_to_string(&report).unwrap();
    assert_eq!(failures(&report), 6);
    // Of the 2,500 there are a run and a sample, with the last good frame.
    let mut failures_apart = html.split("class=\"failure\"");
    let long = failures_apart
        .find(|part| part.contains("2500 of 3000"))
        .unwrap();
    assert_eq!(long.matches("class=\"frame\"").count(), 1 + 64 + 24);
    assert!(!html.contains("<img"));

    mended.check_scene(&sound(), &mut ()).unwrap();
    assert_eq!(failures(&report), 5);
}

#[test]
fn the_parts_of_a_split_golden_each_keep_their_failure_until_the_whole_passes() {
    let scratch = Scratch::recorded();
    let check = |frames| {
        scratch
            .golden()
            .only(frames)
            .check_scene(&slide(2..6), &mut ())
    };
    mismatch(check(0..4));
    let report = mismatch(check(4..8)).report.unwrap();
    check(8..10).unwrap();
    assert_eq!(failures(&report), 2);
    scratch.check(&sound()).unwrap();
    assert_eq!(failures(&report), 0);
}

#[test]
fn the_report_lists_nothing_once_nothing_fails() {
    let scratch = Scratch::recorded();
    let report = mismatch(scratch.check(&slide(0..1))).report.unwrap();
    assert!(report.exists());
    scratch.check(&sound()).unwrap();
    assert_eq!(failures(&report), 0);
}

#[test]
fn a_failure_leaves_the_report_once_its_frames_pass_in_shares_under_any_spelling() {
    let scratch = Scratch::recorded();
    let report = mismatch(scratch.check(&slide(2..8))).report.unwrap();
    let respelled = scratch.golden().root(scratch.file(".."));
    for (share, is_listed) in [(0..5, true), (5..10, false)] {
        respelled
            .clone()
            .only(share)
            .check_scene(&sound(), &mut ())
            .unwrap();
        assert_eq!(failures(&report) > 0, is_listed);
    }
}
