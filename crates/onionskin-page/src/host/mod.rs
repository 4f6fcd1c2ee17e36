//! The native half of a page's world. It knows no engine, and none of the functions that act on it.

mod collators;
mod document;
mod image_cache;
mod platform;
mod reports;
mod scripts;
mod surfaces;
mod trace;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use encoding_rs::Encoding;
use onionskin::internal::Timers;
use onionskin::{Fonts, Random, Settings};
use url::Url;

pub(crate) use self::collators::Order;
use self::document::Document;
pub(crate) use self::reports::written;
use crate::budget::{Budget, Charge};
use crate::files::{Failure, File, Root};
use crate::native::Surface;
use crate::problems::Problems;
use crate::script::{Ctx, Result, Throw};
use crate::watchdog::Watchdog;
use crate::{Page, PageError};

/// Everything native that one run of a page has. It holds no script value.
pub struct Host {
    pub(crate) page: Page,
    pub(crate) root: Root,
    /// The page's, which its classic scripts and style sheets inherit.
    pub(crate) encoding: &'static Encoding,
    pub(crate) budget: Rc<Budget>,
    pub(crate) watchdog: Watchdog,

    pub(crate) document: Document,
    pub(crate) scripts: RefCell<scripts::Scripts>,
    pub(crate) problems: RefCell<Problems>,
    /// Where the page was when it was stopped.
    stop_site: RefCell<Option<String>>,
    /// Each timer holds the handle that the page knows it by.
    pub(crate) timers: RefCell<Timers<u32>>,
    pub(crate) images: RefCell<image_cache::ImageCache>,
    pub(crate) collators: RefCell<collators::Collators>,
    pub(crate) fonts: Fonts,
    pub(crate) font_charge: Charge,
    /// Whether canvases log their draws, to explain a failure.
    pub(crate) logging: bool,
    pub(crate) traces: RefCell<trace::Traces>,
    tracing: Cell<bool>,
    logged: RefCell<Vec<Weak<Surface>>>,
    pub(crate) random: RefCell<Random>,
    /// For `crypto` and for workers.
    pub(crate) spare_random: RefCell<Random>,
    /// Native bytes taken since the collector last ran.
    pressure: Cell<usize>,
}

impl Host {
    pub(crate) fn new(
        page: &Page,
        html: &str,
        encoding: &'static Encoding,
        settings: &Settings,
        logging: bool,
    ) -> Result<Self, PageError> {
        let root = Root::new(&page.path, page.root.as_deref(), &page.mappings)?;
        let fonts = Fonts::default();
        let opened = page
            .fonts
            .iter()
            .try_for_each(|path| fonts.open_fallback(path));
        opened.map_err(PageError::Font)?;
        let budget = Rc::new(Budget::new(page.limits));
        Ok(Self {
            page: page.clone(),
            watchdog: if page.is_real {
                Watchdog::start(page.timeout, page.supervisor.clone())
            } else {
                Watchdog::default()
            },
            document: Document::new(page, settings, &fonts, &budget),
            scripts: RefCell::new(scripts::Scripts::new(root.page_name(), html)),
            problems: RefCell::new(Problems::new(&page.allowed)),
            stop_site: RefCell::default(),
            timers: RefCell::default(),
            images: RefCell::default(),
            collators: RefCell::default(),
            fonts,
            font_charge: Charge::new(&budget),
            logging,
            traces: RefCell::default(),
            tracing: Cell::new(logging),
            logged: RefCell::default(),
            random: RefCell::new(Random::new(settings.seed)),
            spare_random: RefCell::new(Random::new(!settings.seed)),
            pressure: Cell::new(0),
            root,
            encoding,
            budget,
        })
    }

    /// A host for canvases that belong to no page. It has no limits, and its root is the working folder.
    pub fn without_page() -> Result<Self, PageError> {
        let mut page = Page::new("script");
        (page.limits.memory_mib, page.timeout, page.is_real) = (u32::MAX, Duration::ZERO, false);
        Self::new(&page, "", encoding_rs::UTF_8, &Settings::default(), false)
    }

    /// The memory that is counted against the page.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.budget.bytes()
    }

    /// Whether canvases are told of the stack behind each call.
    #[inline]
    pub fn is_tracing(&self) -> bool {
        self.tracing.get()
    }

    /// Starts or stops telling them.
    pub fn set_tracing(&self, on: bool) {
        self.tracing.set(on);
    }

    /// Reads what `reference` names, within the page's root and budgets.
    pub(crate) fn read(&self, reference: &str, base: &Url) -> Result<File, Failure> {
        self.root.locate(reference, base)?.read(self.budget.room())
    }

    /// Sets what `charge` holds, or stops the page. The engine cannot see native memory, so a
    /// discarded canvas stays until its collector is told to run.
    pub(crate) fn charge(&self, ctx: &Ctx<'_>, charge: &Charge, bytes: usize) -> Result<()> {
        const COLLECT_AFTER: usize = 64 << 20;
        let growth = bytes.saturating_sub(charge.bytes());
        self.pressure
            .set(self.pressure.get().saturating_add(growth));
        let is_urgent = growth > self.budget.room();
        if is_urgent || self.pressure.get() > COLLECT_AFTER {
            self.pressure.set(0);
            ctx.0.collect(is_urgent);
        }
        if growth > self.budget.room() {
            self.images.borrow_mut().release();
        }
        if charge.set(bytes) {
            Ok(())
        } else {
            Err(Throw::Stop)
        }
    }
}
