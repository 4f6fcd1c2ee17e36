//! Each cause in words.

use super::change::Change;
use super::draw::Draw;
use super::group::Group;
use super::leads::{Found, Lead, Sheet};
use super::reach::Ruler;
use super::sites::{self, Place};
use super::{Diff, Finding, FindingKind, Runs, words};
use crate::trace::Stacks;
use crate::wording::counted;

const MOST_FINDINGS: usize = 6;
const MOST_CHANGES: usize = 4;
/// How many of the draws that a reordered one has passed are looked at for one that it overlaps.
const MOST_PASSED: usize = 5000;

pub(super) fn describe(
    found: &Found<'_>,
    groups: Vec<Group>,
    runs: &Runs<'_>,
    frame: u32,
    stacks: &Stacks,
) -> Diff {
    let (mut diff, mut told) = (Diff::default(), Vec::<Group>::new());
    let mut groups = groups.into_iter();
    while told.len() < MOST_FINDINGS
        && let Some(group) = groups.next()
    {
        let scribe = Scribe::new(found, &group, runs, stacks);
        let finding = scribe.finding(frame);
        diff.untraced.extend(scribe.untraced());
        // One line may be reached in several ways, as when a game draws twice in a frame.
        match diff
            .findings
            .iter()
            .position(|earlier| is_same_cause(earlier, &finding))
        {
            Some(at) => {
                told[at].members.extend(group.members);
                diff.findings[at] = Scribe::new(found, &told[at], runs, stacks).finding(frame);
            }
            None => {
                diff.findings.push(finding);
                told.push(group);
            }
        }
    }
    diff.omitted = groups.len();
    diff
}

fn is_same_cause(a: &Finding, b: &Finding) -> bool {
    let is_told_by_change =
        a.site.is_some() && !matches!(a.kind, FindingKind::Added | FindingKind::Removed);
    (a.kind, &a.site, &a.change) == (b.kind, &b.site, &b.change)
        && (is_told_by_change || a.call == b.call)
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

impl<'a> Scribe<'a> {
    fn new(found: &'a Found<'a>, group: &'a Group, runs: &'a Runs<'a>, stacks: &'a Stacks) -> Self {
        let lead = &found.leads[group.members[0]];
        let sheet = &found.sheets[lead.sheet];
        // Every call that draws changed art has changed, and none of them is to blame for that.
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
        Self {
            found,
            group,
            lead,
            sheet,
            runs,
            stacks,
            innocent,
        }
    }

    /// The frame of the call that it names, if that call's line was not traced.
    fn untraced(&self) -> Option<u32> {
        let named = self
            .lead
            .new
            .or_else(|| self.neighbours().into_iter().flatten().next());
        let draw = self.sheet.new[named?];
        (draw.call().tag == 0).then_some(draw.frame)
    }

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
        let others = [
            &self.innocent[..],
            &[self.found.draw_of(self.lead).call().tag],
        ]
        .concat();
        match sites::place(draw.call().tag, &others, self.stacks) {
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
        // With only one call beside it, the way to where its canvas is shown says which function to name.
        let shown = self.sheet.shown_by.map_or(0, |by| by.call().tag);
        let beside = |tag| match sites::between(tag, shown, self.stacks) {
            [site, Some(_)] => site,
            _ => Some(sites::place(tag, &self.innocent, self.stacks)?.site),
        };
        let around = match (before, after) {
            (0, _) | (_, 0) => [before, after].map(beside),
            _ => sites::between(before, after, self.stacks),
        };
        let (site, words) = match around {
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
