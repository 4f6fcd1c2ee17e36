//! The table of what comparing costs where it can save nothing.

use anyhow::Result;
use cpu_time::ThreadTime;
use onionskin_benches::{Ours, Player, rows};

use crate::Options;
use crate::report::{Outcome, Report, grouped};

/// Enough frames in a row for comparing to rest and try again several times.
const FRAMES: usize = 200;

/// Times frames in which everything moves, with the default and with nothing remembered.
pub fn overhead(options: &Options) -> Result<()> {
    onionskin::set_threads(1);
    let (rows, rounds) = (
        options.select(rows::moving())?,
        options.rounds.unwrap_or(15),
    );
    let columns = ["Frame", "Afresh", "Default", "Ratio", "Target"];
    let mut report = Report::new(
        "peers-overhead",
        options,
        &columns,
        rows.iter().map(|row| &*row.name),
    );
    for work in &rows {
        let (mut player, mut least) = (Ours::new(work), [f64::INFINITY; 2]);
        for _ in 0..rounds {
            for (least, remembering) in least.iter_mut().zip([false, true]) {
                player.set_remembering(remembering);
                let start = ThreadTime::now();
                work.batches
                    .iter()
                    .cycle()
                    .take(FRAMES)
                    .for_each(|batch| player.play(batch));
                *least = least.min(start.elapsed().as_nanos() as f64 / FRAMES as f64);
            }
        }
        let [theirs, ours] = least;
        let outcome = Outcome {
            row: work.name.clone(),
            ours,
            peer: "afresh",
            theirs,
            target: 0.95,
        };
        report.row(
            [work.name.clone(), grouped(theirs), grouped(ours)]
                .into_iter()
                .chain(outcome.verdict()),
        );
        report.outcomes.push(outcome);
    }
    report.finish(
        options,
        &format!(
            "Nanoseconds of thread CPU time a frame over {FRAMES} frames, least of {rounds} rounds"
        ),
    )
}
