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

use std::collections::HashSet;
use std::path::Path;

use crate::Image;
use crate::run::{Animation, FrameHasher, Monitor, Outcome, Pass, Run, RunError, Settings, Shot};
#[doc(hidden)]
pub use apng::ApngWriter;
pub use folder::{frame_file_name, frame_of_file_name};
#[doc(hidden)]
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
    with_sink(settings, format, path, |sink| {
        Run::start(animation, settings, Pass::First, monitor)?.keep(|shot| sink.add(shot))
    })
}

/// As [`write_frames`], for pictures that are already made. `each` is asked for every frame that
/// `settings` keeps, in order, and hands its picture to the function that it is given.
#[doc(hidden)]
pub fn write_pictures<E: From<RunError>>(
    settings: &Settings,
    format: Format,
    path: &Path,
    monitor: &mut dyn Monitor,
    mut each: impl FnMut(u32, &mut dyn FnMut(&Image) -> Result<(), RunError>) -> Result<(), E>,
) -> Result<Outcome, E> {
    with_sink(settings, format, path, |sink| {
        let (frames, mut seen, mut outcome) =
            (settings.selection(), HashSet::new(), Outcome::default());
        let mut hasher = FrameHasher::default();
        for frame in frames.iter() {
            each(frame, &mut |image| {
                let shot = Shot::new(frame, image, &mut hasher);
                seen.insert(shot.hash);
                outcome.size = (image.width(), image.height());
                sink.add(shot)
            })?;
            monitor.progress(frame + 1, frames.end())?;
        }
        (outcome.frames, outcome.distinct) = (frames.count(), seen.len() as u32);
        Ok(outcome)
    })
}

fn with_sink<E: From<RunError>>(
    settings: &Settings,
    format: Format,
    path: &Path,
    fill: impl FnOnce(&mut dyn Sink) -> Result<Outcome, E>,
) -> Result<Outcome, E> {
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
    let outcome = fill(sink.as_mut());
    match outcome {
        Ok(_) => sink.finish()?,
        Err(_) => sink.abandon(),
    }
    outcome
}

/// Writes `bytes` to `path`, making its folder if need be. If that fails, `path` is left as it was.
#[doc(hidden)]
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), RunError> {
    Ok(onionskin_canvas::inner::write_file(path, bytes)?)
}
