//! Changes several files of a folder as one step, so a killed process leaves them all old or all new.
//!
//! The new folder is built beside the old one, with hard links to the files that stay, and the two
//! are swapped in one system call. Where that cannot be done (Windows, a mount point, a folder with
//! folders in it) the changes go into a journal inside the folder, which one rename commits and
//! which is replayed before the golden is next read.

use std::fs;
use std::io;
use std::path::Path;

use onionskin::run::RunError;

use super::lock::{Turn, beside};

const DRAFT: &str = ".onionskin-draft";
const JOURNAL: &str = ".onionskin-journal";
/// In a journal, an empty file with this ending says that its namesake is to go.
const REMOVAL: &str = ".remove";

/// Files to write and to remove, by name.
#[derive(Default)]
pub(crate) struct Changes {
    pub written: Vec<(String, Vec<u8>)>,
    pub removed: Vec<String>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.written.is_empty() && self.removed.is_empty()
    }

    pub fn commit(&self, turn: &Turn) -> Result<(), RunError> {
        let folder = &turn.folder;
        // Drafts have fixed names, so that the next run clears away a killed one's.
        let draft = beside(folder, DRAFT);
        let swapped = self.swap(folder, &draft);
        let _ = fs::remove_dir_all(&draft);
        swapped
            .or_else(|_| self.journal(folder))
            .map_err(RunError::writing(folder))
    }

    fn write_draft(&self, draft: &Path) -> io::Result<()> {
        let _ = fs::remove_dir_all(draft);
        fs::create_dir_all(draft)?;
        self.written
            .iter()
            .try_for_each(|(name, bytes)| fs::write(draft.join(name), bytes))
    }

    fn swap(&self, folder: &Path, draft: &Path) -> io::Result<()> {
        self.write_draft(draft)?;
        if !folder.exists() {
            return fs::rename(draft, folder);
        }
        let permissions = folder.metadata()?.permissions();
        // A swap would get round a folder's being read-only, or strand the shell that stands in it.
        if permissions.readonly() || std::env::current_dir()? == folder {
            return Err(io::ErrorKind::Unsupported.into());
        }
        for entry in fs::read_dir(folder)? {
            let name = entry?.file_name();
            if !draft.join(&name).exists() && !self.removed.iter().any(|removed| name == **removed)
            {
                fs::hard_link(folder.join(&name), draft.join(&name))?;
            }
        }
        fs::set_permissions(draft, permissions)?;
        exchange(draft, folder)?;
        // A golden whose name nests in this one's may have been recorded meanwhile.
        for entry in fs::read_dir(draft).into_iter().flatten().flatten() {
            if entry.path().is_dir() {
                let _ = fs::rename(entry.path(), folder.join(entry.file_name()));
            }
        }
        Ok(())
    }

    fn journal(&self, folder: &Path) -> io::Result<()> {
        let draft = folder.join(DRAFT);
        let mark = |name| fs::write(draft.join(format!("{name}{REMOVAL}")), []);
        let committed = self
            .write_draft(&draft)
            .and_then(|()| self.removed.iter().try_for_each(mark))
            .and_then(|()| fs::rename(&draft, folder.join(JOURNAL)));
        if committed.is_err() {
            let _ = fs::remove_dir_all(&draft);
        }
        committed.and_then(|()| replay(folder))
    }
}

/// Whether a commit has written its journal and not finished: it is under way, or was killed.
pub(super) fn is_unfinished(folder: &Path) -> bool {
    // Through a link, replaying would move files in from anywhere.
    folder
        .join(JOURNAL)
        .symlink_metadata()
        .is_ok_and(|journal| journal.is_dir())
}

/// Finishes a commit that was killed.
pub(super) fn recover(turn: &Turn) -> Result<(), RunError> {
    if is_unfinished(&turn.folder) {
        replay(&turn.folder).map_err(RunError::writing(&turn.folder))?;
    }
    Ok(())
}

fn replay(folder: &Path) -> io::Result<()> {
    let journal = folder.join(JOURNAL);
    for entry in fs::read_dir(&journal)?.collect::<io::Result<Vec<_>>>()? {
        let name = entry.file_name();
        match name
            .to_string_lossy()
            .strip_suffix(REMOVAL)
            .map(|name| folder.join(name))
        {
            Some(doomed) if doomed.exists() => fs::remove_file(doomed)?,
            Some(_) => {}
            None => fs::rename(entry.path(), folder.join(&name))?,
        }
    }
    fs::remove_dir_all(journal)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
