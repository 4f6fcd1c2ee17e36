//! The Canvas 2D of [onionskin](https://docs.rs/onionskin): drawing calls, images and text.
//!
//! `onionskin` re-exports it, and adds scenes, a clock and frame output.

mod art;
mod assets;
pub mod call;
mod context;
mod css;
mod encode;
mod error;
mod figure;
mod file;
#[doc(hidden)]
pub mod internal;
mod keywords;
pub mod limits;
mod log;
mod matrix;
mod number;
mod paint;
mod path;
mod picture;
mod placement;
mod player;
mod sprites;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod warning;

pub use onionskin_raster::{Area, set_threads};
pub use {image, libm, tiny_skia};

pub use assets::Assets;
pub use context::Context;
pub use css::{Color, ParseColorError};
pub use error::Error;
pub use keywords::{
    CompositeOperation, FillRule, FontStretch, LineCap, LineJoin, Repetition, SmoothingQuality,
};
pub use log::LoggedCall;
pub use matrix::Matrix;
pub use number::{Number, Position};
pub use path::{Path2D, Radius};
pub use picture::{Changes, Image, ImageSource, to_rgba_image};
pub use placement::{Placement, Pose};
pub use sprites::{Grid, Playing, Sprite, SpriteId, SpriteSheet};
pub use style::{Gradient, IntoColor, IntoStyle, Pattern, Style};
pub use text::{
    Direction, FontDescriptors, FontKerning, FontVariantCaps, Fonts, InheritedText, TextAlign,
    TextBaseline, TextMetrics, TextRendering,
};
pub use warning::{CallSite, Mistake, StackFrame, Warning};

/// Goes up whenever a release changes any pixel that the same calls draw. Goldens record it.
pub const PIXEL_REVISION: u32 = 2;

/// The instruction set in use, by the name that `ONIONSKIN_SIMD` has for it.
pub fn simd_level() -> Result<&'static str, Error> {
    Ok(onionskin_raster::Level::chosen()?.name())
}
