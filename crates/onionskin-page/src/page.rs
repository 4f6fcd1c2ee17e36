//! A page, and the choices about how it is run and captured.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use onionskin::Color;

use crate::files::split_address;

use crate::{Kind, Limits, Supervisor};

/// An HTML file with a canvas. Nothing is read until it is run, and each run starts afresh.
#[derive(Clone)]
#[must_use]
pub struct Page {
    pub(crate) path: PathBuf,
    pub(crate) root: Option<PathBuf>,
    pub(crate) mappings: Vec<(String, PathBuf)>,
    pub(crate) init_scripts: Vec<PathBuf>,
    pub(crate) fonts: Vec<PathBuf>,
    pub(crate) selector: Option<String>,
    pub(crate) allowed: Vec<Kind>,
    pub(crate) stack: bool,
    /// False for the host of canvases that belong to no page.
    pub(crate) is_real: bool,
    pub(crate) touch: bool,
    pub(crate) background: Option<Color>,
    pub(crate) window: (u32, u32),
    pub(crate) pixel_ratio: f64,
    pub(crate) canvas_size: Option<(u32, u32)>,
    pub(crate) limits: Limits,
    pub(crate) timeout: Duration,
    pub(crate) supervisor: Arc<dyn Supervisor>,
    pub(crate) console: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Page {
    /// The [`timeout`](Self::timeout) of a page that is given no other.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

    /// What [`dpr`](Self::dpr) takes.
    pub const DPR_RANGE: RangeInclusive<f64> = 0.25..=8.0;

    /// The page at `path`, whose first visible canvas is captured. A query and a fragment may
    /// follow, as in `game.html?level=2#map`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            root: None,
            mappings: Vec::new(),
            init_scripts: Vec::new(),
            fonts: Vec::new(),
            selector: None,
            allowed: Vec::new(),
            stack: false,
            is_real: true,
            touch: false,
            background: None,
            window: (1280, 720),
            pixel_ratio: 1.0,
            canvas_size: None,
            limits: Limits::default(),
            timeout: Self::DEFAULT_TIMEOUT,
            supervisor: Arc::new(()),
            console: Arc::new(|line| eprintln!("{line}")),
        }
    }

    /// The HTML file, without a query or a fragment.
    pub fn file(&self) -> &Path {
        split_address(&self.path).0
    }

    /// Whether errors of the kind of this name are allowed.
    pub(crate) fn accepts(&self, kind: &str) -> bool {
        self.allowed.iter().any(|allowed| allowed.name() == kind)
    }

    /// The folder that the page may read, and that its `/` means. Default: the page's own.
    pub fn root(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            root: Some(folder.into()),
            ..self
        }
    }

    /// Serves `url`, such as a script on a CDN, from the file at `path`. If `path` is a folder, it
    /// serves every URL under `url`. It need not be inside the root.
    pub fn map(mut self, url: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        self.mappings.push((url.into(), path.into()));
        self
    }

    /// Runs the script at `path` before any of the page's own, to fill `localStorage` or stand in
    /// for a service. Several run in the order given.
    pub fn init(mut self, path: impl Into<PathBuf>) -> Self {
        self.init_scripts.push(path.into());
        self
    }

    /// Adds the font at `path` as if it were installed, such as one for emoji or Chinese. It supplies
    /// the characters that other fonts lack, and answers to its family's name. Several are tried in
    /// the order given.
    pub fn font(mut self, path: impl Into<PathBuf>) -> Self {
        self.fonts.push(path.into());
        self
    }

    /// Captures the first canvas that a CSS selector matches. Mouse input is relative to it.
    pub fn canvas(self, selector: impl Into<String>) -> Self {
        Self {
            selector: Some(selector.into()),
            ..self
        }
    }

    /// Captures every visible canvas that the selector matches, layered as the page layers them.
    /// The largest sets the picture's size.
    pub fn stack(self, stack: bool) -> Self {
        Self { stack, ..self }
    }

    /// Puts a colour behind the picture, for games that let the page show through.
    pub fn background(self, color: Color) -> Self {
        Self {
            background: Some(color),
            ..self
        }
    }

    /// The size of the window and the screen. Default 1280x720.
    pub fn window(self, width: u32, height: u32) -> Self {
        Self {
            window: (width, height),
            ..self
        }
    }

    /// The page's `devicePixelRatio`: how many pixels of the screen make a CSS pixel. Default 1.
    ///
    /// # Panics
    /// If it is not in [`DPR_RANGE`](Self::DPR_RANGE).
    pub fn dpr(self, pixel_ratio: f64) -> Self {
        assert!(
            Self::DPR_RANGE.contains(&pixel_ratio),
            "a device pixel ratio of {pixel_ratio} is not in {:?}",
            Self::DPR_RANGE
        );
        Self {
            pixel_ratio,
            ..self
        }
    }

    /// Gives the page a touch screen, which otherwise it has only if the input touches it.
    pub fn touch(self, touch: bool) -> Self {
        Self { touch, ..self }
    }

    /// The captured canvas's CSS size, for pages that take it from layout.
    pub fn canvas_size(self, width: u32, height: u32) -> Self {
        Self {
            canvas_size: Some((width, height)),
            ..self
        }
    }

    /// Accepts these kinds of error, as `--allow` does: they become warnings. Each has its
    /// [cost](Kind::cost).
    ///
    /// ```
    /// use onionskin_page::{Kind, Page};
    ///
    /// let page = Page::new("game/index.html").allow(&[Kind::WebGl, Kind::OutsideUrl]);
    /// let lenient = Page::new("game/index.html").allow(Kind::ALL);
    /// ```
    pub fn allow(mut self, kinds: &[Kind]) -> Self {
        self.allowed.extend(kinds);
        self
    }

    /// How far the page may go before it is stopped.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The processor time that loading, and then each frame, may take. Zero is no limit. Time can
    /// only end a run: it never changes a pixel.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Who hears of a slow frame, and may interrupt one. Default: standard error, and nobody.
    pub fn supervisor(self, supervisor: impl Supervisor + 'static) -> Self {
        Self {
            supervisor: Arc::new(supervisor),
            ..self
        }
    }

    /// Receives each line that the page logs. Default: standard error.
    pub fn console(self, print: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self {
            console: Arc::new(print),
            ..self
        }
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page")
            .field("path", &self.path)
            .field("canvas", &self.selector)
            .finish_non_exhaustive()
    }
}
