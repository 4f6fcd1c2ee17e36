//! How a function that makes a scene becomes an animation.

use super::scene::own_settings;
use super::{Scene, Stepper};
use crate::run::{Animation, AnyError, Playback, RunError, Settings};

/// What a function that makes a scene may return: the scene, or a `Result` of it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a `Scene` nor a `Result` of one",
    note = "the error of a `Result` must be `Send` and `Sync`: in place of `Box<dyn Error>`, write `onionskin::AnyError`"
)]
pub trait IntoScene {
    /// The scene.
    type Scene: Scene;

    /// The scene, or why it could not be made.
    fn into_scene(self) -> Result<Self::Scene, AnyError>;
}

impl<S: Scene> IntoScene for S {
    type Scene = S;

    fn into_scene(self) -> Result<S, AnyError> {
        Ok(self)
    }
}

impl<S: Scene, E: Into<AnyError>> IntoScene for Result<S, E> {
    type Scene = S;

    fn into_scene(self) -> Result<S, AnyError> {
        self.map_err(Into::into)
    }
}

impl<F: Fn() -> M, M: IntoScene> Animation for F {
    fn settings(&self) -> Result<Settings, RunError> {
        own_settings::<M::Scene>()
    }

    fn start(&self, settings: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError> {
        Ok(Box::new(Stepper::start(
            self().into_scene()?,
            settings.clone(),
            logging,
        )?))
    }
}
