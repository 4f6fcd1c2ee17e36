//! A headless Canvas 2D that draws the same bytes on every machine.

mod assets;
#[cfg(feature = "cli")]
pub mod cli;
mod context;
mod css;
mod error;
mod keywords;
pub mod limits;
mod log;
mod matrix;
pub mod output;
mod paint;
mod path;
mod picture;
pub mod run;
mod sprites;
mod stage;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod warning;

pub use onionskin_raster::{Area, set_threads};
pub use {image, libm, tiny_skia};

pub use assets::Assets;
pub use context::{Context, Placement};
pub use css::{Color, ParseColorError};
pub use error::Error;
pub use keywords::{CompositeOperation, FillRule, LineCap, LineJoin, Repetition, SmoothingQuality};
pub use log::LoggedCall;
pub use matrix::Matrix;
pub use path::{Path2D, Radius};
pub use picture::{Image, ImageSource, to_rgba_image};
pub use run::{Settings, TimerId};
pub use sprites::{Grid, SpriteId, SpriteSheet};
pub use stage::{
    FixedStep, FrameMeter, InputEvent, InputScript, Key, Random, Scene, Stage, Stepper,
};
pub use style::{Gradient, IntoColor, IntoStyle, Pattern, Style};
pub use text::{
    Direction, FontDescriptors, FontKerning, FontStretch, FontVariantCaps, Fonts, InheritedText,
    TextAlign, TextBaseline, TextMetrics, TextRendering,
};
pub use warning::{CallSite, Mistake, Warning};

/// Goes up whenever a release changes any pixel that the same calls draw. Goldens record it.
pub const PIXEL_REVISION: u32 = 1;

/// The instruction set in use, by the name that `ONIONSKIN_SIMD` has for it.
pub fn simd_level() -> Result<&'static str, Error> {
    Ok(onionskin_raster::Level::chosen()?.name())
}
