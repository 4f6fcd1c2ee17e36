//! One run of a page: loads it, and steps it a frame at a time in the order that the clock lays down.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use onionskin::run::{AnyError, Frame, Playback, Problem};
use onionskin::{Context, Image, LoggedCall, Settings};
use onionskin_dom::Selectors;

use crate::files::{decode_text, encoding_of_page};
use crate::host::Host;
use crate::script::{Ctx, Engine, Result, shim};
use crate::{Page, PageError, capture};

/// Starts an engine, and loads the shim there.
pub type Starter = dyn Fn(&Rc<Host>) -> Result<Box<dyn Engine>, PageError>;

pub(crate) struct Session {
    engine: Box<dyn Engine>,
    host: Rc<Host>,
    /// The picture of the frame that has just ended, once it has been asked for.
    picture: Option<Image>,
    composite: Option<Context>,
    /// What ended the page while it loaded. It waits for the first frame, so that the problems
    /// that led up to it are reported first.
    failure: Option<PageError>,
}

fn is_script(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["js", "mjs", "jsx", "ts", "tsx"]
        .iter()
        .any(|script| extension == *script)
}

impl Session {
    pub fn start(
        page: &Page,
        settings: &Settings,
        logging: bool,
        starter: &Starter,
    ) -> Result<Self, PageError> {
        if let Some(selector) = &page.selector {
            Selectors::parse(selector).ok_or_else(|| PageError::Selector(selector.clone()))?;
        }
        let file = page.file();
        if is_script(file) {
            return Err(PageError::NotAPage(file.into()));
        }
        let read = |path: &Path| fs::read(path).map_err(|error| PageError::unreadable(path, error));
        let bytes = read(file)?;
        let encoding = encoding_of_page(&bytes);
        let html = encoding.decode(&bytes).0;
        let init_scripts: Vec<_> = (page.init_scripts.iter())
            .map(|path| {
                Ok((
                    decode_text(&read(path)?).into_owned(),
                    path.display().to_string(),
                ))
            })
            .collect::<Result<_, _>>()?;
        let host = Rc::new(Host::new(page, &html, encoding, settings, logging)?);
        let engine = starter(&host)?;
        let load = |ctx: &Ctx<'_>| {
            for script in init_scripts {
                shim::<()>(ctx, "runFirst", script)?;
            }
            shim::<()>(ctx, "loadPage", (&*html,))
        };
        let mut session = Self {
            engine,
            host,
            picture: None,
            composite: None,
            failure: None,
        };
        session.failure = session.enter(load).err();
        Ok(session)
    }

    /// Runs `work` in the page's realm, on the time of the frame under way.
    pub fn enter<T>(&self, work: impl FnOnce(&Ctx<'_>) -> Result<T>) -> Result<T, PageError> {
        let (mut work, mut result) = (Some(work), None);
        let once = &mut |ctx: &Ctx<'_>| {
            result = work.take().map(|work| work(ctx)).transpose()?;
            Ok(())
        };
        self.host.watchdog.timing(|| self.engine.enter(once))?;
        Ok(result.expect("an engine that does not fail has done the work"))
    }

    pub fn take_failure(&mut self) -> Option<PageError> {
        self.failure.take()
    }

    fn layers(&self) -> Result<Vec<capture::Layer>, PageError> {
        self.enter(|ctx| capture::layers(ctx, &self.host))?
    }
}

fn run_frame(ctx: &Ctx<'_>, host: &Host, frame: Frame<'_>) -> Result<()> {
    shim::<()>(ctx, "finishLoads", ())?;
    shim::<()>(ctx, "beginFrame", ())?;
    for event in frame.events {
        shim::<()>(ctx, "sendInput", (event.to_string(),))?;
    }
    let next_due = || host.timers.borrow_mut().next_due(frame.end_ms);
    while let Some(timer) = next_due() {
        shim::<()>(ctx, "fireTimer", (timer.payload,))?;
        host.timers.borrow_mut().finish(timer);
    }
    shim::<()>(ctx, "runFrameCallbacks", (frame.end_ms,))?;
    shim(ctx, "endFrame", ())
}

impl Playback for Session {
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError> {
        if let Some(failure) = self.failure.take() {
            return Err(failure.into());
        }
        // While it is held, the next draw would have to copy the canvas.
        self.picture = None;
        self.host.problems.borrow_mut().frame = Some(frame.index);
        self.host.budget.begin_frame();
        self.host.watchdog.begin_frame(frame.index);
        Ok(self.enter(|ctx| run_frame(ctx, &self.host, frame))?)
    }

    fn picture(&mut self) -> Result<&Image, AnyError> {
        let layers = self.layers()?;
        let picture = self
            .host
            .watchdog
            .timing(|| capture::flatten(&layers, self.host.page.background, &mut self.composite))?;
        Ok(self.picture.insert(picture))
    }

    fn set_tracing(&mut self, on: bool) {
        self.host.set_tracing(on && self.host.logging);
    }

    fn is_blank(&mut self) -> Option<bool> {
        Some(self.layers().ok()?.iter().all(capture::Layer::is_blank))
    }

    fn input_area(&mut self) -> Option<[f64; 4]> {
        let area = self.enter(|ctx| shim::<Vec<f64>>(ctx, "inputArea", ()));
        let area: [f64; 4] = area.ok()?.try_into().ok()?;
        (area[2] > 0.0 && area[3] > 0.0).then_some(area)
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        self.host.take_problems()
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        let layers = self.layers().unwrap_or_default();
        let log = layers
            .iter()
            .flat_map(|layer| layer.surface.context.borrow_mut().take_log())
            .collect();
        self.host.drop_logs();
        log
    }
}
