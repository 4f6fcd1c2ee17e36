//! The parts of a command line that renders frames: flags, progress, Ctrl-C and exit statuses.
//!
//! Needs the `cli` feature.

mod args;
#[cfg(feature = "window")]
mod play;
mod terminal;

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use crate::output::{Format, write_frames};
use crate::run::{Animation, Outcome, RunError};
pub use args::{OutputArgs, RunArgs};
#[cfg(feature = "window")]
pub use play::{PlayArgs, play};
pub use terminal::{Terminal, interrupted};
#[doc(hidden)]
pub use terminal::{announce, say};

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
    write_out(name, output, out, |path, terminal| {
        write_frames(
            animation,
            &run.apply(animation)?,
            output.format,
            path,
            terminal,
        )
    })
}

/// Has `write` put frames where the flags say, and tells the user how it went.
#[doc(hidden)]
pub fn write_out<E: Display + From<RunError>>(
    name: &str,
    output: &OutputArgs,
    out: Option<&Path>,
    write: impl FnOnce(&Path, &mut Terminal) -> Result<Outcome, E>,
) -> Status {
    try_write_out(name, output, out, write).unwrap_or_else(|error| {
        say(format_args!("error: {error}"));
        Status::Failed
    })
}

fn try_write_out<E: From<RunError>>(
    name: &str,
    output: &OutputArgs,
    out: Option<&Path>,
    write: impl FnOnce(&Path, &mut Terminal) -> Result<Outcome, E>,
) -> Result<Status, E> {
    let refuse = |reason: &str| Err(RunError::Setting(reason.to_owned()).into());
    let path = match (output.format, out) {
        (Format::Raw, _) if io::stdout().is_terminal() => {
            return refuse(
                "raw frames go to standard output; pipe it to ffmpeg or redirect it to a file",
            );
        }
        (Format::Raw, _) => "standard output".into(),
        (_, Some(out)) => output.destination(name, out),
        (_, None) => return refuse("say where the frames go with --out DIR"),
    };
    let started = Instant::now();
    let outcome = write(&path, &mut Terminal::new(name))?;
    let rate = f64::from(outcome.frames) / started.elapsed().as_secs_f64();

    let (width, height) = outcome.size;
    let plural = if outcome.frames == 1 { "" } else { "s" };
    let summary = format!(
        "{name}: {} frame{plural} of {width}x{height} ({} distinct), {rate:.0} frames a second, in {}",
        outcome.frames,
        outcome.distinct,
        path.display()
    );
    if output.format == Format::Raw {
        say(summary)
    } else {
        announce(summary)
    }
    Ok(if outcome.has_errors() {
        Status::Failed
    } else {
        Status::Fine
    })
}
