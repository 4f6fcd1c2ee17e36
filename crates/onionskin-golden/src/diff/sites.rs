//! Picks the line to name out of the stack behind a call.

use onionskin::{CallSite, StackFrame};

use crate::trace::Stacks;

/// A helper's helper's helper is as far as the blame climbs.
const MOST_HELPERS: usize = 3;

/// A line, and how it is worded with the functions around it.
#[derive(Clone)]
pub(super) struct Place {
    pub site: CallSite,
    pub words: String,
}

/// The frames of the program's own code, or the innermost if a library made the call by itself.
fn own_frames(tag: u64, stacks: &Stacks) -> Vec<StackFrame> {
    let all = stacks.get(tag);
    let own: Vec<_> = all
        .iter()
        .filter(|frame| !frame.in_library)
        .cloned()
        .collect();
    if own.is_empty() {
        all.iter().take(1).cloned().collect()
    } else {
        own
    }
}

fn named(frame: &StackFrame) -> String {
    match frame.function.as_str() {
        "" => frame.site.to_string(),
        function => format!("{function}, {}", frame.site),
    }
}

/// The line behind the call with this tag. A function is passed over for its caller if calls that
/// have not changed, whose tags are `innocent`, came through it from other lines.
pub(super) fn place(tag: u64, innocent: &[u64], stacks: &Stacks) -> Option<Place> {
    let frames = own_frames(tag, stacks);
    let shared_with = |&other: &u64| {
        let other = own_frames(other, stacks);
        let shared = frames
            .iter()
            .zip(&other)
            .take_while(|(a, b)| a.site == b.site)
            .count();
        Some(shared)
            .filter(|&shared| shared < frames.len().min(other.len()) && shared <= MOST_HELPERS)
    };
    let level = innocent.iter().filter_map(shared_with).max().unwrap_or(0);
    let frame = frames.get(level)?;
    let helpers: Vec<_> = frames[..level].iter().rev().map(named).collect();
    let around = match (frames.get(1), frame.function.as_str()) {
        _ if level > 0 => format!(" (via {})", helpers.join("; ")),
        (Some(caller), "") => format!(" (from {})", caller.site),
        (Some(caller), function) => format!(" (in {function}, from {})", caller.site),
        (None, _) if frame.in_library => " (in a library)".to_owned(),
        (None, _) => String::new(),
    };
    Some(Place {
        site: frame.site.clone(),
        words: format!("{}{around}", frame.site),
    })
}

/// The lines of two calls, in the function where their ways part: what lay between the calls lay
/// between those lines.
pub(super) fn between(first: u64, second: u64, stacks: &Stacks) -> [Option<CallSite>; 2] {
    let stacks = [first, second].map(|tag| own_frames(tag, stacks));
    let outer = stacks[0].iter().rev().zip(stacks[1].iter().rev());
    let shared = outer.take_while(|(a, b)| a.site == b.site).count();
    let is_alone = stacks.iter().any(Vec::is_empty);
    stacks.map(|frames| {
        let at = if is_alone {
            0
        } else {
            frames.len().saturating_sub(shared + 1)
        };
        frames.get(at).map(|frame| frame.site.clone())
    })
}
