//! The tables of onionskin beside every peer, on one thread.

use anyhow::Result;
use onionskin_benches::{Workload, rows};

use crate::peers::PEERS;
use crate::report::{self, Outcome, Report, geometric_mean, grouped};
use crate::{Options, chart, in_checkout, measure};

/// Images, shapes and frames.
pub fn headline(options: &Options) -> Result<()> {
    let rounds = options.rounds.unwrap_or(75);
    let report = compare("peers", &options.select(rows::headline())?, options, rounds)?;
    let images = report
        .outcomes
        .iter()
        .filter(|outcome| outcome.row.starts_with("image/"));
    let ratios: Vec<_> = images.map(Outcome::ratio).collect();
    if !ratios.is_empty() {
        let (count, mean) = (ratios.len(), geometric_mean(&ratios));
        report.note(&format!(
            "Geometric mean of the {count} `image/` rows: **{mean:.2}x** (target 2.2)."
        ));
    }
    report.finish(options, &method(rounds))?;
    if options.docs && !options.avx2 {
        let tsv = std::fs::read_to_string(in_checkout("target/peers.tsv"))?;
        report::write("docs/peers.svg", &chart::svg(&tsv)?)?;
    }
    Ok(())
}

/// Every other feature.
pub fn features(options: &Options) -> Result<()> {
    let rounds = options.rounds.unwrap_or(12);
    let report = compare(
        "peers-features",
        &options.select(rows::features())?,
        options,
        rounds,
    )?;
    let growth = |[small, large]: &[Outcome; 2]| {
        let name = small.row.strip_prefix("growth/")?;
        let (ours, theirs) = (large.ours / small.ours, large.theirs / small.theirs);
        (large.row.strip_suffix(rows::GROWN)? == small.row)
            .then(|| format!("{name} {ours:.1}x ({theirs:.1}x)"))
    };
    let growth: Vec<_> = report.outcomes.array_windows().filter_map(growth).collect();
    if !growth.is_empty() {
        report.note(&format!(
            "Time at ten times the work (the fastest peer's in brackets): {}.",
            growth.join(", ")
        ));
    }
    report.finish(options, &method(rounds))
}

fn method(rounds: u32) -> String {
    format!("Nanoseconds of thread CPU time, least of {rounds} rounds")
}

fn compare(name: &str, rows: &[Workload], options: &Options, rounds: u32) -> Result<Report> {
    onionskin::set_threads(1);
    let mut columns = vec!["Row", "onionskin"];
    if !options.ours {
        columns.extend(PEERS.iter().map(|peer| peer.name));
        columns.extend(["Plain copy", "Ratio", "Target"]);
    }
    let mut report = Report::new(name, options, &columns, rows.iter().map(|row| &*row.name));
    let mut behind_tiny_skia = Vec::new();
    for work in rows {
        let times = measure::row(work, options, rounds)?;
        let mut cells = vec![work.name.clone(), grouped(times.ours)];
        cells.extend(
            PEERS
                .iter()
                .zip(&times.peers)
                .map(|(peer, time)| match peer.modes {
                    Some(_) => time.map_or(String::new(), grouped),
                    None => "missing".to_owned(),
                }),
        );
        cells.push(times.plain_copy.map_or(String::new(), grouped));
        let outcome = measure::fastest(&times.peers).map(|(peer, theirs)| Outcome {
            row: work.name.clone(),
            ours: times.ours,
            peer,
            theirs,
            target: work.target,
        });
        cells.extend(outcome.as_ref().map(Outcome::verdict).unwrap_or_default());
        report.row(cells);
        report.outcomes.extend(outcome);
        report.faults.extend(times.faults);
        if let [.., Some(tiny_skia)] = times.peers[..]
            && tiny_skia < times.ours
        {
            behind_tiny_skia.push(format!("`{}`", work.name));
        }
    }
    if !behind_tiny_skia.is_empty() {
        report.note(&format!(
            "Slower than tiny-skia: {}.",
            behind_tiny_skia.join(", ")
        ));
    }
    let missing: Vec<_> = PEERS
        .iter()
        .filter(|peer| peer.modes.is_none())
        .map(|peer| peer.name)
        .collect();
    if !missing.is_empty() && !options.ours {
        let missing = missing.join(", ");
        report.note(&format!(
            "Missing, so the ratios may be too high: {missing}. See docs/performance.md."
        ));
    }
    Ok(report)
}
