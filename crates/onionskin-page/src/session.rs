//! One run of a page: loads it, and steps it a frame at a time in the order that the clock lays down.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use onionskin::run::{AnyError, Frame, Playback, Problem};
use onionskin::{Context, Image, LoggedCall, Settings};
use onionskin_dom::Selectors;
use rquickjs::{Ctx, Result};

use crate::engine::{Engine, shim};
use crate::files::{decode_text, encoding_of_page};
use crate::host::Host;
use crate::{Page, PageError, capture};

pub(crate) struct Session {
    engine: Engine,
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
    ) -> std::result::Result<Self, PageError> {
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
            .collect::<std::result::Result<_, _>>()?;
        let host = Rc::new(Host::new(page, &html, encoding, settings, logging)?);
        let engine = Engine::new(&host)?;
        let load = |ctx: &Ctx<'_>| {
            for script in init_scripts {
                shim::<()>(ctx, "runFirst", script)?;
            }
            shim::<()>(ctx, "loadPage", (&*html,))
        };
        let failure = host.watchdog.timing(|| engine.enter(load)).err();
        Ok(Self {
            engine,
            host,
            picture: None,
            composite: None,
            failure,
        })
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
    fn advance(&mut self, frame: Frame<'_>) -> std::result::Result<(), AnyError> {
        if let Some(failure) = self.failure.take() {
            return Err(failure.into());
        }
        // While it is held, the next draw would have to copy the canvas.
        self.picture = None;
        self.host.problems.borrow_mut().frame = Some(frame.index);
        self.host.budget.begin_frame();
        self.host.watchdog.begin_frame(frame.index);
        let run = || self.engine.enter(|ctx| run_frame(ctx, &self.host, frame));
        Ok(self.host.watchdog.timing(run)?)
    }

    fn picture(&mut self) -> std::result::Result<&Image, AnyError> {
        let picture = self.host.watchdog.timing(|| {
            let layers = self
                .engine
                .enter(|ctx| capture::layers(ctx, &self.host))??;
            capture::flatten(&layers, self.host.page.background, &mut self.composite)
        })?;
        Ok(self.picture.insert(picture))
    }

    fn set_tracing(&mut self, on: bool) {
        self.host.traces.borrow_mut().is_on = on;
    }

    fn is_blank(&mut self) -> Option<bool> {
        let layers = self.engine.enter(|ctx| capture::layers(ctx, &self.host));
        Some(layers.flatten().ok()?.iter().all(capture::Layer::is_blank))
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        self.host.problems.borrow_mut().take()
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        let layers = self
            .engine
            .enter(|ctx| capture::layers(ctx, &self.host))
            .flatten()
            .unwrap_or_default();
        let log = layers
            .iter()
            .flat_map(|layer| layer.surface.context.borrow_mut().take_log())
            .collect();
        self.host.drop_logs();
        log
    }
}
