//! The two traits by which scenes and pages reach frame output and goldens.

use super::{AnyError, Frame, Problem, RunError, Settings};
use crate::{Image, LoggedCall};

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

    /// Sets up from scratch. With `logging`, its canvas keeps a [log](Playback::take_log).
    fn start(&self, settings: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError>;

    /// The same, for a repeat of a run that the user has seen. It should print nothing.
    fn start_again(
        &self,
        settings: &Settings,
        logging: bool,
    ) -> Result<Box<dyn Playback>, AnyError> {
        self.start(settings, logging)
    }
}

/// An [`Animation`] in progress.
pub trait Playback {
    /// Makes the next frame. An error ends the run.
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError>;

    /// The picture as the last frame left it. Its size may change from frame to frame.
    ///
    /// If it is a canvas's own [`image`](crate::ImageSource::image), a golden stores the calls that
    /// drew it instead of its pixels, and only the parts that changed are hashed and encoded.
    fn picture(&mut self) -> Result<&Image, AnyError>;

    /// Whether nothing is drawn in the last [`picture`](Self::picture), for a playback that puts
    /// something behind it. `None` leaves it to the pixels: a blank picture is fully transparent.
    fn is_blank(&mut self) -> Option<bool> {
        None
    }

    /// The left, top, width and height of the picture in the positions of input events, if those
    /// are not its pixels.
    fn input_area(&mut self) -> Option<[f64; 4]> {
        None
    }

    /// What has gone wrong since this was last called, without ending the run.
    fn take_problems(&mut self) -> Vec<Problem>;

    /// The calls that painted the picture since this was last called, if logging.
    fn take_log(&mut self) -> Vec<LoggedCall>;

    /// Says whether a playback that is logging needs to find the lines behind the calls that
    /// follow, which it does at first. It is for those to which that is costly.
    fn set_tracing(&mut self, _on: bool) {}

    /// Called after the last frame, before problems are taken for the last time.
    fn finish(&mut self) {}
}
