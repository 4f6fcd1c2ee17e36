//! Frames that are pushed one at a time, by a program that cannot be run again.
//!
//! Their calls are kept as they are made. Playing those is the second run that recording and
//! explaining need.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use onionskin::call::{Call, Entered, Method, Operand, Player, Recorder};
use onionskin::internal::FrameHasher;
use onionskin::run::{Animation, AnyError, Frame, Playback, Problem, RunError};
use onionskin::{Image, LoggedCall, Settings};
use onionskin_canvas::internal::ContextInternals;
use rustc_hash::FxHashSet;

use crate::trace::Stacks;

/// Keeps the calls of canvases, and the lines that made them, for as long as it or its
/// [`Footage`] lives.
///
/// ```no_run
/// use onionskin::{Context, ImageSource};
///
/// let tape = onionskin_golden::Tape::new();
/// let _entered = tape.enter();
/// let (mut ctx, mut footage) = (Context::new(64, 64)?, tape.footage());
/// for frame in 0..10 {
///     ctx.fill_rect(f64::from(frame), 0.0, 8.0, 8.0);
///     footage.push(ctx.image().expect("the canvas has pixels"));
/// }
/// onionskin_golden::assert_scene("slide", footage);
/// # Ok::<(), onionskin::Error>(())
/// ```
#[derive(Clone)]
pub struct Tape(Rc<Spool>);

struct Spool {
    recorder: Recorder,
    stacks: Stacks,
    calls: RefCell<Vec<Call>>,
}

impl Tape {
    /// A tape with no canvases.
    pub fn new() -> Self {
        let stacks = Stacks::default();
        stacks.set_tracing(true);
        Self(Rc::new(Spool {
            recorder: stacks.recorder(),
            stacks,
            calls: RefCell::default(),
        }))
    }

    /// Tapes every canvas that this thread makes until the result is dropped.
    #[must_use]
    pub fn enter(&self) -> Entered {
        self.0.recorder.enter()
    }

    /// Says whether to keep the lines behind the calls that follow, which it does at first.
    pub fn set_tracing(&self, on: bool) {
        self.0.stacks.set_tracing(on);
    }

    /// How many calls it holds.
    pub fn calls(&self) -> usize {
        self.0.calls.borrow().len() + self.0.recorder.waiting()
    }

    /// Starts a series of frames. It holds the calls that lead to them, and no others.
    pub fn footage(&self) -> Footage {
        Footage {
            tape: self.clone(),
            pushed: Vec::new(),
            hasher: FrameHasher::default(),
        }
    }
}

impl Default for Tape {
    fn default() -> Self {
        Self::new()
    }
}

/// The frames pushed so far, as an [`Animation`] to check or record.
pub struct Footage {
    tape: Tape,
    pushed: Vec<Pushed>,
    hasher: FrameHasher,
}

#[derive(Clone)]
struct Pushed {
    /// How many of the tape's calls came before it.
    end: usize,
    shows: Operand,
    hash: u64,
}

impl Footage {
    /// Adds a frame. A picture that is not a taped canvas, or a snapshot of one, is kept as pixels.
    pub fn push(&mut self, picture: &Image) {
        let (spool, hash) = (&self.tape.0, self.hasher.hash(picture));
        let same = self.pushed.last().filter(|last| last.hash == hash);
        let shows = match (spool.recorder.canvas_of(picture), same) {
            (Some(canvas), _) => Operand::Canvas(canvas),
            (
                None,
                Some(Pushed {
                    shows: pixels @ Operand::Image(_),
                    ..
                }),
            ) => pixels.clone(),
            (None, _) => Operand::Image(picture.clone()),
        };
        let mut calls = spool.calls.borrow_mut();
        calls.append(&mut spool.recorder.take());
        self.pushed.push(Pushed {
            end: calls.len(),
            shows,
            hash,
        });
    }

    /// The [hash](onionskin::run::frame_hash) of each frame.
    pub fn hashes(&self) -> Vec<u64> {
        self.pushed.iter().map(|pushed| pushed.hash).collect()
    }

    /// How many frames have been pushed.
    pub fn frames(&self) -> u32 {
        self.pushed.len() as u32
    }
}

