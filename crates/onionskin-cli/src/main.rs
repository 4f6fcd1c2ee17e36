//! The `onionskin` command: renders and golden-tests HTML canvas games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, ValueHint};
use clap_complete::Shell;
use onionskin::cli::{self, OutputArgs, RunArgs, Status};
use onionskin::internal::say;
use onionskin_golden::internal::{DiffArgs, ShowArgs, TestArgs};
use onionskin_page::cli::PageArgs;

const AFTER_HELP: &str = "\
Examples:
  onionskin render game/index.html --frames 120 --out frames
  onionskin play game/index.html --record play.txt
  onionskin test game/index.html --input play.txt --golden golden/game --update
  onionskin test game/index.html --input play.txt --golden golden/game
  onionskin show golden/game --out frames --only 100..110
  onionskin diff old/game golden/game

Exit status: 0 fine, 1 frames differ, 2 anything else.";

const INPUT_HELP: &str = "\
An input script has one event a line, led by its frame; keys are KeyboardEvent.code names:
  10 keydown ArrowRight
  70 keyup ArrowRight
  100 click 400 200     # also mousemove, mousedown, mouseup; relative to the canvas

Exit status: 0 fine, 1 frames differ, 2 anything else (an uncaught exception, say).";

/// Render and golden-test HTML canvas games, without a browser and with the same bytes on every machine
#[derive(Parser)]
#[command(name = "onionskin", version, after_help = AFTER_HELP)]
enum Command {
    /// Run a page on a virtual clock and write its frames
    #[command(after_help = INPUT_HELP)]
    Render {
        /// Where to write the frames: DIR/00000.png and on
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        out: Option<PathBuf>,
        #[command(flatten)]
        output: OutputArgs,
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        page: PageArgs,
    },
    /// Run a page and check every frame against its goldens, or record them
    #[command(after_help = INPUT_HELP)]
    Test {
        #[command(flatten)]
        test: TestArgs,
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        page: PageArgs,
    },
    /// Play a page in a window, and record what you do as an input script
    #[cfg(feature = "window")]
    #[command(
        after_help = "F8 pauses and goes on, and F10 makes one frame. Close the window to end."
    )]
    Play {
        #[command(flatten)]
        play: cli::PlayArgs,
        #[command(flatten)]
        page: PageArgs,
    },
    /// Write the frames that a golden holds, without the game
    Show(ShowArgs),
    /// Explain how two goldens differ, such as one before and after a pull request
    Diff(DiffArgs),
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell
        shell: Shell,
    },
}

fn print_completions(shell: Shell) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "onionskin", &mut script);
    match io::stdout().write_all(&script) {
        Ok(()) => Status::Fine,
        Err(error) => {
            say(format_args!(
                "error: cannot write to standard output: {error}"
            ));
            Status::Failed
        }
    }
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Render {
            out,
            output,
            run,
            page,
        } => cli::render(&page.name(), &page.page(), &run, &output, out.as_deref()),
        #[cfg(feature = "window")]
        Command::Play { play, page } => cli::play(&page.name(), &page.page(), &play),
        Command::Test { test, run, page } => {
            onionskin_golden::internal::test(&page.page(), &run, &test)
        }
        Command::Show(args) => onionskin_golden::internal::show(&args),
        Command::Diff(args) => onionskin_golden::internal::diff(&args),
        Command::Completions { shell } => print_completions(shell),
    }
    .into()
}
