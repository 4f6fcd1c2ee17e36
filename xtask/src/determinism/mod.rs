//! `cargo xtask determinism`: the same frames under every configuration that this machine can run.

mod builds;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use onionskin::cli::Status;
use onionskin::internal::{announce, say};
use rayon::prelude::*;

use crate::shell::{self, command};
use builds::Build;

const LEVELS: [&str; 6] = ["scalar", "sse2", "sse4", "avx2", "avx512", "neon"];
const OTHER_SYSTEMS: [(&str, &str); 2] = [
    ("cargo check for Windows", "x86_64-pc-windows-msvc"),
    ("cargo check for macOS", "aarch64-apple-darwin"),
];
const ZONE: &str = "Asia/Kathmandu";
/// Turkish has a decimal comma and its own upper case of `i`.
const LOCALE: &str = "tr_TR.utf8";
/// How many frames of each scene an unoptimised build is given.
const FEW_FRAMES: &str = "10";

/// Checks that every configuration draws the same bytes
#[derive(clap::Args)]
pub struct Args {
    /// Only the configurations that need no build beyond that of `cargo test`
    #[arg(long)]
    quick: bool,
    /// Only the configurations whose names contain this
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    only: String,
}

struct Configuration {
    name: String,
    build: Build,
    variables: Vec<(&'static str, &'static str)>,
    lacks: Option<&'static str>,
}

/// What one configuration drew.
struct Drawn {
    level: String,
    hashes: BTreeMap<String, String>,
}

impl Configuration {
    fn built(name: &str, build: Build) -> Self {
        Self {
            name: name.to_owned(),
            build,
            variables: Vec::new(),
            lacks: build.lacks(),
        }
    }

    fn set(name: &str, variables: &[(&'static str, &'static str)]) -> Self {
        Self {
            variables: variables.to_vec(),
            ..Self::built(name, Build::Debug)
        }
    }

    fn needing(self, present: bool, lack: &'static str) -> Self {
        Self {
            lacks: (!present).then_some(lack),
            ..self
        }
    }

    fn draw(&self) -> Result<Drawn> {
        let mut program = self.build.make()?;
        program
            .env_remove("ONIONSKIN_SIMD")
            .envs(self.variables.clone());
        if self.build == Build::Unoptimised {
            program.args(["--frames", FEW_FRAMES]);
        }
        let output = shell::read(&mut program)?;
        let (level, lines) = output.split_once('\n').context("no fingerprints")?;
        let pairs = lines.lines().filter_map(|line| line.split_once('\t'));
        let hashes = pairs
            .map(|(name, hash)| (name.to_owned(), hash.to_owned()))
            .collect();
        Ok(Drawn {
            level: level.to_owned(),
            hashes,
        })
    }
}

/// Whether the processor, whose best instruction set is `best`, has `level`.
fn has_level(best: &str, level: &str) -> bool {
    let rank = |name| LEVELS.iter().position(|&known| known == name);
    level == "scalar" || level == best || (best != "neon" && rank(level) < rank(best))
}

fn configurations(best: &str, quick: bool) -> Vec<Configuration> {
    let set = Configuration::set;
    let glibc = |name, off| {
        let x86_glibc = cfg!(all(
            target_env = "gnu",
            target_os = "linux",
            target_arch = "x86_64"
        ));
        set(name, &[("GLIBC_TUNABLES", off)]).needing(x86_glibc, "needs glibc on x86-64")
    };
    let locales = command("locale", &["-a"])
        .output()
        .map(|output| output.stdout);
    let has_locale = String::from_utf8_lossy(&locales.unwrap_or_default()).contains(LOCALE);
    let has_zone = Path::new("/usr/share/zoneinfo").join(ZONE).exists();
    let of_this_family =
        |level: &&str| *level == "scalar" || (*level == "neon") == (best == "neon");
    let levels = LEVELS.into_iter().filter(of_this_family).map(|level| {
        set(
            &format!("SIMD capped at {level}"),
            &[("ONIONSKIN_SIMD", level)],
        )
        .needing(has_level(best, level), "this processor lacks it")
    });
    let mut all: Vec<_> = levels.collect();
    all.extend([
        set("1 thread", &[("ONIONSKIN_THREADS", "1")]),
        set("7 threads", &[("ONIONSKIN_THREADS", "7")]),
        glibc(
            "glibc maths without FMA",
            "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4",
        ),
        glibc(
            "glibc maths with SSE2 alone",
            "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4,-AVX,-SSE4_1",
        ),
        set("Nepal's time zone", &[("TZ", ZONE)]).needing(has_zone, "needs tzdata"),
        set("Turkish locale", &[("LC_ALL", LOCALE)])
            .needing(has_locale, "needs the locale tr_TR.UTF-8"),
    ]);
    if !quick {
        let builds = [
            ("debug, unoptimised", Build::Unoptimised),
            ("release", Build::Release),
            ("release, target-cpu=native", Build::Native),
            ("tiny-skia without simd", Build::PlainTinySkia),
            ("aarch64 under qemu", Build::Arm),
            ("wasm32 in Node.js", Build::Wasm),
        ];
        all.extend(builds.map(|(name, build)| Configuration::built(name, build)));
    }
    all
}

