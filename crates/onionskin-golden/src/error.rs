//! Every way in which a golden can fail to be checked or recorded, each with its remedy.

use std::path::PathBuf;

use onionskin::run::{AnyError, Problem, RunError, Selection};

use crate::Mismatch;
use crate::wording::abridged;

/// Why a check did not pass, or nothing was recorded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Frames differ from the golden.
    #[error("{0}")]
    Differs(Box<Mismatch>),
    /// The run could not finish, or a file could not be read or written.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The run went wrong on the way, so its frames were neither checked nor recorded.
    #[error("the run went wrong, so nothing was checked or recorded:{}", listed(.0))]
    Problems(Vec<Problem>),
    /// The name cannot be a folder's on every system.
    #[error(
        "{0:?} cannot name a golden: use letters, digits, spaces, `-`, `_` and `.`, with `/` between folders, and start and end each folder with neither `.` nor a space"
    )]
    Name(String),
    /// Windows cannot have a folder of this name.
    #[error("{0:?} cannot name a golden, as Windows could not check it out; choose another name")]
    ReservedName(String),
    /// Another folder's name differs from the golden's only in case.
    #[error("{name:?} differs only in case from {}, and on Windows and macOS they are one folder; rename one of them", other.display())]
    SameButForCase {
        /// The golden's name.
        name: String,
        /// The other folder.
        other: PathBuf,
    },
    /// A file of the user's has a name that the golden needs.
    #[error("{} is not part of a golden, so nothing was recorded; move it, or give the golden a folder of its own", .0.display())]
    Foreign(PathBuf),
    /// The folder holds no golden to read or remove.
    #[error("there is no golden in {}", .0.display())]
    NoGolden(PathBuf),
    /// Nothing was drawn in the run.
    #[error(
        "every frame is blank, so nothing was recorded: such a golden would pass a game that draws nothing. If that is meant, add `--allow blank` (in Rust, `Golden::allow_blank`)"
    )]
    Blank,
    /// A picture has a colour that no PNG can give back.
    #[error(
        "the pixel at ({x}, {y}) of frame {frame} is {pixel:?}, which is not premultiplied: a channel is above its alpha. Nothing was recorded; pass pixels with straight alpha as an `RgbaImage`"
    )]
    NotPremultiplied {
        /// The frame.
        frame: u32,
        /// The pixel's column.
        x: u32,
        /// The pixel's row.
        y: u32,
        /// Its red, green, blue and alpha.
        pixel: [u8; 4],
    },
    /// Two tests use one golden.
    #[error("two tests claim the golden {}: {first} and {second}; give each its own name", folder.display())]
    Claimed {
        /// The golden's folder.
        folder: PathBuf,
        /// The test that came first.
        first: String,
        /// This test.
        second: String,
    },
    /// Nothing has been recorded.
    #[error("there is no golden in {}\nTo record it: {command}", folder.display())]
    Missing {
        /// Where it was looked for.
        folder: PathBuf,
        /// The command that records it.
        command: String,
    },
    /// The golden lacks some of the frames that were asked for.
    #[error("{} has no record of frames {frames}\nTo record them: {command}", folder.display())]
    Unrecorded {
        /// The golden's folder.
        folder: PathBuf,
        /// The frames that it lacks.
        frames: Selection,
        /// The command that records them.
        command: String,
    },
    /// The run's frame rate, seed, length or input is not the recorded one.
    #[error("the settings changed since {} was recorded:{}\nRestore them, or record every frame again: {command}", folder.display(), listed(changes))]
    Settings {
        /// The golden's folder.
        folder: PathBuf,
        /// Each setting that differs, with both values.
        changes: Vec<String>,
        /// The command that records it.
        command: String,
    },
    /// A later version of onionskin wrote the golden.
    #[error("{} is in golden format {format}, and this version of onionskin reads up to format {}; upgrade onionskin", path.display(), crate::FORMAT)]
    NewerFormat {
        /// The manifest.
        path: PathBuf,
        /// Its format.
        format: u32,
    },
    /// The manifest holds Git's conflict markers.
    #[error("{}, line {line}: unresolved merge conflict; merge the code first, then record the golden again", path.display())]
    MergeConflict {
        /// The manifest.
        path: PathBuf,
        /// The first marker's line.
        line: usize,
    },
    /// Git LFS left a pointer where the file should be.
    #[error("{} is a Git LFS pointer, not the file itself; run `git lfs pull` (in CI, check out with LFS on)", .0.display())]
    LfsPointer(PathBuf),
    /// A PNG ends early.
    #[error("{} is a truncated PNG; restore it from version control or record the golden again", .0.display())]
    Truncated(PathBuf),
    /// The stored calls or pictures belong to another recording than the hashes do.
    #[error("{} is stale: it does not hold frames {} as frames.txt lists them, as happens when a merge takes the two from different branches; record the golden again", path.display(), abridged(frames))]
    Stale {
        /// The file.
        path: PathBuf,
        /// The frames that it has wrong.
        frames: Selection,
    },
    /// The golden cannot give the picture of a frame that was asked for.
    #[error("{} has no picture of frame {frame}: {reason}", folder.display())]
    NoPicture {
        /// The golden's folder.
        folder: PathBuf,
        /// The frame.
        frame: u32,
        /// Why not.
        reason: String,
    },
    /// A file of the golden is unreadable in some other way.
    #[error("{}: {reason}; restore it from version control or record the golden again", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        #[source]
        reason: AnyError,
    },
    /// Two runs with the same settings gave different frames.
    #[error(
        "frame {0} came out differently on a second run, so nothing was recorded; take time and random numbers from the stage, and keep no state between runs"
    )]
    NotRepeatable(u32),
}

fn listed(items: &[impl std::fmt::Display]) -> String {
    items.iter().map(|item| format!("\n  {item}")).collect()
}

impl Error {
    pub(crate) fn damaged(path: impl Into<PathBuf>, reason: impl Into<AnyError>) -> Self {
        Self::Damaged {
            path: path.into(),
            reason: reason.into(),
        }
    }

    /// Whether recording the whole golden again puts this right.
    pub(crate) fn is_damage(&self) -> bool {
        matches!(
            self,
            Self::MergeConflict { .. }
                | Self::LfsPointer(_)
                | Self::Truncated(_)
                | Self::Stale { .. }
                | Self::Damaged { .. }
        )
    }
}
