//! Cuts a string into the runs that are shaped as one: a single direction, script and letter case.

use std::ops::Range;

use harfrust::Script;
use unicode_bidi::{Level, ParagraphBidiInfo};

/// Part of a string.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub range: Range<usize>,
    pub rtl: bool,
    /// `None` if it has only digits, spaces and the like.
    pub script: Option<Script>,
    /// Whether it is set in the smaller size that stands in for small capitals.
    pub reduced: bool,
}

/// The runs of `text` from left to right. `is_reduced` picks the characters of `Run::reduced`.
pub(super) fn runs(text: &str, rtl: bool, is_reduced: impl Fn(char) -> bool) -> Vec<Run> {
    let mut runs = Vec::new();
    for (range, rtl) in directions(text, rtl) {
        let first = runs.len();
        for (offset, character) in text[range.clone()].char_indices() {
            let range = range.start + offset..range.start + offset + character.len_utf8();
            let own = harfrust::unicode::script(character.into());
            let script = Some(own)
                .filter(|own| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(own));
            let reduced = is_reduced(character);
            // A mark stays with its letter, and a character of no script joins any.
            match runs[first..].last_mut() {
                Some(Run {
                    range: so_far,
                    script: run_script,
                    reduced: run_reduced,
                    ..
                }) if own == Script::INHERITED
                    || (*run_reduced == reduced
                        && run_script.zip(script).is_none_or(|(a, b)| a == b)) =>
                {
                    so_far.end = range.end;
                    *run_script = run_script.or(script);
                }
                _ => runs.push(Run {
                    range,
                    rtl,
                    script,
                    reduced,
                }),
            }
        }
        if rtl {
            runs[first..].reverse();
        }
    }
    runs
}

/// The stretches of one direction from left to right, each with whether it reads from the right.
fn directions(text: &str, rtl: bool) -> Vec<(Range<usize>, bool)> {
    if text.is_empty() || (text.is_ascii() && !rtl) {
        return vec![(0..text.len(), false)];
    }
    let bidi = ParagraphBidiInfo::new(text, Some(if rtl { Level::rtl() } else { Level::ltr() }));
    let (levels, ranges) = bidi.visual_runs(0..text.len());
    ranges
        .into_iter()
        .map(|range| (range.clone(), levels[range.start].is_rtl()))
        .collect()
}
