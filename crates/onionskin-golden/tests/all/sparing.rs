//! Nothing replaces or removes a file that it did not write for that purpose.

use std::fs;

use onionskin::Settings;
use onionskin::output::{Format, write_frames};
use onionskin_golden::{Error, Verdict, orphans, prune};

use crate::support::{Scratch, mismatch, slide, sound};

fn render(scratch: &Scratch, format: Format, name: &str) -> Result<(), String> {
    let settings = Settings::default().with_only((5..7).into());
    let written = write_frames(&sound(), &settings, format, &scratch.file(name), &mut ());
    written.map(drop).map_err(|error| error.to_string())
}

#[test]
fn a_golden_is_not_started_among_files_that_are_named_like_its_own() {
    for name in [
        "00000.png",
        "00777.png",
        "sequence.png",
        "calls.bin",
        "source-0123456789abcdef.png",
        "frames.txt",
        "Frames.TXT",
        "",
    ] {
        let scratch = Scratch::new();
        fs::create_dir(scratch.file("")).unwrap();
        match name {
            "" => render(&scratch, Format::Png, "").unwrap(),
            name => fs::write(scratch.file(name), "mine").unwrap(),
        }
        let before = scratch.files();
        let golden = scratch.golden().update(true).prune(true);
        let result = golden.check_scene(&sound(), &mut ());
        assert!(
            matches!(result, Err(Error::Foreign(_))),
            "{name}: {result:?}"
        );
        assert!(orphans(scratch.root(), &[]).unwrap().is_empty());
        prune(&scratch.file("")).unwrap_err();
        assert_eq!(scratch.files(), before);
    }
}

#[test]
fn the_users_pictures_in_a_golden_are_neither_pruned_nor_replaced() {
    let scratch = Scratch::recorded();
    fs::write(scratch.file("00002.png"), "mine").unwrap();
    let golden = scratch.golden().update(true).prune(true);
    let verdict = golden.check_scene(&sound(), &mut ()).unwrap();
    assert_eq!(verdict, Verdict::Matches { frames: 10 });
    let result = golden.key_frames([2]).check_scene(&sound(), &mut ());
    assert!(matches!(result, Err(Error::Foreign(_))), "{result:?}");
    prune(&scratch.file("")).unwrap();
    assert_eq!(Vec::from_iter(scratch.files().into_values()), [b"mine"]);
}

#[test]
fn frames_are_not_rendered_into_a_golden() {
    let scratch = Scratch::recorded();
    let before = scratch.files();
    for (format, name) in [
        (Format::Png, ""),
        (Format::Apng, "sequence.png"),
        (Format::Sheet, "00004.png"),
    ] {
        let error = render(&scratch, format, name).unwrap_err();
        assert!(error.contains("holds a golden"), "{error}");
    }
    assert_eq!(scratch.files(), before);
}

#[test]
fn a_report_folder_keeps_the_users_files() {
    let scratch = Scratch::recorded();
    let page = scratch.root().join("report/report.html");
    fs::create_dir(scratch.root().join("report")).unwrap();
    fs::write(&page, "mine").unwrap();
    let failure = mismatch(scratch.check(&slide(0..1)));
    assert!(failure.report.is_none() && failure.to_string().contains("did not write"));
    let notes = failure.pictures[0].with_file_name("notes.txt");
    fs::write(&notes, "mine").unwrap();
    scratch.check(&sound()).unwrap();
    assert!(!failure.pictures[0].exists());
    assert_eq!(
        [page, notes].map(|path| fs::read(path).unwrap()),
        [b"mine"; 2]
    );
}

#[cfg(unix)]
#[test]
fn a_journal_that_is_a_link_is_not_replayed() {
    let (scratch, other) = (Scratch::recorded(), Scratch::recorded());
    let before = other.files();
    std::os::unix::fs::symlink(other.file(""), scratch.file(".onionskin-journal")).unwrap();
    scratch.check(&sound()).unwrap();
    assert_eq!(other.files(), before);
}
