//! Each cause in words.

use std::fmt;

use onionskin::{Area, CallSite};

use super::change::Change;
use super::draw::Draw;
use super::group::Group;
use super::leads::{Found, Lead, Sheet};
use super::reach::Ruler;
use super::sites::{self, Place};
use super::{Diff, Runs, words};
use crate::difference::counted;
use crate::trace::Stacks;

const MOST_FINDINGS: usize = 6;
const MOST_CHANGES: usize = 4;
/// How many of the draws that a reordered one has passed are looked at for one that it overlaps.
const MOST_PASSED: usize = 5000;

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

pub(super) fn describe(
    found: &Found<'_>,
    groups: &[Group],
    runs: &Runs<'_>,
    frame: u32,
    stacks: &Stacks,
) -> Diff {
    let mut diff = Diff {
        omitted: groups.len().saturating_sub(MOST_FINDINGS),
        ..Diff::default()
    };
    for group in groups.iter().take(MOST_FINDINGS) {
        let lead = &found.leads[group.members[0]];
        let sheet = &found.sheets[lead.sheet];
        // Every call that draws changed art has changed, and only these are to blame.
        let is_innocent = |&at: &usize| match (group.kind, sheet.alignment.old_of[at]) {
            (FindingKind::Art, _) => Some(at) != lead.new,
            (_, old) => {
                !sheet.alignment.reordered[at]
                    && old.is_some_and(|old| sheet.old[old].exact == sheet.new[at].exact)
            }
        };
        let innocent = (0..sheet.new.len()).filter(is_innocent);
        let mut innocent: Vec<u64> = innocent.map(|at| sheet.new[at].call().tag).collect();
        innocent.sort_unstable();
        innocent.dedup();
        let scribe = Scribe {
            found,
            group,
            lead,
            sheet,
            runs,
            stacks,
            innocent,
        };
        diff.findings.push(scribe.finding(frame));
        let named = lead
            .new
            .or_else(|| scribe.neighbours().into_iter().flatten().next());
        let named = named
            .map(|at| sheet.new[at])
            .filter(|draw| draw.call().tag == 0);
        diff.untraced.extend(named.map(|draw| draw.frame));
    }
    diff
}

/// Words one group.
struct Scribe<'a> {
    found: &'a Found<'a>,
    group: &'a Group,
    /// The lead that speaks for it.
    lead: &'a Lead<'a>,
    sheet: &'a Sheet<'a>,
    runs: &'a Runs<'a>,
    stacks: &'a Stacks,
    /// The tags of the canvas's draws that have not changed.
    innocent: Vec<u64>,
}

