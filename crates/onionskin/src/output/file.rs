//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::run::RunError;

/// Begins the name of a file that is still being written.
pub(super) const DRAFT_PREFIX: &str = ".onionskin-draft-";

/// Writes `bytes` to `path`, making its folder if need be. If that fails, `path` is left as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), RunError> {
    let (draft, mut file) = Draft::create(path)?;
    file.write_all(bytes)
        .and_then(|()| file.flush())
        .map_err(draft.failed())?;
    drop(file);
    draft.publish()
}

/// A file beside its destination that is removed unless it is published.
pub(super) struct Draft {
    temporary: TempPath,
    destination: PathBuf,
}

impl Draft {
    pub fn create(destination: &Path) -> Result<(Self, BufWriter<File>), RunError> {
        let folder = destination.parent().unwrap_or(Path::new(""));
        // Opening the file here gives it ordinary permissions, and errors that name no draft.
        let open = || {
            tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .make_in(folder, |path| File::create_new(path))
        };
        let opened = open().or_else(|_| fs::create_dir_all(folder).and_then(|()| open()));
        let (file, temporary) = opened.map_err(RunError::writing(destination))?.into_parts();
        Ok((
            Self {
                temporary,
                destination: destination.to_owned(),
            },
            BufWriter::new(file),
        ))
    }

    /// For `map_err`: blames the destination.
    pub fn failed(&self) -> impl Fn(io::Error) -> RunError {
        RunError::writing(&self.destination)
    }

    pub fn publish(self) -> Result<(), RunError> {
        let Self {
            temporary,
            destination,
        } = self;
        temporary
            .persist(&destination)
            .map_err(|failure| RunError::writing(&destination)(failure.error))
    }
}
