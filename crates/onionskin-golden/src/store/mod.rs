//! A golden's folder: reading its files, and replacing them all at once.

mod commit;
mod lock;
mod manifest;
mod owner;
mod parse;
mod pictures;
mod sequence;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use image::{ImageFormat, RgbaImage};
use onionskin::output::{frame_file_name, frame_of_file_name};
use onionskin::run::{RunError, Selection};
use onionskin_canvas::internal::LFS_POINTER;

use crate::Error;
use crate::calls::{self, CALLS, Files, Take};
pub(crate) use commit::Changes;
pub(crate) use lock::Turn;
pub(crate) use manifest::{Manifest, Print};
pub(crate) use onionskin::internal::MANIFEST;
pub(crate) use owner::Holdings;
pub(crate) use pictures::Pictures;

/// Format 1 kept every frame's picture in this.
const SEQUENCE: &str = "sequence.png";
/// No file of a golden is read if it is larger.
const MOST_FILE_BYTES: u64 = 1 << 30;

/// A golden as it was at one moment. Only its key frames are read later.
pub(crate) struct Stored {
    pub folder: PathBuf,
    pub manifest: Manifest,
    pub takes: Vec<Take>,
    /// The takes' sources, or format 1's sequence.
    pub files: Files,
    /// What is wrong with those, or with the calls.
    pub damage: Option<Error>,
}

/// Waits for the right to change the golden in `folder`, and finishes any change that was killed.
pub(crate) fn take_turn(folder: &Path) -> Result<Turn, Error> {
    let turn = Turn::take(folder)?;
    commit::recover(&turn)?;
    Ok(turn)
}

impl Stored {
    /// The golden in `folder`, if one has been recorded. This takes no lock, so it needs no right
    /// to write; if a recording comes between two files, it starts again.
    pub fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(MANIFEST);
        loop {
            if commit::is_unfinished(folder) {
                take_turn(folder)?;
            }
            let Some(text) = read(&path)? else {
                return Ok(None);
            };
            let mut golden = Self {
                folder: folder.to_owned(),
                manifest: Manifest::parse(&String::from_utf8_lossy(&text), &path)?,
                takes: Vec::new(),
                files: Files::new(),
                damage: None,
            };
            golden.damage = golden.read_pictures().err();
            if !commit::is_unfinished(folder) && read(&path)? == Some(text) {
                return Ok(Some(golden));
            }
        }
    }

    /// The golden in `folder`, which must be there and be sound.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let mut golden = Self::read(folder)?.ok_or_else(|| Error::NoGolden(folder.to_owned()))?;
        golden.damage.take().map_or(Ok(golden), Err)
    }

    fn read_pictures(&mut self) -> Result<(), Error> {
        if self.manifest.pictures.count() == 0 {
            return Ok(());
        }
        if self.manifest.format == 1 {
            let file = read_png(&self.folder.join(SEQUENCE))?;
            self.files.insert(SEQUENCE.to_owned(), file.into());
            return Ok(());
        }
        let path = self.folder.join(CALLS);
        self.takes = calls::read_takes(&read_listed(&path)?)
            .map_err(|fault| Error::damaged(&path, fault))?;
        for source in self.takes.iter().flat_map(|take| &take.sources) {
            let name = source.name();
            if !self.files.contains_key(&name) {
                let path = self.folder.join(&name);
                let file = read_listed(&path)?;
                if !source.is(&file) {
                    return Err(Error::damaged(path, "it is not the file that was recorded"));
                }
                self.files.insert(name, file.into());
            }
        }
        let is_stale = |print: &&Print| {
            self.manifest.pictures.contains(print.frame) && !print.is_in(&self.takes)
        };
        let stale = self.manifest.prints.iter().filter(is_stale);
        let frames: Selection = stale.map(|print| print.frame).collect();
        match frames.count() {
            0 => Ok(()),
            _ => Err(Error::Stale { path, frames }),
        }
    }

    /// Whether `file` is one of this golden's.
    pub fn lists(&self, file: &str) -> bool {
        let has_pictures = self.manifest.pictures.count() > 0;
        match frame_of_file_name(file) {
            Some(frame) => self.manifest.is_key(frame),
            None if file == CALLS => has_pictures && self.manifest.format > 1,
            None if file == SEQUENCE => has_pictures && self.manifest.format == 1,
            None => self.files.contains_key(file) || self.damage.is_some(),
        }
    }

    /// The bytes that format 1's sequence takes.
    pub fn sequence_bytes(&self) -> usize {
        self.files.get(SEQUENCE).map_or(0, |file| file.len())
    }
}

/// A file's bytes, or `None` if it is not there.
pub(crate) fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let bytes = fs::metadata(path).and_then(|metadata| {
        // A link to a device or a pipe would never end.
        let is_readable = metadata.is_file() && metadata.len() <= MOST_FILE_BYTES;
        is_readable.then(|| fs::read(path)).transpose()
    });
    match bytes {
        Ok(Some(bytes)) if bytes.starts_with(LFS_POINTER) => {
            Err(Error::LfsPointer(path.to_owned()))
        }
        Ok(Some(bytes)) => Ok(Some(bytes)),
        Ok(None) => Err(Error::damaged(path, "it is not a file of at most 1 GiB")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(RunError::reading(path)(error).into()),
    }
}

fn read_listed(path: &Path) -> Result<Vec<u8>, Error> {
    read(path)?.ok_or_else(|| Error::damaged(path, "the golden needs it, but it is not there"))
}

fn read_png(path: &Path) -> Result<Vec<u8>, Error> {
    const START: &[u8] = b"\x89PNG\r\n\x1a\n";
    const END: &[u8] = b"IEND\xae\x42\x60\x82";
    let bytes = read_listed(path)?;
    let begins_well = bytes.iter().zip(START).all(|(byte, wanted)| byte == wanted);
    if begins_well && !bytes.windows(END.len()).rev().any(|window| window == END) {
        return Err(Error::Truncated(path.to_owned()));
    }
    Ok(bytes)
}

/// A key frame's picture, exactly as stored.
pub(crate) fn read_key(folder: &Path, frame: u32) -> Result<RgbaImage, Error> {
    let path = folder.join(frame_file_name(frame));
    decode_png(&read_png(&path)?).map_err(|error| Error::damaged(path, error))
}

pub(crate) fn decode_png(file: &[u8]) -> image::ImageResult<RgbaImage> {
    Ok(image::load_from_memory_with_format(file, ImageFormat::Png)?.into_rgba8())
}
