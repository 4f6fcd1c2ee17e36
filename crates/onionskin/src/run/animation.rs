//! The two traits by which scenes and pages reach frame output and goldens.

use tiny_skia::Pixmap;

use super::{AnyError, Frame, Problem, RunError, Settings};
use crate::LoggedCall;

/// Something that can be played from its start any number of times, with the same frames each time.
///
/// Every function or closure that returns a [`Scene`](crate::Scene), or a `Result` of one, is an
/// animation: pass `MyScene::default` or `|| MyScene::load("art")`.
#[diagnostic::on_unimplemented(
    note = "pass a function that makes the scene, such as `MyScene::default` or `|| MyScene::new(3)`, so that it can be run again"
)]
pub trait Animation {
    /// The settings to use unless a run chooses others.
    fn settings(&self) -> Result<Settings, RunError> {
        Ok(Settings::default())
    }

    /// Whether the user has accepted errors of this kind. Recording asks about `blank`.
    fn allows(&self, _kind: &str) -> bool {
        false
    }

    /// Sets up from scratch. `logging` marks a repeat of an earlier run: it should log its draw
    /// calls and print nothing.
    fn start(&self, settings: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError>;
}

/// An [`Animation`] in progress.
pub trait Playback {
    /// Makes the next frame. An error ends the run.
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError>;

    /// The picture as the last frame left it. Its size may change from frame to frame.
    fn picture(&mut self) -> Result<&Pixmap, AnyError>;

    /// Whether nothing is drawn in the last [`picture`](Self::picture), for a playback that puts
    /// something behind it. `None` leaves it to the pixels: a blank picture is fully transparent.
    fn is_blank(&mut self) -> Option<bool> {
        None
    }

    /// What has gone wrong since this was last called, without ending the run.
    fn take_problems(&mut self) -> Vec<Problem>;

    /// The calls that painted the picture since this was last called, if logging.
    fn take_log(&mut self) -> Vec<LoggedCall>;

    /// Called after the last frame, before problems are taken for the last time.
    fn finish(&mut self) {}
}
