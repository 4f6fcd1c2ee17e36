//! Goldens that no test uses any more, and files that their golden no longer lists.
//!
//! The caller names the goldens in use, because one run cannot tell a deleted test from one that
//! was filtered out, switched off by `cfg` or sent to another machine.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use onionskin::run::{Monitor, RunError};

use crate::store::{self, Changes, Holdings, MANIFEST, Stored};
use crate::wording::notify;
use crate::{Error, places};

/// The goldens under `root`, at any depth, that are not among `names`, in order.
pub fn orphans(root: &Path, names: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let entries = match fs::read_dir(root) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .map_err(RunError::reading(root))?,
    };
    let mut orphans = Vec::new();
    for entry in entries {
        let (name, folder) = (
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        );
        if name.starts_with('.') {
            continue;
        }
        // A link to a folder could lead round in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let within = names
                .iter()
                .filter_map(|it| it.strip_prefix(&name)?.strip_prefix('/'));
            orphans.extend(self::orphans(&folder, &within.collect::<Vec<_>>())?);
        }
        if !names.contains(&name.as_str()) && Holdings::of(&folder).is_golden {
            orphans.push(folder);
        }
    }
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

/// Finds files that recording once wrote and `golden` does not list. Removes and returns them if
/// `prune`, and otherwise names them to the user.
pub(crate) fn tend_strays(
    golden: &Stored,
    prune: bool,
    monitor: &mut dyn Monitor,
) -> Result<Vec<String>, Error> {
    let strays_of = |golden: &Stored| {
        let mut strays = Vec::from_iter(Holdings::of(&golden.folder).own);
        strays.retain(|file| !golden.lists(file));
        strays
    };
    if strays_of(golden).is_empty() {
        return Ok(Vec::new());
    }
    // They may belong to a recording that has been made since `golden` was read.
    let turn = prune
        .then(|| store::take_turn(&golden.folder))
        .transpose()?;
    let changes = Changes {
        written: Vec::new(),
        removed: Stored::read(&golden.folder)?
            .iter()
            .flat_map(strays_of)
            .collect(),
    };
    if changes.is_empty() {
        return Ok(Vec::new());
    }
    if let Some(turn) = turn {
        changes.commit(&turn)?;
        return Ok(changes.removed);
    }
    let (folder, strays) = (golden.folder.display(), changes.removed.join(", "));
    notify(
        monitor,
        format!(
            "{folder} holds orphans that {MANIFEST} does not list: {strays}; --prune or ONIONSKIN_PRUNE=1 removes them"
        ),
    );
    Ok(Vec::new())
}
