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
//! frame fails it, naming the frames, the pixels and the draw calls that changed, and writing
//! pictures and an HTML report under `target/onionskin/`. [`Golden`] has the options.

mod blame;
mod calls;
mod check;
mod claim;
#[cfg(feature = "cli")]
mod cli;
mod compare;
mod diff;
mod difference;
mod drawing;
mod error;
mod explain;
mod foreign;
mod golden;
#[doc(hidden)]
pub mod internal;
mod job;
pub mod likeness;
mod mismatch;
mod names;
mod orphans;
mod places;
mod record;
mod report;
mod review;
mod show;
mod store;
mod tape;
mod trace;
mod wording;

use onionskin::Context;
use onionskin::run::Animation;

pub use blame::{Involvement, Suspect};
pub use diff::{Finding, FindingKind};
pub use difference::Difference;
pub use error::Error;
pub use foreign::{Pixels, Still};
pub use golden::Golden;
pub use job::Verdict;
pub use mismatch::{Explanation, Mismatch};
pub use orphans::{assert_no_orphans, orphans, prune};
pub use review::{Comparison, diff};
pub use show::show;
pub use tape::{Footage, Tape};

/// The golden format that this version writes, and the newest that it reads.
const FORMAT: u32 = 2;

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

/// Checks `count` frames of `size` from any renderer. `render` is called once for each, in order,
/// with its number, and returns its [`Pixels`].
///
/// ```no_run
/// let mut buffer = vec![0_u32; 320 * 240];
/// onionskin_golden::assert_frames("wipe", (320, 240), 60, |frame| {
///     buffer[frame as usize * 1280..][..1280].fill(0x00ff_8800);
///     buffer.clone()
/// });
/// ```
///
/// # Panics
/// If a frame differs, or cannot be checked.
#[track_caller]
pub fn assert_frames<P: Into<Pixels>>(
    name: &str,
    size: (u32, u32),
    count: u32,
    render: impl FnMut(u32) -> P,
) {
    Golden::new(name).assert_frames(size, count, render);
}
