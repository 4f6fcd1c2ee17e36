//! The report folder: each failure's pictures, and one HTML page for them all.
//!
//! Tests may run in many processes, so each failure leaves its part of the page in its own folder,
//! and whichever test last changed a part puts the page together again under a lock.

mod pack;
mod page;
mod reel;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use onionskin::Area;
use onionskin::internal::write_file;
use onionskin::run::{RunError, Selection};
use serde_json::{Value, json};
use twox_hash::XxHash3_64;

use crate::difference::Leeway;
use crate::{Error, Mismatch, places};
pub(crate) use reel::{Paint, Reel, View};

/// A line of JSON about the failure, a line for each essential frame, an empty line, and a line for
/// each other frame.
const PART: &str = "report-part-2.jsonl";
/// The frames that have yet to pass for the failure to leave the page.
const PENDING: &str = "report-pending.txt";

/// A golden, and the frames of it that a run has judged.
pub(crate) struct Listing<'a> {
    pub name: &'a str,
    pub folder: &'a Path,
    pub reports: &'a Path,
    pub checked: Selection,
    pub is_partial: bool,
    pub fps: f64,
    pub leeway: &'a Leeway,
    /// What the golden's picture and the new one are called.
    pub labels: [&'static str; 2],
}

impl Listing<'_> {
    /// A file name for the run: the golden's, and for a partial run a hash of its frames, since tests
    /// may share out a long golden between them.
    pub fn label(&self) -> String {
        let part = self
            .is_partial
            .then(|| short_hash(self.checked.to_string().as_bytes()));
        self.golden_label() + &part.unwrap_or_default()
    }

    /// The golden's name, and a hash that tells it from its namesakes however its path is spelled.
    fn golden_label(&self) -> String {
        let path = places::real_path(self.folder);
        places::name_of(self.folder) + &short_hash(path.as_os_str().as_encoded_bytes())
    }

    fn header(&self, headline: &str, notes: &[String], mismatch: Option<&Mismatch>) -> Value {
        let [expected, actual] = self.labels;
        let explained = |it: &Mismatch| it.explanation.as_ref().map_or(it.first, |it| it.frame);
        json!({
            "name": self.name,
            "folder": places::shown_path(self.folder),
            "headline": headline,
            "notes": notes,
            "command": mismatch.map(|mismatch| &mismatch.command),
            "fps": self.fps,
            "first": mismatch.map(explained),
            "checked": spans(&self.checked),
            "differing": mismatch.map(|mismatch| spans(&mismatch.frames)).unwrap_or_default(),
            "levels": self.leeway.levels,
            "ignored": Value::from_iter(self.leeway.ignored.iter().map(|&area| rectangle(area))),
            "labels": { "expected": expected, "actual": actual },
        })
    }

    /// Replaces what this run supersedes with a new part. Gives the page's path.
    fn add(
        &self,
        part: &str,
        pending: &Selection,
        pictures: &[(String, Vec<u8>)],
        written: &mut Vec<PathBuf>,
    ) -> Result<PathBuf, RunError> {
        let folder = self.reports.join(self.label());
        let _turn = lock(self.reports)?;
        self.settle_earlier();
        for (name, png) in pictures {
            write_file(&folder.join(name), png)?;
            written.push(folder.join(name));
        }
        write_file(&folder.join(PENDING), pending.to_string().as_bytes())?;
        write_file(&folder.join(PART), part.as_bytes())?;
        page::assemble(self.reports)
    }

    /// The folders of this golden's earlier failures.
    fn earlier(&self) -> Vec<PathBuf> {
        let label = self.golden_label();
        let entries = fs::read_dir(self.reports).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&label))
            .map(|entry| entry.path())
            .collect()
    }

    /// Strikes this run's frames off the earlier failures, and removes those that have none left.
    fn settle_earlier(&self) {
        for folder in self.earlier() {
            let pending = fs::read_to_string(folder.join(PENDING)).ok();
            let pending: Selection = pending
                .and_then(|text| text.parse().ok())
                .unwrap_or_default();
            let is_left = |&frame: &u32| self.is_partial && !self.checked.contains(frame);
            let left: Selection = pending.iter().filter(is_left).collect();
            if left.count() > 0 {
                let _ = write_file(&folder.join(PENDING), left.to_string().as_bytes());
                continue;
            }
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                if entry.file_name().to_str().is_some_and(is_written_here) {
                    let _ = fs::remove_file(entry.path());
                }
            }
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Writes a failure's pictures and adds it to the page, noting in `mismatch` where they are.
pub(crate) fn publish(
    listing: &Listing<'_>,
    mismatch: &mut Mismatch,
    reel: &Reel,
    pictures: &[(String, Vec<u8>)],
) -> Result<(), RunError> {
    let header = listing.header(&mismatch.headline(), &mismatch.notes, Some(mismatch));
    let part = format!(
        "{header}\n{}\n\n{}",
        reel.essential.join("\n"),
        reel.optional.join("\n")
    );
    mismatch.report =
        Some(listing.add(&part, &mismatch.frames, pictures, &mut mismatch.pictures)?);
    Ok(())
}

/// Puts a run that got no verdict on the page. The error is what matters, so one in doing that is dropped.
pub(crate) fn publish_error(listing: &Listing<'_>, error: &Error) {
    let header = listing.header(
        "It could not be checked or recorded.",
        &[error.to_string()],
        None,
    );
    let _ = listing.add(&header.to_string(), &listing.checked, &[], &mut Vec::new());
}

/// Takes the earlier failures of frames that now pass off the page. A report that cannot be tidied
/// is no reason to fail a test.
pub(crate) fn withdraw(listing: &Listing<'_>) {
    if !listing.earlier().is_empty()
        && let Ok(_turn) = lock(listing.reports)
    {
        listing.settle_earlier();
        let _ = page::assemble(listing.reports);
    }
}

/// The left, top, width and height.
fn rectangle(area: Area) -> Value {
    json!([area.left, area.top, area.width(), area.height()])
}

fn short_hash(bytes: &[u8]) -> String {
    format!("-{:06x}", XxHash3_64::oneshot(bytes) >> 40)
}

/// Whether a failure leaves a file of this name in its folder.
fn is_written_here(name: &str) -> bool {
    match name.split('.').collect::<Vec<_>>()[..] {
        [frame, "actual" | "expected" | "diff", "png"] => frame.parse::<u32>().is_ok(),
        [stem, "jsonl"] => stem.starts_with("report-part"),
        _ => name == PENDING,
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
