//! Writing frames: numbered PNGs, an APNG, a GIF, a contact sheet, an onion skin or raw pixels.
//!
//! Every file appears whole or not at all, and memory does not grow with the length of a run.

mod apng;
mod folder;
#[cfg(feature = "gif-output")]
mod gif;
mod mark;
mod movie;
mod onion;
mod patch;
mod sheet;
#[cfg(test)]
mod tests;
mod workers;

use std::path::Path;

use crate::run::{Animation, Monitor, Outcome, Run, RunError, Settings, Shot};
pub use apng::ApngWriter;
pub use folder::{frame_file_name, frame_of_file_name};
pub use mark::{MANIFEST, MANIFEST_TITLE, is_manifest, is_signed};
#[doc(inline)]
pub use onionskin_canvas::inner::{encode_png, encode_rgba_png};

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

/// Takes the kept frames of a run, in order.
trait Sink {
    fn add(&mut self, shot: Shot<'_>) -> Result<(), RunError>;

    fn finish(self: Box<Self>) -> Result<(), RunError>;

    /// Called instead of `finish` when the run ends early.
    fn abandon(self: Box<Self>) {}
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
    settings.check()?;
    match format {
        Format::Png => mark::spare_golden(path)?,
        Format::Raw => {}
        _ => mark::spare_file(path)?,
    }
    let mut sink: Box<dyn Sink> = match format {
        Format::Png => Box::new(folder::Folder::new(path, settings.selection())),
        Format::Apng => Box::new(movie::Movie::<movie::Apng>::new(path, settings)),
        #[cfg(feature = "gif-output")]
        Format::Gif => Box::new(movie::Movie::<movie::Gif>::new(path, settings)),
        Format::Sheet => Box::new(sheet::ContactSheet::new(path, &settings.selection())),
        Format::Onion => Box::new(onion::OnionSkin::new(path, &settings.selection())),
        Format::Raw => Box::new(movie::Raw::default()),
    };
    let outcome = Run::start(animation, settings, false, monitor)?.keep(|shot| sink.add(shot));
    match outcome {
        Ok(_) => sink.finish()?,
        Err(_) => sink.abandon(),
    }
    outcome
}

/// Writes `bytes` to `path`, making its folder if need be. If that fails, `path` is left as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), RunError> {
    Ok(onionskin_canvas::inner::write_file(path, bytes)?)
}
