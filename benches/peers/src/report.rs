//! Prints a table as its rows arrive, and files it under `target/`.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::{Options, in_checkout};

/// One line of a `.tsv` file.
pub struct Outcome {
    pub row: String,
    pub ours: f64,
    pub peer: &'static str,
    pub theirs: f64,
    pub target: f64,
}

impl Outcome {
    pub fn ratio(&self) -> f64 {
        self.theirs / self.ours
    }

    /// The ratio as it is printed, to two places, against the target.
    pub fn is_short(&self) -> bool {
        (self.ratio() * 100.0).round() < (self.target * 100.0).round()
    }

    /// The cells for the ratio and the target.
    pub fn verdict(&self) -> [String; 2] {
        let mark = if self.is_short() { "missed " } else { "" };
        [
            format!("{:.2}", self.ratio()),
            format!("{mark}{}", self.target),
        ]
    }
}

/// A Markdown table with notes below it.
pub struct Report {
    name: String,
    widths: Vec<usize>,
    pub outcomes: Vec<Outcome>,
    /// Reasons why the table cannot be trusted.
    pub faults: Vec<String>,
}

impl Report {
    /// Starts the table called `name`, whose first column must have room for `rows`.
    pub fn new<'a>(
        name: &str,
        options: &Options,
        columns: &[&str],
        rows: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut widths: Vec<_> = columns.iter().map(|title| title.len().max(11)).collect();
        widths[0] = rows.map(str::len).max().unwrap_or(0).max(columns[0].len());
        let name = format!("{name}{}", if options.avx2 { "-avx2" } else { "" });
        let report = Self {
            name,
            widths,
            outcomes: Vec::new(),
            faults: Vec::new(),
        };
        report.row(columns.iter().map(|&title| title.to_owned()));
        let rule = |(index, &width): (usize, &usize)| {
            "-".repeat(width - 1) + if index == 0 { "-" } else { ":" }
        };
        let rules: Vec<_> = report.widths.iter().enumerate().map(rule).collect();
        report.row(rules);
        report
    }

    pub fn row(&self, cells: impl IntoIterator<Item = String>) {
        let pad = |(index, (cell, &width)): (usize, (String, &usize))| match index {
            0 => format!("{cell:width$}"),
            _ => format!("{cell:>width$}"),
        };
        let cells: Vec<_> = cells
            .into_iter()
            .zip(&self.widths)
            .enumerate()
            .map(pad)
            .collect();
        println!("| {} |", cells.join(" | "));
    }

    pub fn note(&self, note: &str) {
        println!("\n{note}");
    }

    /// Counts the missed targets, says what ran the table, and writes its files.
    pub fn finish(self, options: &Options, method: &str) -> Result<()> {
        let (all, short) = (
            self.outcomes.len(),
            self.outcomes.iter().filter(|it| it.is_short()).count(),
        );
        let met = if all > 0 {
            format!("{} of {all} targets met. ", all - short)
        } else {
            String::new()
        };
        self.note(&format!(
            "{met}{method}; {}; onionskin at `{}`.",
            processor(),
            onionskin::simd_level()?
        ));
        ensure!(self.faults.is_empty(), "\n{}", self.faults.join("\n"));
        if options.is_partial() {
            return Ok(());
        }
        let mut tsv = String::from("row\tours_ns\tpeer\tpeer_ns\tratio\n");
        for it in &self.outcomes {
            writeln!(
                tsv,
                "{}\t{:.1}\t{}\t{:.1}\t{:.3}",
                it.row,
                it.ours,
                it.peer,
                it.theirs,
                it.ratio()
            )?;
        }
        write(&format!("target/{}.tsv", self.name), &tsv)
    }
}

/// Writes a file, named from the root of the checkout, and says so.
pub fn write(name: &str, text: &str) -> Result<()> {
    let path = in_checkout(name);
    fs::create_dir_all(path.parent().expect("a file in the checkout"))?;
    fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    println!("Wrote {name}");
    Ok(())
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    libm::exp(ratios.iter().map(|&ratio| libm::log(ratio)).sum::<f64>() / ratios.len() as f64)
}

/// A whole number with thousands separators.
pub fn grouped(value: f64) -> String {
    let digits = format!("{value:.0}");
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    name.map_or(std::env::consts::ARCH, |(_, name)| name)
        .to_owned()
}
