//! One golden and the thing to hold against it, with every option resolved.

use std::cell::Cell;
use std::fmt;
use std::path::PathBuf;

use image::RgbaImage;
use onionskin::Settings;
use onionskin::internal::{Pass, Run, Shot};
use onionskin::output::{encode_png, encode_rgba_png};
use onionskin::run::{Animation, Monitor, Outcome, Playback, Selection, Severity};
use onionskin::tiny_skia::Pixmap;

use crate::Error;
use crate::difference::Leeway;
use crate::report::Listing;
use crate::wording::counted;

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

/// Where a job's frames come from.
pub(crate) enum Source<'a> {
    Repeatable(&'a dyn Animation),
    /// This many finished pictures, which can be asked for only once.
    Once(Cell<Option<Box<dyn Playback + 'a>>>, u32),
}

impl<'a> Source<'a> {
    pub fn once(playback: Box<dyn Playback + 'a>, frames: u32) -> Self {
        Self::Once(Cell::new(Some(playback)), frames)
    }
}

pub(crate) struct Job<'a> {
    pub name: &'a str,
    pub folder: PathBuf,
    pub reports: PathBuf,
    /// What the user runs to record this golden.
    pub command: String,
    pub source: Source<'a>,
    /// A still's own straight-alpha pixels, which premultiplying would round.
    pub straight: Option<&'a RgbaImage>,
    /// Those of the frames from 0 on, if the caller has already drawn them.
    pub hashes: &'a [u64],
    pub settings: Settings,
    pub leeway: &'a Leeway,
    pub keys: Option<&'a Selection>,
    /// As `keys`, `None` keeps to what the golden was recorded with.
    pub budget_kb: Option<u32>,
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
        each: impl FnMut(Shot<'_>) -> Result<(), Error>,
    ) -> Result<Outcome, Error> {
        let run = match &self.source {
            Source::Repeatable(animation) => {
                Run::start(*animation, &self.settings, Pass::First, monitor)?
            }
            Source::Once(playback, _) => Run::of(
                playback.take().expect("a job plays once"),
                &self.settings,
                monitor,
            ),
        };
        let mut outcome = run.keep(each)?;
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

    /// What to run again, if the frames can be made twice.
    pub fn animation(&self) -> Option<&dyn Animation> {
        match self.source {
            Source::Repeatable(animation) => Some(animation),
            Source::Once(..) => None,
        }
    }

    /// The verdict of a job that has succeeded, and written and removed these files.
    pub fn verdict(&self, written: Vec<String>, removed: Vec<String>) -> Verdict {
        if written.is_empty() && removed.is_empty() {
            let frames = self.settings.selection().count();
            return Verdict::Matches { frames };
        }
        Verdict::Recorded { written, removed }
    }

    /// How the report lists this job.
    pub fn listing(&self) -> Listing<'_> {
        Listing {
            name: self.name,
            folder: &self.folder,
            reports: &self.reports,
            checked: self.settings.selection(),
            is_partial: self.settings.only.is_some(),
            fps: self.settings.fps,
            leeway: self.leeway,
            labels: ["expected", "actual"],
        }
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
