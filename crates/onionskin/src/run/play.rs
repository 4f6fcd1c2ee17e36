//! The loop that steps an animation, keeps the chosen frames and gathers its problems.

use tiny_skia::Pixmap;

use super::{Animation, Playback, Problem, RunError, Settings, Severity};

/// Problems of one severity past this many are dropped.
const MAX_PROBLEMS: usize = 100;

/// Watches a run. `()` is a monitor that does nothing.
pub trait Monitor {
    /// Called after each frame. An error, such as [`RunError::Interrupted`], ends the run.
    fn progress(&mut self, _done: u32, _total: u32) -> Result<(), RunError> {
        Ok(())
    }

    /// Called once for each distinct problem, when it first happens.
    fn problem(&mut self, _problem: &Problem) {}
}

impl Monitor for () {}

/// How a run that reached its last frame went.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// How many frames were kept.
    pub frames: u32,
    /// The width and height of the last of them.
    pub size: (u32, u32),
    /// Each distinct problem, in the order they came.
    pub problems: Vec<Problem>,
}

impl Outcome {
    /// Whether any problem was an error.
    pub fn has_errors(&self) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.severity == Severity::Error)
    }

    fn note(&mut self, problems: Vec<Problem>, monitor: &mut dyn Monitor) {
        for problem in problems {
            let mut peers = self
                .problems
                .iter()
                .filter(|known| known.severity == problem.severity);
            if peers.clone().count() < MAX_PROBLEMS
                && peers.all(|known| known.message != problem.message)
            {
                monitor.problem(&problem);
                self.problems.push(problem);
            }
        }
    }
}

/// Runs `animation` and hands `each` the number and picture of every frame that `settings` keeps.
pub fn play(
    animation: &dyn Animation,
    settings: &Settings,
    monitor: &mut dyn Monitor,
    mut each: impl FnMut(u32, &Pixmap) -> Result<(), RunError>,
) -> Result<Outcome, RunError> {
    settings.check()?;
    let kept = settings.selection();
    let mut playback = animation.start(settings, false).map_err(RunError::Start)?;
    let mut outcome = Outcome {
        frames: kept.count(),
        ..Outcome::default()
    };
    outcome.note(playback.take_problems(), monitor);

    let (mut blank, mut size) = (true, (0, 0));
    let mut make = |playback: &mut dyn Playback, frame: u32| {
        let stopped = |cause| RunError::Stopped { frame, cause };
        playback.advance(settings.frame(frame)).map_err(stopped)?;
        if kept.contains(frame) {
            let picture = playback.picture().map_err(stopped)?;
            blank = blank && is_blank(picture);
            size = (picture.width(), picture.height());
            each(frame, picture)?;
        }
        Ok(())
    };
    for frame in 0..kept.end() {
        let made = make(playback.as_mut(), frame);
        outcome.note(playback.take_problems(), monitor);
        made.and_then(|()| monitor.progress(frame + 1, kept.end()))?;
    }

    playback.finish();
    outcome.note(playback.take_problems(), monitor);
    if blank {
        let message =
            "every frame is blank (fully transparent): nothing was drawn on the captured canvas"
                .to_owned();
        outcome.note(
            vec![Problem {
                severity: Severity::Warning,
                message,
                frame: None,
            }],
            monitor,
        );
    }
    Ok(Outcome { size, ..outcome })
}

fn is_blank(picture: &Pixmap) -> bool {
    const CLEAR: [u8; 4096] = [0; 4096];
    picture
        .data()
        .chunks(CLEAR.len())
        .all(|bytes| bytes == &CLEAR[..bytes.len()])
}
