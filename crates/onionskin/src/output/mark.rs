//! Tells the files that onionskin wrote from the user's own, which are never replaced or removed.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use onionskin_canvas::internal::{LFS_POINTER, SIGNATURE};

use super::frame_of_file_name;
use crate::run::RunError;

/// The comment that follows the header of every GIF.
pub(super) const SIGNATURE_IN_GIF: &[u8] = b"Made by onionskin";

/// The file that makes a folder a golden, in which frame output touches nothing.
pub const MANIFEST: &str = "frames.txt";
/// How that file begins.
pub const MANIFEST_TITLE: &str = "# An onionskin golden";

/// How much of a file is enough to tell whose it is.
const START: usize = 4096;

/// Whether `bytes` begin a PNG or a GIF that onionskin encoded.
pub fn is_signed(bytes: &[u8]) -> bool {
    let within = |length: usize, mark: &[u8]| {
        let start = &bytes[..bytes.len().min(length)];
        start.windows(mark.len()).any(|window| window == mark)
    };
    bytes.starts_with(b"\x89PNG") && within(64, SIGNATURE)
        || bytes.starts_with(b"GIF") && within(64, SIGNATURE_IN_GIF)
}

/// Whether `bytes` begin a golden's [`MANIFEST`], though it may be damaged or have lost its title.
pub fn is_manifest(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(START)]);
    let has = |field: &str| {
        text.split(['\n', '\r', '\u{feff}'])
            .any(|line| line.split_whitespace().next() == Some(field))
    };
    text.contains(MANIFEST_TITLE) || ["format", "revision", "fps", "seed"].into_iter().all(has)
}

fn start_of(path: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    // Opening a pipe would wait for ever.
    let file = path.is_file().then(|| File::open(path).ok())??;
    file.take(START as u64).read_to_end(&mut start).ok()?;
    Some(start)
}

pub(super) fn is_signed_file(path: &Path) -> bool {
    !path.is_symlink() && start_of(path).is_some_and(|start| is_signed(&start))
}

pub(super) fn in_the_way(path: &Path) -> RunError {
    refusal(
        path,
        "a file that onionskin did not write for this is there; move it or choose another place",
    )
}

fn refusal(path: &Path, reason: &str) -> RunError {
    RunError::writing(path)(io::Error::other(reason))
}

/// Refuses a golden's folder, whose key frames look like the frames of an earlier run.
pub(super) fn spare_golden(folder: &Path) -> Result<(), RunError> {
    match start_of(&folder.join(MANIFEST)) {
        Some(start) if is_manifest(&start) || start.starts_with(LFS_POINTER) => {
            Err(refusal(folder, "it holds a golden; choose another folder"))
        }
        _ => Ok(()),
    }
}

/// Refuses to put an animation or a sheet where anything but an earlier one is.
pub(super) fn spare_file(path: &Path) -> Result<(), RunError> {
    spare_golden(path.parent().unwrap_or(path))?;
    let Ok(there) = path.symlink_metadata() else {
        return Ok(());
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_earlier = is_signed_file(path) && frame_of_file_name(&name).is_none();
    if is_earlier || there.is_file() && there.len() == 0 {
        Ok(())
    } else {
        Err(in_the_way(path))
    }
}
