//! Scenes and what they run on: the virtual clock, seeded random numbers and the state of the input.

mod animation;
mod handle;
mod pace;
#[cfg(test)]
mod problem_tests;
mod random;
mod scene;
mod stepper;
#[cfg(test)]
mod tests;

pub use animation::IntoScene;
pub use handle::Stage;
pub use pace::{FixedStep, FrameMeter};
pub use random::Random;
pub use scene::Scene;
pub use stepper::Stepper;
