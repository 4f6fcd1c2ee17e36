//! Running anything that makes frames, be it a Rust scene or a page.
//!
//! Writing a scene needs none of this. It is for playing one into your own code with [`play`], and
//! for bringing another source of frames to [`output`](crate::output) and the golden tests by
//! implementing [`Animation`].

mod animation;
pub(crate) mod hash;
pub(crate) mod play;
pub(crate) mod problem;
mod selection;
pub(crate) mod settings;

pub use crate::error::{AnyError, RunError};
pub use crate::stage::IntoScene;
pub use crate::timers::TimerId;
pub use animation::{Animation, Playback};
pub use hash::frame_hash;
pub use play::{Monitor, Outcome, play};
pub(crate) use play::{Pass, Run, Shot};
pub use problem::{Problem, Severity};
pub use selection::Selection;
pub use settings::{Frame, Settings};
