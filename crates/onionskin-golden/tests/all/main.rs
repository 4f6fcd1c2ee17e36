//! The golden crate as its users meet it: through folders on disk and the words of its failures.

mod checking;
mod explaining;
mod files;
mod likeness;
mod processes;
mod recording;
mod sparing;
mod support;
