//! Running anything that makes frames, be it a Rust scene or a page.
//!
//! Writing a scene needs none of this. It is for playing one into your own code with [`play`], and
//! for bringing another source of frames to [`output`](crate::output) and the golden tests by
//! implementing [`Animation`].

mod animation;
mod error;
mod hash;
mod play;
mod problem;
mod selection;
mod settings;

pub use crate::stage::scene::IntoScene;
pub use crate::stage::timers::TimerId;
#[doc(hidden)]
pub use crate::stage::timers::{DueTimer, Timers};
pub use animation::{Animation, Playback};
pub use error::{AnyError, RunError};
pub use hash::{FrameHasher, frame_hash};
pub use play::{Monitor, Outcome, Pass, Run, Shot, play};
pub use problem::{Problem, Severity};
pub use selection::Selection;
#[cfg(feature = "window")]
pub(crate) use settings::MAX_FRAMES;
pub use settings::{Frame, Settings};
