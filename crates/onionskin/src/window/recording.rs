//! The file of a recording. Lines are added as they happen, so a crash loses none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Settings;
use crate::output::sink::write_file;
use crate::run::RunError;

/// Begins every recording, and marks a file that another may replace.
const MARK: &str = "# Recorded by onionskin";

pub(super) struct Recording {
    path: PathBuf,
    file: File,
}

impl Recording {
    /// Refuses a file that is not a recording.
    pub fn check(path: &Path) -> Result<(), RunError> {
        match fs::read(path) {
            Ok(bytes) if bytes.is_empty() || bytes.starts_with(MARK.as_bytes()) => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(RunError::writing(path)(error)),
            Ok(_) => Err(RunError::Setting(format!(
                "{} is not a recording, so it was left alone; record to another name",
                path.display()
            ))),
        }
    }

    /// Begins with the input of `settings`. A script's lines may come in any order.
    pub fn start(path: &Path, settings: &Settings) -> Result<Self, RunError> {
        let Settings {
            fps, seed, input, ..
        } = settings;
        let text = format!("{MARK} at {fps} fps with seed {seed}.\n{input}");
        write_file(path, text.as_bytes())?;
        let file = File::options().append(true).open(path);
        Ok(Self {
            path: path.to_owned(),
            file: file.map_err(RunError::writing(path))?,
        })
    }

    pub fn add(&mut self, lines: &str) -> Result<(), RunError> {
        let written = self.file.write_all(lines.as_bytes());
        written.map_err(RunError::writing(&self.path))
    }
}
