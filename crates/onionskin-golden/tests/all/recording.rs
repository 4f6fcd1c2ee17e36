//! What recording writes, and what it leaves alone.

use std::cell::Cell;
use std::fs;

use onionskin::run::{Animation, AnyError, Frame, Playback, Problem, Severity};
use onionskin::tiny_skia::Pixmap;
use onionskin::{Image, LoggedCall, Settings};
use onionskin_golden::{Error, Verdict, orphans, prune};

use crate::support::{Scratch, Warnings, golden_in, mismatch, recorded, slide, sound};

#[test]
fn only_the_files_whose_pixels_changed_are_written() {
    let scratch = Scratch::new();
    let everything = [
        "00000.png",
        "00004.png",
        "00009.png",
        "calls.bin",
        "frames.txt",
    ];
    assert_eq!(scratch.record(&sound()), recorded(&everything, &[]));
    // The same pixels in other bytes, as an optimiser or a Windows checkout leaves them.
    image::open(scratch.file("00000.png"))
        .unwrap()
        .save(scratch.file("00000.png"))
        .unwrap();
    scratch.edit_manifest(|text| text.replace('\n', "\r\n"));
    fs::write(scratch.file("README.md"), "mine").unwrap();
    let stamp = |name| {
        fs::metadata(scratch.file(name))
            .unwrap()
            .modified()
            .unwrap()
    };
    let (before, stamped) = (scratch.files(), stamp("00000.png"));

    assert_eq!(scratch.record(&sound()), Verdict::Matches { frames: 10 });
    assert_eq!(scratch.files(), before);
    assert_eq!(
        scratch.record(&slide(3..5)),
        recorded(&["00004.png", "calls.bin", "frames.txt"], &[])
    );
    let after = scratch.files();
    assert_eq!(
        (&after["00000.png"], &after["README.md"], stamp("00000.png")),
        (&before["00000.png"], &before["README.md"], stamped)
    );
}

#[test]
fn a_folder_that_cannot_be_swapped_is_recorded_in_place() {
    let (plain, nested) = (Scratch::recorded(), Scratch::recorded());
    fs::create_dir(nested.file("notes")).unwrap();
    for scratch in [&plain, &nested] {
        let verdict = scratch
            .golden()
            .frames(7)
            .update(true)
            .check_scene(&slide(0..2), &mut ())
            .unwrap();
        assert!(
            matches!(verdict, Verdict::Recorded { removed, .. } if removed == ["00004.png", "00009.png"])
        );
    }
    assert_eq!(nested.files(), plain.files());
    assert_eq!(
        fs::read_dir(nested.file("")).unwrap().count(),
        plain.files().len() + 1
    );
}

#[test]
fn a_partial_run_keeps_the_rest_and_ends_where_a_full_one_would() {
    let (partial, full) = (Scratch::recorded(), Scratch::new());
    partial
        .golden()
        .only(3..6)
        .update(true)
        .check_scene(&slide(0..10), &mut ())
        .unwrap();
    full.record(&slide(3..6));
    // The calls differ: it has the old ones too, for the frames that it did not run.
    let [mut kept, mut whole] = [&partial, &full].map(Scratch::files);
    assert!(kept.remove("calls.bin").is_some() && whole.remove("calls.bin").is_some());
    assert_eq!(kept, whole);
    let tolerant = partial.golden().tolerance(1, 0);
    tolerant.check_scene(&slide(1..8), &mut ()).unwrap();
}

#[test]
fn a_golden_can_be_recorded_part_by_part() {
    let scratch = Scratch::new();
    scratch
        .golden()
        .only(6..10)
        .update(true)
        .check_scene(&sound(), &mut ())
        .unwrap();
    assert!(
        matches!(scratch.check(&sound()), Err(Error::Unrecorded { frames, .. }) if frames.iter().eq(0..6))
    );
    scratch
        .golden()
        .only(0..6)
        .update(true)
        .check_scene(&sound(), &mut ())
        .unwrap();
    scratch.check(&sound()).unwrap();
    assert_eq!(
        mismatch(scratch.check(&slide(8..9)))
            .explanation
            .unwrap()
            .difference
            .pixels,
        1
    );
}

