//! Things that went wrong in a run that went on.

use std::fmt;

use crate::Warning;

/// What a [`Problem`] means for the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Reported, and nothing more.
    Warning,
    /// A call that a Rust scene got wrong, such as a mistyped colour. A render reports it; a
    /// golden test also fails unless told to allow it.
    Mistake,
    /// The frames are still written, but the run fails and records no golden.
    Error,
}

/// Something that went wrong without stopping the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What it means for the run.
    pub severity: Severity,
    /// The thing, the cause and the remedy, with file and line where they are known.
    pub message: String,
    /// The frame on which it first happened; `None` while loading or for the run as a whole.
    pub frame: Option<u32>,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.severity == Severity::Error {
            "error: "
        } else {
            "warning: "
        })?;
        if let Some(frame) = self.frame {
            write!(f, "frame {frame}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// A canvas's warnings, as the problems of a frame.
pub fn mistakes(warnings: &[Warning], frame: Option<u32>) -> Vec<Problem> {
    let mistake = |warning: &Warning| Problem {
        severity: Severity::Mistake,
        message: warning.to_string(),
        frame,
    };
    warnings.iter().map(mistake).collect()
}
