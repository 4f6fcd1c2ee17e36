//! `chromium`: draws random canvas programs here and in Chromium, and says how many look alike.

mod programs;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use onionskin::cli::Status;
use onionskin::internal::announce;
use onionskin::output::{encode_png, frame_file_name};
use onionskin::run::play;
use onionskin::{Image, Random, Settings, to_rgba_image};
use onionskin_golden::likeness::{Mode, compare};
use onionskin_page::Page;

use crate::shell;

/// Compare random canvas programs with Chromium's pictures of them
///
/// Needs `chromium` and `node` on PATH, the Liberation 2 fonts, and playwright-core where Node finds it.
/// Each program that differs is left in target/chromium/ as a page, with both pictures.
#[derive(clap::Args)]
pub struct Args {
    /// How many programs to draw
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    count: u32,
    /// Chooses the programs
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut random = Random::new(args.seed);
    let programs: Vec<_> = (0..args.count)
        .map(|_| programs::next(&mut random))
        .collect();
    let folder = scenes::project().join("target/chromium");
    let (all, theirs, differing) = (
        folder.join("all.html"),
        folder.join("theirs"),
        folder.join("differing"),
    );
    if differing.exists() {
        fs::remove_dir_all(&differing)?;
    }
    shell::write(&all, page(&programs))?;
    draw_in_chromium(&all, &theirs, args.count)?;

    let mut pictures = Vec::new();
    let settings = Settings::default().with_frames(args.count);
    let outcome = play(&Page::new(&all), &settings, &mut (), |_, picture| {
        pictures.push(picture.clone());
        Ok(())
    })?;
    ensure!(
        !outcome.has_errors(),
        "a program failed: {:?}",
        outcome.problems
    );

    let mut tally = Tally::default();
    for ((index, program), ours) in (0..).zip(&programs).zip(pictures) {
        let file = theirs.join(frame_file_name(index));
        let reference = Image::open(&file)?.to_rgba_image();
        let mode = if program.contains("Text(") {
            Mode::Loose
        } else {
            Mode::Like
        };
        let likeness = compare(&reference, &to_rgba_image(&ours), mode);
        tally.add(program, likeness.alike);
        if !likeness.alike {
            announce(format_args!("{index:05} {likeness}"));
            let kept = |ending: &str| differing.join(format!("{index:05}{ending}"));
            shell::write(&kept(".html"), page(std::slice::from_ref(program)))?;
            shell::write(&kept("-ours.png"), encode_png(&ours))?;
            fs::copy(file, kept("-chromium.png"))?;
        }
    }
    tally.print();
    announce(format_args!(
        "those that differ are in {}",
        differing.display()
    ));
    // Some always differ along curves, so that is a finding and not a failure.
    Ok(Status::Fine)
}

/// A page that draws one program a frame, each on a reset canvas.
fn page(programs: &[String]) -> String {
    let functions: String = programs
        .iter()
        .map(|program| format!("() => {{\n{program}}},\n"))
        .collect();
    format!(
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<canvas width=\"160\" height=\"120\"></canvas>\n<script>\n\
         const canvas = document.querySelector('canvas');\nconst ctx = canvas.getContext('2d');\n{}\n\
         const programs = [\n{functions}];\n\
         requestAnimationFrame(function next() {{\n  if (programs.length > 1) requestAnimationFrame(next);\n  \
         ctx.reset();\n  programs.shift()();\n}});\n</script>\n",
        programs::PRELUDE
    )
}

fn draw_in_chromium(page: &Path, folder: &Path, frames: u32) -> Result<()> {
    let only: Vec<_> = (0..frames).map(|frame| frame.to_string()).collect();
    let mut node = shell::command(
        "node",
        &["fixtures/browser-frames.cjs", "--only", &only.join(",")],
    );
    shell::run(node.arg(page).arg(folder))
        .context("Chromium did not draw the programs; --help says what it needs")
}

/// How many programs were alike and how many there were: in all, and for each member of `ctx` used.
#[derive(Default)]
struct Tally<'a> {
    all: (u32, u32),
    members: BTreeMap<&'a str, (u32, u32)>,
}

impl<'a> Tally<'a> {
    fn add(&mut self, program: &'a str, alike: bool) {
        let count =
            |(good, all): &mut (u32, u32)| (*good, *all) = (*good + u32::from(alike), *all + 1);
        count(&mut self.all);
        let members = program
            .split("ctx.")
            .skip(1)
            .filter_map(|rest| rest.split([' ', '(']).next());
        for member in members.collect::<std::collections::BTreeSet<_>>() {
            count(self.members.entry(member).or_default());
        }
    }

    fn print(&self) {
        let percent = |(good, all): (u32, u32)| 100.0 * f64::from(good) / f64::from(all);
        let mut rows: Vec<_> = self
            .members
            .iter()
            .map(|(&name, &counts)| (name, counts))
            .collect();
        rows.sort_by(|a, b| percent(b.1).total_cmp(&percent(a.1)));
        for (name, counts @ (good, all)) in rows.into_iter().chain([("all programs", self.all)]) {
            announce(format_args!(
                "{name:<26}{good:>6} of {all:<6}{:>6.1}%",
                percent(counts)
            ));
        }
    }
}
