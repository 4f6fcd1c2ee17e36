//! The golden crate as its users meet it: through folders on disk and the words of its failures.

mod checking;
mod explaining;
mod files;
mod findings;
mod level;
mod likeness;
mod processes;
mod pushing;
mod recording;
mod reviewing;
mod sparing;
mod support;