/// Says how `drawn` departs from `baseline`. A `partial` run may leave frames out.
fn difference(baseline: &Drawn, drawn: &Drawn, partial: bool) -> Option<String> {
    let changed = |(name, hash): &(&String, &String)| baseline.hashes.get(*name) != Some(hash);
    let mut changed = drawn.hashes.iter().filter(changed);
    if let Some((first, _)) = changed.next() {
        return Some(format!("{} DIFFER, such as {first}", changed.count() + 1));
    }
    let missing = baseline.hashes.len() - drawn.hashes.len();
    (missing > 0 && (!partial || drawn.hashes.is_empty())).then(|| format!("{missing} MISSING"))
}

fn print_row(name: &str, level: &str, frames: &str, result: &str) {
    announce(format_args!(
        "| {name:30} | {level:7} | {frames:>6} | {result} |"
    ));
}

/// Prints the table.
pub fn run(args: &Args) -> Result<Status> {
    let baseline = Configuration::built("baseline", Build::Debug).draw()?;
    let mut stale = Vec::new();
    for (name, scene) in scenes::all() {
        if let Err(error) = scenes::golden(name)
            .update(false)
            .check_scene(&*scene, &mut ())
        {
            say(error);
            stale.push(name);
        }
    }
    print_row("Configuration", "SIMD", "Frames", "Result");
    print_row(&"-".repeat(30), "-------", "-----:", "------");
    let goldens = match stale[..] {
        [] => "scenes match their goldens".to_owned(),
        _ => format!("goldens DIFFER: {}", stale.join(", ")),
    };
    print_row(
        "debug (the baseline)",
        &baseline.level,
        &baseline.hashes.len().to_string(),
        &goldens,
    );
    let mut chosen = configurations(&baseline.level, args.quick);
    chosen.retain(|configuration| configuration.name.contains(&args.only));
    let mut same = stale.is_empty();
    // Those that share a build run side by side.
    for group in chosen.chunk_by(|a, b| a.build == b.build) {
        let draw = |it: &Configuration| it.lacks.map_or_else(|| Ok(it.draw()), Err);
        let results: Vec<_> = group.par_iter().map(draw).collect();
        for (Configuration { name, build, .. }, result) in group.iter().zip(results) {
            match result {
                Err(lack) => print_row(name, "", "", &format!("not run: {lack}")),
                Ok(drawn) => {
                    let drawn = drawn.with_context(|| name.clone())?;
                    let difference = difference(&baseline, &drawn, build.is_partial());
                    same &= difference.is_none();
                    let frames = drawn.hashes.len().to_string();
                    print_row(
                        name,
                        &drawn.level,
                        &frames,
                        difference.as_deref().unwrap_or("same"),
                    );
                }
            }
        }
    }
    let compiles = args.quick || check_other_systems(&args.only);
    Ok(match (compiles, same) {
        (false, _) => Status::Failed,
        (true, false) => Status::Differs,
        (true, true) => Status::Fine,
    })
}

/// Prints a row for each system that cannot be run here, and says whether none failed.
fn check_other_systems(only: &str) -> bool {
    let mut fine = true;
    for (name, target) in OTHER_SYSTEMS.iter().filter(|(name, _)| name.contains(only)) {
        let compiles = builds::compiles_for(target);
        fine &= compiles != Some(false);
        let result = match compiles {
            Some(true) => "compiles".to_owned(),
            Some(false) => "DOES NOT COMPILE".to_owned(),
            None => format!("not run: needs `rustup target add {target}`"),
        };
        print_row(name, "", "", &result);
    }
    fine
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(hashes: &[(&str, &str)]) -> Drawn {
        let owned = hashes
            .iter()
            .map(|&(name, hash)| (name.to_owned(), hash.to_owned()));
        Drawn {
            level: String::new(),
            hashes: owned.collect(),
        }
    }

    #[test]
    fn a_changed_extra_or_missing_frame_is_a_difference() {
        let baseline = drawn(&[("a", "1"), ("b", "2")]);
        let against = |hashes, partial| difference(&baseline, &drawn(hashes), partial);
        assert_eq!(against(&[("a", "1"), ("b", "2")], false), None);
        assert_eq!(
            against(&[("a", "1"), ("b", "3")], false).unwrap(),
            "1 DIFFER, such as b"
        );
        assert_eq!(against(&[("c", "1")], true).unwrap(), "1 DIFFER, such as c");
        assert_eq!(against(&[("a", "1")], false).unwrap(), "1 MISSING");
        assert_eq!(against(&[("a", "1")], true), None);
        assert_eq!(against(&[], true).unwrap(), "2 MISSING");
    }
}
