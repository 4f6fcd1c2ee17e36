//! A golden's folder: reading its files, and replacing them all at once.

mod commit;
mod lock;
mod manifest;
mod owner;
mod sequence;

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use onionskin::Image;
use onionskin::output::{frame_file_name, frame_of_file_name};
use onionskin::run::RunError;

use crate::Error;
pub(crate) use commit::Changes;
pub(crate) use lock::Turn;
pub(crate) use manifest::{FORMAT, Manifest, Print, Sequence};
pub(crate) use onionskin::output::MANIFEST;
pub(crate) use owner::Holdings;
use sequence::SequenceReader;
pub(crate) use sequence::SequenceWriter;

const LFS_POINTER: &[u8] = b"version https://git-lfs";
pub(crate) const SEQUENCE: &str = "sequence.png";

/// Waits for the right to change the golden in `folder`, and finishes any change that was killed.
pub(crate) fn take_turn(folder: &Path) -> Result<Turn, Error> {
    let turn = Turn::take(folder)?;
    commit::recover(&turn)?;
    Ok(turn)
}

/// The manifest in `folder`, if one has been recorded.
pub(crate) fn read_manifest(folder: &Path) -> Result<Option<Manifest>, Error> {
    if commit::is_unfinished(folder) {
        take_turn(folder)?;
    }
    let path = folder.join(MANIFEST);
    read(&path)?
        .map(|bytes| Manifest::parse(&String::from_utf8_lossy(&bytes), &path))
        .transpose()
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::read(path) {
        Ok(bytes) if bytes.starts_with(LFS_POINTER) => Err(Error::LfsPointer(path.to_owned())),
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(RunError::reading(path)(error).into()),
    }
}

fn read_png(path: &Path) -> Result<Vec<u8>, Error> {
    const START: &[u8] = b"\x89PNG\r\n\x1a\n";
    const END: &[u8] = b"IEND\xae\x42\x60\x82";
    let bytes = read(path)?
        .ok_or_else(|| Error::damaged(path, format!("{MANIFEST} lists it, but it is not there")))?;
    let begins_well = bytes.iter().zip(START).all(|(byte, wanted)| byte == wanted);
    if begins_well && !bytes.windows(END.len()).rev().any(|window| window == END) {
        return Err(Error::Truncated(path.to_owned()));
    }
    Ok(bytes)
}

/// A key frame's picture, exactly as stored.
pub(crate) fn read_key(folder: &Path, frame: u32) -> Result<RgbaImage, Error> {
    let path = folder.join(frame_file_name(frame));
    let picture = image::load_from_memory_with_format(&read_png(&path)?, ImageFormat::Png);
    Ok(picture
        .map_err(|error| Error::damaged(path, error))?
        .into_rgba8())
}

impl Manifest {
    /// Whether `file` is one of the pictures of this golden.
    pub fn lists(&self, file: &str) -> bool {
        frame_of_file_name(file).map_or(self.sequence == Sequence::Stored, |frame| {
            self.is_key(frame)
        })
    }
}

/// The stored pictures of a golden, to be asked for in order of frame.
pub(crate) struct Pictures<'a> {
    folder: &'a Path,
    manifest: &'a Manifest,
    sequence: Option<SequenceReader>,
}

impl<'a> Pictures<'a> {
    pub fn new(folder: &'a Path, manifest: &'a Manifest) -> Self {
        Self {
            folder,
            manifest,
            sequence: None,
        }
    }

    /// Reads the whole sequence, if there is one, to see that it is the manifest's own.
    pub fn verify(mut self) -> Result<(), Error> {
        let manifest = self.manifest;
        let mut frames = manifest.prints.iter().map(|print| print.frame);
        frames.try_for_each(|frame| self.in_sequence(frame).map(drop))
    }

    /// The expected picture of `frame`, if the golden holds one.
    pub fn expected(&mut self, frame: u32) -> Result<Option<RgbaImage>, Error> {
        if self.manifest.is_key(frame) {
            return read_key(self.folder, frame).map(Some);
        }
        Ok(self
            .in_sequence(frame)?
            .map(|picture| picture.to_rgba_image()))
    }

    /// The picture of `frame` in the sequence, checked against its hash.
    pub fn in_sequence(&mut self, frame: u32) -> Result<Option<Image>, Error> {
        let (Sequence::Stored, Some(place)) = (self.manifest.sequence, self.manifest.place(frame))
        else {
            return Ok(None);
        };
        let path = self.folder.join(SEQUENCE);
        let damaged = |reason| Error::damaged(&path, reason);
        let reader = match &mut self.sequence {
            Some(reader) => reader,
            None => self
                .sequence
                .insert(SequenceReader::new(read_png(&path)?).map_err(damaged)?),
        };
        let print = self.manifest.prints[place];
        let picture = reader.picture(place, print.size).map_err(damaged)?;
        if Print::of(frame, picture.pixmap()) != print {
            return Err(Error::damaged(
                path,
                format!("its frame {frame} does not have the hash in {MANIFEST}"),
            ));
        }
        Ok(Some(picture))
    }
}
