//! A headless Canvas 2D that draws the same bytes on every machine.

#[cfg(feature = "cli")]
pub mod cli;
pub mod output;
pub mod run;
mod stage;
#[cfg(feature = "window")]
pub mod window;

#[doc(inline)]
pub use onionskin_canvas::*;

pub use run::{AnyError, Settings, TimerId};
pub use stage::{
    Button, FixedStep, FrameMeter, Gesture, InputEvent, InputScript, Key, Random, Scene, Stage,
    Stepper,
};
