//! Reading files, and writing them so that they appear whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;
use crate::error::Cause;

/// Begins the name of a file that is still being written.
pub const DRAFT_PREFIX: &str = ".onionskin-draft-";

/// Begins what Git LFS leaves in place of a file that it has not fetched.
pub const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// Writes `bytes` to `path`, making its folder if need be. If that fails, `path` is left as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let (draft, mut file) = Draft::create(path)?;
    file.write_all(bytes)
        .and_then(|()| file.flush())
        .map_err(draft.failed())?;
    drop(file);
    draft.publish()
}

/// A file beside its destination that is removed unless it is published.
pub struct Draft {
    temporary: TempPath,
    destination: PathBuf,
}

impl Draft {
    /// Starts the file, making its folder if need be.
    pub fn create(destination: &Path) -> Result<(Self, BufWriter<File>), Error> {
        let folder = destination.parent().unwrap_or(Path::new(""));
        // Opening the file here gives it ordinary permissions, and errors that name no draft.
        let open = || {
            tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .make_in(folder, |path| File::create_new(path))
        };
        let opened = open().or_else(|_| fs::create_dir_all(folder).and_then(|()| open()));
        let (file, temporary) = opened.map_err(writing(destination))?.into_parts();
        Ok((
            Self {
                temporary,
                destination: destination.to_owned(),
            },
            BufWriter::new(file),
        ))
    }

    /// For `map_err`: blames the destination.
    pub fn failed(&self) -> impl Fn(io::Error) -> Error {
        writing(&self.destination)
    }

    /// Puts the file in its place.
    pub fn publish(self) -> Result<(), Error> {
        let Self {
            temporary,
            destination,
        } = self;
        temporary
            .persist(&destination)
            .map_err(|failure| writing(&destination)(failure.error))
    }
}

fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::Write {
        path: path.to_owned(),
        cause,
    }
}

/// Reads a file and makes something of its bytes. Any error names the file.
pub(crate) fn read<T>(
    path: &Path,
    make: impl FnOnce(Vec<u8>) -> Result<T, Error>,
) -> Result<T, Error> {
    let bytes = fs::read(path).map_err(blaming(path))?;
    if bytes.starts_with(LFS_POINTER) {
        return Err(blaming(path)(
            "it is a Git LFS pointer, not the file itself; run `git lfs pull` (in CI, check out with LFS on)",
        ));
    }
    make(bytes).map_err(blaming(path))
}

/// For `map_err`: names the file that could not be loaded.
pub(crate) fn blaming<E: Into<Cause>>(path: &Path) -> impl Fn(E) -> Error {
    |cause| Error::File {
        path: path.to_owned(),
        cause: cause.into(),
    }
}

/// The text of a file: UTF-8, UTF-16 with its mark, as Windows PowerShell saves it, or else Latin-1.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(
            |_| bytes.iter().copied().map(char::from).collect(),
            Cow::from,
        ),
    }
}
