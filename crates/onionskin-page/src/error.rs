//! What ends a page's run. What a page survives is a [`Problem`](onionskin::run::Problem) instead.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

/// Why a page could not start, or could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PageError {
    /// The page or its root could not be read.
    #[error("{}: {}", path.display(), plainly(cause))]
    Unreadable {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        #[source]
        cause: io::Error,
    },
    /// A font that was given for the page could not be used.
    #[error(transparent)]
    Font(onionskin::Error),
    /// The page lies outside its own root.
    #[error("{}: not inside {}; give --root a folder that holds the page", page.display(), root.display())]
    OutsideRoot {
        /// The page.
        page: PathBuf,
        /// The root.
        root: PathBuf,
    },
    /// The selector for the canvas is not valid.
    #[error("{0:?} is not a CSS selector; give --canvas one such as \"#screen\"")]
    Selector(String),
    /// A URL to map is not valid.
    #[error(
        "{0:?} is not a URL ({1}); give --map one such as https://cdn.example/engine.js=vendor/engine.js"
    )]
    Url(String, #[source] Box<dyn Error + Send + Sync>),
    /// What was given as the page is a script.
    #[error("{}: not a page; name the HTML file that loads it, after building the project if it has a build", .0.display())]
    NotAPage(PathBuf),
    /// There was no canvas with pixels to capture.
    #[error("nothing to capture: {0}")]
    NoPicture(String),
    /// The page went past one of its [`Limits`](crate::Limits), or broke what runs it.
    #[error("{0}")]
    Stopped(String),
}

impl PageError {
    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self::Unreadable {
            path: path.into(),
            cause,
        }
    }
}

fn plainly(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".into(),
        io::ErrorKind::IsADirectory => "a folder; name the HTML file in it".into(),
        _ => error.to_string(),
    }
}
