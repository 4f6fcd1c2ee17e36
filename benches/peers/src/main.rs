//! Times onionskin beside other CPU rasterizers. Run it with `cargo xtask peers`.

mod chart;
mod games;
mod measure;
mod peers;
mod report;
mod script;
mod tables;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use onionskin_benches::Workload;

/// Times onionskin beside other CPU rasterizers
#[derive(Parser)]
#[command(bin_name = "cargo xtask peers")]
struct Options {
    /// What to measure
    #[arg(value_enum, default_value_t = Table::Headline)]
    table: Table,
    /// For games: goldens, HTML pages, or files whose lines are a name, a page, its root, its canvas
    /// and its input script, between tabs [default: the project's scenes]
    pages: Vec<PathBuf>,
    /// Only the rows whose names contain one of these; writes no files
    #[arg(long, value_name = "TEXT,...", value_delimiter = ',')]
    row: Vec<String>,
    /// How many times to time each row; the least time counts
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Time onionskin alone, for a profiler; writes no files
    #[arg(long)]
    ours: bool,
    /// For games: leave out the other peers, which take most of the time; writes no files
    #[arg(long)]
    blend2d_only: bool,
    /// Hold onionskin, the peers and the C library to AVX2
    #[arg(long)]
    avx2: bool,
    /// Also draw the chart of docs/performance.md from the headline table
    #[arg(long, conflicts_with_all = ["row", "ours", "blend2d_only"])]
    docs: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    /// Images, shapes and frames, with their targets
    Headline,
    /// Every other feature
    Features,
    /// Whole games, from their kept calls
    Games,
    /// Remembering against not, on frames in which everything moves
    Overhead,
    /// One thread against all
    Threads,
    /// Whole runs of the `onionskin` program beside Skia in Node.js
    Job,
    /// Every feature from a page, beside Skia in Node.js
    Pages,
    /// The same and a chart on the npm package, beside @napi-rs/canvas and skia-canvas
    Node,
    /// All of these but `node`, and the first again with --avx2
    All,
}

impl Options {
    /// The rows that were asked for.
    fn select(&self, mut rows: Vec<Workload>) -> Result<Vec<Workload>> {
        let names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
        rows.retain(|row| self.wants(&row.name));
        ensure!(
            !rows.is_empty(),
            "no row matches; the rows are:\n{}",
            names.join("\n")
        );
        Ok(rows)
    }

    fn wants(&self, name: &str) -> bool {
        self.row.is_empty() || self.row.iter().any(|part| name.contains(part))
    }

    fn is_partial(&self) -> bool {
        self.ours || self.blend2d_only || !self.row.is_empty()
    }
}

/// A path from the root of the checkout.
fn in_checkout(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.expect("benches/peers is two folders deep").join(path)
}

/// Runs this program again held to AVX2, which the C library reads only at start-up.
fn rerun_with_avx2(arguments: impl IntoIterator<Item = String>) -> Result<()> {
    let status = Command::new(std::env::current_exe()?)
        .args(arguments)
        .env("ONIONSKIN_SIMD", "avx2")
        .env(
            "GLIBC_TUNABLES",
            "glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512BW,-AVX512DQ,-AVX512CD",
        )
        .status()?;
    ensure!(status.success(), "the run held to AVX2 failed");
    Ok(())
}

fn run(table: Table, options: &Options) -> Result<()> {
    if options.avx2 {
        if !std::env::var("ONIONSKIN_SIMD").is_ok_and(|level| level == "avx2")
            || std::env::var_os("GLIBC_TUNABLES").is_none()
        {
            return rerun_with_avx2(std::env::args().skip(1));
        }
        ensure!(
            onionskin::simd_level()? == "avx2",
            "this processor has no AVX2"
        );
    }
    match table {
        Table::Headline => tables::headline(options),
        Table::Features => tables::features(options),
        Table::Games => games::table(options),
        Table::Overhead => tables::overhead(options),
        Table::Threads => tables::threads(options),
        Table::Job => tables::job(options),
        Table::Pages => tables::pages(options),
        Table::Node => tables::node(options),
        Table::All => {
            let mut held = vec!["--avx2".to_owned()];
            let table = |word| {
                if word == "all" {
                    "headline".into()
                } else {
                    word
                }
            };
            held.extend(std::env::args().skip(1).map(table));
            run(Table::Headline, options)?;
            if onionskin::simd_level()? == "avx512" {
                rerun_with_avx2(held)?;
            }
            let rest = [
                Table::Games,
                Table::Overhead,
                Table::Features,
                Table::Threads,
                Table::Job,
                Table::Pages,
            ];
            rest.into_iter().try_for_each(|table| run(table, options))
        }
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    match run(options.table, &options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
