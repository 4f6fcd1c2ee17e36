//! One golden and the thing to hold against it, with every option resolved.

use std::cell::Cell;
use std::fmt;
use std::path::PathBuf;

use image::RgbaImage;
use onionskin::output::{encode_png, encode_rgba_png};
use onionskin::run::{Animation, Monitor, Outcome, Problem, Run, Selection, Severity};
use onionskin::tiny_skia::Pixmap;
use onionskin::{LoggedCall, Settings};
use twox_hash::XxHash3_64;

use crate::Error;
use crate::difference::{Leeway, counted};

/// How a check or a recording succeeded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every frame matches, and no file was touched.
    Matches {
        /// How many frames were checked.
        frames: u32,
    },
    /// The golden was recorded.
    Recorded {
        /// The names of the files that were written.
        written: Vec<String>,
        /// The names of the files that were removed.
        removed: Vec<String>,
    },
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: &[String]| {
            if names.len() > 8 {
                counted(names.len(), "file")
            } else {
                names.join(", ")
            }
        };
        match self {
            Self::Matches { frames } => {
                write!(f, "{} as recorded", counted(*frames as usize, "frame"))
            }
            Self::Recorded { written, removed } if removed.is_empty() => {
                write!(f, "recorded {}", list(written))
            }
            Self::Recorded { written, removed } if written.is_empty() => {
                write!(f, "removed {}", list(removed))
            }
            Self::Recorded { written, removed } => {
                write!(f, "recorded {}; removed {}", list(written), list(removed))
            }
        }
    }
}

/// A verdict as the terminal words it.
pub(crate) struct Summary {
    pub verdict: Verdict,
    pub distinct: u32,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let distinct = counted(self.distinct as usize, "distinct frame");
        write!(f, "{} ({distinct})", self.verdict)
    }
}

pub(crate) struct Job<'a> {
    pub name: &'a str,
    pub folder: PathBuf,
    pub reports: PathBuf,
    /// What the user runs to record this golden.
    pub command: String,
    pub animation: &'a dyn Animation,
    /// A still's own straight-alpha pixels, which premultiplying would round.
    pub straight: Option<&'a RgbaImage>,
    pub settings: Settings,
    pub leeway: &'a Leeway,
    pub keys: Option<&'a Selection>,
    /// In bytes. `None` keeps whatever the golden has.
    pub budget: Option<u64>,
    pub allow_blank: bool,
    pub distinct: Cell<u32>,
    pub prune: bool,
    /// Problems this severe or worse fail the job.
    pub fatal: Severity,
}

impl Job<'_> {
    /// Plays the kept frames, and fails if the run went wrong on the way.
    pub fn play(
        &self,
        monitor: &mut dyn Monitor,
        mut each: impl FnMut(u32, &Pixmap) -> Result<(), Error>,
    ) -> Result<Outcome, Error> {
        let run = Run::start(self.animation, &self.settings, false, monitor)?;
        let mut outcome = run.keep(|shot| each(shot.frame, shot.picture))?;
        self.distinct.set(outcome.distinct);
        outcome
            .problems
            .retain(|problem| problem.severity >= self.fatal);
        if outcome.problems.is_empty() {
            Ok(outcome)
        } else {
            Err(Error::Problems(outcome.problems))
        }
    }

    /// Plays again, quietly, up to `end`. `each` gets every frame's calls if `logging`, and its
    /// picture if it is kept.
    pub fn replay(
        &self,
        end: u32,
        logging: bool,
        monitor: &mut dyn Monitor,
        mut each: impl FnMut(u32, Vec<LoggedCall>, Option<&Pixmap>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut quiet = ();
        let mut run = Run::start(self.animation, &self.settings, logging, &mut quiet)?;
        while let Some(frame) = run.step()? {
            let calls = run.playback().take_log();
            let shot = run.is_kept().then(|| run.shot()).transpose()?;
            each(frame, calls, shot.map(|shot| shot.picture))?;
            monitor.progress(frame + 1, end)?;
            if frame + 1 == end {
                break;
            }
        }
        Ok(())
    }

    /// A file name for this job: the golden's name, a hash that tells it from its namesakes, and for
    /// a partial run one of its frames, since tests may share out a long golden between them.
    pub fn label(&self) -> String {
        let hash = |bytes: &[u8]| format!("-{:06x}", XxHash3_64::oneshot(bytes) >> 40);
        let folder: PathBuf = std::path::absolute(&self.folder)
            .unwrap_or_default()
            .components()
            .collect();
        let part = self
            .settings
            .only
            .as_ref()
            .map(|only| hash(only.to_string().as_bytes()));
        let name = folder.file_name().unwrap_or_default().display();
        format!(
            "{name}{}{}",
            hash(folder.as_os_str().as_encoded_bytes()),
            part.unwrap_or_default()
        )
    }

    /// The pixels that a key frame of `picture` holds.
    pub fn rgba(&self, picture: &Pixmap) -> RgbaImage {
        self.straight
            .cloned()
            .unwrap_or_else(|| onionskin::to_rgba_image(picture))
    }

    /// The file that a key frame of `picture` is, and so also a failure's "actual" picture.
    pub fn png(&self, picture: &Pixmap) -> Vec<u8> {
        self.straight
            .and_then(encode_rgba_png)
            .unwrap_or_else(|| encode_png(picture))
    }
}

/// Tells the user something that fails nothing.
pub(crate) fn notify(monitor: &mut dyn Monitor, message: String) {
    monitor.problem(&Problem {
        severity: Severity::Warning,
        message,
        frame: None,
    });
}
