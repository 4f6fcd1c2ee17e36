//! The only way a page reaches the disk: read-only, and only under its root or where the user has
//! mapped a URL.
//!
//! The root is served as `http://localhost/`, as a plain web server would serve it.

mod encoding;
mod failure;
mod folder;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use url::{Position, Url};

pub(crate) use encoding::{decode_text, encoding_of_page};
pub(crate) use failure::Failure;

use self::folder::Folder;
use crate::PageError;
use crate::budget::Charge;

/// What `URL.createObjectURL` has named.
pub(crate) struct Blob {
    pub bytes: Vec<u8>,
    pub mime: String,
    pub _charge: Charge,
}

enum Source {
    Disk(PathBuf),
    DataUrl,
    Blob(Rc<Blob>),
}

/// A file that may be read, a blob or a data URL.
pub(crate) struct Place {
    pub url: Url,
    /// What messages call it: for most, the path from the root.
    pub name: String,
    source: Source,
}

pub(crate) struct File {
    pub place: Place,
    pub bytes: Vec<u8>,
    pub mime: String,
}

/// A URL, or all that start with it, served from a path that the user gave.
struct Mapping {
    url: Url,
    path: PathBuf,
    folder: Option<Folder>,
}

pub(crate) struct Root {
    folder: Folder,
    page_url: Url,
    /// Whether the user named the folder. If not, what `/` means is a guess.
    is_chosen: bool,
    /// The longest URL first.
    mappings: Vec<Mapping>,
    pub blobs: RefCell<HashMap<String, Rc<Blob>>>,
}

/// Splits `game.html?level=2#map` into the file and the rest. A file may have either mark in its name.
pub(crate) fn split_address(address: &Path) -> (&Path, &str) {
    let text = address
        .to_str()
        .filter(|_| !address.exists())
        .unwrap_or_default();
    let splits = || {
        text.match_indices(['?', '#'])
            .map(|(at, _)| (Path::new(&text[..at]), &text[at..]))
    };
    splits()
        .find(|(file, _)| file.exists())
        .or_else(|| splits().next())
        .unwrap_or((address, ""))
}

impl Root {
    /// `folder` defaults to the one that holds the page.
    pub fn new(
        address: &Path,
        folder: Option<&Path>,
        mappings: &[(String, PathBuf)],
    ) -> Result<Self, PageError> {
        let (page, rest) = split_address(address);
        let parent = page.parent().filter(|parent| *parent != Path::new(""));
        let parent = parent.unwrap_or(Path::new("."));
        let (own, root) = (Folder::new(parent)?, Folder::new(folder.unwrap_or(parent))?);
        let inside = own
            .path
            .strip_prefix(&root.path)
            .map_err(|_| PageError::OutsideRoot {
                page: page.into(),
                root: root.path.clone(),
            })?;
        let mut page_url = Url::parse("http://localhost/").expect("a valid URL");
        let segments = inside.iter().chain(page.file_name());
        page_url
            .path_segments_mut()
            .expect("an http URL has a path")
            .pop_if_empty()
            .extend(segments.map(|segment| segment.to_string_lossy()));
        let mut mappings = mappings
            .iter()
            .map(|(url, path)| Mapping::new(url, path, &page_url))
            .collect::<Result<Vec<_>, _>>()?;
        mappings.sort_by_key(|mapping| usize::MAX - mapping.url[Position::BeforeHost..].len());
        Ok(Self {
            folder: root,
            page_url: page_url.join(rest).unwrap_or(page_url),
            is_chosen: folder.is_some(),
            mappings,
            blobs: RefCell::default(),
        })
    }

    pub fn page_url(&self) -> &Url {
        &self.page_url
    }

    pub fn page_name(&self) -> String {
        decoded(self.page_url.path())
    }

