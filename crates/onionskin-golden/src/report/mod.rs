//! The report folder: each failure's pictures, and one HTML page for them all.
//!
//! Tests may run in many processes, so each failure leaves its part of the page in its own folder,
//! and whichever test last changed a part puts the page together again under a lock.

mod reel;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use onionskin::output::write_file;
use onionskin::run::{RunError, Selection};
use serde_json::json;

use crate::Mismatch;
use crate::job::Job;
pub(crate) use reel::{Reel, View};

const PAGE: &str = "report.html";
/// Every version of the page has this near its start.
const PAGE_MARK: &str = "<title>onionskin report</title>";
const PAGE_START: u64 = 512;
/// A line of JSON about the failure, then a line for each frame.
const PART: &str = "report-part.jsonl";
/// The failures share this many bytes of frames.
const PAGE_BUDGET: usize = 16 << 20;

const SCRIPTS: [&str; 5] = [
    include_str!("page/data.js"),
    include_str!("page/viewer.js"),
    include_str!("page/timeline.js"),
    include_str!("page/panels.js"),
    include_str!("page/main.js"),
];

/// Writes a failure's pictures and adds it to the page, noting in `mismatch` where they are.
pub(crate) fn publish(
    job: &Job<'_>,
    mismatch: &mut Mismatch,
    reel: &Reel,
    pictures: &[(String, Vec<u8>)],
) -> Result<(), RunError> {
    let folder = job.reports.join(job.label());
    let _turn = lock(&job.reports)?;
    remove_all(&superseded(job));
    for (name, png) in pictures {
        write_file(&folder.join(name), png)?;
        mismatch.pictures.push(folder.join(name));
    }
    let ignored: Vec<_> = job
        .leeway
        .ignored
        .iter()
        .map(|region| [region.x, region.y, region.width, region.height])
        .collect();
    let header = json!({
        "name": job.name,
        "headline": mismatch.headline(),
        "notes": mismatch.notes,
        "command": mismatch.command,
        "fps": job.settings.fps,
        "first": mismatch.explanation.as_ref().map_or(mismatch.first, |explanation| explanation.frame),
        "checked": spans(&job.settings.selection()),
        "differing": spans(&mismatch.frames),
        "levels": job.leeway.levels,
        "ignored": ignored,
    });
    write_file(
        &folder.join(PART),
        format!("{header}\n{}", reel.lines.join("\n")).as_bytes(),
    )?;
    assemble(&job.reports)?;
    mismatch.report = Some(job.reports.join(PAGE));
    Ok(())
}

/// Takes an earlier failure of a golden that now passes off the page. A report that cannot be
/// tidied is no reason to fail a test.
pub(crate) fn withdraw(job: &Job<'_>) {
    let earlier = superseded(job);
    if !earlier.is_empty()
        && let Ok(_turn) = lock(&job.reports)
    {
        remove_all(&earlier);
        let _ = assemble(&job.reports);
    }
}

/// The folders of earlier failures that this job's verdict replaces. A full run's label begins
/// those of its parts.
fn superseded(job: &Job<'_>) -> Vec<PathBuf> {
    let label = job.label();
    let entries = fs::read_dir(&job.reports).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(&label))
        .map(|entry| entry.path())
        .collect()
}

/// Whether a failure leaves a file of this name in its folder.
fn is_written_here(name: &str) -> bool {
    match name.split('.').collect::<Vec<_>>()[..] {
        [frame, "actual" | "expected" | "diff", "png"] => frame.parse::<u32>().is_ok(),
        _ => name == PART,
    }
}

/// Refuses to go on if a file of the user's has the page's name.
fn spare_other_page(page: &Path) -> Result<(), RunError> {
    let mut start = String::new();
    let read = File::open(page).and_then(|file| file.take(PAGE_START).read_to_string(&mut start));
    if page.symlink_metadata().is_err() || read.is_ok() && start.contains(PAGE_MARK) {
        return Ok(());
    }
    Err(RunError::writing(page)(io::Error::other(
        "a file that onionskin did not write is there; move it or choose another --report folder",
    )))
}

fn remove_all(folders: &[PathBuf]) {
    for folder in folders {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(is_written_here) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let _ = fs::remove_dir(folder);
    }
}

fn lock(reports: &Path) -> Result<File, RunError> {
    let locked =
        fs::create_dir_all(reports).and_then(|()| File::create(reports.join(".onionskin-lock")));
    locked
        .and_then(|file| file.lock().map(|()| file))
        .map_err(RunError::writing(reports))
}

/// The first and last frame of each unbroken run.
fn spans(frames: &Selection) -> Vec<[u32; 2]> {
    frames
        .ranges()
        .map(|range| [range.start, range.end - 1])
        .collect()
}

fn assemble(reports: &Path) -> Result<(), RunError> {
    let entries = fs::read_dir(reports).map_err(RunError::reading(reports))?;
    let mut parts: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path().join(PART))
        .filter(|part| part.is_file())
        .collect();
    parts.sort();
    let page = reports.join(PAGE);
    spare_other_page(&page)?;
    if parts.is_empty() {
        return fs::remove_file(&page).map_err(RunError::writing(&page));
    }

    let mut data = String::new();
    for part in &parts {
        let start = data.len();
        let lines = BufReader::new(File::open(part).map_err(RunError::reading(part))?).lines();
        for (index, line) in lines.enumerate() {
            // Every failure is listed, and shows one frame while there is room, and more within its share.
            let spent = if index < 2 {
                data.len()
            } else {
                (data.len() - start) * parts.len() * 2
            };
            if index > 0 && spent > PAGE_BUDGET {
                break;
            }
            let kind = if index == 0 { "failure" } else { "frame" };
            // With every `<` escaped, no name or drawn text can end the element or open a comment.
            let line = line
                .map_err(RunError::reading(part))?
                .replace('<', "\\u003c");
            data +=
                &format!("<script type=\"application/json\" class=\"{kind}\">{line}</script>\n");
        }
    }
    let html = include_str!("page/report.html")
        .replace("/* style */", include_str!("page/report.css"))
        .replace("/* script */", &SCRIPTS.map(without_imports).concat())
        .replace("<!-- data -->", &data);
    write_file(&page, html.as_bytes())
}

/// The scripts are modules, each import on one line; joined in order they are one module.
fn without_imports(script: &str) -> String {
    script
        .lines()
        .filter(|line| !line.starts_with("import "))
        .flat_map(|line| [line, "\n"])
        .collect()
}
