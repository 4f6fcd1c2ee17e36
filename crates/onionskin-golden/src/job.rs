//! One golden and the thing to hold against it, with every option resolved.

use std::fmt;
use std::path::PathBuf;

use image::RgbaImage;
use onionskin::output::{encode_png, encode_rgba_png};
use onionskin::run::{Animation, Monitor, Problem, RunError, Selection, Severity, play};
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
    pub budget: u64,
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
    ) -> Result<(), Error> {
        let mut failure = None;
        let outcome = play(self.animation, &self.settings, monitor, |frame, picture| {
            each(frame, picture).map_err(|error| {
                failure = Some(error);
                RunError::Interrupted
            })
        });
        let mut problems = failure.map_or(outcome.map_err(Error::from), Err)?.problems;
        problems.retain(|problem| problem.severity >= self.fatal);
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Error::Problems(problems))
        }
    }

    /// Plays again, quietly, up to `end`. `each` gets every frame's calls, and its picture if it is kept.
    pub fn replay(
        &self,
        end: u32,
        monitor: &mut dyn Monitor,
        mut each: impl FnMut(u32, Vec<LoggedCall>, Option<&Pixmap>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let kept = self.settings.selection();
        let mut playback = self
            .animation
            .start(&self.settings, true)
            .map_err(RunError::Start)?;
        for frame in 0..end {
            let stopped = |cause| RunError::Stopped { frame, cause };
            playback
                .advance(self.settings.frame(frame))
                .map_err(stopped)?;
            playback.take_problems();
            let calls = playback.take_log();
            let picture = kept
                .contains(frame)
                .then(|| playback.picture())
                .transpose()
                .map_err(stopped)?;
            each(frame, calls, picture)?;
            monitor.progress(frame + 1, end)?;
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
