//! Writes a golden's frames, without the game that made them.

use std::path::Path;

use onionskin::internal::write_playback;
use onionskin::output::Format;
use onionskin::run::{AnyError, Frame, Monitor, Outcome, Playback, Problem, RunError, Selection};
use onionskin::{Image, LoggedCall, Settings};

use crate::Error;
use crate::store::{self, Pictures, Stored};
use crate::wording::{abridged, notify};

/// Writes the frames of the golden in `folder` to `out`, as
/// [`write_frames`](onionskin::output::write_frames) would the game's: those of `only`, or else all
/// that it has pictures of.
pub fn show(
    folder: &Path,
    only: Option<&Selection>,
    format: Format,
    out: &Path,
    monitor: &mut dyn Monitor,
) -> Result<Outcome, Error> {
    let golden = Stored::open(folder)?;
    let (manifest, all) = (&golden.manifest, golden.manifest.frames());
    let has = |&frame: &u32| {
        manifest.is_key(frame) || manifest.pictures.contains(frame) && all.contains(frame)
    };
    let frames = (only.cloned()).unwrap_or_else(|| all.iter().filter(has).collect());
    if let Some(frame) = frames.iter().find(|frame| !has(frame)) {
        return Err(no_picture(&golden, frame));
    }
    let left_out: Selection = all.iter().filter(|frame| !has(frame)).collect();
    if frames.count() == 0 {
        return Err(no_picture(&golden, manifest.prints[0].frame));
    } else if only.is_none() && left_out.count() > 0 {
        let frames = abridged(&left_out);
        notify(
            monitor,
            format!("frames {frames} have only a hash, and are left out"),
        );
    }

    let settings = Settings::default().with_fps(manifest.fps).with_only(frames);
    let showing = Showing {
        golden: &golden,
        pictures: Pictures::new(&golden),
        frame: 0,
        key: None,
    };
    write_playback(showing, &settings, format, out, monitor).map_err(|error| match error {
        RunError::Stopped { frame, cause } => (cause.downcast()).map_or_else(
            |cause| RunError::Stopped { frame, cause }.into(),
            |own| *own,
        ),
        other => other.into(),
    })
}

fn no_picture(golden: &Stored, frame: u32) -> Error {
    let manifest = &golden.manifest;
    Error::NoPicture {
        folder: golden.folder.clone(),
        frame,
        reason: match manifest.print(frame) {
            None => format!("it holds frames {}", abridged(&manifest.frames())),
            Some(_) if manifest.pictures.contains(frame) => {
                "its calls no longer draw what was recorded, so the renderer has changed".into()
            }
            Some(_) => {
                "only its hash is stored; record it again, with a larger --budget if need be".into()
            }
        },
    }
}

/// A golden as a run, which draws only the frames whose pictures are asked for.
struct Showing<'a> {
    golden: &'a Stored,
    pictures: Pictures<'a>,
    frame: u32,
    key: Option<Image>,
}

impl Playback for Showing<'_> {
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError> {
        self.frame = frame.index;
        Ok(())
    }

    fn picture(&mut self) -> Result<&Image, AnyError> {
        let Stored {
            folder, manifest, ..
        } = self.golden;
        match self.pictures.redraw(self.frame)? {
            Some(redrawn) if redrawn.is_expected => Ok(redrawn.picture),
            _ if manifest.is_key(self.frame) => {
                let key = Image::from_rgba(&store::read_key(folder, self.frame)?);
                Ok(self
                    .key
                    .insert(key.map_err(|error| Error::damaged(folder, error))?))
            }
            _ => Err(no_picture(self.golden, self.frame).into()),
        }
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        Vec::new()
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        Vec::new()
    }
}
