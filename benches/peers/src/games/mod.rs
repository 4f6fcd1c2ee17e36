//! The table of whole games: their kept calls, played again on every peer that can draw them.

mod kept;
mod list;
mod lower;
mod outline;
pub mod play;
pub mod steps;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use kept::{Kept, Ours};
use onionskin::Changes;
use play::Contender;

use crate::Options;
use crate::measure::{HOPELESS, save_pictures, worst_block};
use crate::peers::PEERS;
use crate::report::{Outcome, Report, geometric_mean, grouped};

/// How many frames, spread over the run, are compared with each peer's.
const CHECKS: usize = 5;

/// The most that a block of this many pixels a side may differ by, in levels. Each peer has its own
/// anti-aliasing and filters, and none averages a reduced image as Chromium does.
const BLOCK: usize = 32;
const TOLERANCE: f64 = 24.0;

/// Nanoseconds a frame.
struct Times {
    ours: f64,
    afresh: f64,
    /// In the order of [`PEERS`]; `None` where a peer is missing or cannot draw the game.
    peers: Vec<Option<f64>>,
}

pub fn table(options: &Options) -> Result<()> {
    onionskin::set_threads(1);
    let mut games = match &options.pages[..] {
        [] => list::scenes()?,
        files => files
            .iter()
            .map(|file| list::at(file))
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect(),
    };
    games.retain(|game| options.wants(&game.name));
    let mut columns = vec!["Game", "Draws", "Changed", "onionskin", "Afresh"];
    columns.extend(PEERS.iter().map(|peer| peer.name).chain([
        "To Blend2D",
        "To fastest",
        "Fastest",
    ]));
    let name = if options.pages.is_empty() {
        "peers-scenes"
    } else {
        "peers-games"
    };
    let mut report = Report::new(
        name,
        options,
        &columns,
        games.iter().map(|game| &*game.name),
    );
    let (rounds, mut ratios, mut notes) = (options.rounds.unwrap_or(7), Vec::new(), Vec::new());
    for game in &games {
        let mut kept = match game.golden().and_then(|folder| Kept::in_golden(&folder)) {
            Ok(kept) => kept,
            Err(error) => {
                notes.push(format!("{} is left out: {error:#}.", game.name));
                continue;
            }
        };
        if kept.without_effects {
            notes.push(format!(
                "{} is played without its shadows and filters, which no peer has.",
                game.name
            ));
        }
        let (changed, pictures) = survey(&kept).with_context(|| game.name.clone())?;
        let times = measure(
            &game.name,
            &mut kept,
            &pictures,
            (options, rounds),
            &mut notes,
        )?;
        if times.peers[0].is_none() && PEERS[0].games.is_some() && !options.ours {
            notes.push(format!(
                "{} has no ratio to Blend2D, which cannot draw it.",
                game.name
            ));
        }
        let mut cells = vec![
            game.name.clone(),
            kept.draws_a_frame().to_string(),
            format!("{:.0}%", changed * 100.0),
        ];
        cells.extend([times.ours, times.afresh].map(grouped));
        cells.extend(
            times
                .peers
                .iter()
                .map(|time| time.map_or(String::new(), grouped)),
        );
        let ratio = |time: Option<f64>| {
            time.map_or(String::new(), |time| format!("{:.2}", time / times.ours))
        };
        let fastest = crate::measure::fastest(&times.peers);
        cells.extend([
            ratio(times.peers[0]),
            ratio(fastest.map(|it| it.1)),
            fastest.map_or("", |it| it.0).to_owned(),
        ]);
        report.row(cells);
        ratios.extend(times.peers[0].map(|time| time / times.ours));
        let outcome = |(peer, theirs)| Outcome {
            row: game.name.clone(),
            ours: times.ours,
            peer,
            theirs,
            target: 1.0,
        };
        report.outcomes.extend(fastest.map(outcome));
    }
    let to_fastest: Vec<_> = report.outcomes.iter().map(Outcome::ratio).collect();
    notes.extend(
        summary("Blend2D", ratios)
            .into_iter()
            .chain(summary("the fastest peer of each", to_fastest)),
    );
    notes.iter().for_each(|note| report.note(note));
    let method = format!(
        "Nanoseconds of thread CPU time a frame after the first, least of {rounds} whole runs; Afresh is onionskin with nothing remembered"
    );
    report.finish(options, &method)
}

/// A frame's number, size and pixels.
type Picture = (usize, [u32; 2], Vec<u8>);

