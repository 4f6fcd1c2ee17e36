//! What the user is told: errors and warnings with the line behind them, and the console.

use std::collections::HashSet;

use onionskin::CallSite;
use onionskin::run::{Problem, Severity};
use rquickjs::{Coerced, Ctx, Exception, Value};

use super::Host;
use crate::PageError;
use crate::engine::{Answer, Call, Function, Reply, SHIM_SCHEME};

/// Of each severity. A page whose every error has new text would otherwise fill memory.
const MOST_PROBLEMS: usize = 100;
const LONGEST_LINE: usize = 2000;
const PRINT_STEPS: u64 = 10_000;

#[derive(Default)]
pub(crate) struct Reports {
    /// The frame under way; `None` while loading.
    pub frame: Option<u32>,
    pub pending: Vec<Problem>,
    errors: HashSet<String>,
    warnings: HashSet<String>,
    /// Where the page was when it was stopped.
    stop_site: Option<String>,
}

/// A page's text, cut short and unable to command the terminal.
fn printable(text: &str) -> String {
    let harmless = |c: char| {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            '\u{fffd}'
        } else {
            c
        }
    };
    text.chars().take(LONGEST_LINE).map(harmless).collect()
}

/// The innermost line of the page's own in a stack trace.
fn site_in(stack: &str) -> Option<CallSite> {
    stack.lines().find_map(|frame| {
        let frame = frame.trim_start().strip_prefix("at ")?;
        let place = frame
            .strip_suffix(')')
            .and_then(|named| named.split_once(" ("))
            .map_or(frame, |(_, place)| place);
        let (file, line) = place.rsplit_once(':')?.0.rsplit_once(':')?;
        let file = file.split_once('?').map_or(file, |(file, _query)| file);
        let is_the_pages = !file.starts_with(SHIM_SCHEME) && !file.starts_with('<');
        let line = line.parse().ok().filter(|_| is_the_pages)?;
        Some(CallSite {
            file: file.to_owned().into(),
            line,
        })
    })
}

fn site_of(error: &Value<'_>) -> Option<CallSite> {
    let stack = error.as_object()?.get::<_, Option<String>>("stack");
    site_in(&stack.inspect_err(|_| drop(error.ctx().catch())).ok()??)
}

fn written(site: Option<CallSite>) -> String {
    site.map(|site| format!("{}:{}", site.file, site.line))
        .unwrap_or_default()
}

fn placed(site: &str, message: &str) -> String {
    printable(&if site.is_empty() {
        message.to_owned()
    } else {
        format!("{site}: {message}")
    })
}

impl Host {
    /// The line of the page that is running.
    pub fn site(&self, ctx: &Ctx<'_>) -> Option<CallSite> {
        site_of(Exception::from_message(ctx.clone(), "").ok()?.as_value())
    }

    /// Reports `message` once. A warning is the same one wherever it comes from; an error is not.
    fn report(&self, severity: Severity, message: &str, site: impl FnOnce() -> String) {
        let is_error = severity == Severity::Error;
        if !is_error && self.reports.borrow().warnings.contains(message) {
            return;
        }
        let full = placed(&site(), message);
        let reports = &mut *self.reports.borrow_mut();
        let (seen, key) = if is_error {
            (&mut reports.errors, full.as_str())
        } else {
            (&mut reports.warnings, message)
        };
        if seen.len() < MOST_PROBLEMS && seen.insert(key.to_owned()) {
            reports.pending.push(Problem {
                severity,
                message: full,
                frame: reports.frame,
            });
        }
    }

    /// Reports `message` against the line that is running.
    pub fn report_here(&self, ctx: &Ctx<'_>, severity: Severity, message: &str) {
        self.report(severity, message, || written(self.site(ctx)));
    }

    /// If the page has been stopped, remembers where from the error that is unwinding it.
    pub fn note_stop(&self, error: &Value<'_>) {
        if self.budget.stopped().is_some() && self.reports.borrow().stop_site.is_none() {
            let site = site_of(error).map(|site| written(Some(site)));
            self.reports.borrow_mut().stop_site = site;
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
            &written(site_of(thrown)),
            &format!("the page cannot go on: {cause}"),
        ))
    }

    pub fn stop_error(&self) -> Option<PageError> {
        let reason = self.budget.stopped()?.to_string();
        Some(PageError::Stopped(placed(
            self.reports
                .borrow()
                .stop_site
                .as_deref()
                .unwrap_or_default(),
            &reason,
        )))
    }
}

/// `uncaught(thrown, prefix, fallbackSite)` reports it and returns its text and site.
fn uncaught(call: &Call<'_>) -> Answer {
    const STEPS: u64 = 1000;
    let thrown = call.value(0);
    call.host.budget.spend(STEPS);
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
    let site = site_of(&thrown).map_or_else(|| call.text(2), |site| Ok(written(Some(site))))?;
    call.host.report(
        Severity::Error,
        &format!("{} {text}", call.text(1)?),
        || site.clone(),
    );
    call.reply(vec![text, site])
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("uncaught", 3, uncaught),
    ("site", 0, |call| {
        const STEPS: u64 = 200;
        call.host.budget.spend(STEPS);
        call.reply(written(call.host.site(&call.ctx)))
    }),
    ("report", 3, |call| {
        let severity = if call.truthy(0) {
            Severity::Error
        } else {
            Severity::Warning
        };
        let site = call.text(2)?;
        call.host.report(severity, &call.text(1)?, || site);
        Ok(Reply::UNDEFINED)
    }),
    ("print", 1, |call| {
        call.host.budget.spend(PRINT_STEPS);
        let line = call.with_text(0, printable)?;
        if !call.host.logging {
            (call.host.page.console)(&line);
        }
        Ok(Reply::UNDEFINED)
    }),
];
