//! A folder of numbered PNGs.

use std::fs;
use std::path::{Path, PathBuf};

use onionskin_canvas::internal::DRAFT_PREFIX;

use super::mark::{in_the_way, is_signed_file};
use super::workers::Workers;
use super::{Sink, encode_png, frame_file_name, frame_of_file_name, write_file};
use crate::run::{RunError, Selection, Shot};

pub(super) struct Folder {
    path: PathBuf,
    selection: Selection,
    /// Each frame's number and file, or no file if it is the same as the frame before.
    workers: Workers<(u32, Option<Vec<u8>>)>,
    last_hash: Option<u64>,
    last_file: Vec<u8>,
}

impl Folder {
    pub fn new(path: &Path, selection: Selection) -> Self {
        Self {
            path: path.to_owned(),
            selection,
            workers: Workers::new(),
            last_hash: None,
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
                Some(_) if is_signed_file(&path) => stale.push(name),
                Some(frame) if self.selection.contains(frame) => return Err(in_the_way(&path)),
                None if text.starts_with(DRAFT_PREFIX) && path.is_file() => stale.push(name),
                _ => {}
            }
        }
        let mut paths = stale.iter().map(|name| self.path.join(name));
        paths.try_for_each(|path| fs::remove_file(&path).map_err(RunError::writing(&path)))
    }

    fn save(&mut self, (frame, file): (u32, Option<Vec<u8>>)) -> Result<(), RunError> {
        if let Some(file) = file {
            self.last_file = file;
        }
        write_file(&self.path.join(frame_file_name(frame)), &self.last_file)
    }
}

impl Sink for Folder {
    fn add(
        &mut self,
        Shot {
            frame,
            picture,
            hash,
            ..
        }: Shot<'_>,
    ) -> Result<(), RunError> {
        if self.last_hash.is_none() {
            self.clear()?;
        }
        let changed = (self.last_hash.replace(hash) != Some(hash)).then(|| picture.clone());
        let done = self
            .workers
            .push(picture, move || (frame, changed.as_ref().map(encode_png)));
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
