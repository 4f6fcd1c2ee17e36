//! Reading files, and writing them so that they appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;
use crate::error::Cause;

/// Begins the name of a file that is still being written.
pub const DRAFT_PREFIX: &str = ".onionskin-draft-";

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
    let failed = |cause: Cause| Error::File {
        path: path.to_owned(),
        cause,
    };
    let bytes = fs::read(path).map_err(|error| failed(error.into()))?;
    make(bytes).map_err(|error| failed(error.into()))
}
