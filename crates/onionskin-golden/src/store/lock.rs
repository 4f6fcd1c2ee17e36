//! Lets one process at a time change a golden.
//!
//! The lock is on a file, since Windows and NFS lock no folder, and the file is gone afterwards.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use onionskin::run::RunError;

const LOCK: &str = ".onionskin-lock";

/// The right to change one golden, from reading it to writing it.
pub(crate) struct Turn {
    file: File,
    path: PathBuf,
    /// The golden's folder, with links followed.
    pub(super) folder: PathBuf,
}

impl Turn {
    /// Waits until nobody else is changing the golden in `folder`.
    pub fn take(folder: &Path) -> Result<Self, RunError> {
        let take = || {
            let folder = folder
                .canonicalize()
                .or_else(|_| std::path::absolute(folder))?;
            fs::create_dir_all(folder.parent().unwrap_or(&folder))?;
            // A folder that is a mount point may be the only thing that can be written to.
            let (file, path) = lock(beside(&folder, LOCK)).or_else(|error| {
                let inside = folder.is_dir().then(|| lock(folder.join(LOCK)));
                inside.unwrap_or(Err(error))
            })?;
            Ok(Self { file, path, folder })
        };
        take().map_err(RunError::writing(folder))
    }
}

/// The path next to `folder` that is named after it, with `prefix`.
pub(super) fn beside(folder: &Path, prefix: &str) -> PathBuf {
    let name = folder.file_name().unwrap_or_default().display();
    folder.with_file_name(format!("{prefix}-{name}"))
}

fn lock(path: PathBuf) -> io::Result<(File, PathBuf)> {
    for attempt in 0..1000 {
        let opened = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path);
        match opened {
            Ok(file) => {
                file.lock()?;
                if file.metadata()?.len() == 0 {
                    return Ok((file, path));
                }
            }
            // Windows says this of a file that has been removed and is still open.
            Err(error)
                if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied && attempt < 50 =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other(format!(
        "{} is in the way of its lock; remove it",
        path.display()
    )))
}

impl Drop for Turn {
    fn drop(&mut self) {
        // Whoever waits on the removed file finds it not empty, and starts again with a new one.
        if fs::remove_file(&self.path).is_ok() {
            let _ = self.file.write_all(b"gone");
        }
    }
}
