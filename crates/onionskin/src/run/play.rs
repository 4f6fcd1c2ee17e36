//! The loop that steps an animation, keeps the chosen frames and gathers its problems.

use std::collections::HashSet;

use tiny_skia::Pixmap;

use super::hash::FrameHasher;
use super::{Animation, Frame, Playback, Problem, RunError, Selection, Settings, Severity};
use crate::{Area, Image, InputEvent};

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
#[non_exhaustive]
pub struct Outcome {
    /// How many frames were kept.
    pub frames: u32,
    /// How many different pictures are among them. One means that nothing moved.
    pub distinct: u32,
    /// Whether nothing was drawn in any of them.
    pub blank: bool,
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
}

/// Runs `animation` and hands `each` the number and picture of every frame that `settings` keeps.
pub fn play(
    animation: &dyn Animation,
    settings: &Settings,
    monitor: &mut dyn Monitor,
    mut each: impl FnMut(u32, &Pixmap) -> Result<(), RunError>,
) -> Result<Outcome, RunError> {
    Run::start(animation, settings, Pass::First, monitor)?
        .keep(|shot| each(shot.frame, shot.picture))
}

/// The picture of one frame.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Shot<'a> {
    /// The frame's number.
    pub frame: u32,
    /// Its pixels.
    pub picture: &'a Pixmap,
    /// The same pixels, as the canvas or image that they are.
    pub image: &'a Image,
    /// An area outside which they are those of the last shot.
    pub changed: Area,
    /// Their [`frame_hash`](super::frame_hash).
    pub hash: u64,
}

impl<'a> Shot<'a> {
    /// `hasher` has seen the earlier shots of the run.
    fn new(frame: u32, image: &'a Image, hasher: &mut FrameHasher) -> Self {
        Self {
            frame,
            picture: image.pixmap(),
            image,
            hash: hasher.hash(image),
            changed: hasher.changed(),
        }
    }
}

/// Which of an animation's runs one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// The one that the user sees.
    First,
    /// A repeat, which prints nothing.
    Repeat,
    /// A repeat that also logs its draw calls.
    Logged,
}

/// An animation that is being played, a frame at a time. [`play`] is the short way to use one.
pub struct Run<'a> {
    playback: Box<dyn Playback + 'a>,
    settings: &'a Settings,
    kept: Selection,
    monitor: &'a mut dyn Monitor,
    made: u32,
    hasher: FrameHasher,
    seen: HashSet<u64>,
    outcome: Outcome,
}

impl<'a> Run<'a> {
    /// Sets `animation` up.
    pub fn start(
        animation: &dyn Animation,
        settings: &'a Settings,
        pass: Pass,
        monitor: &'a mut dyn Monitor,
    ) -> Result<Self, RunError> {
        settings.check()?;
        let playback = match pass {
            Pass::First => animation.start(settings, false),
            _ => animation.start_again(settings, pass == Pass::Logged),
        };
        Ok(Self::of(
            playback.map_err(RunError::Start)?,
            settings,
            monitor,
        ))
    }

    /// Plays something that is already set up, and so may be something that cannot be played twice.
    pub fn of(
        playback: Box<dyn Playback + 'a>,
        settings: &'a Settings,
        monitor: &'a mut dyn Monitor,
    ) -> Self {
        let mut run = Self {
            playback,
            settings,
            kept: settings.selection(),
            monitor,
            made: 0,
            hasher: FrameHasher::default(),
            seen: HashSet::new(),
            outcome: Outcome {
                blank: true,
                ..Outcome::default()
            },
        };
        run.gather_problems();
        run
    }

    /// Makes the next frame and gives its number, or `None` once the last kept frame has been made.
    pub fn step(&mut self) -> Result<Option<u32>, RunError> {
        self.step_with(&[])
    }

