//! The tables of the `onionskin` program beside Skia in Node.js, both running the same page.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use onionskin::Image;
use onionskin_benches::rows::{self, Alpha, Placing};
use onionskin_benches::{Op, Workload};

use crate::report::{Outcome, Report, grouped};
use crate::{Options, in_checkout, measure, script};

/// How many nanoseconds of drawing a timed page should add to its start-up.
const ENOUGH: f64 = 2e8;

#[derive(Clone, Copy)]
enum Program {
    Onionskin,
    Skia,
}

const BOTH: [Program; 2] = [Program::Onionskin, Program::Skia];

fn scratch(name: &str) -> PathBuf {
    in_checkout("target/peers-pages").join(name)
}

/// The wall-clock nanoseconds from a command's start to its exit.
fn timed(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let output = command
        .output()
        .with_context(|| format!("cannot start {command:?}"))?;
    let elapsed = start.elapsed();
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{command:?} failed (docs/performance.md says what to install):\n{errors}"
    );
    Ok(elapsed.as_nanos() as f64)
}

/// The nanoseconds of CPU time that finished commands have used.
fn children_cpu_time() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_nanoseconds() as f64)
}

impl Program {
    fn folder(self) -> PathBuf {
        scratch(["onionskin", "skia"][self as usize])
    }

    /// The program, held to one core.
    fn command(self) -> Command {
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", "0"]);
        match self {
            Self::Onionskin => command.arg(in_checkout("target/release/onionskin")),
            Self::Skia => command
                .arg("node")
                .arg(in_checkout("benches/peers/skia.cjs")),
        };
        command
    }

    /// Times a run of `page` up to the end of `frames`, which are written as PNGs.
    fn render(self, page: &Path, frames: Range<usize>) -> Result<f64> {
        let (folder, Range { start, end }) = (self.folder(), frames);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        let mut command = self.command();
        match self {
            Self::Onionskin => {
                let only = format!("{start}..{end}");
                command
                    .arg("render")
                    .arg(page)
                    .args(["--only", &only, "--out"])
                    .arg(folder)
            }
            Self::Skia => command
                .arg(page)
                .arg(folder)
                .args([start, end].map(|n| n.to_string())),
        };
        timed(&mut command)
    }

    fn picture(self, frame: usize) -> Result<Vec<u8>> {
        let image = Image::open(self.folder().join(format!("{frame:05}.png")))?;
        Ok(image.pixmap().data().to_vec())
    }

    fn bytes_written(self) -> Result<f64> {
        let sizes = fs::read_dir(self.folder())?.map(|entry| Ok(entry?.metadata()?.len() as f64));
        sizes.sum()
    }

    /// The CPU time of one draw or frame: a long run less a short one, so start-up cancels out.
    fn time_per_unit(self, work: &Workload, page: &Path, rounds: u32) -> Result<f64> {
        let batches = work.batches.len();
        let run = |passes: usize| -> Result<f64> {
            let before = children_cpu_time()?;
            self.render(page, passes * batches - 1..passes * batches)?;
            Ok(children_cpu_time()? - before)
        };
        let (mut short, mut passes) = (run(1)?, 3);
        let mut long = run(passes)?;
        while long - short < ENOUGH {
            let factor = (1.3 * ENOUGH / (long - short).max(1.0)).clamp(2.0, 20.0);
            passes = (passes as f64 * factor) as usize;
            long = run(passes)?;
        }
        for _ in 1..rounds {
            (short, long) = (short.min(run(1)?), long.min(run(passes)?));
        }
        Ok((long - short) / ((passes - 1) * work.units) as f64)
    }
}

/// Whole runs, from the start of the process to the last PNG.
pub fn job(options: &Options) -> Result<()> {
    let rounds = options.rounds.unwrap_or(5);
    let ground = in_checkout("fixtures/scenes/scrolling-ground.html");
    let colorful = rows::images("", 32, Alpha::Soft, Placing::Rotated);
    let colorful = script::write_page(&colorful, &scratch("page"))?;
    let jobs = [
        ("scrolling-ground.html, 170 frames", &ground, 170, 8.0),
        ("Over 256 colours, 816x624, 20 frames", &colorful, 20, 1.0),
        ("Start-up: scrolling-ground.html, 1 frame", &ground, 1, 1.0),
    ];
    let columns = [
        "Job",
        "onionskin ms",
        "Skia ms",
        "Ratio",
        "Target",
        "onionskin KB",
        "Skia KB",
        "Size",
    ];
    let mut report = Report::new("peers-job", options, &columns, jobs.iter().map(|job| job.0));
    for (name, page, frames, target) in jobs.into_iter().filter(|job| options.wants(job.0)) {
        let mut least = [f64::INFINITY; 2];
        for program in BOTH.repeat(rounds as usize) {
            let time = program.render(page, 0..frames)?;
            least[program as usize] = least[program as usize].min(time);
        }
        if page == &ground {
            let [ours, theirs] = BOTH.map(|program| program.picture(frames - 1));
            ensure!(ours? == theirs?, "{name}: Skia drew another picture");
        }
        let [ours, theirs] = least;
        let outcome = Outcome {
            row: name.to_owned(),
            ours,
            peer: "Skia",
            theirs,
            target,
        };
        let sizes = [BOTH[0].bytes_written()?, BOTH[1].bytes_written()?];
        let mut cells = vec![name.to_owned(), grouped(ours / 1e6), grouped(theirs / 1e6)];
        cells.extend(outcome.verdict());
        cells.extend(sizes.map(|size| grouped(size / 1e3)));
        cells.push(format!("{:.2}x", sizes[0] / sizes[1]));
        report.row(cells);
        report.outcomes.push(outcome);
    }
    if options.wants("golden") {
        report.note(&golden_cost(&ground, rounds)?);
    }
    if options.wants("memory") {
        let [few, many] = [100, 10_000].map(|frames| peak_megabytes(&ground, frames));
        report.note(&format!(
            "Peak memory writing 100 frames of it: {:.1} MB; 10,000 frames: {:.1} MB.",
            few?, many?
        ));
    }
    report.finish(
        options,
        &format!("Wall clock from process start on one core, least of {rounds} runs"),
    )
}

