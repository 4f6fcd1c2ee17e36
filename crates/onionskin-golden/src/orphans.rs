//! Goldens that no test uses any more.
//!
//! The caller names the goldens in use, because one run cannot tell a deleted test from one that
//! was filtered out, switched off by `cfg` or sent to another machine.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use onionskin::run::RunError;

use crate::store::{self, Holdings, MANIFEST};
use crate::{Error, places};

/// The goldens directly under `root` that are not among `names`, in order.
pub fn orphans(root: &Path, names: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let entries = match fs::read_dir(root) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .map_err(RunError::reading(root))?,
    };
    let is_unused = |name: &str| !name.starts_with('.') && !names.contains(&name);
    let unused = entries
        .iter()
        .filter(|entry| is_unused(&entry.file_name().to_string_lossy()));
    let mut orphans: Vec<_> = unused
        .map(fs::DirEntry::path)
        .filter(|folder| Holdings::of(folder).is_golden)
        .collect();
    orphans.sort();
    Ok(orphans)
}

/// Removes the golden in `folder`, and the folder too unless it holds other files.
pub fn prune(folder: &Path) -> Result<(), Error> {
    let _turn = store::take_turn(folder)?;
    let holdings = Holdings::of(folder);
    if !holdings.is_golden {
        return Err(Error::NoGolden(folder.to_owned()));
    }
    for file in holdings.own.into_iter().chain([MANIFEST.to_owned()]) {
        let path = folder.join(file);
        fs::remove_file(&path).map_err(RunError::writing(&path))?;
    }
    let _ = fs::remove_dir(folder);
    Ok(())
}

/// Checks that the crate's `golden/` holds no golden but `names`. With `ONIONSKIN_PRUNE=1` it
/// removes the others instead.
///
/// # Panics
/// If there are others, which it lists.
#[track_caller]
pub fn assert_no_orphans(names: &[&str]) {
    let left = orphans(&places::crate_folder().join("golden"), names).and_then(|orphans| {
        if places::is_on("ONIONSKIN_PRUNE") {
            orphans
                .iter()
                .try_for_each(|orphan| prune(orphan))
                .map(|()| Vec::new())
        } else {
            Ok(orphans)
        }
    });
    match left {
        Ok(left) if left.is_empty() => {}
        Ok(left) => {
            let list: String = left
                .iter()
                .map(|orphan| format!("  {}\n", orphan.display()))
                .collect();
            panic!(
                "no test uses these goldens:\n{list}To remove them, run this test with ONIONSKIN_PRUNE=1"
            );
        }
        Err(error) => panic!("{error}"),
    }
}