#[test]
fn a_partial_run_with_other_settings_records_nothing() {
    let scratch = Scratch::recorded();
    let result = scratch
        .golden()
        .only(0..2)
        .seed(5)
        .update(true)
        .check_scene(&sound(), &mut ());
    assert!(matches!(result, Err(Error::Settings { .. })));
}

#[test]
fn the_calls_come_and_go_with_the_budget() {
    let scratch = Scratch::new();
    let record = |budget, faulty| {
        scratch
            .golden()
            .budget_kb(budget)
            .update(true)
            .check_scene(&slide(faulty), &mut ())
            .unwrap()
    };
    assert_eq!(
        record(0, 0..0),
        recorded(&["00000.png", "00004.png", "00009.png", "frames.txt"], &[])
    );
    assert_eq!(record(9, 0..0), recorded(&["calls.bin", "frames.txt"], &[]));
    assert_eq!(record(0, 1..2), recorded(&["frames.txt"], &["calls.bin"]));
}

#[test]
fn a_scene_that_is_not_repeatable_is_not_recorded() {
    struct Drifting(Cell<u32>);
    impl Animation for Drifting {
        fn start(&self, settings: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError> {
            let runs = self.0.replace(self.0.get() + 1);
            slide(6..6 + runs).start(settings, logging)
        }
    }
    let scratch = Scratch::new();
    let result = scratch
        .golden()
        .update(true)
        .check_scene(&Drifting(Cell::new(0)), &mut ());
    assert!(matches!(result, Err(Error::NotRepeatable(6))) && !scratch.file("").exists());
}

/// Grows on its third frame, and may report an error on its last.
#[derive(Clone)]
struct Growing {
    picture: Option<Image>,
    shade: u8,
    problems: Vec<Problem>,
    fails: bool,
}

fn growing(shade: u8, fails: bool) -> Growing {
    Growing {
        picture: None,
        shade,
        problems: Vec::new(),
        fails,
    }
}

impl Animation for Growing {
    fn start(&self, _: &Settings, _: bool) -> Result<Box<dyn Playback>, AnyError> {
        Ok(Box::new(self.clone()))
    }
}

impl Playback for Growing {
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError> {
        let mut picture = if frame.index < 2 {
            Pixmap::new(3, 2)
        } else {
            Pixmap::new(2, 5)
        }
        .unwrap();
        picture
            .data_mut()
            .fill(if frame.index == 1 { self.shade } else { 200 });
        self.picture = Image::from_pixmap(picture).ok();
        if self.fails && frame.index == 299 {
            self.problems.push(Problem {
                severity: Severity::Error,
                message: "late".into(),
                frame: Some(299),
            });
        }
        Ok(())
    }

    fn picture(&mut self) -> Result<&Image, AnyError> {
        Ok(self.picture.as_ref().unwrap())
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        Vec::new()
    }
}

#[test]
fn frames_of_different_sizes_each_have_their_expected_picture() {
    let scratch = Scratch::new();
    scratch.record(&growing(10, false));
    let difference = mismatch(scratch.check(&growing(11, false)))
        .explanation
        .unwrap()
        .difference;
    assert_eq!(
        (difference.pixels, difference.values),
        (6, [[255, 255, 255, 10], [255, 255, 255, 11]])
    );
}

#[test]
fn a_run_that_hit_an_error_records_nothing() {
    let scratch = Scratch::new();
    scratch.record(&growing(10, false));
    let before = scratch.files();
    let result = scratch
        .golden()
        .update(true)
        .check_scene(&growing(11, true), &mut ());
    assert!(matches!(result, Err(Error::Problems(_))));
    assert_eq!(scratch.files(), before);
}

#[test]
fn a_blank_run_is_recorded_only_if_that_is_allowed() {
    let scratch = Scratch::new();
    let (golden, blank) = (scratch.golden().update(true), Pixmap::new(2, 2).unwrap());
    assert!(matches!(golden.check_still(&blank), Err(Error::Blank)));
    assert!(!scratch.file("").exists());
    golden.allow_blank().check_still(&blank).unwrap();
    scratch.golden().check_still(&blank).unwrap();
}

#[test]
fn a_still_that_is_not_premultiplied_is_refused() {
    let scratch = Scratch::new();
    let mut picture = Pixmap::new(3, 2).unwrap();
    picture.data_mut()[20..].copy_from_slice(&[10, 200, 10, 128]);
    let result = scratch.golden().update(true).check_still(&picture);
    assert!(
        matches!(result, Err(Error::NotPremultiplied { x: 2, y: 1, .. })),
        "{result:?}"
    );
    assert!(!scratch.file("").exists());
}

#[test]
fn shares_that_are_recorded_together_are_all_kept() {
    for _ in 0..5 {
        let scratch = Scratch::recorded();
        std::thread::scope(|scope| {
            for share in [0..2, 2..5, 5..7, 7..10] {
                let golden = scratch.golden().only(share).update(true);
                scope.spawn(move || golden.check_scene(&slide(0..10), &mut ()).unwrap());
            }
        });
        let mut warnings = Warnings::default();
        let golden = scratch.golden();
        golden.check_scene(&slide(0..10), &mut warnings).unwrap();
        assert_eq!(warnings.0, [""; 0]);
        assert_eq!(fs::read_dir(scratch.root()).unwrap().count(), 1);
    }
}

#[test]
fn stray_pictures_are_listed_and_removed_only_on_request() {
    let scratch = Scratch::recorded();
    fs::copy(scratch.file("00004.png"), scratch.file("00777.png")).unwrap();
    let mut warnings = Warnings::default();
    scratch
        .golden()
        .update(true)
        .check_scene(&sound(), &mut warnings)
        .unwrap();
    assert!(warnings.0[0].contains("00777.png") && scratch.file("00777.png").exists());
    assert_eq!(
        scratch
            .golden()
            .prune(true)
            .check_scene(&sound(), &mut ())
            .unwrap(),
        recorded(&[], &["00777.png"])
    );
}

#[test]
fn orphans_are_the_goldens_not_named_and_pruning_spares_other_files() {
    let scratch = Scratch::recorded();
    for name in ["gone", "gone-with-notes"] {
        golden_in(scratch.root(), name)
            .update(true)
            .check_scene(&sound(), &mut ())
            .unwrap();
    }
    let [gone, noted, other] =
        ["gone", "gone-with-notes", "no-golden"].map(|name| scratch.root().join(name));
    fs::create_dir(&other).unwrap();
    fs::write(noted.join("notes.txt"), "mine").unwrap();
    let found = orphans(scratch.root(), &["slide"]).unwrap();
    assert_eq!(found, [gone.clone(), noted.clone()]);
    found.iter().for_each(|orphan| prune(orphan).unwrap());
    assert!(!gone.exists() && fs::read_dir(noted).unwrap().count() == 1);
}

#[test]
fn names_nest_and_orphans_are_found_at_any_depth() {
    let scratch = Scratch::recorded();
    let names = ["levels/one/boss", "levels/two", "slide/inner"];
    for name in names {
        golden_in(scratch.root(), name)
            .update(true)
            .check_scene(&sound(), &mut ())
            .unwrap();
    }
    scratch.record(&slide(0..3));
    golden_in(scratch.root(), "slide/inner")
        .check_scene(&sound(), &mut ())
        .unwrap();
    let found = orphans(scratch.root(), &["levels/two", "slide/inner"]).unwrap();
    assert_eq!(
        found,
        ["levels/one/boss", "slide"].map(|name| scratch.root().join(name))
    );
    let clash = golden_in(scratch.root(), "Levels/three").check_scene(&sound(), &mut ());
    assert!(matches!(clash, Err(Error::SameButForCase { .. })));
}

#[test]
fn a_golden_keeps_its_budget_and_key_frames() {
    let (scratch, mut warnings) = (Scratch::new(), Warnings::default());
    let first = scratch.golden().budget_kb(0).key_frames([2, 7]);
    first.update(true).check_scene(&sound(), &mut ()).unwrap();
    scratch
        .golden()
        .update(true)
        .check_scene(&slide(0..10), &mut warnings)
        .unwrap();
    assert!(
        scratch
            .files()
            .keys()
            .eq(["00002.png", "00007.png", "frames.txt"])
    );
    assert!(
        warnings.0[0].contains("frames 0..=1,3..=6,8..=9 have a hash and no picture"),
        "{:?}",
        warnings.0
    );
    assert!(warnings.0[0].contains("--budget"));
}
