//! Gathers the leads that share a cause, and puts the first cause first.

use onionskin::call::Method;
use rustc_hash::{FxHashMap, FxHashSet};

use super::FindingKind as Kind;
use super::align::key_of;
use super::draw::rounded;
use super::leads::{Found, Lead};
use super::reach::Mask;
use crate::calls::Digest;

/// Moves make a shift of the scene if there are this many, or if they cover this share of the picture.
const LEAST_SHIFTED: usize = 12;
const LEAST_SHIFTED_SHARE: f64 = 0.4;
/// Causes that fit the differing pixels at least this share as well as the best come first, in the
/// order that they were drawn.
const LEADING_SHARE: f64 = 0.25;

pub(super) struct Group {
    pub kind: Kind,
    /// Places among the leads. The first speaks for them all.
    pub members: Vec<usize>,
    /// The steps by which they moved, the commonest first, and how many took each.
    pub steps: Vec<([f64; 2], usize)>,
}

/// A lead's kind, and its step if it moved. A move by nothing is a difference in rounding, or in
/// how the same place is reached.
fn classify(lead: &Lead<'_>, found: &Found<'_>) -> (Kind, [f64; 2]) {
    let kind = match found.draws_of(lead) {
        (None, _) => Kind::Added,
        (_, None) => Kind::Removed,
        _ if lead.changes.is_empty() => Kind::Reordered,
        _ if lead.changes.iter().all(|change| change.is_art) => Kind::Art,
        (Some(old), Some(new)) => {
            let (from, to) = (old.place(), new.place());
            let step = [to[0] - from[0], to[1] - from[1]];
            let is_place = |name| !matches!(name, "source" | "text" | "pixels" | "clip");
            let only_place = old.shape() == new.shape()
                && old.style() == new.style()
                && lead.changes.iter().all(|change| {
                    is_place(change.name) || change.name == "clip" && step != [0.0; 2]
                });
            if only_place && step.iter().all(|it| it.is_finite()) {
                return (Kind::Moved, step);
            }
            Kind::Changed
        }
    };
    (kind, [0.0; 2])
}

pub(super) fn group(found: &Found<'_>, mask: &Mask) -> Vec<Group> {
    let leads = &found.leads;
    let classes: Vec<_> = leads.iter().map(|lead| classify(lead, found)).collect();
    let mut takers = FxHashMap::<_, usize>::default();
    for (_, step) in classes.iter().filter(|(kind, _)| *kind == Kind::Moved) {
        *takers.entry(key_of(*step)).or_default() += 1;
    }

    let (mut groups, mut by_key) = (Vec::<Group>::new(), FxHashMap::default());
    let mut last_key = 0;
    for (place, (lead, &(kind, step))) in leads.iter().zip(&classes).enumerate() {
        let draw = found.draw_of(lead);
        let names: Vec<_> = lead.changes.iter().map(|change| change.name).collect();
        let follows_on =
            place > 0 && classes[place - 1].0 == kind && is_next(&leads[place - 1], lead);
        last_key = match (kind, lead.changes.first()) {
            (Kind::Moved, _) if takers[&key_of(step)] > 1 => Digest::of(key_of(step)),
            (Kind::Added | Kind::Removed | Kind::Reordered, _) if follows_on => last_key,
            (Kind::Art, Some(change)) => Digest::of(&change.words),
            // What is set once and reaches many draws is one change, however they differ.
            (Kind::Changed, Some(change)) if change.by.is_some() || is_state(change.name) => {
                match change.by.map(|step| step.call.tag) {
                    Some(tag @ 1..) => Digest::of((change.name, tag)),
                    _ => Digest::of(change.words.rsplit("->").next()),
                }
            }
            _ => Digest::of((kind, names, draw.call().tag, draw.sort())),
        };
        let at = *by_key.entry(last_key).or_insert(groups.len());
        if at == groups.len() {
            let steps = Vec::from_iter((kind == Kind::Moved).then_some((step, 0)));
            groups.push(Group {
                kind,
                members: Vec::new(),
                steps,
            });
        }
        groups[at].members.push(place);
        let same_step = groups[at]
            .steps
            .iter_mut()
            .find(|it| key_of(it.0) == key_of(step));
        same_step.into_iter().for_each(|(_, count)| *count += 1);
    }
    for group in &mut groups {
        // Of equals the last wins, so they are looked at backwards.
        let by_fit = |&a: &usize, &b: &usize| {
            fit([&leads[group.members[a]]], mask).total_cmp(&fit([&leads[group.members[b]]], mask))
        };
        let best = (0..group.members.len()).rev().max_by(by_fit).unwrap_or(0);
        group.members[..=best].rotate_right(1);
    }
    gather_shift(&mut groups, found, mask);
    rank(groups, found, mask)
}

fn is_state(name: &str) -> bool {
    let mut setters = Method::ALL.iter();
    name == "transform"
        || name == "clip"
        || setters.any(|it| it.name().strip_prefix("set_") == Some(name))
}

/// Whether `lead` was drawn straight after `before`.
fn is_next(before: &Lead<'_>, lead: &Lead<'_>) -> bool {
    let follows = |a: Option<usize>, b: Option<usize>| a.map(|a| a + 1) == b;
    before.sheet == lead.sheet && follows(before.old, lead.old) && follows(before.new, lead.new)
}

