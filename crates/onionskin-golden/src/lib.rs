//! Golden-image tests for animations and stills, which explain their failures.
//!
//! ```no_run
//! # use onionskin::{Context, Scene};
//! # #[derive(Default)] struct Game;
//! # impl Scene for Game { const SIZE: (u32, u32) = (64, 64); fn draw(&self, _: &mut Context) {} }
//! // In a #[test]: checks every frame against golden/game/ in the crate's folder.
//! onionskin_golden::assert_scene("game", Game::default);
//! ```
//!
//! Run the test with `ONIONSKIN_UPDATE=1` to record. From then on one level in one pixel of any
//! frame fails it, naming the frames, the pixels and the draw calls that painted them, and writing
//! pictures and an HTML report under `target/onionskin/`. [`Golden`] has the options.

mod check;
mod claim;
#[cfg(feature = "cli")]
pub mod cli;
mod difference;
mod error;
mod explain;
mod golden;
mod job;
pub mod likeness;
mod names;
mod orphans;
mod places;
mod record;
mod report;
mod still;
mod store;

use onionskin::Context;
use onionskin::run::Animation;

pub use difference::{Difference, Region};
pub use error::Error;
pub use explain::{Explanation, Involvement, Mismatch, Suspect};
pub use golden::Golden;
pub use job::Verdict;
pub use orphans::{assert_no_orphans, orphans, prune};
pub use still::Still;

/// Checks every frame of a scene or page against `golden/<name>/`.
///
/// # Panics
/// If a frame differs, or cannot be checked.
#[track_caller]
pub fn assert_scene(name: &str, scene: impl Animation) {
    Golden::new(name).assert_scene(scene);
}

/// Checks a `Context`, a `tiny_skia::Pixmap` or an `image::RgbaImage` against `golden/<name>/`.
///
/// # Panics
/// If the picture differs, or cannot be checked.
#[track_caller]
pub fn assert_still<'a>(name: &str, picture: impl Into<Still<'a>>) {
    Golden::new(name).assert_still(picture);
}

/// Checks what `draw` paints on a new canvas of `size`. Unlike a finished picture, a drawing can be
/// run again, so a failure names the calls at fault.
///
/// # Panics
/// If the picture differs, or cannot be checked.
#[track_caller]
pub fn assert_drawing(name: &str, size: (u32, u32), draw: impl Fn(&mut Context)) {
    Golden::new(name).assert_drawing(size, draw);
}
