//! A cause of a failure, as users get it.

use std::fmt;

use onionskin::{Area, CallSite};

/// What happened to a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// It draws the same thing somewhere else.
    Moved,
    /// So does much of the scene.
    Shifted,
    /// An argument, or the state that it was made in, is different.
    Changed,
    /// It is new.
    Added,
    /// It is gone.
    Removed,
    /// It comes earlier or later than it did.
    Reordered,
    /// The image file that it draws has other pixels.
    Art,
}

/// A difference between the golden's calls and the run's, which reaches the differing pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What happened.
    pub kind: FindingKind,
    /// The line at fault, if it is known. For a call that is gone, a line next to where it was.
    pub site: Option<CallSite>,
    /// That line in words, with the helper that it called or the line that called it.
    pub place: String,
    /// The call as it is now, or as it was if it is gone.
    pub call: String,
    /// What is different, such as `y 148 -> 146`.
    pub change: String,
    /// More about it, a line each.
    pub details: Vec<String>,
    /// How many calls differ in this way.
    pub calls: usize,
    /// Where it was in the picture.
    pub before: Option<Area>,
    /// Where it is now.
    pub after: Option<Area>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.is_empty() {
            write!(f, "{}  ", self.place)?;
        }
        write!(f, "{}  {}", self.call, self.change)?;
        self.details
            .iter()
            .try_for_each(|line| write!(f, "\n    {line}"))
    }
}
