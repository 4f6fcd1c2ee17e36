//! Has frames written where the flags say, and sums up how it went.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Instant;

use super::terminal::{Terminal, announce, say};
use super::{OutputArgs, Status};
use crate::output::Format;
use crate::run::{Outcome, RunError};

/// Has `write` put frames where the flags say, and tells the user how it went.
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
