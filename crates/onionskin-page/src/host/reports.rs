//! What the user is told: errors and warnings with the line behind them, and the console.

use onionskin::run::Problem;
use onionskin::{CallSite, Mistake, StackFrame};

use super::Host;
use crate::budget::Stop;
use crate::problems::{Level, placed, printable};
use crate::script::Ctx;
use crate::watchdog::Alarm;
use crate::{Kind, PageError};

pub(crate) fn written(site: Option<CallSite>) -> String {
    site.map(|site| format!("{}:{}", site.file, site.line))
        .unwrap_or_default()
}

impl Host {
    /// The calls in an error's stack, a line each; nothing if its site says it all.
    pub(crate) fn trace_of(&self, stack: &str) -> String {
        const MOST_CALLS: usize = 10;
        let frames = self.frames_in(stack);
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
    pub(crate) fn site(&self, ctx: &Ctx<'_>) -> Option<CallSite> {
        self.site_in(&ctx.0.stack(None)?)
    }

    /// Reports `message` against the line that is running.
    pub(crate) fn report_here(&self, ctx: &Ctx<'_>, level: Level, message: &str) {
        if self.problems.borrow().wants(level, message) {
            let site = written(self.site(ctx));
            self.problems.borrow_mut().add(level, &site, message);
        }
    }

    /// Reports an error of a kind against the line that is running.
    pub(crate) fn flag(&self, ctx: &Ctx<'_>, kind: Kind, message: &str) {
        self.report_here(ctx, Level::Kind(kind), message);
    }

    /// Reports what a canvas ignored or could not draw.
    pub(crate) fn report_mistake(&self, ctx: &Ctx<'_>, mistake: &Mistake) {
        let message = mistake.to_string();
        match mistake {
            Mistake::MissingGlyph(_) => self.flag(
                ctx,
                Kind::Glyph,
                &format!("{message}; a page takes --font FILE"),
            ),
            Mistake::BlankGlyph(..) => self.flag(ctx, Kind::Glyph, &message),
            // Pages rely on a browser ignoring such calls.
            Mistake::NotFinite { .. } => {}
            Mistake::Filter(filter) if filter.contains("url(") => {
                let message =
                    format!("the SVG filter {filter} is not supported, and is not applied");
                self.flag(ctx, Kind::Svg, &message);
            }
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

    /// If the page has been stopped, remembers where from the stack of the error that is unwinding it.
    pub fn note_stop(&self, stack: impl FnOnce() -> Option<String>) {
        if self.budget.stopped().is_some() && self.stop_site.borrow().is_none() {
            let site = stack().and_then(|stack| self.site_in(&stack));
            self.stop_site.replace(site.map(|site| written(Some(site))));
        }
    }

    /// The shim catches what pages throw, so an error that gets past it has ended the run.
    pub fn ended_by(&self, stack: Option<String>, cause: &str) -> PageError {
        self.note_stop(|| stack.clone());
        let site = written(stack.and_then(|stack| self.site_in(&stack)));
        PageError::Stopped(placed(&site, &format!("the page cannot go on: {cause}")))
    }

    /// Why a call was stopped. With no page to end, the calls that follow go on.
    pub fn explain_stop(&self) -> String {
        let reason = self.budget.stopped().map(|reason| reason.to_string());
        if !self.page.is_real {
            self.budget.resume();
        }
        reason.unwrap_or_default()
    }

    /// What has gone wrong since this was last called.
    pub fn take_problems(&self) -> Vec<Problem> {
        self.problems.borrow_mut().take()
    }

    /// Why the page has been stopped, and where, if it has.
    #[inline]
    pub fn stop_error(&self) -> Option<PageError> {
        let reason = self.budget.stopped()?.to_string();
        Some(PageError::Stopped(placed(
            self.stop_site.borrow().as_deref().unwrap_or_default(),
            &reason,
        )))
    }
}