    /// As [`step`](Self::step), delivering `events` after those of the settings.
    pub fn step_with(&mut self, events: &[InputEvent]) -> Result<Option<u32>, RunError> {
        let (frame, end) = (self.made, self.kept.end());
        if frame > 0 {
            self.gather_problems();
            self.monitor.progress(frame, end)?;
        }
        if frame == end {
            return Ok(None);
        }
        let scripted = self.settings.frame(frame);
        let events = &[scripted.events, events].concat();
        let made = self.playback.advance(Frame { events, ..scripted });
        self.gather_problems();
        made.map_err(|cause| RunError::Stopped { frame, cause })?;
        self.made += 1;
        Ok(Some(frame))
    }

    /// Whether the settings keep the frame that was made last.
    pub fn is_kept(&self) -> bool {
        self.made > 0 && self.kept.contains(self.made - 1)
    }

    /// The picture of the frame that was made last.
    pub fn shot(&mut self) -> Result<Shot<'_>, RunError> {
        let frame = self.made.saturating_sub(1);
        let picture = self.playback.picture();
        let picture = picture.map_err(|cause| RunError::Stopped { frame, cause })?;
        Ok(Shot::new(frame, picture, &mut self.hasher))
    }

    /// What is being played.
    pub fn playback(&mut self) -> &mut dyn Playback {
        self.playback.as_mut()
    }

    /// Plays to the end, handing `each` the kept frames.
    pub fn keep<E: From<RunError>>(
        mut self,
        mut each: impl FnMut(Shot<'_>) -> Result<(), E>,
    ) -> Result<Outcome, E> {
        while self.step()?.is_some() {
            if self.is_kept() {
                self.keep_one(&mut each)
                    .inspect_err(|_| self.gather_problems())?;
            }
        }
        Ok(self.finish())
    }

    fn keep_one<E: From<RunError>>(
        &mut self,
        each: &mut impl FnMut(Shot<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let blank_so_far = self.outcome.blank;
        let shot = self.shot()?;
        let is_clear = blank_so_far && is_clear(shot.picture);
        let (hash, size) = (shot.hash, (shot.picture.width(), shot.picture.height()));
        each(shot)?;
        self.seen.insert(hash);
        self.outcome.frames += 1;
        self.outcome.size = size;
        self.outcome.blank = blank_so_far && self.playback.is_blank().unwrap_or(is_clear);
        Ok(())
    }

    fn finish(mut self) -> Outcome {
        self.playback.finish();
        self.gather_problems();
        if self.outcome.blank {
            self.warn("every frame is blank: nothing was drawn on the captured canvas".into());
        }
        if let Some(message) = unplayed_input(self.settings) {
            self.warn(message);
        }
        Outcome {
            distinct: self.seen.len() as u32,
            ..self.outcome
        }
    }

    fn gather_problems(&mut self) {
        for problem in self.playback.take_problems() {
            self.note(problem);
        }
    }

    fn warn(&mut self, message: String) {
        self.note(Problem {
            severity: Severity::Warning,
            message,
            frame: None,
        });
    }

    fn note(&mut self, problem: Problem) {
        let known = &mut self.outcome.problems;
        let mut peers = known
            .iter()
            .filter(|known| known.severity == problem.severity);
        if peers.clone().count() < MAX_PROBLEMS
            && peers.all(|known| known.message != problem.message)
        {
            self.monitor.problem(&problem);
            known.push(problem);
        }
    }
}

/// A partial run stops early on purpose, so only a full one can be too short for its input.
fn unplayed_input(settings: &Settings) -> Option<String> {
    let length = settings.frames;
    let frames = settings.input.iter().map(|(frame, _)| frame);
    let late: Vec<u32> = frames.filter(|&frame| frame >= length).collect();
    let last = late.last().filter(|_| settings.only.is_none())?;
    let events = match late.len() {
        1 => "1 input event lies".to_owned(),
        count => format!("{count} input events lie"),
    };
    Some(format!(
        "{events} past the end of the run: its last frame is {}, and the input goes on to frame {last}; --frames {} plays it all",
        length - 1,
        u64::from(*last) + 1
    ))
}

fn is_clear(picture: &Pixmap) -> bool {
    const CLEAR: [u8; 4096] = [0; 4096];
    picture
        .data()
        .chunks(CLEAR.len())
        .all(|bytes| bytes == &CLEAR[..bytes.len()])
}
