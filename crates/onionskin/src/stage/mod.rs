//! What a scene runs on: the virtual clock, seeded random numbers and scripted input.

mod input;
mod random;
pub(crate) mod timers;

pub use input::{InputEvent, InputScript, Key};
pub use random::Random;
