//! The flags, messages and exit statuses that onionskin's own commands share.

use std::path::PathBuf;

use onionskin::cli::{OutputArgs, RunArgs, Status, Terminal};
use onionskin::internal::{announce, say, write_out};
use onionskin::run::{Animation, Selection};

use crate::wording::counted;
use crate::{Comparison, Error, Golden, places};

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
    /// When recording, let the calls and their files take this much [default: as last recorded, or 16384]
    #[arg(long, value_name = "KB")]
    budget: Option<u32>,
    /// When recording, store these frames as PNGs [default: as last recorded, or the first, middle and last]
    #[arg(long, value_name = "FRAMES")]
    key_frames: Option<Selection>,
    /// Let each channel be off by this many levels
    #[arg(long, value_name = "LEVELS", default_value_t = 0)]
    tolerance: u8,
    /// Let this many pixels of a frame be off by more
    #[arg(long, value_name = "COUNT", default_value_t = 0)]
    tolerate_pixels: u32,
    /// Leave a rectangle out of the comparison; may be repeated
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region)]
    ignore: Vec<[u32; 4]>,
}

impl TestArgs {
    /// The golden that the flags describe.
    pub fn golden(&self) -> Golden {
        let mut golden = Golden::at(&self.golden)
            .update(self.update || places::is_on("ONIONSKIN_UPDATE"))
            .prune(self.prune || places::is_on("ONIONSKIN_PRUNE"))
            .report_dir(&self.report)
            .tolerance(self.tolerance, self.tolerate_pixels);
        if let Some(budget) = self.budget {
            golden = golden.budget_kb(budget);
        }
        if let Some(keys) = &self.key_frames {
            golden = golden.key_frames(keys.iter());
        }
        (self.ignore.iter()).fold(golden, |golden, &[x, y, width, height]| {
            golden.ignore(x, y, width, height)
        })
    }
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
pub fn test(animation: &dyn Animation, run: &RunArgs, args: &TestArgs) -> Status {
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
    let golden = args
        .golden()
        .settings(settings)
        .accept_command(places::shell_line(&words));
    run_golden(&places::name_of(&args.golden), animation, &golden)
}

/// Checks or records `animation` against `golden` with a progress bar, and prints the verdict.
pub fn run_golden(name: &str, animation: &dyn Animation, golden: &Golden) -> Status {
    let verdict = golden.summarize(animation, &[], &mut Terminal::new(name));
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

/// Which golden's frames to write, and where.
#[derive(clap::Args, Clone, Debug)]
pub struct ShowArgs {
    /// The golden's folder
    #[arg(value_name = "GOLDEN", value_hint = clap::ValueHint::DirPath)]
    golden: PathBuf,
    /// Where to write the frames: DIR/00000.png and on
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Write only these frames, as in 0,59,100..110 (stops before 110) or 100..=110
    #[arg(long, value_name = "FRAMES")]
    only: Option<Selection>,
    #[command(flatten)]
    output: OutputArgs,
}

/// Writes a golden's frames as the flags say, telling the user how it goes.
pub fn show(args: &ShowArgs) -> Status {
    let name = places::name_of(&args.golden);
    write_out(
        &name,
        &args.output,
        args.out.as_deref(),
        |path, terminal| {
            crate::show(
                &args.golden,
                args.only.as_ref(),
                args.output.format,
                path,
                terminal,
            )
        },
    )
}

/// Which goldens to compare.
#[derive(clap::Args, Clone, Debug)]
pub struct DiffArgs {
    /// The folder of the golden as it was
    #[arg(value_hint = clap::ValueHint::DirPath)]
    old: PathBuf,
    /// The folder of the golden as it is now
    #[arg(value_hint = clap::ValueHint::DirPath)]
    new: PathBuf,
    /// Where the pictures and report.html go
    #[arg(
        long,
        visible_alias = "out",
        value_name = "DIR",
        default_value = "target/onionskin"
    )]
    report: PathBuf,
}

/// Compares two goldens, and prints how they differ.
pub fn diff(args: &DiffArgs) -> Status {
    let name = places::name_of(&args.new);
    let comparison = crate::diff(
        &args.old,
        &args.new,
        &args.report,
        &mut Terminal::new(&name),
    );
    match comparison {
        Ok(Comparison {
            mismatch: Some(mismatch),
            ..
        }) => {
            announce(format_args!("{name}: {mismatch}"));
            Status::Differs
        }
        Ok(Comparison {
            frames, changes, ..
        }) => {
            let frames = counted(frames as usize, "frame");
            let but: String = changes
                .iter()
                .map(|change| format!(", but {change}"))
                .collect();
            announce(format_args!("{name}: {frames} the same in both{but}"));
            if changes.is_empty() {
                Status::Fine
            } else {
                Status::Differs
            }
        }
        Err(error) => {
            say(format_args!("error: {error}"));
            Status::Failed
        }
    }
}
