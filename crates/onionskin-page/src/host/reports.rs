//! What the user is told: errors and warnings with the line behind them, and the console.

use onionskin::{CallSite, Mistake, StackFrame};
use rquickjs::{Coerced, Ctx, Exception, Value};

use super::Host;
use crate::budget::Stop;
use crate::engine::{Answer, Call, Function, Reply};
use crate::problems::{Level, placed, printable};
use crate::watchdog::Alarm;
use crate::{Kind, PageError, unbuilt};

fn stack_of(error: &Value<'_>) -> Option<String> {
    let stack = error.as_object()?.get::<_, Option<String>>("stack");
    stack.inspect_err(|_| drop(error.ctx().catch())).ok()?
}

fn written(site: Option<CallSite>) -> String {
    site.map(|site| format!("{}:{}", site.file, site.line))
        .unwrap_or_default()
}

impl Host {
    fn site_of(&self, error: &Value<'_>) -> Option<CallSite> {
        self.site_in(&stack_of(error)?)
    }

    /// The calls that led to `error`, a line each; nothing if its site says it all.
    fn trace_of(&self, error: &Value<'_>) -> String {
        const MOST_CALLS: usize = 10;
        let frames = self.frames_in(&stack_of(error).unwrap_or_default());
        let mut lines: Vec<_> = frames
            .iter()
            .map(
                |StackFrame { function, site, .. }| match function.as_str() {
                    "" => format!("\n    at {site}"),
                    _ => format!("\n    at {function} ({site})"),
                },
            )
            .collect();
        lines.dedup();
        lines.truncate(if lines.len() > 1 { MOST_CALLS } else { 0 });
        lines.concat()
    }

    /// The line of the page that is running.
    pub fn site(&self, ctx: &Ctx<'_>) -> Option<CallSite> {
        self.site_of(Exception::from_message(ctx.clone(), "").ok()?.as_value())
    }

    /// Reports `message` against the line that is running.
    pub fn report_here(&self, ctx: &Ctx<'_>, level: Level, message: &str) {
        if self.problems.borrow().wants(level, message) {
            let site = written(self.site(ctx));
            self.problems.borrow_mut().add(level, &site, message);
        }
    }

    /// Reports an error of a kind against the line that is running.
    pub fn flag(&self, ctx: &Ctx<'_>, kind: Kind, message: &str) {
        self.report_here(ctx, Level::Kind(kind), message);
    }

    /// Reports what a canvas ignored or could not draw.
    pub fn report_mistake(&self, ctx: &Ctx<'_>, mistake: &Mistake) {
        let message = mistake.to_string();
        match mistake {
            Mistake::MissingGlyph(_) => self.flag(ctx, Kind::Glyph, &message),
            // Pages rely on a browser ignoring such calls.
            Mistake::NotFinite { .. } => {}
            Mistake::Limit(_) => self.flag(ctx, Kind::Limit, &message),
            _ => self.report_here(ctx, Level::Warning, &message),
        }
        if let Mistake::MissingFamily(family) = mistake {
            self.problems.borrow_mut().lack_family(family);
        }
    }

    /// Whether a script may run for `branches` more calls and branches.
    #[inline]
    pub fn may_go_on(&self, ctx: &Ctx<'_>, branches: u32) -> bool {
        self.budget.count_branches(branches);
        match self.watchdog.take_alarm() {
            None => {}
            Some(Alarm::Late) => self.budget.stop(Stop::Time(self.page.timeout)),
            Some(Alarm::Interrupted) => self.budget.stop(Stop::Interrupted),
            Some(Alarm::Slow) => {
                let notice = self
                    .watchdog
                    .notice(self.page.timeout, &written(self.site(ctx)));
                self.page.supervisor.notice(&printable(&notice));
            }
        }
        self.budget.stopped().is_none()
    }

    /// If the page has been stopped, remembers where from the error that is unwinding it.
    pub fn note_stop(&self, error: &Value<'_>) {
        if self.budget.stopped().is_some() && self.stop_site.borrow().is_none() {
            let site = self.site_of(error).map(|site| written(Some(site)));
            self.stop_site.replace(site);
        }
    }

    /// The shim catches what pages throw, so what gets past it has ended the run.
    pub fn ended_by(&self, thrown: &Value<'_>, error: &rquickjs::Error) -> PageError {
        self.note_stop(thrown);
        let cause = thrown
            .as_exception()
            .and_then(Exception::message)
            .unwrap_or_else(|| error.to_string());
        PageError::Stopped(placed(
            &written(self.site_of(thrown)),
            &format!("the page cannot go on: {cause}"),
        ))
    }

    pub fn stop_error(&self) -> Option<PageError> {
        let reason = self.budget.stopped()?.to_string();
        Some(PageError::Stopped(placed(
            self.stop_site.borrow().as_deref().unwrap_or_default(),
            &reason,
        )))
    }
}

/// `uncaught(thrown, prefix, fallbackSite)` reports it and returns its text and site.
fn uncaught(call: &Call<'_>) -> Answer {
    let thrown = call.value(0);
    call.host.note_stop(&thrown);
    if call.host.budget.stopped().is_some() {
        return Ok(Reply::UNDEFINED);
    }
    let mut text = thrown.get::<Coerced<String>>().map_or_else(
        |_| format!("a {}", call.ctx.catch().type_name()),
        |text| text.0,
    );
    if text.contains("Maximum call stack size exceeded") {
        text.push_str("; if the recursion does end, raise --max-stack");
    }
    if unbuilt::is_jsx(&text) {
        text = format!("{text}; if that is JSX, {}", unbuilt::ADVICE);
    }
    let site = call
        .host
        .site_of(&thrown)
        .map_or_else(|| call.text(2), |site| Ok(written(Some(site))))?;
    let message = format!("{} {text}{}", call.text(1)?, call.host.trace_of(&thrown));
    call.host
        .problems
        .borrow_mut()
        .add(Level::Error, &site, &message);
    call.reply(vec![text, site])
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("uncaught", 3, uncaught),
    ("site", 0, |call| {
        call.reply(written(call.host.site(&call.ctx)))
    }),
    ("siteOfError", 1, |call| {
        call.reply(written(call.host.site_of(&call.value(0))))
    }),
    // `report(kind, message, site)`; with no kind, a warning.
    ("report", 3, |call| {
        let kind = call.optional_text(0)?.map(|name| name.parse::<Kind>());
        let kind = kind
            .transpose()
            .map_err(|error| call.type_error(&error.to_string()))?;
        let (message, site) = (call.text(1)?, call.text(2)?);
        let level = kind.map_or(Level::Warning, Level::Kind);
        call.host.problems.borrow_mut().add(level, &site, &message);
        Ok(Reply::UNDEFINED)
    }),
    // `refuseUnbuilt(name, site)` is true, with an error, for a file that needs a build.
    ("refuseUnbuilt", 2, |call| {
        let (refusal, site) = (call.with_text(0, unbuilt::refusal)?, call.text(1)?);
        if let Some(message) = &refusal {
            call.host
                .problems
                .borrow_mut()
                .add(Level::Error, &site, message);
        }
        call.reply(refusal.is_some())
    }),
    ("missFont", 3, |call| {
        let (family, message, site) = (call.text(0)?, call.text(1)?, call.text(2)?);
        call.host
            .problems
            .borrow_mut()
            .skip_font(&family, message, site);
        Ok(Reply::UNDEFINED)
    }),
    ("print", 1, |call| {
        let line = call.with_text(0, printable)?;
        if !call.host.logging {
            (call.host.page.console)(&line);
        }
        Ok(Reply::UNDEFINED)
    }),
];
