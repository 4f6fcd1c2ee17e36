//! Runs the web-platform-tests for Canvas 2D, and compares the failures with the known ones.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use onionskin::Settings;
use onionskin::cli::Status;
use onionskin::internal::say;
use onionskin::run::{Animation, AnyError};
use onionskin_page::Page;
use rayon::prelude::*;

const KNOWN_FAILURES: &str = include_str!("../wpt-failures.tsv");
/// A page gives up after ten seconds of its own time, which is 600 frames.
const MOST_FRAMES: u32 = 660;

/// Run the web-platform-tests for Canvas 2D from a folder of pages
#[derive(clap::Args)]
pub struct Args {
    /// A folder of test pages, each of which logs `PASS` or `FAIL: reason`
    folder: PathBuf,
    /// Run only the tests named in this file, one a line
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// Run only the tests whose names contain this
    #[arg(long, value_name = "TEXT", default_value = "")]
    filter: String,
}

/// Steps a page until it gives its verdict. An error says why it failed.
fn run_page(path: &Path) -> Result<(), AnyError> {
    let verdict = Arc::new(OnceLock::new());
    let heard = Arc::clone(&verdict);
    let page = Page::new(path).console(move |line| {
        if line == "PASS" || line.starts_with("FAIL") {
            heard.get_or_init(|| line.to_owned());
        }
    });
    let settings = Settings::default();
    let mut playback = page.start(&settings, false)?;
    for frame in (0..MOST_FRAMES).take_while(|_| verdict.get().is_none()) {
        playback.advance(settings.frame(frame))?;
    }
    match verdict.get().map_or("no verdict", String::as_str) {
        "PASS" => Ok(()),
        failure => Err(failure.trim_start_matches("FAIL: ").into()),
    }
}

fn test_names(args: &Args) -> Result<Vec<String>, String> {
    let unreadable = |path: &Path, error| format!("{}: {error}", path.display());
    let mut names: Vec<String> = match &args.list {
        Some(list) => fs::read_to_string(list)
            .map_err(|error| unreadable(list, error))?
            .split_whitespace()
            .map(String::from)
            .collect(),
        None => fs::read_dir(&args.folder)
            .map_err(|error| unreadable(&args.folder, error))?
            .filter_map(|entry| {
                Some(
                    entry
                        .ok()?
                        .file_name()
                        .to_str()?
                        .strip_suffix(".html")?
                        .to_owned(),
                )
            })
            .collect(),
    };
    names.retain(|name| name.contains(&args.filter));
    names.sort();
    if names.is_empty() {
        Err(format!("{}: no test pages to run", args.folder.display()))
    } else {
        Ok(names)
    }
}

pub fn run(args: &Args) -> Status {
    let names = match test_names(args) {
        Ok(names) => names,
        Err(error) => {
            say(format_args!("error: {error}"));
            return Status::Failed;
        }
    };
    let known: BTreeMap<_, _> = KNOWN_FAILURES
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once('\t'))
        .collect();
    let run_test = |name: &String| {
        run_page(&args.folder.join(format!("{name}.html"))).map_err(|error| error.to_string())
    };
    let results: Vec<_> = names.par_iter().map(run_test).collect();
    let mut status = Status::Fine;
    for (name, result) in names.iter().zip(&results) {
        match (result, known.get(name.as_str())) {
            (Ok(()), None) => continue,
            (Err(_), Some(reason)) => println!("known  {name}: {reason}"),
            (Err(error), None) => println!("FAIL   {name}: {error}"),
            (Ok(()), Some(_)) => println!("FIXED  {name}: take it out of xtask/wpt-failures.tsv"),
        }
        if result.is_ok() == known.contains_key(name.as_str()) {
            status = Status::Differs;
        }
    }
    println!(
        "{} of {} pass",
        results.iter().flatten().count(),
        names.len()
    );
    status
}
