//! Phrases that many messages share, and how a remark reaches the user.

use onionskin::run::{Monitor, Problem, Selection, Severity};

/// `1 pixel`, `2 pixels`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A list of frames, cut short after a dozen ranges.
pub(crate) fn abridged(frames: &Selection) -> String {
    let all = frames.to_string();
    match all.match_indices(',').nth(11) {
        Some((end, _)) => format!("{} and more", &all[..end]),
        None => all,
    }
}

/// Tells the user something that fails nothing.
pub(crate) fn notify(monitor: &mut dyn Monitor, message: String) {
    monitor.problem(&Problem {
        severity: Severity::Warning,
        message,
        frame: None,
    });
}
