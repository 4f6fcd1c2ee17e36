//! A golden's name must mean the same folder on Linux, macOS and Windows.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;

/// The folder of the golden `name`, which must be plain folders' names with `/` between them.
pub(crate) fn folder_of(root: &Path, name: &str) -> Result<PathBuf, Error> {
    let is_plain = |part: &str| {
        !part.is_empty()
            && part.trim_matches(['.', ' ']) == part
            && part
                .chars()
                .all(|c| c.is_alphanumeric() || "-_. ".contains(c))
    };
    if !name.split('/').all(is_plain) {
        return Err(Error::Name(name.to_owned()));
    }
    name.split('/').try_fold(root.to_owned(), |parent, part| {
        let folder = parent.join(part);
        check_portable(&folder).map(|()| folder)
    })
}

/// Refuses a folder that another system could not check out, or would take for its neighbour.
pub(crate) fn check_portable(folder: &Path) -> Result<(), Error> {
    let Some(name) = folder.file_name().map(|name| name.to_string_lossy()) else {
        return Ok(());
    };
    if is_reserved(&name) {
        return Err(Error::ReservedName(name.into_owned()));
    }
    let folded = fold(&name);
    let mut neighbours = fs::read_dir(Path::new(".").join(folder).with_file_name(""))
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    match neighbours.find(|other| *other != name && fold(other) == folded) {
        Some(other) => Err(Error::SameButForCase {
            name: name.into_owned(),
            other: folder.with_file_name(other),
        }),
        None => Ok(()),
    }
}

fn fold(name: &str) -> String {
    name.to_uppercase().to_lowercase()
}

/// Windows keeps the names of devices for itself, whatever extension follows them.
fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|port| port.chars().count() == 1 && "0123456789¹²³".contains(port))
        || name.ends_with(['.', ' '])
        || name.contains(|c: char| c.is_control() || "<>:\"\\|?*".contains(c))
}
