//! Why a run could not start or finish.

use std::io;
use std::path::{Path, PathBuf};

/// Any error, as an [`Animation`](crate::run::Animation) may return it.
pub type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// Why a run could not start or finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// A setting is malformed or out of range.
    #[error("{0}")]
    Setting(String),
    /// A line of an input script is not an event.
    #[error("{script}, line {line}: {reason}")]
    Input {
        /// The script's file.
        script: String,
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// The scene or page could not be set up.
    #[error("{0}")]
    Start(#[source] AnyError),
    /// The scene or page could not go on.
    #[error("frame {frame}: {cause}")]
    Stopped {
        /// The frame that it was making.
        frame: u32,
        /// What stopped it.
        #[source]
        cause: AnyError,
    },
    /// A file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        #[source]
        cause: io::Error,
    },
    /// A file or folder could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        #[source]
        cause: io::Error,
    },
    /// The user asked for the run to stop.
    #[error("interrupted")]
    Interrupted,
}

impl RunError {
    /// For `map_err`: names the file that could not be read.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Read {
            path: path.to_owned(),
            cause,
        }
    }

    /// For `map_err`: names the file or folder that could not be written.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write {
            path: path.to_owned(),
            cause,
        }
    }
}

impl From<RunError> for crate::Error {
    fn from(error: RunError) -> Self {
        Self::Run(error.into())
    }
}

impl From<crate::Error> for RunError {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Write { path, cause } => Self::Write { path, cause },
            crate::Error::Run(run) => run.downcast().map_or_else(Self::Start, |run| *run),
            other => Self::Start(other.into()),
        }
    }
}
