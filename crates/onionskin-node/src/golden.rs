//! Holds frames against a golden, for a matcher.

use std::path::Path;

use napi_derive::napi;
use onionskin::run::{Animation, Monitor, Problem, Selection, Severity};
use onionskin_golden::internal::{TestArgs, check_hashed};
use onionskin_golden::{Error, Golden};

use crate::failure;

#[derive(clap::Args)]
struct Flags {
    #[command(flatten)]
    test: TestArgs,
    #[arg(long)]
    only: Option<Selection>,
    #[arg(long, value_parser = ["blank"])]
    allow: Option<String>,
}

/// What a matcher asks for.
#[napi(object)]
pub struct Request {
    /// Its options, as the flags of `onionskin test`.
    pub flags: Vec<String>,
    /// What the user runs to record.
    pub command: String,
}

/// What it is told.
#[napi(object)]
pub struct Verdict {
    /// `matches`, `recorded`, `differs` or `failed`.
    pub outcome: String,
    /// The same in words, with a failure's explanation.
    pub message: String,
    /// What fails nothing.
    pub warnings: Vec<String>,
}

impl Request {
    pub(crate) fn golden(&self) -> napi::Result<Golden> {
        let Flags { test, only, allow } = crate::parse(&self.flags)?;
        let mut golden = test.golden().accept_command(&self.command).allow_warnings();
        if let Some(only) = only {
            golden = golden.only(only.iter());
        }
        Ok(if allow.is_some() {
            golden.allow_blank()
        } else {
            golden
        })
    }
}

/// The names of the goldens in a folder.
#[napi(catch_unwind)]
pub fn goldens_in(folder: String) -> napi::Result<Vec<String>> {
    let folder = Path::new(&folder);
    let all = onionskin_golden::orphans(folder, &[]).map_err(failure)?;
    let own = all.iter().filter(|golden| golden.parent() == Some(folder));
    Ok(own
        .filter_map(|golden| Some(golden.file_name()?.to_str()?.to_owned()))
        .collect())
}

/// Removes a golden, and its folder unless that holds other files.
#[napi(catch_unwind)]
pub fn prune(golden: String) -> napi::Result<()> {
    onionskin_golden::prune(Path::new(&golden)).map_err(failure)
}

struct Warnings(Vec<String>);

impl Monitor for Warnings {
    fn problem(&mut self, problem: &Problem) {
        if problem.severity < Severity::Error {
            self.0.push(problem.to_string());
        }
    }
}

/// `hashes` are those of the animation's frames, as it has already drawn them once.
pub(crate) fn hold(golden: &Golden, animation: &dyn Animation, hashes: &[u64]) -> Verdict {
    let mut warnings = Warnings(Vec::new());
    let (outcome, message) = match check_hashed(golden, animation, hashes, &mut warnings) {
        Ok(verdict @ onionskin_golden::Verdict::Matches { .. }) => ("matches", verdict.to_string()),
        Ok(verdict) => ("recorded", verdict.to_string()),
        Err(error @ Error::Differs(_)) => ("differs", error.to_string()),
        Err(error) => ("failed", error.to_string()),
    };
    Verdict {
        outcome: outcome.to_owned(),
        message,
        warnings: warnings.0,
    }
}
