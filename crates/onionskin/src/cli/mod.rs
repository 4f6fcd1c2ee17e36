//! The parts of a command line that renders frames: flags, progress, Ctrl-C and exit statuses.
//!
//! Needs the `cli` feature.

mod args;
#[cfg(feature = "window")]
mod play;
pub(crate) mod summary;
pub(crate) mod terminal;

use std::path::Path;
use std::process::ExitCode;

use crate::output::write_frames;
use crate::run::Animation;
pub use args::{OutputArgs, RunArgs};
#[cfg(feature = "window")]
pub use play::{PlayArgs, play};
pub use terminal::{Terminal, interrupted};

/// How a command ended. The worse status is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Exit status 0.
    Fine = 0,
    /// Exit status 1: frames differ from their goldens.
    Differs = 1,
    /// Exit status 2: anything else went wrong.
    Failed = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Runs `animation` and writes its frames to `out`, telling the user how it goes.
pub fn render(
    name: &str,
    animation: &dyn Animation,
    run: &RunArgs,
    output: &OutputArgs,
    out: Option<&Path>,
) -> Status {
    summary::write_out(name, output, out, |path, terminal| {
        write_frames(
            animation,
            &run.apply(animation)?,
            output.format,
            path,
            terminal,
        )
    })
}
