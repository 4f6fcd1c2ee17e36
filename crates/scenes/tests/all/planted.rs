//! Regressions planted in the scenes' source (`tests/planted.tsv`) are caught by the real goldens at
//! the right frame, with the line that drew the fault among the first three named.

use std::fs;

use onionskin::run::Animation;
use onionskin_golden::Error;

#[expect(dead_code, reason = "each copy is used for one of its scenes")]
mod copies {
    include!(concat!(env!("OUT_DIR"), "/planted.rs"));
}

use copies::*;

/// Checks `scene` against the golden `name` up to `frame`, which must be the first to differ, with
/// the statement that holds `culprit` named.
#[track_caller]
fn assert_caught(name: &str, scene: impl Animation, frame: u32, culprit: &str) {
    let reports = tempfile::tempdir().unwrap();
    let golden = scenes::golden(name)
        .update(false)
        .prune(false)
        .only(0..=frame)
        .report_dir(reports.path());
    let mismatch = match golden.check_scene(&scene, &mut ()) {
        Err(Error::Differs(mismatch)) => mismatch,
        other => panic!("not caught (is its text in planted.tsv still in the scene?): {other:?}"),
    };
    assert_eq!(mismatch.first, frame, "{mismatch}");
    let explanation = mismatch
        .explanation
        .as_ref()
        .expect("the golden stores every frame");
    let mut lines = explanation.suspects.iter().take(3).map(|suspect| {
        let source = fs::read_to_string(suspect.site.file.as_ref()).unwrap();
        let onwards: String = source
            .lines()
            .skip(suspect.site.line as usize - 1)
            .collect();
        onwards.split(';').next().unwrap().to_owned()
    });
    assert!(lines.any(|line| line.contains(culprit)), "{mismatch}");
}

#[test]
fn a_wrong_sprite_index() {
    // The third pose first shows after 30 ticks.
    assert_caught("tilemap", sprite_index::Tilemap::load, 30, "&self.hero");
}

#[test]
fn a_one_pixel_shift() {
    assert_caught("tilemap", one_pixel_shift::Tilemap::load, 0, "&self.hero");
}

#[test]
fn a_timestep_that_runs_slow() {
    // The pose first changes on the tenth tick.
    assert_caught("tilemap", dropped_step::Tilemap::load, 10, "&self.hero");
}

#[test]
fn a_colour_one_level_off() {
    assert_caught(
        "bouncing-box",
        colour_one_level_off::BouncingBox::default,
        0,
        "fill_rect",
    );
}

#[test]
fn a_bounce_that_comes_early() {
    // Frame 262 ends 438.3 pixels down, past the false floor, so the next goes up instead of down.
    assert_caught(
        "bouncing-box",
        wall_too_near::BouncingBox::default,
        263,
        "stroke_rect",
    );
}

#[test]
fn one_wrong_letter() {
    assert_caught(
        "bouncing-box",
        wrong_label::BouncingBox::default,
        0,
        "fill_text",
    );
}

#[test]
fn a_missing_begin_path() {
    assert_caught(
        "straight-walk",
        missing_begin_path::StraightWalk::default,
        1,
        "ctx.fill()",
    );
}

#[test]
fn a_missing_clear() {
    let scene = || missing_clear::RandomWalk::new(missing_clear::Wake::None);
    assert_caught("random-walk", scene, 1, "ctx.stroke()");
}

#[test]
fn a_swapped_draw_order() {
    assert_caught(
        "character",
        swapped_draw_order::Character::load,
        0,
        "draw_image",
    );
}

#[test]
fn a_blink_a_frame_late() {
    // The blink starts at 4,000 ms, and the first drawing after that is at 4,026 ms.
    assert_caught("character", late_blink::Character::load, 120, "ctx.fill()");
}

#[test]
fn ground_that_wraps_late() {
    // An offset of 352 looks like 0; 354, on the next frame, runs off the sheet.
    assert_caught(
        "scrolling-ground",
        late_wrap::ScrollingGround::load,
        176,
        "0.0, SKY, *offset",
    );
}

#[test]
fn a_seam_between_two_images() {
    assert_caught(
        "scrolling-ground",
        seam::ScrollingGround::load,
        0,
        "rest + 1.0",
    );
}
