//! What a failed check found, and how the terminal words it.

use std::fmt;
use std::path::PathBuf;

use onionskin::run::Selection;

use crate::wording::abridged;
use crate::{Difference, Finding, Suspect};

/// The frames that differ from their golden, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// Every frame that differs.
    pub frames: Selection,
    /// The first of them.
    pub first: u32,
    /// The first of them whose expected picture is stored, looked at closely.
    pub explanation: Option<Explanation>,
    /// What else bears on the failure: a changed size, another pixel revision, a picture not stored.
    pub notes: Vec<String>,
    /// The expected, actual and diff pictures that were written.
    pub pictures: Vec<PathBuf>,
    /// The HTML report, if it could be written.
    pub report: Option<PathBuf>,
    pub(crate) checked: u32,
    pub(crate) command: Option<String>,
}

/// How one frame differs, and what painted the pixels that do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The frame.
    pub frame: u32,
    /// How its pixels differ.
    pub difference: Difference,
    /// The calls that differ from the golden's and reach those pixels, the first cause first. There
    /// are none if the golden has only pictures.
    pub findings: Vec<Finding>,
    pub(crate) omitted: usize,
    /// The lines that painted them, the likeliest culprit first.
    pub suspects: Vec<Suspect>,
}

impl Mismatch {
    pub(crate) fn headline(&self) -> String {
        let (count, checked, first) = (self.frames.count(), self.checked, self.first);
        if checked == 1 {
            return format!("frame {first} differs from the golden");
        }
        if count == 1 {
            return format!(
                "frame {first} differs from the golden; the other {} match",
                checked - 1
            );
        }
        let list = abridged(&self.frames);
        format!("{count} of {checked} frames differ from the golden, first frame {first}: {list}")
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame {}: {}", self.frame, self.difference)?;
        if !self.findings.is_empty() {
            f.write_str("\nWhat changed, first cause first:")?;
            for finding in &self.findings {
                write!(f, "\n  {finding}")?;
            }
            return match self.omitted {
                0 => Ok(()),
                omitted => write!(f, "\n  and {omitted} more"),
            };
        }
        if !self.suspects.is_empty() {
            f.write_str("\nPainted by, likeliest first:")?;
        }
        self.suspects
            .iter()
            .try_for_each(|suspect| write!(f, "\n  {suspect}"))
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.headline())?;
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "{note}\n"))?;
        if let Some(explanation) = &self.explanation {
            writeln!(f, "{explanation}\n")?;
        }
        if !self.pictures.is_empty() {
            f.write_str("Pictures:\n")?;
        }
        self.pictures
            .iter()
            .try_for_each(|picture| writeln!(f, "  {}", picture.display()))?;
        if let Some(report) = &self.report {
            write!(f, "Report: {}", report.display())?;
        }
        match &self.command {
            Some(command) => write!(f, "\nIf the change is meant: {command}"),
            None => Ok(()),
        }
    }
}
