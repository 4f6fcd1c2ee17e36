//! A run that a person steers, at the pace of a real clock. It knows of no window.

use crate::run::{Run, RunError};
use crate::{InputEvent, Key};

/// The most real time that is made up for at once. On a machine slower than that, the game slows down.
const MOST_BEHIND_MS: f64 = 70.0;

pub(super) struct Session<'a> {
    pub run: Run<'a>,
    frame_ms: f64,
    /// When the next frame is due, by the real clock; `None` until that has been read.
    due_ms: Option<f64>,
    paused: bool,
    /// A key that is held repeats, which must not pause and go on by turns.
    holds_pause_key: bool,
    /// Single steps that were asked for and not yet made.
    steps: u32,
    frames: u32,
    held: Vec<Key>,
    /// The latest move of the pointer.
    moved: Option<InputEvent>,
    waiting: Vec<InputEvent>,
    /// The lines of script for the events delivered since they were last taken.
    script: String,
}

impl<'a> Session<'a> {
    /// Makes the first frame, so that there is a picture and a size.
    pub fn start(run: Run<'a>, fps: f64) -> Result<Self, RunError> {
        let mut session = Self {
            run,
            frame_ms: 1000.0 / fps,
            due_ms: None,
            paused: false,
            holds_pause_key: false,
            steps: 0,
            frames: 0,
            held: Vec::new(),
            moved: None,
            waiting: Vec::new(),
            script: String::new(),
        };
        session.step().map(|()| session)
    }

    /// How many have been made.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// When [`advance`](Self::advance) will next have work; `None` while paused.
    pub fn due_ms(&self) -> Option<f64> {
        self.due_ms.filter(|_| !self.paused)
    }

    /// Keeps `event` for the next frame, unless it is for the session itself or changes nothing.
    pub fn send(&mut self, event: InputEvent) {
        match event {
            InputEvent::KeyDown(Key::F8) if self.holds_pause_key => {}
            InputEvent::KeyDown(Key::F8) => {
                (self.paused, self.holds_pause_key, self.due_ms) = (!self.paused, true, None);
            }
            InputEvent::KeyUp(Key::F8) => self.holds_pause_key = false,
            InputEvent::KeyDown(Key::F10) => {
                self.steps += u32::from(self.paused);
                self.paused = true;
            }
            InputEvent::KeyDown(key) if self.held.contains(&key) => {}
            InputEvent::KeyUp(key) if !self.held.contains(&key) => {}
            InputEvent::MouseMove(..) if self.moved.replace(event) == Some(event) => {}
            _ => self.queue(event),
        }
    }

    fn queue(&mut self, event: InputEvent) {
        match (event, self.waiting.last()) {
            (InputEvent::KeyDown(key), _) => self.held.push(key),
            (InputEvent::KeyUp(key), _) => self.held.retain(|&held| held != key),
            (InputEvent::MouseMove(..), Some(InputEvent::MouseMove(..))) => {
                self.waiting.pop();
            }
            _ => {}
        }
        self.waiting.push(event);
    }

    /// Lets go of every key: once the focus is elsewhere, nothing will say that they came up.
    pub fn release_keys(&mut self) {
        self.holds_pause_key = false;
        let held = self.held.drain(..);
        self.waiting.extend(held.map(InputEvent::KeyUp));
    }

    /// Makes the frames that are due at `now_ms` of the real clock, and says whether there were any.
    pub fn advance(&mut self, now_ms: f64) -> Result<bool, RunError> {
        let before = self.frames;
        for _ in 0..std::mem::take(&mut self.steps) {
            self.step()?;
        }
        if !self.paused {
            // Half a frame out of step with a display of the same rate, jitter drops no frame.
            let due = self.due_ms.unwrap_or(now_ms + self.frame_ms / 2.0);
            let mut due = due.max(now_ms - MOST_BEHIND_MS);
            while due <= now_ms {
                self.step()?;
                due += self.frame_ms;
            }
            self.due_ms = Some(due);
        }
        Ok(self.frames > before)
    }

    /// The lines of script for what has been delivered since the last call, even to a frame that failed.
    pub fn take_script(&mut self) -> String {
        std::mem::take(&mut self.script)
    }

    fn step(&mut self) -> Result<(), RunError> {
        let (frame, events) = (self.frames, std::mem::take(&mut self.waiting));
        let lines = events.iter().map(|event| format!("{frame} {event}\n"));
        self.script.extend(lines);
        // A frame that fails counts, so that a replay reaches it.
        self.frames += 1;
        let made = self.run.step_with(&events)?;
        self.frames -= u32::from(made.is_none());
        Ok(())
    }
}
