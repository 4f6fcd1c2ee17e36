//! Goldens that are missing, out of date, damaged or old.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use onionskin::Context;
use onionskin_golden::{Error, Golden, Verdict};

use crate::support::{Scratch, Warnings, mismatch, slide, sound};

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";

fn truncate(path: &Path) {
    let bytes = fs::read(path).unwrap();
    fs::write(path, &bytes[..bytes.len() - 20]).unwrap();
}

#[test]
fn each_changed_setting_has_its_own_message() {
    let scratch = Scratch::recorded();
    let golden = || scratch.golden();
    let changed: [Golden; 5] = [
        golden().fps(29.97),
        golden().seed(1),
        golden().frames(11),
        golden().input("1 keydown Space".parse().unwrap()),
        golden().root(scratch.root().join("elsewhere")),
    ];
    let errors =
        changed.map(|golden| scratch.tidy(golden.check_scene(&sound(), &mut ()).unwrap_err()));
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn a_changed_size_is_named_with_both_sizes() {
    let scratch = Scratch::new();
    scratch
        .golden()
        .update(true)
        .allow_blank()
        .check_still(&Context::new(4, 3).unwrap())
        .unwrap();
    let mismatch = mismatch(scratch.golden().check_still(&Context::new(3, 4).unwrap()));
    assert_eq!(
        mismatch.notes,
        ["The size changed: frame 0 was 4x3 and is now 3x4."]
    );
}

#[test]
fn each_kind_of_damage_has_its_own_message_and_recording_repairs_it() {
    let kinds: [fn(&Scratch); 10] = [
        |s| s.edit_manifest(|text| text.replace("00003", "<<<<<<< HEAD\n00003")),
        |s| s.edit_manifest(|text| text[..text.find("00007").unwrap()].to_owned()),
        |s| s.edit_manifest(|text| text.replace("00003 ", "00003 x")),
        |s| s.edit_manifest(|text| text.replace("seed 0", "seed")),
        |s| s.edit_manifest(|_| String::new()),
        |s| s.edit_manifest(|_| LFS_POINTER.to_owned()),
        |s| fs::write(s.file("00004.png"), LFS_POINTER).unwrap(),
        |s| truncate(&s.file("00004.png")),
        |s| fs::remove_file(s.file("00009.png")).unwrap(),
        |s| {
            s.edit_manifest(|text| {
                text.replace(
                    &text[text.find("00004 ").unwrap()..][..22],
                    "00004 0123456789abcdef",
                )
            })
        },
    ];
    let mut messages = String::new();
    for damage in kinds {
        let scratch = Scratch::recorded();
        let whole = scratch.files();
        damage(&scratch);
        writeln!(
            messages,
            "{}",
            scratch.tidy(scratch.check(&sound()).unwrap_err())
        )
        .unwrap();
        scratch.record(&sound());
        assert_eq!(scratch.files(), whole, "{messages}");
    }
    insta::assert_snapshot!(messages);
}

#[test]
fn a_key_frame_is_compared_even_when_its_hash_matches() {
    let scratch = Scratch::recorded();
    let mut key = image::open(scratch.file("00004.png")).unwrap().into_rgba8();
    key.get_pixel_mut(1, 1)[0] += 1;
    key.save(scratch.file("00004.png")).unwrap();
    assert_eq!(
        mismatch(scratch.check(&sound()))
            .explanation
            .unwrap()
            .difference
            .worst,
        (1, 1)
    );
}

#[test]
fn damaged_calls_are_an_error_that_does_not_hide_a_failure() {
    let scratch = Scratch::recorded();
    let whole = scratch.files();
    truncate(&scratch.file("calls.bin"));
    assert!(matches!(
        scratch.check(&sound()),
        Err(Error::Damaged { .. })
    ));
    let mismatch = mismatch(scratch.check(&slide(2..6)));
    assert!(
        mismatch.notes[0].contains("calls.bin: it is cut short"),
        "{mismatch}"
    );
    assert_eq!(
        (mismatch.first, mismatch.explanation.unwrap().frame),
        (2, 4)
    );
    scratch.record(&sound());
    assert_eq!(scratch.files(), whole);
}

#[test]
fn a_newer_format_is_neither_read_nor_overwritten() {
    let scratch = Scratch::recorded();
    scratch.edit_manifest(|_| "# An onionskin golden\nformat 3\nanything at all".to_owned());
    for update in [false, true] {
        let result = scratch
            .golden()
            .update(update)
            .check_scene(&sound(), &mut ());
        assert!(matches!(result, Err(Error::NewerFormat { format: 3, .. })));
    }
}

#[test]
fn another_pixel_revision_is_mentioned_but_the_pixels_decide() {
    let scratch = Scratch::recorded();
    scratch.edit_manifest(|text| {
        text.replace(
            &format!("revision {}", onionskin::PIXEL_REVISION),
            "revision 0",
        )
    });
    let mut warnings = Warnings::default();
    scratch
        .golden()
        .check_scene(&sound(), &mut warnings)
        .unwrap();
    assert!(warnings.0[0].contains("pixel revision 0"));
    assert!(mismatch(scratch.check(&slide(1..2))).notes[0].contains("pixel revision 0"));
}

#[test]
fn a_manifest_reads_the_same_however_it_was_saved() {
    let scratch = Scratch::recorded();
    scratch.edit_manifest(|text| {
        format!(
            "\u{feff}{}\r\n",
            text.replace(' ', " \t").replace('\n', " \r\n\r\n")
        )
    });
    assert_eq!(
        scratch.check(&sound()).unwrap(),
        Verdict::Matches { frames: 10 }
    );
}

/// `tests/format-1/` is never recorded again: users have folders like it.
#[test]
fn a_format_1_golden_still_opens() {
    let scratch = Scratch::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1"));
    let golden = scratch
        .golden()
        .fps(29.97)
        .seed(7)
        .input("2 keydown KeyA\n5 click 1.5 2".parse().unwrap());
    assert_eq!(
        golden.check_scene(&sound(), &mut ()).unwrap(),
        Verdict::Matches { frames: 10 }
    );
    let explanation = mismatch(golden.check_scene(&slide(7..8), &mut ()))
        .explanation
        .unwrap();
    assert_eq!((explanation.frame, explanation.difference.pixels), (7, 1));
}

#[test]
fn calls_that_a_merge_took_from_another_branch_are_noticed() {
    let (scratch, other) = (Scratch::recorded(), Scratch::new());
    other.record(&slide(2..4));
    fs::copy(other.file("calls.bin"), scratch.file("calls.bin")).unwrap();
    let result = scratch.check(&sound());
    assert!(matches!(result, Err(Error::Stale { frames, .. }) if frames.iter().eq(2..4)));
    scratch.record(&sound());
    scratch.check(&sound()).unwrap();
}

#[test]
fn an_error_keeps_its_source() {
    let scratch = Scratch::recorded();
    truncate(&scratch.file("calls.bin"));
    let error = scratch.check(&sound()).unwrap_err();
    assert_eq!(
        std::error::Error::source(&error).unwrap().to_string(),
        "it is cut short or altered"
    );
}
