//! The progress bar, messages that keep clear of it, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{LazyLock, Once};
use std::thread;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::Status;
use crate::run::{Monitor, Problem, RunError};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// How many [`Terminal`]s there are.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// How long an interrupted run has to end by itself and tidy up.
const GRACE: Duration = Duration::from_millis(700);

/// Prints a line on standard error, above the progress bar. A closed pipe is ignored.
pub fn say(line: impl Display) {
    let _ = BARS.suspend(|| writeln!(io::stderr(), "{line}"));
}

/// Prints a result on standard output. A closed pipe is ignored: the exit status still tells.
pub fn announce(line: impl Display) {
    let _ = BARS.suspend(|| writeln!(io::stdout(), "{line}"));
}

/// Whether the user has pressed Ctrl-C since the first [`Terminal`] was made.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A [`Monitor`] that prints problems, shows a progress bar if standard error is a terminal, and
/// ends the run on Ctrl-C or SIGTERM. If the frame in hand does not end within a moment, it ends
/// the process.
pub struct Terminal {
    bar: ProgressBar,
}

impl Terminal {
    /// A monitor whose bar is labelled `name`.
    pub fn new(name: &str) -> Self {
        static LISTEN: Once = Once::new();
        // If the program has a handler of its own, that one stays in charge.
        LISTEN.call_once(|| drop(ctrlc::set_handler(on_interrupt)));
        RUNNING.fetch_add(1, Ordering::Relaxed);
        let style =
            ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} frames, {eta} left")
                .expect("the template is valid");
        Self {
            bar: BARS.add(
                ProgressBar::no_length()
                    .with_style(style)
                    .with_prefix(name.to_owned()),
            ),
        }
    }
}

fn on_interrupt() {
    let is_second = INTERRUPTED.swap(true, Ordering::Relaxed);
    if !is_second {
        thread::sleep(GRACE);
    }
    if is_second || RUNNING.load(Ordering::Relaxed) > 0 {
        say("error: interrupted");
        std::process::exit(Status::Failed as i32);
    }
}

impl Monitor for Terminal {
    fn progress(&mut self, done: u32, total: u32) -> Result<(), RunError> {
        if self.bar.length() != Some(total.into()) {
            self.bar.set_length(total.into());
        }
        self.bar.set_position(done.into());
        if interrupted() {
            Err(RunError::Interrupted)
        } else {
            Ok(())
        }
    }

    fn problem(&mut self, problem: &Problem) {
        say(problem);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, Ordering::Relaxed);
        self.bar.finish_and_clear();
        BARS.remove(&self.bar);
    }
}
