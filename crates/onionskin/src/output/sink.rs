//! What takes the frames of a run, and the choice of one for a format.

use std::path::Path;

use super::{Format, folder, mark, movie, onion, sheet};
use crate::run::{Monitor, Outcome, Playback, Run, RunError, Settings, Shot};

/// Takes the kept frames of a run, in order.
pub(super) trait Sink {
    fn add(&mut self, shot: Shot<'_>) -> Result<(), RunError>;

    fn finish(self: Box<Self>) -> Result<(), RunError>;

    /// Called instead of `finish` when the run ends early.
    fn abandon(self: Box<Self>) {}
}

/// As [`write_frames`](super::write_frames), for something that is already set up.
pub fn write_playback(
    playback: impl Playback,
    settings: &Settings,
    format: Format,
    path: &Path,
    monitor: &mut dyn Monitor,
) -> Result<Outcome, RunError> {
    with_sink(settings, format, path, |sink| {
        Run::of(Box::new(playback), settings, monitor).keep(|shot| sink.add(shot))
    })
}

pub(super) fn with_sink(
    settings: &Settings,
    format: Format,
    path: &Path,
    fill: impl FnOnce(&mut dyn Sink) -> Result<Outcome, RunError>,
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
    let outcome = fill(sink.as_mut());
    match outcome {
        Ok(_) => sink.finish()?,
        Err(_) => sink.abandon(),
    }
    outcome
}

/// Writes `bytes` to `path`, making its folder if need be. If that fails, `path` is left as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), RunError> {
    Ok(onionskin_canvas::internal::write_file(path, bytes)?)
}
