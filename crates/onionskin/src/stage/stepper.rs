//! `Stepper`: runs a scene on the virtual clock, a frame at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};

use onionskin_canvas::internal::ContextInternals;

use super::scene::own_settings;
use super::{Scene, Stage};
use crate::run::problem::mistakes;
use crate::run::{AnyError, Frame, Playback, Problem, RunError};
use crate::{Context, Image, ImageSource, InputEvent, LoggedCall, Mistake, Settings, Warning};

/// Runs a [`Scene`] a frame at a time, for tests that look at its state or its pixels.
pub struct Stepper<S> {
    scene: S,
    stage: Stage<S>,
    settings: Settings,
    frames_made: u32,
    /// The most saved states that a frame has ended with, and how many frames have raised that.
    pile: (usize, u32),
    sent: Vec<InputEvent>,
}

impl<S: Scene> Stepper<S> {
    /// Starts `scene` with its own frame rate and input, and seed 0.
    pub fn new(scene: S) -> Result<Self, RunError> {
        Self::with_settings(scene, own_settings::<S>()?)
    }

    /// Starts `scene` with the frame rate, seed and input of `settings`.
    pub fn with_settings(scene: S, settings: Settings) -> Result<Self, RunError> {
        Self::start(scene, settings, false)
    }

    pub(super) fn start(mut scene: S, settings: Settings, logging: bool) -> Result<Self, RunError> {
        settings.check()?;
        let on_element = |(_, event): &(u32, InputEvent)| matches!(event, InputEvent::On(..));
        if let Some((frame, event)) = settings.input.iter().find(on_element) {
            return Err(RunError::Setting(format!(
                "the input `{frame} {event}` names an element, and only a page has those; give x and y"
            )));
        }
        let (width, height) = scene.size();
        let mut context =
            Context::new(width, height).map_err(|error| RunError::Start(error.into()))?;
        if logging {
            context.start_log();
        }
        let mut stage = Stage::new(context, settings.seed);
        scene.set_up(&mut stage).map_err(RunError::Start)?;
        scene.start(&mut stage);
        Ok(Self {
            scene,
            stage,
            settings,
            frames_made: 0,
            pile: (0, 0),
            sent: Vec::new(),
        })
    }

    /// Queues `event` for the next frame, after that frame's scripted events.
    pub fn send(&mut self, event: InputEvent) {
        self.sent.push(event);
    }

    /// Makes the next frame and returns the canvas that holds it.
    pub fn step(&mut self) -> &Context {
        let frame = self.settings.frame(self.frames_made);
        let events: Vec<_> = frame
            .events
            .iter()
            .copied()
            .chain(self.sent.drain(..))
            .collect();
        self.make(Frame {
            index: frame.index,
            end_ms: frame.end_ms,
            events: &events,
        });
        &self.stage.context
    }

    /// The scene as the last frame left it.
    pub fn scene(&self) -> &S {
        &self.scene
    }

    /// The canvas, to read its pixels, warnings or log.
    pub fn context(&mut self) -> &mut Context {
        &mut self.stage.context
    }

    /// A state may be left saved on purpose, but not one more time after time.
    fn piled_up_save(&mut self) -> Option<Warning> {
        const RISES: u32 = 4;
        let mut saves = self.stage.context.saves();
        if saves.len() <= self.pile.0 {
            return None;
        }
        self.pile = (saves.len(), self.pile.1 + 1);
        let site = saves.next_back().filter(|_| self.pile.1 == RISES)?;
        Some(Warning {
            mistake: Mistake::UnrestoredSave,
            site,
        })
    }

    fn make(&mut self, frame: Frame<'_>) {
        let Self { scene, stage, .. } = self;
        stage.frame = frame.index;
        for &event in frame.events {
            stage.track(event);
            scene.input(event, stage);
        }
        while let Some(mut timer) = stage.timers.next_due(frame.end_ms) {
            (timer.payload)(scene, stage);
            stage.timers.finish(timer);
        }
        scene.update(stage);
        if stage.draw_timer.is_none() {
            scene.draw(&mut stage.context);
        }
        stage.previous_frame_end = frame.end_ms;
        self.frames_made = frame.index + 1;
    }
}

impl<S: Scene> Playback for Stepper<S> {
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError> {
        // The run ends here, so nothing sees the state that the panic left.
        catch_unwind(AssertUnwindSafe(|| self.make(frame))).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
            format!("the scene panicked: {}", text.unwrap_or("no message")).into()
        })
    }

    fn picture(&mut self) -> Result<&Image, AnyError> {
        Ok(self
            .stage
            .context
            .image()
            .ok_or("the canvas has a width or height of 0")?)
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        let frame = self.frames_made.checked_sub(1);
        let mut warnings = self.stage.context.take_warnings();
        warnings.extend(self.piled_up_save());
        mistakes(&warnings, frame)
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        self.stage.context.take_log()
    }
}