fn golden_cost(page: &Path, rounds: u32) -> Result<String> {
    let test = || {
        let mut command = Program::Onionskin.command();
        command
            .arg("test")
            .arg(page)
            .args(["--frames", "170", "--golden"])
            .arg(scratch("golden"));
        command
    };
    timed(test().arg("--update").env_remove("CI"))?;
    let (mut checking, mut rendering) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..rounds {
        checking = checking.min(timed(&mut test())?);
        rendering = rendering.min(Program::Onionskin.render(page, 0..170)?);
    }
    let (ms, share) = (checking / 1e6, checking / rendering);
    Ok(format!(
        "Checking `scrolling-ground.html` against 170 golden frames takes {ms:.0} ms, {share:.2}x the time of rendering them."
    ))
}

/// The most memory that a render held, by GNU time.
fn peak_megabytes(page: &Path, frames: usize) -> Result<f64> {
    let (file, folder) = (scratch("peak"), scratch("long"));
    let mut command = Command::new("time");
    command.args(["--format", "%M", "--output"]).arg(&file);
    command
        .arg(in_checkout("target/release/onionskin"))
        .arg("render")
        .arg(page);
    timed(
        command
            .args(["--frames", &frames.to_string(), "--out"])
            .arg(&folder),
    )?;
    fs::remove_dir_all(folder)?;
    Ok(fs::read_to_string(file)?.trim().parse::<f64>()? * 1024.0 / 1e6)
}

fn page_rows(options: &Options) -> Result<Vec<Workload>> {
    let mut rows = [rows::headline(), rows::features()].concat();
    rows.retain(|row| !row.name.starts_with("growth/") && !matches!(row.batches[0][0], Op::Decode));
    options.select(rows)
}

/// The page rows and a chart on the npm package, which `node.cjs` times beside two others.
pub fn node(options: &Options) -> Result<()> {
    let (folder, mut list) = (scratch("node"), String::new());
    for work in page_rows(options)? {
        let page = script::write_page(&work, &folder.join(&work.name))?;
        let (page, frames) = (page.display(), work.batches.len());
        list += &format!("{}\t{page}\t{frames}\t{}\n", work.name, work.units);
    }
    fs::write(folder.join("rows.tsv"), list)?;
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", "0", "node"]);
    command.args([in_checkout("benches/peers/node.cjs"), folder]);
    command.args(options.rounds.map(|rounds| rounds.to_string()));
    ensure!(
        command.status()?.success(),
        "{command:?} failed (docs/node.md says what to install)"
    );
    Ok(())
}

/// The rows of the other tables, drawn by a script.
pub fn pages(options: &Options) -> Result<()> {
    let rounds = options.rounds.unwrap_or(2);
    let rows = page_rows(options)?;
    let columns = ["Row", "onionskin", "Skia", "Ratio", "Target"];
    let mut report = Report::new(
        "peers-pages",
        options,
        &columns,
        rows.iter().map(|row| &*row.name),
    );
    for work in &rows {
        let page = script::write_page(work, &scratch("page"))?;
        let ours = Program::Onionskin.time_per_unit(work, &page, rounds)?;
        if options.ours {
            report.row([work.name.clone(), grouped(ours)]);
            continue;
        }
        let [expected, actual] =
            BOTH.map(|program| program.render(&page, 0..1).and_then(|_| program.picture(0)));
        report
            .faults
            .extend(measure::check(work, "Skia", &expected?, &actual?)?);
        let theirs = Program::Skia.time_per_unit(work, &page, rounds)?;
        let outcome = Outcome {
            row: work.name.clone(),
            ours,
            peer: "Skia",
            theirs,
            target: rows::FLOOR,
        };
        report.row(
            [work.name.clone(), grouped(ours), grouped(theirs)]
                .into_iter()
                .chain(outcome.verdict()),
        );
        report.outcomes.push(outcome);
    }
    report.finish(
        options,
        "Nanoseconds of CPU time on one core, script included, start-up left out",
    )
}
