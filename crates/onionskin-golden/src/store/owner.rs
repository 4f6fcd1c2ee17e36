//! Which files in a folder are a golden's. Any other is the user's, and is never replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::Path;

use onionskin::internal::{is_manifest, is_signed};
use onionskin::output::{frame_file_name, frame_of_file_name};

use super::{LFS_POINTER, MANIFEST, MOST_FILE_BYTES, SEQUENCE};
use crate::Error;
use crate::calls::{self, CALLS, is_source_name};

/// The files in a folder that are named as a golden's are, sorted by whose they are.
#[derive(Default)]
pub(crate) struct Holdings {
    /// Whether the folder holds a golden, sound or damaged.
    pub is_golden: bool,
    /// What recording wrote, the manifest aside.
    pub own: BTreeSet<String>,
    foreign: BTreeSet<String>,
}

impl Holdings {
    pub fn of(folder: &Path) -> Self {
        let read = |name: &str| {
            let path = folder.join(name);
            let mut bytes = Vec::new();
            let file = path.is_file().then(|| fs::File::open(path).ok())??;
            let most = if name == MANIFEST {
                MOST_FILE_BYTES
            } else {
                256
            };
            file.take(most).read_to_end(&mut bytes).ok().map(|_| bytes)
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        // Where case is ignored, writing 00000.png would replace 00000.PNG.
        let mut foreign: BTreeSet<String> = names
            .filter(|name| is_golden_name(&name.to_ascii_lowercase()))
            .collect();
        let Some(manifest) = read(MANIFEST).filter(|_| foreign.contains(MANIFEST)) else {
            return Self {
                foreign,
                ..Self::default()
            };
        };

        let listed = listed_in(&String::from_utf8_lossy(&manifest));
        let is_pointer = manifest.starts_with(LFS_POINTER);
        let is_own = |name: &&String| {
            listed.contains(*name)
                || is_source_name(name)
                || is_golden_name(name)
                    && *name != MANIFEST
                    && read(name).is_some_and(|bytes| {
                        is_signed(&bytes)
                            || bytes.starts_with(calls::MAGIC)
                            || is_pointer && bytes.starts_with(LFS_POINTER)
                    })
        };
        let mut own: BTreeSet<String> = foreign.iter().filter(is_own).cloned().collect();
        // An emptied manifest, or a pointer to one, is known by the company that it keeps.
        let is_golden =
            is_manifest(&manifest) || (manifest.is_empty() || is_pointer) && !own.is_empty();
        if is_golden {
            foreign.retain(|name| name != MANIFEST && !own.contains(name));
        } else {
            own.clear();
        }
        Self {
            is_golden,
            own,
            foreign,
        }
    }

    /// Refuses to write `names` over the user's files, or to start a golden among files that it
    /// would later take for its own.
    pub fn make_way<'a>(
        &self,
        folder: &Path,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Error> {
        let in_the_way = self.foreign.iter().find(|foreign| {
            !self.is_golden || names.clone().any(|name| name.eq_ignore_ascii_case(foreign))
        });
        in_the_way.map_or(Ok(()), |name| Err(Error::Foreign(folder.join(name))))
    }
}

fn is_golden_name(name: &str) -> bool {
    [MANIFEST, CALLS, SEQUENCE].contains(&name)
        || is_source_name(name)
        || frame_of_file_name(name).is_some()
}

/// The files that a manifest names, whatever state it is in. An optimiser may have taken their
/// signatures off.
fn listed_in(manifest: &str) -> BTreeSet<String> {
    let file = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["sequence", "stored"] => Some(SEQUENCE.to_owned()),
        ["pictures", frames] if frames != "none" => Some(CALLS.to_owned()),
        [frame, hash, .., "key"] if hash.len() == 16 => frame.parse().ok().map(frame_file_name),
        _ => None,
    };
    manifest.split(['\n', '\r']).filter_map(file).collect()
}