    /// Finds what `reference` names, without reading it.
    pub fn locate(&self, reference: &str, base: &Url) -> Result<Place, Failure> {
        let brief = || reference.chars().take(200).collect();
        let url = base
            .join(reference)
            .map_err(|_| Failure::Malformed(brief()))?;
        let mapped = self.mappings.iter().find_map(|mapping| mapping.serve(&url));
        let (name, source) = match (url.scheme(), mapped) {
            (_, Some(found)) => found?,
            ("data", _) => ("a data URL".into(), Source::DataUrl),
            ("blob", _) => {
                let blob = self
                    .blobs
                    .borrow()
                    .get(&url[..Position::AfterQuery])
                    .cloned();
                let blob = blob.ok_or_else(|| Failure::Missing(brief()))?;
                (url.to_string(), Source::Blob(blob))
            }
            ("file", _) => return Err(Failure::Escapes(brief())),
            _ if url.origin() != self.page_url.origin() => {
                return Err(Failure::Outside(url.into()));
            }
            _ => {
                let name = decoded(url.path());
                let path = self.folder.find(&name).map_err(|failure| match failure {
                    Failure::Missing(_) if reference.starts_with('/') && !self.is_chosen => {
                        Failure::MissingFromRoot(brief())
                    }
                    Failure::Missing(_) if climbs_out(reference, base) => Failure::Escapes(brief()),
                    other => other,
                })?;
                (name, Source::Disk(path))
            }
        };
        Ok(Place { url, name, source })
    }
}

impl Mapping {
    fn new(text: &str, path: &Path, page_url: &Url) -> Result<Self, PageError> {
        let mut url = page_url
            .join(text)
            .map_err(|cause| PageError::Url(text.into(), cause.into()))?;
        let about = path
            .metadata()
            .map_err(|error| PageError::unreadable(path, error))?;
        if about.is_dir() && !url.path().ends_with('/') {
            url.set_path(&format!("{}/", url.path()));
        }
        Ok(Self {
            url,
            path: path.into(),
            folder: about.is_dir().then(|| Folder::new(path)).transpose()?,
        })
    }

    /// `http` and `https` are alike, and a query counts only if the mapping has one.
    fn serve(&self, url: &Url) -> Option<Result<(String, Source), Failure>> {
        let whole = Position::BeforeHost..Position::AfterPath;
        let rest = url[whole.clone()].strip_prefix(&self.url[whole])?;
        if self
            .url
            .query()
            .is_some_and(|query| Some(query) != url.query())
        {
            return None;
        }
        let name = self.path.to_string_lossy().replace('\\', "/");
        let Some(folder) = &self.folder else {
            return rest
                .is_empty()
                .then(|| Ok((name, Source::Disk(self.path.clone()))));
        };
        let rest = decoded(rest);
        let name = format!("{}/{rest}", name.trim_end_matches('/'));
        Some(match folder.find(&rest) {
            Ok(path) => Ok((name, Source::Disk(path))),
            Err(Failure::Missing(_)) => Err(Failure::Unmapped(url.to_string(), name)),
            Err(other) => Err(other),
        })
    }
}

impl Place {
    /// Reads it, unless it has more than `most` bytes.
    pub fn read(self, most: usize) -> Result<File, Failure> {
        let (bytes, mime) = match &self.source {
            Source::Blob(blob) => (blob.bytes.clone(), blob.mime.clone()),
            Source::DataUrl => {
                let malformed = || Failure::Malformed(self.name.clone());
                let data = DataUrl::process(self.url.as_str()).map_err(|_| malformed())?;
                let (bytes, _fragment) = data.decode_to_vec().map_err(|_| malformed())?;
                (bytes, data.mime_type().to_string())
            }
            Source::Disk(path) => {
                let unreadable = |error| Failure::Unreadable(self.name.clone(), error);
                if path.metadata().map_err(unreadable)?.len() > most as u64 {
                    return Err(Failure::TooLarge(self.name));
                }
                (fs::read(path).map_err(unreadable)?, mime_of(path).into())
            }
        };
        Ok(File {
            place: self,
            bytes,
            mime,
        })
    }
}

fn decoded(path: &str) -> String {
    percent_decode_str(path.trim_start_matches('/'))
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
        "wasm" => "application/wasm",
        "mp3" => "audio/mpeg",
        "ogg" | "oga" | "opus" => "audio/ogg",
        "wav" => "audio/wav",
        "svg" => "image/svg+xml",
        _ => image::ImageFormat::from_extension(&extension)
            .map_or("application/octet-stream", |format| format.to_mime_type()),
    }
}
