//! A folder of numbered PNGs.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use onionskin_canvas::inner::{DRAFT_PREFIX, SIGNATURE};
use tiny_skia::Pixmap;

use super::workers::Workers;
use super::{Sink, encode_png, write_file};
use crate::run::{RunError, Selection};

/// The name of a frame's file: `00042.png`.
pub fn frame_file_name(frame: u32) -> String {
    format!("{frame:05}.png")
}

/// The frame that [`frame_file_name`] gives this name to, if any.
pub fn frame_of_file_name(name: &str) -> Option<u32> {
    name.strip_suffix(".png")?
        .parse()
        .ok()
        .filter(|&frame| frame_file_name(frame) == name)
}

pub(super) struct Folder {
    path: PathBuf,
    selection: Selection,
    /// Each frame's number and file, or no file if it is the same as the frame before.
    workers: Workers<(u32, Option<Vec<u8>>)>,
    last_picture: Option<Arc<Pixmap>>,
    last_file: Vec<u8>,
}

impl Folder {
    pub fn new(path: &Path, selection: Selection) -> Self {
        Self {
            path: path.to_owned(),
            selection,
            workers: Workers::new(),
            last_picture: None,
            last_file: Vec::new(),
        }
    }

    /// Removes what earlier runs left, or nothing if a file of the user's is in this run's way.
    fn clear(&self) -> Result<(), RunError> {
        fs::create_dir_all(&self.path).map_err(RunError::writing(&self.path))?;
        let mut stale = Vec::new();
        for entry in fs::read_dir(&self.path).map_err(RunError::reading(&self.path))? {
            let name = entry.map_err(RunError::reading(&self.path))?.file_name();
            let (path, text) = (self.path.join(&name), name.to_string_lossy());
            match frame_of_file_name(&text) {
                Some(_) if is_signed(&path) => stale.push(name),
                Some(frame) if self.selection.contains(frame) => {
                    let cause = io::Error::other(
                        "a file that onionskin did not write is there; move it or choose another folder",
                    );
                    return Err(RunError::Write { path, cause });
                }
                None if text.starts_with(DRAFT_PREFIX) => stale.push(name),
                _ => {}
            }
        }
        let mut paths = stale.iter().map(|name| self.path.join(name));
        paths.try_for_each(|path| fs::remove_file(&path).map_err(RunError::writing(&path)))
    }

    /// Keeps a copy of `picture`, and shares it if it differs from the last one.
    fn remember(&mut self, picture: &Pixmap) -> Option<Arc<Pixmap>> {
        let size = |picture: &Pixmap| (picture.width(), picture.height());
        let Some(last) = self
            .last_picture
            .as_mut()
            .filter(|last| size(last) == size(picture))
        else {
            return Some(self.last_picture.insert(Arc::new(picture.clone())).clone());
        };
        const BLOCK: usize = 4096;
        let first_change = last
            .data()
            .chunks(BLOCK)
            .zip(picture.data().chunks(BLOCK))
            .position(|(old, new)| old != new)?
            * BLOCK;
        match Arc::get_mut(last) {
            Some(unshared) => {
                unshared.data_mut()[first_change..].copy_from_slice(&picture.data()[first_change..])
            }
            None => *last = Arc::new(picture.clone()),
        }
        Some(last.clone())
    }

    fn save(&mut self, (frame, file): (u32, Option<Vec<u8>>)) -> Result<(), RunError> {
        if let Some(file) = file {
            self.last_file = file;
        }
        write_file(&self.path.join(frame_file_name(frame)), &self.last_file)
    }
}

fn is_signed(path: &Path) -> bool {
    /// The PNG signature, the header chunk, and the text chunk's length and type.
    const BEFORE: usize = 8 + 25 + 8;
    let mut start = [0; BEFORE + SIGNATURE.len()];
    path.symlink_metadata()
        .is_ok_and(|metadata| metadata.is_file())
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && start.ends_with(SIGNATURE)
}

impl Sink for Folder {
    fn add(&mut self, frame: u32, picture: &Pixmap) -> Result<(), RunError> {
        if self.last_picture.is_none() {
            self.clear()?;
        }
        let changed = self.remember(picture);
        let done = self
            .workers
            .push(picture, move || (frame, changed.as_deref().map(encode_png)));
        done.map_or(Ok(()), |done| self.save(done))
    }

    fn finish(mut self: Box<Self>) -> Result<(), RunError> {
        while let Some(done) = self.workers.pop() {
            self.save(done)?;
        }
        Ok(())
    }

    fn abandon(self: Box<Self>) {
        // The error that ended the run is the one to report.
        let _ = self.finish();
    }
}
