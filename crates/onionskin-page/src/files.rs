//! The only way a page reaches the disk: read-only, and only under its root.
//!
//! The root is served as `http://localhost/`, as a plain web server would serve it.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::PageError;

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
    Outside(String),
    #[error("{0}: outside the folder that the page may read; widen that with --root")]
    Escapes(String),
    #[error("{0}: no such file")]
    Missing(String),
    #[error("{0}: no such file; a URL that starts with / is looked up from --root")]
    MissingFromRoot(String),
    #[error("{0}: not a valid URL")]
    Malformed(String),
    #[error("{0}: larger than the memory that is left; raise --max-memory")]
    TooLarge(String),
    #[error("{0}: {1}")]
    Unreadable(String, io::Error),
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
        Ok(Self { folder, page_url })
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
            _ if url.origin() != self.page_url.origin() => return Err(Failure::Outside(brief())),
            _ => {}
        }
        let name = name_of(&url);
        if !Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(Failure::Escapes(brief()));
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
            _ if reference.starts_with('/') => Err(Failure::MissingFromRoot(brief())),
            _ if climbs_out(reference, base) => Err(Failure::Escapes(brief())),
            _ => Err(Failure::Missing(name)),
        }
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