impl Animation for Footage {
    fn settings(&self) -> Result<Settings, RunError> {
        Ok(Settings::default().with_frames(self.frames()))
    }

    fn start(&self, _: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError> {
        let calls = self.tape.0.calls.borrow();
        let calls = &calls[..self.pushed.last().map_or(0, |last| last.end)];
        let mut shown: FxHashSet<u32> = self
            .pushed
            .iter()
            .filter_map(|it| canvas_in(&it.shows))
            .collect();
        let is_needed = leading_to(shown.clone(), calls);
        let snapshots = calls
            .iter()
            .filter(|call| call.method == Method::Snapshot && shown.contains(&call.canvas));
        let originals: Vec<_> = snapshots
            .filter_map(|call| canvas_in(&call.operand))
            .collect();
        shown.extend(originals);
        Ok(Box::new(Rerun {
            tape: self.tape.clone(),
            pushed: self.pushed.clone(),
            is_needed,
            shown: shown.into_iter().filter(|_| logging).collect(),
            is_tracing: logging,
            player: Player::default(),
            hasher: FrameHasher::default(),
            played: 0..0,
            frame: 0,
        }))
    }
}

fn canvas_in(operand: &Operand) -> Option<u32> {
    match operand {
        Operand::Canvas(canvas) => Some(*canvas),
        Operand::Pattern(pattern) => canvas_in(&pattern.source),
        _ => None,
    }
}

/// For each call, whether it can reach one of `canvases`.
fn leading_to(mut canvases: FxHashSet<u32>, calls: &[Call]) -> Vec<bool> {
    let mut is_needed = vec![false; calls.len()];
    for (call, is_needed) in calls.iter().zip(&mut is_needed).rev() {
        *is_needed = canvases.contains(&call.canvas);
        canvases.extend(canvas_in(&call.operand).filter(|_| *is_needed));
    }
    for (call, is_needed) in calls.iter().zip(&mut is_needed) {
        *is_needed |= call.method == Method::Release && canvases.contains(&call.canvas);
    }
    is_needed
}

struct Rerun {
    tape: Tape,
    pushed: Vec<Pushed>,
    is_needed: Vec<bool>,
    /// The canvases that log their draws.
    shown: FxHashSet<u32>,
    is_tracing: bool,
    player: Player,
    hasher: FrameHasher,
    /// The calls of the latest frame.
    played: Range<usize>,
    frame: usize,
}

impl Playback for Rerun {
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError> {
        self.frame = frame.index as usize;
        let pushed = self
            .pushed
            .get(self.frame)
            .ok_or("no such frame was pushed")?;
        self.played = self.played.end..pushed.end;
        let (spool, is_needed) = (&self.tape.0, &self.is_needed[self.played.clone()]);
        let calls = spool.calls.borrow();
        for (call, _) in calls[self.played.clone()]
            .iter()
            .zip(is_needed)
            .filter(|it| *it.1)
        {
            if self.is_tracing
                && let Some(canvas) = self.player.canvas(call.canvas)
            {
                canvas.set_call_site(spool.stacks.site(call.tag));
            }
            if call.method != Method::GetImageData {
                self.player.play(call)?;
            }
            if call.method == Method::NewCanvas
                && self.shown.contains(&call.canvas)
                && let Some(canvas) = self.player.canvas(call.canvas)
            {
                canvas.start_log();
            }
        }
        Ok(())
    }

    fn picture(&mut self) -> Result<&Image, AnyError> {
        let pushed = self
            .pushed
            .get(self.frame)
            .ok_or("no such frame was pushed")?;
        let picture = match &pushed.shows {
            Operand::Image(image) => return Ok(image),
            shows => canvas_in(shows).and_then(|canvas| self.player.picture(canvas)),
        };
        // The verdict must be on the pixels that were pushed.
        let picture = picture.filter(|picture| self.hasher.hash(picture) == pushed.hash);
        Ok(picture.ok_or(
            "its calls do not draw the picture that was pushed, which is a bug in onionskin",
        )?)
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        Vec::new()
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        let logs = self
            .shown
            .iter()
            .filter_map(|&number| Some(self.player.canvas(number)?.take_log()));
        logs.flatten().collect()
    }

    fn set_tracing(&mut self, on: bool) {
        self.is_tracing = on;
    }
}
