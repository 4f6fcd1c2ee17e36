//! A failure as a diff of calls.
//!
//! Each run's calls are folded into draws, canvas by canvas. The draws of the two pictures are lined
//! up; each difference that reaches the differing pixels is a lead, and one in an offscreen canvas
//! is followed into that canvas. Leads that share a cause become one finding.

mod align;
mod change;
mod draw;
mod finding;
mod fold;
mod group;
mod leads;
mod list;
mod reach;
mod scribe;
mod sites;
mod words;

use rustc_hash::FxHashSet;

use crate::difference::Errors;
use crate::trace::Stacks;
use draw::Source;
pub use finding::{Finding, FindingKind};
pub(crate) use fold::Fold;

/// The two runs, as of one frame.
struct Runs<'a> {
    old: &'a Fold,
    new: &'a Fold,
    known_to_old: FxHashSet<u64>,
    known_to_new: FxHashSet<u64>,
}

impl Runs<'_> {
    /// Whether both runs have both pictures, so that the draw has picked another canvas, such as the
    /// next of a set of sprites, and neither was drawn on differently.
    fn is_another_canvas(&self, old: Source, new: Source) -> bool {
        self.known_to_new.contains(&old.hash) && self.known_to_old.contains(&new.hash)
    }
}

/// What a diff of one frame found.
#[derive(Default)]
pub(crate) struct Diff {
    /// The first cause first.
    pub findings: Vec<Finding>,
    /// How many more there are.
    pub omitted: usize,
    /// Frames in which calls that it names were made without their lines being traced.
    pub untraced: Vec<u32>,
}

/// Compares the calls behind `frame`, which both folds have just ended. `None` if either picture is
/// not made of calls.
pub(crate) fn compare(
    old: &Fold,
    new: &Fold,
    frame: u32,
    errors: &Errors,
    stacks: &Stacks,
) -> Option<Diff> {
    let runs = Runs {
        old,
        new,
        known_to_old: old.known(),
        known_to_new: new.known(),
    };
    let mask = reach::Mask::new(errors);
    let found = leads::search(&runs, (old.shown?, new.shown?), frame, &mask);
    Some(scribe::describe(
        &found,
        group::group(&found, &mask),
        &runs,
        frame,
        stacks,
    ))
}