impl Scribe<'_> {
    fn finding(&self, frame: u32) -> Finding {
        let (Group { kind, members, .. }, lead) = (self.group, self.lead);
        let draw = self.found.draw_of(lead);
        let mut place = self.place_of(draw);
        let mut call = words::draw(
            draw,
            if lead.new.is_some() {
                self.runs.new
            } else {
                self.runs.old
            },
        );
        let mut details = Vec::new();
        let change = match kind {
            FindingKind::Added => "added".to_owned(),
            FindingKind::Removed => {
                place = self.gap();
                details.extend(self.siblings(draw, place.as_ref()));
                "removed".to_owned()
            }
            FindingKind::Reordered => self.reordering(draw),
            _ => {
                // Where one earlier call is behind the draws of several lines, it is the one to name.
                let tag_of = |&at: &usize| self.found.draw_of(&self.found.leads[at]).call().tag;
                let is_shared = members.iter().any(|at| tag_of(at) != draw.call().tag);
                let by = lead.changes.first().and_then(|change| change.by);
                let by = by.filter(|by| is_shared && self.all_are_by(by.call.tag));
                if let Some((by, its)) =
                    by.and_then(|by| Some((by, sites::place(by.call.tag, &[], self.stacks)?)))
                {
                    details.push(format!("as in {}", self.mention(draw)));
                    (place, call) = (Some(its), words::step(by, self.runs.new));
                }
                self.changes(place.as_ref())
            }
        };
        details.extend(self.others());
        details.extend(self.offscreen(draw, frame));
        Finding {
            kind: *kind,
            site: place.as_ref().map(|place| place.site.clone()),
            place: place.map(|place| place.words).unwrap_or_default(),
            call,
            change,
            details,
            calls: members.len(),
            before: Some(lead.before).filter(|area| !area.is_empty()),
            after: Some(lead.after).filter(|area| !area.is_empty()),
        }
    }

    /// Whether most of the group's changes come from the line with this tag.
    fn all_are_by(&self, tag: u64) -> bool {
        let is_by = |&&at: &&usize| {
            let mut changes = self.found.leads[at].changes.iter();
            changes.any(|change| change.by.is_some_and(|by| by.call.tag == tag))
        };
        self.group.members.iter().filter(is_by).count() * 2 > self.group.members.len()
    }

    fn place_of(&self, draw: &Draw) -> Option<Place> {
        sites::place(draw.call().tag, &self.innocent, self.stacks)
    }

    /// A draw of the new run, with its line.
    fn mention(&self, draw: &Draw) -> String {
        let call = words::draw(draw, self.runs.new);
        match self.place_of(draw) {
            Some(place) => format!("{call} at {}", place.site),
            None => call,
        }
    }

    fn changes(&self, place: Option<&Place>) -> String {
        let changes = &self.lead.changes;
        let origin = |change: &Change<'_>| sites::place(change.by?.call.tag, &[], self.stacks);
        let mut parts = Vec::new();
        for (at, change) in changes.iter().enumerate().take(MOST_CHANGES) {
            let is_last_of_its_call = changes.get(at + 1).is_none_or(|next| {
                next.by.map(std::ptr::from_ref) != change.by.map(std::ptr::from_ref)
            });
            let elsewhere =
                origin(change).filter(|its| place.is_none_or(|place| place.site != its.site));
            parts.push(match elsewhere.filter(|_| is_last_of_its_call) {
                Some(its) => format!("{} (at {})", change.words, its.site),
                None => change.words.clone(),
            });
        }
        if changes.len() > MOST_CHANGES {
            parts.push(format!("and {} more", changes.len() - MOST_CHANGES));
        }
        let (parts, step) = (parts.join(", "), self.group.steps.first());
        let moved = match self.found.draws_of(self.lead) {
            (Some(old), Some(new)) => [0, 1].map(|axis| new.place()[axis] - old.place()[axis]),
            _ => [0.0; 2],
        };
        match self.group.kind {
            FindingKind::Shifted => {
                let step = step.map_or(moved, |step| step.0);
                format!("the scene shifted by ({}): {parts}", words::numbers(&step))
            }
            FindingKind::Moved => format!("{parts}, moved by ({})", words::numbers(&moved)),
            _ => parts,
        }
    }

    fn others(&self) -> Option<String> {
        let Group {
            kind,
            members,
            steps,
        } = self.group;
        let more = counted(
            members.len().checked_sub(1).filter(|&more| more > 0)?,
            "more call",
        );
        Some(match (kind, &steps[..]) {
            (FindingKind::Shifted, [_, rest @ ..]) if !rest.is_empty() => {
                let part = |(step, count): &([f64; 2], usize)| {
                    format!("{count} by ({})", words::numbers(step))
                };
                let parts: Vec<_> = rest.iter().take(3).map(part).collect();
                format!("with {more}, of which {}", parts.join(", "))
            }
            (FindingKind::Art, _) => format!("drawn by {more}"),
            _ => format!("with {more}"),
        })
    }

    /// Which canvas the draw is on and when it was made, unless that is the picture and this frame.
    fn offscreen(&self, draw: &Draw, frame: u32) -> Option<String> {
        let when = (draw.frame != frame).then(|| format!("in frame {}", draw.frame));
        let (width, height) = self.sheet.size;
        let shown = self
            .sheet
            .shown_by
            .and_then(|by| sites::place(by.call().tag, &[], self.stacks));
        let canvas = match shown {
            Some(place) => Some(format!(
                "on an offscreen {width}x{height} canvas that {} draws",
                place.site
            )),
            None => self
                .sheet
                .shown_by
                .map(|_| format!("on a {width}x{height} layer")),
        };
        let parts: Vec<_> = when.into_iter().chain(canvas).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    /// The places in the new run of the draws that came just before and after the old one.
    fn neighbours(&self) -> [Option<usize>; 2] {
        let (before, after) = self
            .sheet
            .alignment
            .new_of
            .split_at(self.lead.old.unwrap_or(0));
        let is_in_order = |at: &&usize| !self.sheet.alignment.reordered[**at];
        [
            before.iter().rev().flatten().find(is_in_order).copied(),
            after.iter().flatten().find(is_in_order).copied(),
        ]
    }

    /// The lines around a draw that is gone.
    fn gap(&self) -> Option<Place> {
        let [before, after] = self
            .neighbours()
            .map(|at| at.map_or(0, |at| self.sheet.new[at].call().tag));
        if before == after
            && let Some(Place { site, words }) = sites::place(before, &self.innocent, self.stacks)
        {
            return Some(Place {
                site,
                words: format!("among the calls of {words}"),
            });
        }
        let (site, words) = match sites::between(before, after, self.stacks) {
            [Some(first), Some(second)] if first == second => {
                (first.clone(), format!("among the calls of {first}"))
            }
            [Some(first), Some(second)] => (first.clone(), format!("between {first} and {second}")),
            [Some(first), None] => (first.clone(), format!("after {first}")),
            [None, second] => (second.clone()?, format!("before {}", second?)),
        };
        Some(Place { site, words })
    }

    /// The line that still draws things like one that is gone, if it is not one of those around it.
    fn siblings(&self, gone: &Draw, gap: Option<&Place>) -> Option<String> {
        let look = gone.look();
        let like = self.sheet.new.iter().find(|draw| draw.look() == look)?;
        let place = self
            .place_of(like)
            .filter(|its| gap.is_none_or(|gap| gap.site != its.site))?;
        Some(format!("others like it are drawn at {}", place.words))
    }

    /// Says which draw that it overlaps the draw has passed.
    fn reordering(&self, draw: &Draw) -> String {
        let (
            Sheet {
                new,
                alignment,
                size,
                ..
            },
            mut ruler,
        ) = (self.sheet, Ruler::default());
        let (was, now) = (self.lead.old.unwrap_or(0), self.lead.new.unwrap_or(0));
        let is_passed = |&at: &usize| {
            alignment.old_of[at].is_some_and(|old| (old < was) != (at < now) && at != now)
        };
        let area = ruler.area(draw, *size);
        let mut overlap = |&at: &usize| {
            let its = ruler.area(new[at], *size);
            let both = its.intersect(area);
            // Of those that cover it equally, the one that is nearest to it in size.
            (
                if both.is_empty() { 0 } else { both.len() },
                std::cmp::Reverse(if its.is_empty() { 0 } else { its.len() }),
            )
        };
        let passed = (0..new.len())
            .filter(is_passed)
            .take(MOST_PASSED)
            .max_by_key(|at| overlap(at));
        match passed {
            Some(at) if at < now => format!("reordered: now drawn after {}", self.mention(new[at])),
            Some(at) => format!("reordered: now drawn before {}", self.mention(new[at])),
            None => "reordered".to_owned(),
        }
    }
}
