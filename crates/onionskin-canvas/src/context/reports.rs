//! Warnings and the draw log.

use super::Context;
use crate::{CallSite, LoggedCall, Mistake, Warning};

/// # Warnings and the draw log
impl Context {
    /// Takes the mistakes made since the last call. Renders and golden tests report them.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.warnings.take()
    }

    /// Whether there are any to take.
    #[inline]
    pub fn has_warnings(&self) -> bool {
        !self.warnings.as_slice().is_empty()
    }

    /// Records every drawing call from now on. The pixels are the same, but drawing is slower.
    pub fn start_log(&mut self) {
        self.listeners
            .get_or_insert_default()
            .log
            .get_or_insert_default();
    }

    /// Whether calls are being recorded.
    #[inline]
    pub fn is_logging(&self) -> bool {
        self.listeners.as_ref().is_some_and(|all| all.log.is_some())
    }

    /// Takes the calls recorded so far. Recording goes on.
    pub fn take_log(&mut self) -> Vec<LoggedCall> {
        let log = self.listeners.as_mut().and_then(|all| all.log.as_mut());
        log.map(std::mem::take).unwrap_or_default()
    }

    /// Blames `site` for the calls that follow, rather than their line of Rust. This is for
    /// interpreters, which know the line of their own program.
    pub(crate) fn set_call_site(&mut self, site: CallSite) {
        self.site = Some(site);
    }

    #[cold]
    #[track_caller]
    pub(crate) fn warn(&mut self, mistake: Mistake) {
        let site = self.call_site();
        self.warnings.add(Warning { mistake, site });
    }

    #[track_caller]
    pub(super) fn call_site(&self) -> CallSite {
        match &self.site {
            Some(site) => site.clone(),
            None => CallSite::caller(),
        }
    }
}
