//! What decides a run's frames besides the scene itself, and the clock that follows from it.

use std::ops::RangeInclusive;

use super::{RunError, Selection};
use crate::{InputEvent, InputScript};

const FPS: RangeInclusive<f64> = 0.01..=10_000.0;
/// No run is longer.
pub const MAX_FRAMES: u32 = 10_000_000;

/// How a scene or page is run. Start from the default, or from an animation's own.
///
/// ```
/// let settings = onionskin::Settings::default().with_frames(120).with_seed(7);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Frames a second of virtual time, from 0.01 to 10,000. Default 60.
    pub fps: f64,
    /// The length of a full run, from 1 to ten million frames. Default 300.
    pub frames: u32,
    /// The seed of the random numbers. Default 0.
    pub seed: u64,
    /// What the player does. Default nothing.
    pub input: InputScript,
    /// Makes the run partial: every frame up to the last of these is stepped, and only these are kept.
    pub only: Option<Selection>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            fps: 60.0,
            frames: 300,
            seed: 0,
            input: InputScript::default(),
            only: None,
        }
    }
}

/// One tick of the clock: what a scene or page must do to make its next picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The frame's number, from 0.
    pub index: u32,
    /// When it ends, in milliseconds since the start.
    pub end_ms: f64,
    /// The events to deliver before its timers fire.
    pub events: &'a [InputEvent],
}

impl Settings {
    /// Sets [`fps`](Self::fps).
    #[must_use]
    pub fn with_fps(self, fps: f64) -> Self {
        Self { fps, ..self }
    }

    /// Sets [`frames`](Self::frames).
    #[must_use]
    pub fn with_frames(self, frames: u32) -> Self {
        Self { frames, ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets [`input`](Self::input).
    #[must_use]
    pub fn with_input(self, input: InputScript) -> Self {
        Self { input, ..self }
    }

    /// Sets [`only`](Self::only).
    #[must_use]
    pub fn with_only(self, only: Selection) -> Self {
        Self {
            only: Some(only),
            ..self
        }
    }

    /// Frame `index` of this run. Its end is computed from `index`, so no error builds up.
    pub fn frame(&self, index: u32) -> Frame<'_> {
        let end_ms = (f64::from(index) + 1.0) * 1000.0 / self.fps;
        Frame {
            index,
            end_ms,
            events: self.input.events_at(index),
        }
    }

    /// The frames that the run keeps.
    pub fn selection(&self) -> Selection {
        self.only.clone().unwrap_or_else(|| (0..self.frames).into())
    }

    /// Refuses a frame rate or a length that is out of range.
    pub fn check(&self) -> Result<(), RunError> {
        let length = self.selection().end();
        if !FPS.contains(&self.fps) {
            let (least, most) = FPS.into_inner();
            Err(RunError::Setting(format!(
                "cannot run at {} fps; choose from {least} to {most}",
                self.fps
            )))
        } else if !(1..=MAX_FRAMES).contains(&length) {
            Err(RunError::Setting(format!(
                "cannot run {length} frames; choose from 1 to {MAX_FRAMES}"
            )))
        } else {
            Ok(())
        }
    }
}
