//! The pages in `fixtures/cases`, each of which shows one rule of canvas drawing.

use std::path::PathBuf;

use onionskin::run::play;
use onionskin::{Image, Settings, to_rgba_image};
use onionskin_golden::Golden;
use onionskin_golden::likeness::{Mode, compare};
use onionskin_page::Page;

/// Chromium draws its strokes of under a pixel as lighter hairlines, and we draw their true area.
const UNLIKE_BY_DESIGN: &str = "thin-strokes-at-canvas-edge";

fn folder() -> PathBuf {
    scenes::fixtures().join("cases")
}

fn names() -> Vec<String> {
    let files = std::fs::read_dir(folder())
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = files
        .filter_map(|file| Some(file.to_str()?.strip_suffix(".html")?.to_owned()))
        .collect();
    assert!(names.len() >= 64);
    names.sort();
    names
}

fn page(name: &str) -> Page {
    Page::new(folder().join(format!("{name}.html")))
}

/// Runs `check` on every case, and fails with all their complaints.
fn check_each(check: impl Fn(&str) -> Result<(), String>) {
    let complaints: Vec<_> = names()
        .iter()
        .filter_map(|name| Some(format!("{name}: {}", check(name).err()?)))
        .collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn every_case_but_the_hairlines_looks_like_chromiums_picture() {
    check_each(|name| {
        let chromium = Image::open(folder().join(format!("{name}.png")))
            .unwrap()
            .to_rgba_image();
        let mode = if name.starts_with("text-") {
            Mode::Loose
        } else {
            Mode::Like
        };
        let mut verdict = Err("it made no frame".to_owned());
        let settings = Settings::default().with_frames(1);
        let run = play(&page(name), &settings, &mut (), |_, picture| {
            let likeness = compare(&chromium, &to_rgba_image(picture), mode);
            verdict = if likeness.alike == (name != UNLIKE_BY_DESIGN) {
                Ok(())
            } else {
                Err(likeness.to_string())
            };
            Ok(())
        });
        run.map_err(|error| error.to_string()).and(verdict)
    });
}

#[test]
fn every_case_matches_its_golden() {
    let goldens = folder().join("golden");
    check_each(|name| {
        // Several cases are about what a mistyped colour or font does.
        let golden = Golden::new(name).root(&goldens).frames(1).allow_warnings();
        let golden =
            golden.accept_command("ONIONSKIN_UPDATE=1 cargo test -p onionskin-page --test cases");
        golden
            .check_scene(&page(name), &mut ())
            .map(drop)
            .map_err(|error| error.to_string())
    });
    let names = names();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    assert_eq!(
        onionskin_golden::orphans(&goldens, &names).unwrap(),
        [] as [PathBuf; 0]
    );
}
