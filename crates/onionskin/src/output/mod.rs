//! Writing frames: numbered PNGs, an APNG, a GIF, a contact sheet, an onion skin or raw pixels.
//!
//! Every file appears whole or not at all, and memory does not grow with the length of a run.

mod apng;
mod folder;
#[cfg(feature = "gif-output")]
mod gif;
pub(crate) mod mark;
mod movie;
mod names;
mod onion;
mod patch;
mod sheet;
pub(crate) mod sink;
#[cfg(test)]
mod tests;
mod workers;

use std::path::Path;

use crate::run::{Animation, Monitor, Outcome, Pass, Run, RunError, Settings};
pub use names::{frame_file_name, frame_of_file_name};
#[doc(inline)]
pub use onionskin_canvas::internal::{encode_png, encode_rgba_png};
use sink::{Sink, with_sink, write_file};

/// Red, green, blue and alpha.
type Pixel = [u8; 4];

/// The form in which frames are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// A folder of 00000.png, 00001.png and so on, which replace those of an earlier run
    #[default]
    Png,
    /// One lossless animated PNG
    Apng,
    /// One animated GIF, on white
    #[cfg(feature = "gif-output")]
    Gif,
    /// A contact sheet of up to 48 frames spread over the run
    Sheet,
    /// An onion skin: up to 12 frames laid over each other, the earlier the fainter
    Onion,
    /// Straight RGBA bytes on standard output, for ffmpeg
    Raw,
}

/// Runs `animation` and writes its frames to `path`: a folder for [`Format::Png`], unused for
/// [`Format::Raw`], and otherwise a file. It replaces only what an earlier run wrote.
pub fn write_frames(
    animation: &dyn Animation,
    settings: &Settings,
    format: Format,
    path: &Path,
    monitor: &mut dyn Monitor,
) -> Result<Outcome, RunError> {
    with_sink(settings, format, path, |sink| {
        Run::start(animation, settings, Pass::First, monitor)?.keep(|shot| sink.add(shot))
    })
}
