//! Frames that come once: from another renderer's closure, or pushed from taped canvases.

use image::{Rgb, RgbImage};
use onionskin::{CallSite, Context, ImageSource, StackFrame};
use onionskin_canvas::internal::ContextInternals;
use onionskin_golden::{Error, Footage, Golden, Pixels, Tape, Verdict};

use crate::support::{Scratch, mismatch};

/// A dot of `colour` crosses a dark field.
fn dot(frame: u32, colour: [u8; 3]) -> RgbImage {
    RgbImage::from_fn(12, 4, |x, y| {
        Rgb(if (x, y) == (frame, 1) {
            colour
        } else {
            [1, 2, 3]
        })
    })
}

fn check<P: Into<Pixels>>(golden: Golden, render: impl FnMut(u32) -> P) -> Result<Verdict, Error> {
    golden.check_frames((12, 4), 10, render, &mut ())
}

#[test]
fn a_closure_is_called_once_a_frame_and_may_return_any_kind_of_pixels() {
    let (scratch, mut calls) = (Scratch::new(), Vec::new());
    let orange = |frame| dot(frame, [255, 128, 0]);
    check(scratch.golden().update(true), |frame| {
        calls.push(frame);
        orange(frame)
    })
    .unwrap();
    assert!(calls.into_iter().eq(0..10));
    let rgba = |frame| image::DynamicImage::from(orange(frame)).into_rgba8();
    let word = |&Rgb([r, g, b]): &Rgb<u8>| u32::from_be_bytes([0, r, g, b]);
    check(scratch.golden(), |frame| orange(frame).into_raw()).unwrap();
    check(scratch.golden(), rgba).unwrap();
    check(scratch.golden(), |frame| rgba(frame).into_raw()).unwrap();
    check(scratch.golden(), |frame| {
        Vec::from_iter(orange(frame).pixels().map(word))
    })
    .unwrap();
}

#[test]
fn every_frame_of_a_closure_has_an_expected_picture_and_leeway() {
    let scratch = Scratch::new();
    for share in [5..10, 0..5] {
        check(scratch.golden().only(share).update(true), |frame| {
            dot(frame, [9, 9, 9])
        })
        .unwrap();
    }
    let faulty = |frame| dot(frame, [9, 9, 9 + u8::from(frame == 6)]);
    let difference = mismatch(check(scratch.golden(), faulty))
        .explanation
        .unwrap()
        .difference;
    assert_eq!(
        (difference.worst, difference.values),
        ((6, 1), [[9, 9, 9, 255], [9, 9, 10, 255]])
    );
    check(scratch.golden().tolerance(1, 0), faulty).unwrap();
}

#[test]
fn pixels_of_the_wrong_length_are_refused_with_the_right_ones() {
    let error = check(Scratch::new().golden().update(true), |_| vec![0_u8; 100]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "frame 0: it has 100 bytes, and 12x4 pixels take 144 as RGB or 192 as RGBA"
    );
}

/// Five frames of a sprite from a layer, drawn as an interpreter would draw them.
fn footage(tape: &Tape, y: f64) -> Footage {
    let _entered = tape.enter();
    let (mut ctx, mut layer) = (Context::new(16, 16).unwrap(), Context::new(4, 4).unwrap());
    let mut footage = tape.footage();
    layer.fill_rect(1.0, 1.0, 2.0, 2.0);
    let site = CallSite::new("game.ts", 7);
    let frame = StackFrame {
        function: "draw".into(),
        site: site.clone(),
        in_library: false,
    };
    ctx.set_call_site(CallSite {
        stack: Some([frame].into()),
        ..site
    });
    for frame in 0..5 {
        ctx.clear_rect(0.0, 0.0, 16.0, 16.0);
        ctx.draw_image(&layer, (f64::from(frame), if frame < 3 { 4.0 } else { y }));
        footage.push(ctx.image().unwrap());
    }
    footage
}

#[test]
fn pushed_frames_fail_with_the_lines_of_their_calls() {
    let (scratch, tape) = (Scratch::new(), Tape::new());
    scratch.record(&footage(&tape, 4.0));
    assert_eq!(
        scratch.check(&footage(&tape, 4.0)).unwrap(),
        Verdict::Matches { frames: 5 }
    );
    let failure = mismatch(scratch.check(&footage(&tape, 6.0)));
    let finding = failure.explanation.unwrap().findings[0].to_string();
    assert!(
        failure.first == 3 && finding.starts_with("game.ts:7") && finding.contains("y 4 -> 6"),
        "{finding}"
    );
}

#[test]
fn footage_leaves_out_the_other_canvases_of_its_tape() {
    let (alone, crowded, tape) = (Scratch::new(), Scratch::new(), Tape::new());
    alone.record(&footage(&tape, 4.0));
    footage(&tape, 9.0);
    let _entered = tape.enter();
    crowded.record(&footage(&tape, 4.0));
    assert_eq!(alone.files(), crowded.files());
}
