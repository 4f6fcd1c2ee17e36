//! The only way a page reaches the disk: read-only, and only under its root.
//!
//! The root is served as `http://localhost/`, as a plain web server would serve it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::{Kind, PageError};

/// Bytes as text, minus any byte order mark.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Why a URL gave no bytes.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(
        "skipped {0}: pages have no network; to use it, save it under the root and link to that"
    )]
    Outside(Url),
    #[error("{0}: outside the folder that the page may read; widen that with --root")]
    Escapes(String),
    #[error("{0}: no such file")]
    Missing(String),
    #[error("{0}: no such file; a URL that starts with / is looked up from --root")]
    MissingFromRoot(String),
    #[error(
        "{asked}: no such file, though there is {found}; names are case-sensitive on most servers"
    )]
    Miscased { asked: String, found: String },
    #[error("{0}: not a valid URL")]
    Malformed(String),
    #[error("{0}: larger than the memory that is left; raise --max-memory")]
    TooLarge(String),
    #[error("{0}: {1}")]
    Unreadable(String, io::Error),
}

impl Failure {
    /// The kind of error that it is even if the page handles it: a browser might have had the file.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Outside(_) => Some(Kind::OutsideUrl),
            Self::Missing(_) | Self::Malformed(_) => None,
            _ => Some(Kind::MissingFile),
        }
    }
}

/// A file that may be read, or a data URL.
pub(crate) struct Place {
    pub url: Url,
    /// What messages call it: its path from the root.
    pub name: String,
    path: Option<PathBuf>,
}

pub(crate) struct File {
    pub place: Place,
    pub bytes: Vec<u8>,
    pub mime: String,
}

pub(crate) struct Root {
    folder: PathBuf,
    page_url: Url,
    /// Whether the user named the folder. If not, what `/` means is a guess.
    is_chosen: bool,
    /// The names in each folder that has been looked in.
    listings: RefCell<HashMap<PathBuf, BTreeSet<String>>>,
}

impl Root {
    /// `folder` defaults to the one that holds `page`.
    pub fn new(page: &Path, folder: Option<&Path>) -> Result<Self, PageError> {
        let real = |path: &Path| {
            fs::canonicalize(path).map_err(|error| PageError::unreadable(path, error))
        };
        let parent = real(
            page.parent()
                .filter(|parent| *parent != Path::new(""))
                .unwrap_or(Path::new(".")),
        )?;
        let is_chosen = folder.is_some();
        let folder = folder.map_or_else(|| Ok(parent.clone()), real)?;
        let inside = parent
            .strip_prefix(&folder)
            .map_err(|_| PageError::OutsideRoot {
                page: page.into(),
                root: folder.clone(),
            })?;
        let mut page_url = Url::parse("http://localhost/").expect("a valid URL");
        let segments = inside
            .iter()
            .chain(page.file_name())
            .map(|segment| segment.to_string_lossy());
        page_url
            .path_segments_mut()
            .expect("an http URL has a path")
            .pop_if_empty()
            .extend(segments);
        Ok(Self {
            folder,
            page_url,
            is_chosen,
            listings: RefCell::default(),
        })
    }

    pub fn page_url(&self) -> &Url {
        &self.page_url
    }

    pub fn page_name(&self) -> String {
        name_of(&self.page_url)
    }

    /// Finds what `reference` names, without reading it.
    pub fn locate(&self, reference: &str, base: &Url) -> Result<Place, Failure> {
        let brief = || reference.chars().take(200).collect();
        let url = base
            .join(reference)
            .map_err(|_| Failure::Malformed(brief()))?;
        match url.scheme() {
            "data" => {
                return Ok(Place {
                    url,
                    name: "a data URL".into(),
                    path: None,
                });
            }
            "file" => return Err(Failure::Escapes(brief())),
            "blob" => return Err(Failure::Missing(brief())),
            _ if url.origin() != self.page_url.origin() => return Err(Failure::Outside(url)),
            _ => {}
        }
        let name = name_of(&url);
        if !Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(Failure::Escapes(brief()));
        }
        if let Some(found) = self.respelled(&name)
            && url != self.page_url
        {
            return Err(Failure::Miscased { asked: name, found });
        }
        match fs::canonicalize(self.folder.join(&name)) {
            Ok(path) if !path.starts_with(&self.folder) => Err(Failure::Escapes(name)),
            Ok(path) if path.is_file() => Ok(Place {
                url,
                name,
                path: Some(path),
            }),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                Err(Failure::Unreadable(name, error))
            }
            _ if reference.starts_with('/') && !self.is_chosen => {
                Err(Failure::MissingFromRoot(brief()))
            }
            _ if climbs_out(reference, base) => Err(Failure::Escapes(brief())),
            _ => Err(Failure::Missing(name)),
        }
    }

    /// How the disk spells `name`, if that differs in case. Windows and macOS would open either.
    fn respelled(&self, name: &str) -> Option<String> {
        let mut listings = self.listings.borrow_mut();
        let (mut folder, mut parts, mut differs) = (self.folder.clone(), Vec::new(), false);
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

    /// The names in `folder`; none if a link has led out of the root.
    fn list(&self, folder: &Path) -> BTreeSet<String> {
        let inside = fs::canonicalize(folder)
            .ok()
            .filter(|real| real.starts_with(&self.folder));
        let entries = inside
            .and_then(|real| fs::read_dir(real).ok())
            .into_iter()
            .flatten();
        entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .collect()
    }
}

impl Place {
    /// Reads it, unless it has more than `most` bytes.
    pub fn read(self, most: usize) -> Result<File, Failure> {
        let Some(path) = &self.path else {
            let malformed = || Failure::Malformed(self.name.clone());
            let data = DataUrl::process(self.url.as_str()).map_err(|_| malformed())?;
            let (bytes, mime) = (
                data.decode_to_vec().map_err(|_| malformed())?.0,
                data.mime_type().to_string(),
            );
            return Ok(File {
                place: self,
                bytes,
                mime,
            });
        };
        let unreadable = |error| Failure::Unreadable(self.name.clone(), error);
        if path.metadata().map_err(unreadable)?.len() > most as u64 {
            return Err(Failure::TooLarge(self.name));
        }
        let (bytes, mime) = (fs::read(path).map_err(unreadable)?, mime_of(path).into());
        Ok(File {
            place: self,
            bytes,
            mime,
        })
    }
}

fn name_of(url: &Url) -> String {
    percent_decode_str(url.path().trim_start_matches('/'))
        .decode_utf8_lossy()
        .into_owned()
}

/// Whether `reference` has more `..` than `base` has folders. A URL drops the spare ones.
fn climbs_out(reference: &str, base: &Url) -> bool {
    let mut deeper = base.clone();
    deeper.set_path(&format!("/top{}", base.path()));
    Url::parse(reference).is_err()
        && deeper
            .join(reference)
            .is_ok_and(|url| !url.path().starts_with("/top/"))
}

fn mime_of(path: &Path) -> &'static str {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str().unwrap_or_default() {
        "html" | "htm" => "text/html",
        "js" | "mjs" => "text/javascript",
        "css" => "text/css",
        "txt" => "text/plain",
        "json" => "application/json",
        "xml" | "tmx" | "tsx" => "application/xml",
        "svg" => "image/svg+xml",
        _ => image::ImageFormat::from_extension(&extension)
            .map_or("application/octet-stream", |format| format.to_mime_type()),
    }
}
