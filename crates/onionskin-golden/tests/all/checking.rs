//! What passes and what fails.

use std::panic::catch_unwind;

use image::{Rgba, RgbaImage};
use onionskin::Context;
use onionskin_golden::{Error, Verdict};

use crate::support::{Scratch, golden_in, mismatch, slide, sound};

#[test]
fn one_level_in_one_pixel_of_any_frame_fails() {
    let scratch = Scratch::recorded();
    let before = scratch.files();
    assert_eq!(
        scratch.check(&sound()).unwrap(),
        Verdict::Matches { frames: 10 }
    );
    for frame in 0..10 {
        let mismatch = mismatch(scratch.check(&slide(frame..frame + 1)));
        assert!(mismatch.frames.iter().eq([frame]));
        let difference = mismatch.explanation.unwrap().difference;
        assert_eq!(
            (difference.pixels, difference.largest, difference.worst),
            (1, 1, (30, 12))
        );
    }
    assert_eq!(scratch.files(), before);
}

#[test]
fn a_partial_check_looks_only_at_its_frames() {
    let scratch = Scratch::recorded();
    let check = |frames| {
        scratch
            .golden()
            .only(frames)
            .check_scene(&slide(5..7), &mut ())
    };
    assert_eq!(check(1..5).unwrap(), Verdict::Matches { frames: 4 });
    assert_eq!(mismatch(check(6..10)).frames.to_string(), "6");
    assert!(
        matches!(check(8..12), Err(Error::Unrecorded { frames, .. }) if frames.iter().eq([10, 11]))
    );
}

#[test]
fn tolerance_and_ignored_regions_let_pass_exactly_what_they_name() {
    let scratch = Scratch::recorded();
    let passes =
        |golden: onionskin_golden::Golden| golden.check_scene(&slide(0..10), &mut ()).is_ok();
    assert!(passes(scratch.golden().tolerance(1, 0)) && passes(scratch.golden().tolerance(0, 1)));
    assert!(
        passes(scratch.golden().ignore(30, 12, 1, 1))
            && passes(scratch.golden().ignore(5, 5, u32::MAX, u32::MAX))
    );
    assert!(!passes(
        scratch
            .golden()
            .ignore(0, 0, 30, 16)
            .ignore(31, 0, 9, 16)
            .ignore(30, 0, 1, 12)
    ));
}

#[test]
fn tolerance_does_not_reach_frames_that_are_only_hashed() {
    let scratch = Scratch::only_hashed();
    let mismatch = mismatch(
        scratch
            .golden()
            .tolerance(9, 9)
            .check_scene(&slide(4..6), &mut ()),
    );
    assert_eq!(mismatch.frames.to_string(), "5");
    assert!(
        mismatch
            .to_string()
            .contains("apply only to stored pictures")
    );
}

#[test]
fn a_context_its_pixmap_and_its_rgba_image_share_a_golden() {
    let scratch = Scratch::new();
    let mut ctx = Context::new(9, 9).unwrap();
    ctx.set_fill_style("rgb(200 100 50 / 0.3)");
    ctx.fill_rect(0.5, 1.0, 5.2, 5.0);
    scratch.golden().update(true).check_still(&ctx).unwrap();
    assert!(scratch.files().keys().eq(["00000.png", "frames.txt"]));
    scratch.golden().check_still(ctx.pixmap()).unwrap();
    scratch.golden().check_still(&ctx.to_rgba_image()).unwrap();
    ctx.fill_rect(8.0, 8.0, 1.0, 1.0);
    assert_eq!(
        mismatch(scratch.golden().check_still(&ctx))
            .explanation
            .unwrap()
            .difference
            .worst,
        (8, 8)
    );
}

#[test]
fn an_rgba_image_is_compared_without_the_rounding_of_premultiplying() {
    let scratch = Scratch::new();
    let faint = |red| RgbaImage::from_pixel(2, 2, Rgba([red, 0, 0, 3]));
    scratch
        .golden()
        .update(true)
        .check_still(&faint(100))
        .unwrap();
    assert_eq!(
        mismatch(scratch.golden().check_still(&faint(101)))
            .explanation
            .unwrap()
            .difference
            .pixels,
        4
    );
    scratch
        .golden()
        .update(true)
        .check_still(&faint(101))
        .unwrap();
    scratch.golden().check_still(&faint(101)).unwrap();
}

#[test]
fn a_mistyped_colour_fails_and_records_nothing_unless_allowed() {
    let scratch = Scratch::new();
    let mut ctx = Context::new(2, 2).unwrap();
    ctx.set_fill_style("cyna");
    let line = line!() - 1;
    ctx.fill_rect(0.0, 0.0, 1.0, 1.0);
    let error = scratch
        .golden()
        .update(true)
        .check_still(&ctx)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("cyna") && error.contains(&format!("checking.rs:{line}")),
        "{error}"
    );
    assert!(!scratch.file("").exists());
    scratch
        .golden()
        .update(true)
        .allow_warnings()
        .check_still(&ctx)
        .unwrap();
}

#[test]
fn a_name_cannot_leave_the_root() {
    let scratch = Scratch::new();
    for name in [
        "", "..", "../up", "a//b", "/a", "a/../b", "a\\b", "a::b", ".hidden", "end ",
    ] {
        let result = golden_in(scratch.root(), name)
            .update(true)
            .check_scene(&sound(), &mut ());
        assert!(matches!(result, Err(Error::Name(_))), "{name:?}");
    }
    golden_in(scratch.root(), "Größe 1.5_a-b")
        .update(true)
        .check_scene(&sound(), &mut ())
        .unwrap();
}

#[test]
fn a_name_must_mean_the_same_folder_on_every_system() {
    let scratch = Scratch::recorded();
    let record = |name| {
        golden_in(scratch.root(), name)
            .update(true)
            .check_scene(&sound(), &mut ())
    };
    for name in ["con", "NUL", "Aux.old", "com1", "LPT9 .x", "COM²"] {
        assert!(
            matches!(record(name), Err(Error::ReservedName(_))),
            "{name}"
        );
    }
    assert!(matches!(record("Slide"), Err(Error::SameButForCase { .. })));
    for name in ["console", "com10", "null"] {
        record(name).unwrap();
    }
}

#[test]
fn two_assertions_cannot_claim_one_name_but_may_share_out_its_frames() {
    let scratch = Scratch::recorded();
    scratch.golden().assert_scene(sound());
    let panic = catch_unwind(|| scratch.golden().assert_scene(sound())).unwrap_err();
    assert!(
        panic
            .downcast_ref::<String>()
            .unwrap()
            .contains("two tests claim")
    );
    scratch.golden().only(0..5).assert_scene(sound());
    scratch.golden().only(5..10).assert_scene(sound());
}