/// The share of the differing pixels that the leads cover, times the share of what they cover that differs.
fn fit<'a, 'b: 'a>(leads: impl IntoIterator<Item = &'a Lead<'b>>, mask: &Mask) -> f64 {
    let (hits, pixels) = leads.into_iter().fold((0.0, 0.0), |(hits, pixels), lead| {
        (hits + lead.hits, pixels + lead.pixels)
    });
    (hits / f64::from(mask.total)).min(1.0) * hits / pixels
}

/// Makes one finding of a scene that has shifted: of all that moved along one line, as layers in
/// parallax do, and of what that brought into view or took out of it.
fn gather_shift(groups: &mut Vec<Group>, found: &Found<'_>, mask: &Mask) {
    let cover = |group: &Group| {
        group
            .members
            .iter()
            .map(|&at| found.leads[at].pixels)
            .sum::<f64>()
    };
    let is_move =
        |group: &&Group| group.kind == Kind::Moved && group.steps[0].1 == group.members.len();
    let is_wide = |group: &&Group| {
        group.members.len() >= LEAST_SHIFTED
            || cover(group) >= mask.area.len() as f64 * LEAST_SHIFTED_SHARE
    };
    let candidates = groups.iter().rev().filter(is_move).filter(is_wide);
    let candidates = candidates.filter(|group| group.steps[0].0.map(rounded) != [0.0; 2]);
    let Some(main) = candidates.max_by_key(|group| group.members.len()) else {
        return;
    };
    let ([dx, dy], speaker) = (main.steps[0].0, main.members[0]);
    let is_parallel = |group: &Group| {
        let length = |[x, y]: [f64; 2]| (x * x + y * y).sqrt();
        let [x, y] = group.steps[0].0;
        (x * dy - y * dx).abs() <= 0.05 * length([x, y]) * length([dx, dy])
    };
    let is_part = |group: &Group| is_move(&group) && is_parallel(group);
    if groups
        .iter()
        .filter(|group| is_part(group))
        .map(|it| it.members.len())
        .sum::<usize>()
        < 2
    {
        return;
    }
    let mut parts: Vec<_> = groups.extract_if(.., |group| is_part(group)).collect();
    parts.sort_by_key(|group| {
        (
            group.members[0] != speaker,
            std::cmp::Reverse(group.members.len()),
        )
    });
    let mut shift = Group {
        kind: Kind::Shifted,
        members: parts.iter().flat_map(|part| part.members.clone()).collect(),
        steps: parts.iter().map(|part| part.steps[0]).collect(),
    };
    let sort_of = |&at: &usize| found.draw_of(&found.leads[at]).sort();
    let sorts: FxHashSet<u64> = shift.members.iter().map(sort_of).collect();
    let reach = (dx.abs().max(dy.abs()).min(1e6) as i32) + 1;
    let is_at_edge = |&at: &usize| {
        let area = found.leads[at].before.union(found.leads[at].after);
        area.left.min(area.top) < reach
            || area.right > mask.area.right - reach
            || area.bottom > mask.area.bottom - reach
    };
    let came_with_it = |group: &mut Group| {
        group.kind != Kind::Art
            && group
                .members
                .iter()
                .all(|at| sorts.contains(&sort_of(at)) && is_at_edge(at))
    };
    shift.members.extend(
        groups
            .extract_if(.., came_with_it)
            .flat_map(|group| group.members),
    );
    groups.push(shift);
}

fn rank(groups: Vec<Group>, found: &Found<'_>, mask: &Mask) -> Vec<Group> {
    let is_slight = |group: &Group| {
        group.kind == Kind::Moved
            && group.steps[0].1 == group.members.len()
            && group.steps[0].0.map(rounded) == [0.0; 2]
    };
    let has_more = !groups.iter().all(is_slight);
    let mut scored: Vec<_> = groups
        .into_iter()
        .filter(|group| !(has_more && is_slight(group)))
        .map(|group| {
            (
                fit(group.members.iter().map(|&at| &found.leads[at]), mask),
                group,
            )
        })
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = scored.first().map_or(0.0, |best| best.0 * LEADING_SHARE);
    let leading = scored.partition_point(|(fit, _)| *fit >= least);
    scored[..leading].sort_by_key(|(_, group)| group.members.iter().copied().min());
    let mut groups: Vec<_> = scored.into_iter().map(|(_, group)| group).collect();
    // What a lost clear leaves behind looks added.
    let is_lost_clear = |group: &Group| {
        let sheet = found.leads[groups[0].members[0]].sheet;
        let clears = |lead: &Lead<'_>| {
            let method = found.draw_of(lead).call().method;
            lead.sheet == sheet
                && matches!(method, Method::ClearRect | Method::Reset | Method::Resize)
        };
        (group.kind, groups[0].kind) == (Kind::Removed, Kind::Added)
            && group.members.iter().any(|&at| clears(&found.leads[at]))
    };
    if let Some(at) = groups.iter().position(is_lost_clear) {
        groups[..=at].rotate_right(1);
    }
    groups
}
