//! A folder that a page may read, as a case-sensitive server would serve it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::Failure;
use crate::PageError;

pub(super) struct Folder {
    /// With every link followed.
    pub path: PathBuf,
    /// The names in each folder that has been looked in.
    listings: RefCell<HashMap<PathBuf, BTreeSet<String>>>,
}

impl Folder {
    pub fn new(path: &Path) -> Result<Self, PageError> {
        Ok(Self {
            path: fs::canonicalize(path).map_err(|error| PageError::unreadable(path, error))?,
            listings: RefCell::default(),
        })
    }

    /// The file at `name`, unless the way to it leads out of the folder.
    pub fn find(&self, name: &str) -> Result<PathBuf, Failure> {
        let asked = name.to_owned();
        if !Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(Failure::Escapes(asked));
        }
        if let Some(found) = self.respelled(name) {
            return Err(Failure::Miscased { asked, found });
        }
        match fs::canonicalize(self.path.join(name)) {
            Ok(path) if !path.starts_with(&self.path) => Err(Failure::Escapes(asked)),
            Ok(path) if path.is_file() => Ok(path),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                Err(Failure::Unreadable(asked, error))
            }
            _ => Err(Failure::Missing(asked)),
        }
    }

    /// How the disk spells `name`, if that differs in case. Windows and macOS would open either.
    fn respelled(&self, name: &str) -> Option<String> {
        let mut listings = self.listings.borrow_mut();
        let (mut folder, mut parts, mut differs) = (self.path.clone(), Vec::new(), false);
        for part in name.split('/').filter(|part| !part.is_empty()) {
            let names = listings
                .entry(folder.clone())
                .or_insert_with(|| self.list(&folder));
            let found = names.get(part).or_else(|| {
                let lower = part.to_lowercase();
                names.iter().find(|name| name.to_lowercase() == lower)
            })?;
            differs |= found != part;
            folder.push(found);
            parts.push(found.clone());
        }
        differs.then(|| parts.join("/"))
    }

    /// The names in `folder`; none if a link has led outside.
    fn list(&self, folder: &Path) -> BTreeSet<String> {
        let inside = fs::canonicalize(folder)
            .ok()
            .filter(|real| real.starts_with(&self.path));
        let entries = inside
            .and_then(|real| fs::read_dir(real).ok())
            .into_iter()
            .flatten();
        entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .collect()
    }
}
