//! Explains a failed check by running the scene again beside the golden's own calls.

mod case;
mod notes;

use onionskin::Image;
use onionskin::call::Operand;
use onionskin::internal::{Pass, Run, Shot};
use onionskin::run::{Animation, Monitor, RunError, Selection};

use crate::blame::History;
use crate::diff::Fold;
use crate::job::Job;
use crate::store::{Manifest, Print, Stored};
use crate::trace::Stacks;
use crate::{Error, Mismatch};
pub(crate) use case::{Actual, Case};

/// Finding the stack behind a call is slow. It is done for this many calls from the start, for the
/// frames just before the first that differs, and for this many calls in the frames of the report.
const TRACED_AT_FIRST: usize = 20_000;
const TRACED_BEFORE: u32 = 2;
const TRACED_FOR_REPORT: usize = 250_000;
/// Of frames that cannot be made again, this many bytes are kept for the report.
const KEPT_BYTES: usize = 256 << 20;

/// What the run that was held against the golden found.
#[derive(Default)]
pub(crate) struct FirstRun {
    /// Its own frames, in order.
    pub prints: Vec<Print>,
    /// The frames that differ, in order.
    pub differing: Vec<u32>,
    /// The picture of the first of them, which a scene that is not repeatable would not give again.
    /// If there can be no second run, the frame before it and more of them too.
    kept: Vec<(u32, Image)>,
}

impl FirstRun {
    pub fn add(
        &mut self,
        job: &Job<'_>,
        manifest: &Manifest,
        print: Print,
        shot: Shot<'_>,
        passes: bool,
    ) {
        let (is_only_run, none_differ) = (job.animation().is_none(), self.differing.is_empty());
        if none_differ && passes {
            self.kept.clear();
        }
        let is_wanted = match passes {
            true => is_only_run && none_differ,
            false if is_only_run => {
                let is_first_key = || !self.differing.iter().any(|&frame| manifest.is_key(frame));
                none_differ
                    || self.kept.len() * shot.picture.data().len() < KEPT_BYTES
                    || manifest.is_key(shot.frame) && is_first_key()
            }
            false => none_differ,
        };
        self.kept
            .extend(is_wanted.then(|| (shot.frame, shot.image.clone())));
        self.differing.extend((!passes).then_some(shot.frame));
        self.prints.push(print);
    }
}

pub(crate) fn explain(
    job: &Job<'_>,
    golden: &Stored,
    first_run: &FirstRun,
    monitor: &mut dyn Monitor,
) -> Result<Mismatch, Error> {
    let listing = job.listing();
    let new_case = || {
        Case::new(
            &listing,
            golden,
            &first_run.prints,
            &first_run.differing,
            Some(&job.command),
        )
    };
    let mut case = new_case();
    let Some(animation) = job.animation() else {
        for (frame, image) in &first_run.kept {
            if case.wants(*frame) {
                let picture = &job.rgba(image.pixmap());
                case.examine(&Actual {
                    frame: *frame,
                    picture,
                    calls: None,
                    history: None,
                });
            }
        }
        return Ok(case.close());
    };
    let mut outcome = run_again(job, animation, first_run, &mut case, None, monitor);
    if outcome.is_ok() && !case.untraced.is_empty() {
        // The cause was drawn long before it showed. Now it is known when.
        let frames = case.untraced.iter().copied().collect();
        case = new_case();
        outcome = run_again(job, animation, first_run, &mut case, Some(&frames), monitor);
    }
    match outcome {
        Err(Error::Run(RunError::Interrupted)) => return Err(RunError::Interrupted.into()),
        Err(error) => case.note(format!(
            "The second run, which finds the draw calls, stopped early: {error}"
        )),
        Ok(()) => {}
    }
    Ok(case.close())
}

/// Shows `case` the frames that it wants. Unless told which more frames to trace, it stops as soon
/// as the case turns out to need some.
fn run_again(
    job: &Job<'_>,
    animation: &dyn Animation,
    first_run: &FirstRun,
    case: &mut Case<'_>,
    also_traced: Option<&Selection>,
    monitor: &mut dyn Monitor,
) -> Result<(), Error> {
    let (stacks, mut quiet, first) = (Stacks::default(), (), first_run.differing[0]);
    let recorder = stacks.recorder();
    stacks.set_tracing(true);
    let mut run =
        recorder.during(|| Run::start(animation, &job.settings, Pass::Logged, &mut quiet))?;
    let (mut fold, mut history) = (Fold::default(), History::default());
    let (mut calls_so_far, mut calls_for_report, mut traced) = (0, 0, Vec::new());
    let mut is_repeatable = true;
    for frame in 0..job.settings.selection().end() {
        if frame >= case.end() {
            break;
        }
        let is_tracing = calls_so_far < TRACED_AT_FIRST
            || (first.saturating_sub(TRACED_BEFORE)..=first).contains(&frame)
            || also_traced.is_some_and(|frames| frames.contains(frame))
            || case.wants(frame) && (case.needs(frame) || calls_for_report < TRACED_FOR_REPORT);
        traced.extend(is_tracing.then_some(frame));
        stacks.set_tracing(is_tracing);
        run.playback().set_tracing(is_tracing);
        recorder.during(|| run.step())?;
        let log = recorder.during(|| run.playback().take_log());
        history.push(frame, if is_tracing { log } else { Vec::new() });

        let shot = case
            .wants(frame)
            .then(|| recorder.during(|| run.shot()))
            .transpose()?;
        let calls = recorder.take();
        calls_so_far += calls.len();
        calls_for_report += if shot.is_some() { calls.len() } else { 0 };
        calls.into_iter().for_each(|call| fold.add(call));
        let canvas = shot.and_then(|shot| recorder.canvas_of(shot.image));
        fold.end_frame(&canvas.map_or(Operand::None, Operand::Canvas));

        if let Some(shot) = shot {
            let print = case.golden.manifest.print_of(shot);
            let earlier = first_run
                .prints
                .binary_search_by_key(&frame, |print| print.frame);
            let is_as_before = earlier.is_ok_and(|at| first_run.prints[at] == print);
            if !is_as_before && std::mem::take(&mut is_repeatable) {
                case.note(format!(
                    "Frame {frame} came out differently on a second run: the scene depends on something other than its settings."
                ));
            }
            let picture = first_run.kept.iter().find(|kept| kept.0 == frame);
            case.examine(&Actual {
                frame,
                picture: &job.rgba(picture.map_or(shot.picture, |kept| kept.1.pixmap())),
                calls: Some((&fold, &stacks)).filter(|_| is_as_before),
                history: Some(&history),
            });
            case.untraced
                .retain(|frame| also_traced.is_none() && !traced.contains(frame));
            if !case.untraced.is_empty() {
                break;
            }
        }
        monitor.progress(frame + 1, case.end().max(frame + 1))?;
    }
    Ok(())
}
