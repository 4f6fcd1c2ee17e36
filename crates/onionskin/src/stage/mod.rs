//! Scenes and what they run on: the virtual clock, seeded random numbers and scripted input.

mod handle;
mod input;
mod pace;
#[cfg(test)]
mod problem_tests;
mod random;
pub(crate) mod scene;
mod stepper;
#[cfg(test)]
mod tests;
pub(crate) mod timers;

pub use handle::Stage;
pub use input::{Button, Gesture, InputEvent, InputScript, Key};
pub use pace::{FixedStep, FrameMeter};
pub use random::Random;
pub use scene::Scene;
pub use stepper::Stepper;
