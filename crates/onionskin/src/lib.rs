//! A headless Canvas 2D that draws the same bytes on every machine.
//!
//! Draw on a [`Context`]. A [`Scene`] draws frame after frame on a virtual clock: step it with a
//! [`Stepper`], write its frames with [`output`], or test them with the crate `onionskin-golden`.

#[cfg(feature = "cli")]
pub mod cli;
mod error;
mod input;
pub mod output;
pub mod run;
mod stage;
mod timers;
#[cfg(feature = "window")]
pub mod window;

pub use onionskin_canvas::{
    Area, Assets, CallSite, Changes, Color, CompositeOperation, Context, Direction, Error,
    FillRule, FontDescriptors, FontKerning, FontStretch, FontVariantCaps, Fonts, Gradient, Grid,
    Image, ImageSource, InheritedText, IntoColor, IntoStyle, LineCap, LineJoin, LoggedCall, Matrix,
    Mistake, Number, PIXEL_REVISION, ParseColorError, Path2D, Pattern, Placement, Playing, Pose,
    Position, Radius, Repetition, SmoothingQuality, Sprite, SpriteId, SpriteSheet, StackFrame,
    Style, TextAlign, TextBaseline, TextMetrics, TextRendering, Warning, call, image, libm, limits,
    set_threads, simd_level, tiny_skia, to_rgba_image,
};

pub use error::AnyError;
pub use input::{Button, Gesture, InputEvent, InputScript, Key};
pub use run::Settings;
pub use stage::{FixedStep, FrameMeter, Random, Scene, Stage, Stepper};
pub use timers::TimerId;

/// What onionskin's other crates need of this one, and users do not. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::{
        summary::write_out,
        terminal::{announce, say},
    };
    pub use crate::output::mark::{MANIFEST, MANIFEST_TITLE, is_manifest, is_signed};
    pub use crate::output::sink::{write_file, write_playback};
    pub use crate::run::hash::FrameHasher;
    pub use crate::run::play::{Pass, Run, Shot};
    pub use crate::run::problem::mistakes;
    pub use crate::run::settings::MAX_FRAMES;
    pub use crate::timers::{DueTimer, Timers};
}
