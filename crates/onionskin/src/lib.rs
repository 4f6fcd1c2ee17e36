//! A headless Canvas 2D that draws the same bytes on every machine.

pub mod run;
mod stage;

pub use run::{Settings, TimerId};
pub use stage::{InputEvent, InputScript, Key, Random};
mod css;

pub use css::{Color, ParseColorError};
