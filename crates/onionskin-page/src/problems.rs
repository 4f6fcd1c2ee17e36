//! The errors and warnings of one run: each is kept once, and worded with its remedy.

use std::collections::{HashMap, HashSet};
use std::mem;

use onionskin::run::{Problem, Severity};

use crate::Kind;

/// A page whose every error has new text would otherwise fill memory.
const MOST_PROBLEMS: usize = 100;
/// So that one kind cannot crowd out the others.
const MOST_OF_A_KIND: usize = 10;
const LONGEST_MESSAGE: usize = 2000;

/// How much a problem matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Level {
    /// It cannot reach the pixels, or a browser does the same.
    Warning,
    /// An error unless the kind is allowed.
    Kind(Kind),
    /// An error whatever is allowed.
    Error,
}

/// A font on another host, which matters only if a canvas draws in it.
struct SkippedFont {
    /// In lower case. Empty for a style sheet, which might hold any family.
    family: String,
    message: String,
    site: String,
}

pub(crate) struct Problems {
    /// The frame under way; `None` while loading.
    pub frame: Option<u32>,
    allowed: Vec<Kind>,
    pending: Vec<Problem>,
    seen: HashMap<Level, HashSet<String>>,
    skipped_fonts: Vec<SkippedFont>,
}

/// A page's text, unable to command the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
        "\u{fffd}",
    )
}

/// `message` after its `file:line`, if it has one.
pub(crate) fn placed(site: &str, message: &str) -> String {
    let separator = if site.is_empty() { "" } else { ": " };
    let (kept, rest) = message.split_at(message.floor_char_boundary(LONGEST_MESSAGE));
    let cut = match rest.chars().count() {
        0 => String::new(),
        more => format!("... ({more} more characters)"),
    };
    printable(&format!("{site}{separator}{kept}{cut}"))
}

impl Problems {
    pub fn new(allowed: &[Kind]) -> Self {
        Self {
            frame: None,
            allowed: allowed.to_vec(),
            pending: Vec::new(),
            seen: HashMap::new(),
            skipped_fonts: Vec::new(),
        }
    }

    pub fn take(&mut self) -> Vec<Problem> {
        mem::take(&mut self.pending)
    }

    /// False if [`add`](Self::add) would drop it, so that its line need not be found.
    pub fn wants(&self, level: Level, message: &str) -> bool {
        let most = match level {
            Level::Kind(_) => MOST_OF_A_KIND,
            _ => MOST_PROBLEMS,
        };
        self.seen
            .get(&level)
            .is_none_or(|seen| seen.len() < most && !seen.contains(&placed("", message)))
    }

    /// Keeps a problem once. An exception counts again on another line; the rest do not.
    pub fn add(&mut self, level: Level, site: &str, message: &str) {
        let full = placed(site, message);
        let key = if level == Level::Error {
            &full
        } else {
            message
        };
        if !self.wants(level, key) {
            return;
        }
        let seen = self.seen.entry(level).or_default();
        seen.insert(placed("", key));
        let (severity, message) = match level {
            Level::Warning => (Severity::Warning, full),
            Level::Error => (Severity::Error, full),
            Level::Kind(kind) if self.allowed.contains(&kind) => {
                (Severity::Warning, format!("{full} [{kind}, allowed]"))
            }
            Level::Kind(kind) if seen.len() > 1 => (Severity::Error, format!("{full} [{kind}]")),
            Level::Kind(kind) => (
                Severity::Error,
                format!(
                    "{full} [{kind}]\n  to accept this, add --allow {kind}: {}",
                    kind.cost()
                ),
            ),
        };
        self.pending.push(Problem {
            severity,
            message,
            frame: self.frame,
        });
    }

    /// Notes that `family`, or with none a style sheet, was on another host.
    pub fn skip_font(&mut self, family: &str, message: String, site: String) {
        let family = family.to_lowercase();
        if self.skipped_fonts.iter().all(|font| font.family != family) {
            self.skipped_fonts.push(SkippedFont {
                family,
                message,
                site,
            });
        }
    }

    #[inline]
    pub fn has_skipped_fonts(&self) -> bool {
        !self.skipped_fonts.is_empty()
    }

    /// Notes that a canvas draws text in `font`, a CSS shorthand.
    pub fn use_font(&mut self, font: &str) {
        let font = font.to_lowercase();
        let named = |family: &str| {
            let ends_with_it = |entry: &str| {
                let before = entry.trim_end_matches('"').strip_suffix(family);
                before.is_some_and(|before| before.ends_with([' ', '"']))
            };
            !family.is_empty() && font.split(',').any(ends_with_it)
        };
        self.need_font(&font, named);
    }

    /// Notes that a canvas asked for a family that no font has.
    pub fn lack_family(&mut self, family: &str) {
        self.need_font(family, str::is_empty);
    }

    fn need_font(&mut self, font: &str, is_it: impl Fn(&str) -> bool) {
        if let Some(index) = self
            .skipped_fonts
            .iter()
            .position(|font| is_it(&font.family))
        {
            let SkippedFont { message, site, .. } = self.skipped_fonts.remove(index);
            let message = format!("a canvas draws in {font} without its font: {message}");
            self.add(Level::Kind(Kind::OutsideUrl), &site, &message);
        }
    }
}
