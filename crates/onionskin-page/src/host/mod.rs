//! The native half of a page's world: its state, and the functions that the shim calls as `host.*`.

mod math;
mod reports;
mod resources;
mod scripts;
mod text;
mod trace;
mod urls;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use encoding_rs::Encoding;
use onionskin::run::{Animation, Timers};
use onionskin::{Fonts, Random, Settings, TimerId};
use rquickjs::{Ctx, Object, Result};

use crate::budget::{Budget, Charge};
use crate::canvas::{self, ImageCache, Surface};
use crate::dom::{self, Document};
use crate::engine::{Answer, Call, Function, Objects, Reply, create_worker, define};
use crate::files::Root;
use crate::problems::Problems;
use crate::watchdog::Watchdog;
use crate::{Page, PageError};

/// Everything native that one run of a page has. It holds no script value.
pub(crate) struct Host {
    pub page: Page,
    pub root: Root,
    /// The page's, which its classic scripts and style sheets inherit.
    encoding: &'static Encoding,
    pub budget: Rc<Budget>,
    pub watchdog: Watchdog,
    pub objects: Objects,
    pub document: Document,
    pub scripts: RefCell<scripts::Scripts>,
    pub problems: RefCell<Problems>,
    /// Where the page was when it was stopped.
    stop_site: RefCell<Option<String>>,
    /// Each timer holds the handle that the page knows it by.
    pub timers: RefCell<Timers<u32>>,
    pub images: RefCell<ImageCache>,
    collators: RefCell<text::Collators>,
    pub fonts: Fonts,
    pub font_charge: Charge,
    /// Whether canvases log their draws, to explain a failure.
    pub logging: bool,
    pub traces: RefCell<trace::Traces>,
    logged: RefCell<Vec<Weak<Surface>>>,
    random: RefCell<Random>,
    /// For `crypto` and for workers.
    spare_random: RefCell<Random>,
    /// Native bytes taken since the collector last ran.
    pressure: Cell<usize>,
}

impl Host {
    pub fn new(
        page: &Page,
        html: &str,
        encoding: &'static Encoding,
        settings: &Settings,
        logging: bool,
    ) -> std::result::Result<Self, PageError> {
        let root = Root::new(&page.path, page.root.as_deref(), &page.mappings)?;
        let budget = Rc::new(Budget::new(page.limits));
        let fonts = Fonts::default();
        Ok(Self {
            page: page.clone(),
            watchdog: Watchdog::start(page.timeout, page.supervisor.clone()),
            objects: Objects::default(),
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
            traces: RefCell::new(trace::Traces::new(logging)),
            logged: RefCell::default(),
            random: RefCell::new(Random::new(settings.seed)),
            spare_random: RefCell::new(Random::new(!settings.seed)),
            pressure: Cell::new(0),
            root,
            encoding,
            budget,
        })
    }

    /// Starts a new canvas's draw log, if this run keeps them.
    pub fn log_draws(&self, surface: &Rc<Surface>) {
        if self.logging {
            surface.context.borrow_mut().start_log();
            self.logged.borrow_mut().push(Rc::downgrade(surface));
        }
    }

    /// Empties the logs that nobody has taken: those of canvases that are not captured.
    pub fn drop_logs(&self) {
        self.logged.borrow_mut().retain(|surface| {
            surface
                .upgrade()
                .map(|surface| surface.context.borrow_mut().take_log())
                .is_some()
        });
    }

    /// Sets what `charge` holds, or stops the page. The engine cannot see native memory, so a
    /// discarded canvas stays until its collector is told to run.
    pub fn charge(&self, ctx: &Ctx<'_>, charge: &Charge, bytes: usize) -> Result<()> {
        const COLLECT_AFTER: usize = 64 << 20;
        let growth = bytes.saturating_sub(charge.bytes());
        self.pressure
            .set(self.pressure.get().saturating_add(growth));
        if self.pressure.get() > COLLECT_AFTER || growth > self.budget.room() {
            self.pressure.set(0);
            ctx.run_gc();
        }
        if growth > self.budget.room() {
            self.images.borrow_mut().release();
        }
        if charge.set(bytes) {
            Ok(())
        } else {
            Err(rquickjs::Error::Allocation)
        }
    }
}

const FUNCTIONS: &[Function] = &[
    ("settings", 0, settings),
    ("createWorker", 1, create_worker),
    ("allows", 1, |call| {
        call.reply(call.with_text(0, |kind| call.host.page.allows(kind))?)
    }),
    ("now", 0, |call| {
        Ok(Reply::number(call.host.timers.borrow().now()))
    }),
    ("setTimer", 3, |call| {
        let (handle, delay) = (call.get(0)?, call.number(1)?);
        let set = if call.truthy(2) {
            Timers::set_interval
        } else {
            Timers::set_timeout
        };
        Ok(Reply::number(
            set(&mut call.host.timers.borrow_mut(), delay, handle).0 as f64,
        ))
    }),
    ("clearTimer", 1, |call| {
        let id = TimerId(call.number(0)? as u64);
        call.host.timers.borrow_mut().clear(id);
        Ok(Reply::UNDEFINED)
    }),
    ("spareRandom", 0, |call| {
        Ok(Reply::number(
            call.host.spare_random.borrow_mut().next_f64(),
        ))
    }),
];

fn settings(call: &Call<'_>) -> Answer {
    let page = &call.host.page;
    let settings = Object::new(call.ctx.clone())?;
    settings.set("url", call.host.root.page_url().as_str())?;
    settings.set("encoding", call.host.encoding.name())?;
    settings.set("width", page.window.0)?;
    settings.set("height", page.window.1)?;
    settings.set("pixelRatio", page.pixel_ratio)?;
    settings.set("touch", call.host.document.window().touch)?;
    settings.set("selector", page.selector.as_deref())?;
    settings.set("stack", page.stack)?;
    settings.set(
        "canvasSize",
        page.canvas_size.map(|(width, height)| vec![width, height]),
    )?;
    call.reply(settings)
}

/// Gives a fresh realm its `Math` and its `host` object, which it returns.
pub(crate) fn install<'js>(ctx: &Ctx<'js>, host: &Rc<Host>) -> Result<Object<'js>> {
    let object = Object::new(ctx.clone())?;
    let own = [
        FUNCTIONS,
        reports::FUNCTIONS,
        resources::FUNCTIONS,
        scripts::FUNCTIONS,
        text::FUNCTIONS,
        urls::FUNCTIONS,
    ];
    for functions in own.iter().chain(dom::FUNCTIONS).chain(canvas::FUNCTIONS) {
        define(&object, host, functions)?;
    }
    define(&ctx.globals().get("Math")?, host, math::FUNCTIONS)?;
    ctx.globals().set("host", object.clone())?;
    Ok(object)
}
