//! The flags, messages and exit statuses of a command that checks goldens. Needs the `cli` feature.

use std::path::PathBuf;

use onionskin::cli::{RunArgs, Status, Terminal, announce, say};
use onionskin::run::{Animation, Selection};

use crate::difference::counted;
use crate::{Error, Golden, places};

/// Which golden to check, and how.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Golden")]
pub struct TestArgs {
    /// The golden's own folder
    #[arg(long, value_name = "DIR")]
    golden: PathBuf,
    /// Record the golden, rewriting only the files whose pixels changed (also ONIONSKIN_UPDATE=1)
    #[arg(long)]
    update: bool,
    /// Remove pictures in the folder that the golden does not list (also ONIONSKIN_PRUNE=1)
    #[arg(long)]
    prune: bool,
    /// Where a failure's pictures and report.html go
    #[arg(long, value_name = "DIR", default_value = "target/onionskin")]
    report: PathBuf,
    /// When recording, store every frame's picture if that takes at most this much [default: 512]
    #[arg(long, value_name = "KB")]
    budget: Option<u32>,
    /// When recording, store these frames as PNGs [default: the first, middle and last]
    #[arg(long, value_name = "FRAMES")]
    key_frames: Option<Selection>,
    /// Let each channel of a stored picture be off by this many levels
    #[arg(long, value_name = "LEVELS", default_value_t = 0)]
    tolerance: u8,
    /// Let this many pixels of a stored picture be off by more
    #[arg(long, value_name = "COUNT", default_value_t = 0)]
    tolerate_pixels: u32,
    /// Leave a rectangle of the stored pictures out of the comparison; may be repeated
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region)]
    ignore: Vec<[u32; 4]>,
}

fn parse_region(text: &str) -> Result<[u32; 4], &'static str> {
    let numbers: Option<Vec<u32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("write four whole numbers, as in 0,0,120,16")
}

/// Checks or records `animation` as the flags say, telling the user how it goes.
pub fn test(name: &str, animation: &dyn Animation, run: &RunArgs, args: &TestArgs) -> Status {
    let settings = match run.apply(animation) {
        Ok(settings) => settings,
        Err(error) => {
            say(format_args!("error: {error}"));
            return Status::Failed;
        }
    };
    let mut words: Vec<String> = std::env::args_os()
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    if !args.update {
        words.insert(
            words
                .iter()
                .position(|word| word == "--")
                .unwrap_or(words.len()),
            "--update".to_owned(),
        );
    }
    let mut golden = Golden::new(name)
        .settings(settings)
        .update(args.update || places::is_on("ONIONSKIN_UPDATE"))
        .prune(args.prune || places::is_on("ONIONSKIN_PRUNE"))
        .report_dir(&args.report)
        .tolerance(args.tolerance, args.tolerate_pixels)
        .accept_command(places::shell_line(&words));
    golden.folder = Some(args.golden.clone());
    if let Some(budget) = args.budget {
        golden = golden.budget_kb(budget);
    }
    if let Some(keys) = &args.key_frames {
        golden = golden.key_frames(keys.iter());
    }
    let golden = args
        .ignore
        .iter()
        .fold(golden, |golden, &[x, y, width, height]| {
            golden.ignore(x, y, width, height)
        });
    run_golden(name, animation, &golden)
}

/// Checks or records `animation` against `golden` with a progress bar, and prints the verdict.
pub fn run_golden(name: &str, animation: &dyn Animation, golden: &Golden) -> Status {
    let verdict = golden.summarize(animation, &mut Terminal::new(name));
    match verdict {
        Ok(verdict) => {
            announce(format_args!("{name}: {verdict}"));
            Status::Fine
        }
        Err(Error::Differs(mismatch)) => {
            say(format_args!("{name}: {mismatch}"));
            Status::Differs
        }
        // The terminal has shown each of them already.
        Err(Error::Problems(problems)) => {
            say(format_args!(
                "error: {name}: the run had {}, so nothing was checked or recorded",
                counted(problems.len(), "error")
            ));
            Status::Failed
        }
        Err(error) => {
            say(format_args!("error: {name}: {error}"));
            Status::Failed
        }
    }
}
