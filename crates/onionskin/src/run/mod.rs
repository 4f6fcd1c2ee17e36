//! Running anything that makes frames, be it a Rust scene or a page.

mod error;
mod problem;
mod selection;
mod settings;

pub use crate::stage::timers::{DueTimer, TimerId, Timers};
pub use error::{AnyError, RunError};
pub use problem::{Problem, Severity};
pub use selection::Selection;
pub use settings::{Frame, Settings};