/// The mean share of the picture that may change in a frame, and the frames to check peers by.
fn survey(kept: &Kept) -> Result<(f64, Vec<Picture>)> {
    let count = kept.frames.len();
    ensure!(count > 1, "it needs more than one frame");
    let (mut ours, mut afresh) = (Ours::new(kept, true), Ours::new(kept, false));
    let (mut changes, mut changed, mut pictures) = (Changes::default(), 0.0, Vec::new());
    for frame in 0..count {
        ours.try_play(frame).and(afresh.try_play(frame))?;
        let image = ours.image(frame)?;
        ensure!(
            image.pixmap() == afresh.image(frame)?.pixmap(),
            "remembering changed frame {frame}"
        );
        let pixels: usize = changes.since_last(image).map(|area| area.len()).sum();
        changed += if frame > 0 {
            pixels as f64 / image.pixmap().pixels().len() as f64
        } else {
            0.0
        };
        if (count - 1 - frame).is_multiple_of(count.div_ceil(CHECKS)) {
            pictures.push((frame, [image.width(), image.height()], ours.picture(frame)));
        }
    }
    Ok((changed / (count - 1) as f64, pictures))
}

fn measure(
    name: &str,
    kept: &mut Kept,
    pictures: &[Picture],
    (options, rounds): (&Options, u32),
    notes: &mut Vec<String>,
) -> Result<Times> {
    let (script, count) = (lower::lower(kept)?, kept.frames.len());
    let mut times = Times {
        ours: f64::INFINITY,
        afresh: f64::INFINITY,
        peers: vec![None; PEERS.len()],
    };
    for round in 0..rounds {
        let modes = [(&mut times.ours, true), (&mut times.afresh, false)];
        for (least, remembering) in modes.into_iter().take(if options.ours { 1 } else { 2 }) {
            kept.renew_images();
            let time = time(&mut Ours::new(kept, remembering), count, |_, _| true);
            *least = least.min(time.context("its calls cannot be played")?);
        }
        let fastest = crate::measure::fastest(&times.peers).map_or(0.0, |it| it.1);
        for (index, (peer, least)) in PEERS.iter().zip(&mut times.peers).enumerate() {
            // Blend2D's time is always wanted.
            let asked = index == 0 || !options.blend2d_only;
            let contends = asked && round == 0
                || least.is_some_and(|time| index == 0 || time <= fastest * HOPELESS);
            let Some(start) = peer.games.filter(|_| contends && !options.ours) else {
                continue;
            };
            let mut saved = Ok(());
            let time = time(
                start(&script, options.avx2).as_mut(),
                count,
                |frame, contender| {
                    let Some((_, size, ours)) =
                        pictures.iter().find(|it| it.0 == frame && round == 0)
                    else {
                        return true;
                    };
                    let theirs = contender.picture(frame);
                    let difference = worst_block(size[0] as usize, BLOCK, ours, &theirs);
                    if difference > TOLERANCE {
                        saved = save_pictures(name, *size, [("onionskin", ours), (peer.name, &theirs)]).map(|folder| {
                        notes.push(format!("{name}: {} is left out, as its frame {frame} is off by {difference:.0} levels; see {}.", peer.name, folder.display()));
                    });
                    }
                    difference <= TOLERANCE
                },
            );
            saved?;
            *least = time.map(|time| time.min(least.unwrap_or(time)));
        }
    }
    Ok(times)
}

/// The nanoseconds that a frame after the first takes, if all can be played and `check` passes them.
fn time(
    contender: &mut dyn Contender,
    count: usize,
    mut check: impl FnMut(usize, &mut dyn Contender) -> bool,
) -> Option<f64> {
    contender.play(0)?;
    let (mut total, mut frame) = (0, 1);
    // Reading the clock takes as long as some frames, so they are timed from check to check.
    for last in (1..count).filter(|last| (count - 1 - last).is_multiple_of(count.div_ceil(CHECKS)))
    {
        let start = ThreadTime::now();
        (frame..=last).try_for_each(|frame| contender.play(frame))?;
        (total, frame) = (total + start.elapsed().as_nanos(), last + 1);
        check(last, contender).then_some(())?;
    }
    Some(total as f64 / (count - 1) as f64)
}

fn summary(peer: &str, mut ratios: Vec<f64>) -> Option<String> {
    ratios.sort_by(f64::total_cmp);
    let (least, count) = (*ratios.first()?, ratios.len());
    let (mean, median) = (
        geometric_mean(&ratios),
        ratios[(count - 1) / 2].midpoint(ratios[count / 2]),
    );
    Some(format!(
        "To {peer}, over {count} games: geometric mean **{mean:.2}x**, median {median:.2}x, least {least:.2}x."
    ))
}
