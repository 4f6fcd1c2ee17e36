//! The table of one thread against all of them.

use std::time::Instant;

use anyhow::{Result, ensure};
use onionskin_benches::{Ours, Player, rows};

use crate::Options;
use crate::report::{Outcome, Report, grouped};

/// Times heavy and light frames by the wall clock, and checks that the bytes are the same.
pub fn threads(options: &Options) -> Result<()> {
    let (rows, rounds) = (
        options.select(rows::threaded())?,
        options.rounds.unwrap_or(25),
    );
    let cores = std::thread::available_parallelism()?.get();
    let columns = [
        "Frame",
        "1 thread",
        &format!("{cores} threads"),
        "Ratio",
        "Target",
    ];
    let mut report = Report::new(
        "peers-threads",
        options,
        &columns,
        rows.iter().map(|row| &*row.name),
    );
    for work in &rows {
        let mut player = Ours::new(work);
        let mut pictures = [1, cores].map(|_| Vec::new());
        let mut least = [f64::INFINITY; 2];
        for round in 0..=rounds {
            for (side, threads) in [1, cores].into_iter().enumerate() {
                onionskin::set_threads(threads);
                let start = Instant::now();
                for batch in &work.batches {
                    player.play(batch);
                    if round == 0 {
                        pictures[side].push(player.picture());
                    }
                }
                least[side] =
                    least[side].min(start.elapsed().as_nanos() as f64 / work.units as f64);
            }
        }
        ensure!(
            pictures[0] == pictures[1],
            "{}: threads changed the pixels",
            work.name
        );
        let [one, all] = least;
        let outcome = Outcome {
            row: work.name.clone(),
            ours: all,
            peer: "1 thread",
            theirs: one,
            target: work.target,
        };
        report.row(
            [work.name.clone(), grouped(one), grouped(all)]
                .into_iter()
                .chain(outcome.verdict()),
        );
        report.outcomes.push(outcome);
    }
    let method = format!(
        "The same bytes on both sides. Wall-clock nanoseconds a frame, least of {rounds} rounds"
    );
    report.finish(options, &method)
}
