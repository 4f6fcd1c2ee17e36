//! Plays a scene or a page for a person, and records what they do as an input script.
//!
//! Needs the `window` feature. The clock is the virtual one, paced by real time, so the script
//! replays to the same bytes. F8 pauses and goes on, and F10 makes one frame.
//!
//! ```no_run
//! # #[derive(Default)] struct Game;
//! # impl onionskin::Scene for Game { fn draw(&self, _: &mut onionskin::Context) {} }
//! onionskin::window::Window::new().record("walk.input").play(&Game::default)?;
//! # Ok::<(), onionskin::run::RunError>(())
//! ```
//!
//! Built for `wasm32-unknown-unknown`, the same call hands the scene to the web page that loaded
//! it with [`PLAYER_JS`], and returns at once.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod fit;
#[cfg(not(target_arch = "wasm32"))]
mod recording;
mod session;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
mod web;

use std::path::PathBuf;

#[cfg(not(target_arch = "wasm32"))]
use desktop as host;
#[cfg(target_arch = "wasm32")]
use web as host;

use crate::run::settings::MAX_FRAMES;
use crate::run::{Animation, RunError};
use crate::{InputScript, Settings};

/// The JavaScript module that plays a program built for `wasm32-unknown-unknown` on a canvas.
pub const PLAYER_JS: &str = include_str!("player.js");

/// Plays `animation` in a window until that is closed. See [`Window`] for the choices.
pub fn play(animation: impl Animation) -> Result<(), RunError> {
    Window::new().play(&animation).map(drop)
}

/// How to play. On a web page, only the settings apply.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Window {
    title: Option<String>,
    scale: Option<u32>,
    record: Option<PathBuf>,
    settings: Option<Settings>,
}

impl Window {
    /// A window as large as suits the screen, which records nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the title.
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(title.to_owned());
        self
    }

    /// Opens the window at this many pixels of the screen to one of the canvas.
    pub fn scale(mut self, scale: u32) -> Self {
        self.scale = Some(scale);
        self
    }

    /// Writes what is played to this file as it happens. Only an earlier recording is replaced.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.record = Some(path.into());
        self
    }

    /// Takes the frame rate, the seed and the input from `settings`. Their input is played along
    /// with the player's, and recorded too. Without this, a scene's own script is left out.
    pub fn settings(mut self, settings: Settings) -> Self {
        self.settings = Some(settings);
        self
    }

    /// Plays until the window is closed, and gives the number of frames that were made. Problems
    /// are printed on standard error. Call it once, on the main thread.
    ///
    /// # Errors
    /// If there is no display, the recording cannot be written, or the animation stops.
    pub fn play(&self, animation: &dyn Animation) -> Result<u32, RunError> {
        let mut settings = match &self.settings {
            Some(settings) => settings.clone(),
            None => animation.settings()?.with_input(InputScript::default()),
        };
        (settings.frames, settings.only) = (MAX_FRAMES, None);
        host::play(self, animation, settings)
    }
}
