//! Why a URL gave no bytes.

use std::io;

use crate::Kind;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("skipped {0}: pages have no network; to use it, save it and add --map '{0}=FILE'")]
    Outside(String),
    #[error("{0} is mapped to {1}: no such file")]
    Unmapped(String, String),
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
    Unreadable(String, #[source] io::Error),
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
