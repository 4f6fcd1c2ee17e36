//! Lines up the draws of two runs: which are the same, which are one draw changed, and which have
//! no counterpart.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::draw::{Draw, rounded};
use crate::calls::Digest;

/// This many draws that moved by one step are taken for a shift, before each is matched by itself.
const LEAST_SHIFTED: usize = 6;
const MOST_SHIFTS: usize = 8;
/// Runs of unmatched draws are compared in pieces of at most this many a side.
const PIECE: usize = 400;
/// Two draws that are less alike than this are not one draw changed.
const LEAST_LIKENESS: f32 = 2.5;

/// What became of each draw, by its place among those of its run.
pub(super) struct Alignment {
    /// For each new draw, its counterpart.
    pub old_of: Vec<Option<usize>>,
    /// For each old draw, its counterpart.
    pub new_of: Vec<Option<usize>>,
    /// For each new draw, whether it is unchanged but out of order.
    pub reordered: Vec<bool>,
}

/// What is compared of a draw that has no exact counterpart.
#[derive(Clone, Copy)]
struct Loose<'a> {
    index: usize,
    draw: &'a Draw,
    place: [f64; 2],
    look: u64,
    shape: u64,
    sort: u64,
    style: u64,
}

pub(super) fn align(old: &[&Draw], new: &[&Draw]) -> Alignment {
    let mut all = Alignment {
        old_of: vec![None; new.len()],
        new_of: vec![None; old.len()],
        reordered: vec![false; new.len()],
    };
    let anchors = all.match_exactly(old, new);
    let (mut old, mut new) = (loose(old, &all.new_of), loose(new, &all.old_of));
    for _ in 0..MOST_SHIFTS {
        let Some(pairs) = commonest_shift(&old, &new) else {
            break;
        };
        all.settle(pairs, &mut old, &mut new);
    }
    // The same geometry in the same place: only a source or the state is different.
    let spot = |draw: &Loose<'_>| (draw.shape, draw.sort, key_of(draw.place));
    all.settle(pair_by(&old, &new, spot, spot), &mut old, &mut new);

    let mut pairs = Vec::new();
    let (mut old_rest, mut new_rest) = (&old[..], &new[..]);
    for (old_end, new_end) in anchors.into_iter().chain([(usize::MAX, usize::MAX)]) {
        let (old_gap, new_gap);
        (old_gap, old_rest) = old_rest.split_at(old_rest.partition_point(|it| it.index < old_end));
        (new_gap, new_rest) = new_rest.split_at(new_rest.partition_point(|it| it.index < new_end));
        let pieces = old_gap.len().max(new_gap.len()).div_ceil(PIECE);
        for piece in 0..pieces {
            let part = |length: usize| length * piece / pieces..length * (piece + 1) / pieces;
            pair_in_order(
                &old_gap[part(old_gap.len())],
                &new_gap[part(new_gap.len())],
                &mut pairs,
            );
        }
    }
    all.settle(pairs, &mut old, &mut new);
    // A sprite that has moved past another in a list sorted by depth.
    let look = |draw: &Loose<'_>| draw.look;
    all.settle(pair_by(&old, &new, look, look), &mut old, &mut new);
    all
}

impl Alignment {
    fn pair(&mut self, old: usize, new: usize) {
        (self.new_of[old], self.old_of[new]) = (Some(new), Some(old));
    }

    fn settle(
        &mut self,
        pairs: Vec<(usize, usize)>,
        old: &mut Vec<Loose<'_>>,
        new: &mut Vec<Loose<'_>>,
    ) {
        pairs.into_iter().for_each(|(old, new)| self.pair(old, new));
        old.retain(|draw| self.new_of[draw.index].is_none());
        new.retain(|draw| self.old_of[draw.index].is_none());
    }

    /// Pairs the draws that are the same, and returns those pairs that have kept their order.
    fn match_exactly(&mut self, old: &[&Draw], new: &[&Draw]) -> Vec<(usize, usize)> {
        let is_same = |(old, new): &(&&Draw, &&Draw)| old.exact == new.exact;
        let head = old.iter().zip(new).take_while(is_same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = tail.take_while(is_same).count();
        let mut waiting = FxHashMap::<u64, VecDeque<usize>>::default();
        for (index, draw) in old.iter().enumerate().take(old.len() - tail).skip(head) {
            waiting.entry(draw.exact).or_default().push_back(index);
        }
        let middle = (head..new.len() - tail)
            .filter_map(|index| Some((waiting.get_mut(&new[index].exact)?.pop_front()?, index)));
        let ends = (1..=tail)
            .rev()
            .map(|back| (old.len() - back, new.len() - back));
        let pairs: Vec<_> = (0..head)
            .map(|at| (at, at))
            .chain(middle)
            .chain(ends)
            .collect();
        for &(old, new) in &pairs {
            self.pair(old, new);
            self.reordered[new] = true;
        }
        let in_order = longest_rising(&pairs);
        in_order
            .iter()
            .for_each(|&(_, new)| self.reordered[new] = false);
        in_order
    }
}

/// The most pairs, of those in order of their second number, that are in order of their first too.
fn longest_rising(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (place, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].0 < pair.0);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = place,
            None => ends.push(place),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |&place| before[place]);
    let mut rising: Vec<_> = chain.map(|place| pairs[place]).collect();
    rising.reverse();
    rising
}

fn loose<'a>(draws: &[&'a Draw], partners: &[Option<usize>]) -> Vec<Loose<'a>> {
    let unmatched = (0..draws.len()).filter(|&index| partners[index].is_none());
    let describe = |index: usize| {
        let draw = draws[index];
        Loose {
            index,
            draw,
            place: draw.place(),
            look: draw.look(),
            shape: draw.shape(),
            sort: draw.sort(),
            style: draw.style(),
        }
    };
    unmatched.map(describe).collect()
}

pub(super) fn key_of(point: [f64; 2]) -> [u64; 2] {
    point.map(|at| (rounded(at / 8.0) + 0.0).to_bits())
}

/// Pairs the draws that have one key, in the order that they come.
fn pair_by<K: Hash>(
    old: &[Loose<'_>],
    new: &[Loose<'_>],
    old_key: impl Fn(&Loose<'_>) -> K,
    new_key: impl Fn(&Loose<'_>) -> K,
) -> Vec<(usize, usize)> {
    let mut waiting = FxHashMap::<u64, VecDeque<usize>>::default();
    for draw in old {
        waiting
            .entry(Digest::of(old_key(draw)))
            .or_default()
            .push_back(draw.index);
    }
    let partner = |draw: &Loose<'_>| {
        Some((
            waiting.get_mut(&Digest::of(new_key(draw)))?.pop_front()?,
            draw.index,
        ))
    };
    new.iter().filter_map(partner).collect()
}

/// The pairs that the best of a few likely steps explains. In a field of like tiles many steps
/// explain most of them, and only the true one explains the odd ones too.
fn commonest_shift(old: &[Loose<'_>], new: &[Loose<'_>]) -> Option<Vec<(usize, usize)>> {
    const SAMPLES: usize = 24;
    if old.len().min(new.len()) < LEAST_SHIFTED {
        return None;
    }
    let mut alike = FxHashMap::<u64, Vec<[f64; 2]>>::default();
    for draw in old {
        alike.entry(draw.look).or_default().push(draw.place);
    }
    let mut samples: Vec<_> = new
        .iter()
        .filter(|draw| alike.contains_key(&draw.look))
        .collect();
    let spread: Vec<_> = samples
        .iter()
        .copied()
        .step_by(samples.len() / SAMPLES + 1)
        .collect();
    samples.sort_by_key(|draw| alike[&draw.look].len());
    let length = |step: &[f64; 2]| step[0].abs() + step[1].abs();
    let nearest = |draw: &Loose<'_>| {
        let steps = alike[&draw.look].iter();
        let steps = steps.map(|from| [draw.place[0] - from[0], draw.place[1] - from[1]]);
        steps.min_by(|a, b| length(a).total_cmp(&length(b)))
    };
    let chosen = samples.into_iter().take(SAMPLES).chain(spread);
    let mut steps: Vec<_> = chosen.filter_map(nearest).collect();
    steps.sort_by(|a, b| length(b).total_cmp(&length(a)).then(a[0].total_cmp(&b[0])));
    steps.dedup_by_key(|step| key_of(*step));
    let explained = |[dx, dy]: [f64; 2]| {
        let moved =
            |draw: &Loose<'_>| (draw.look, key_of([draw.place[0] + dx, draw.place[1] + dy]));
        pair_by(old, new, moved, |draw| (draw.look, key_of(draw.place)))
    };
    // Of equals the last wins, which is the shortest step.
    let best = steps.into_iter().map(explained).max_by_key(Vec::len);
    best.filter(|pairs| pairs.len() >= LEAST_SHIFTED)
}

fn likeness(old: &Loose<'_>, new: &Loose<'_>) -> f32 {
    let (old_call, new_call) = (old.draw.call(), new.draw.call());
    if old_call.method != new_call.method {
        return 0.0;
    }
    let numbers = old_call.numbers().iter().zip(new_call.numbers());
    let (same, count) = (
        numbers.clone().filter(|(a, b)| a == b).count(),
        numbers.len(),
    );
    let distance = (old.place[0] - new.place[0]).abs() + (old.place[1] - new.place[1]).abs();
    let (old_figure, new_figure) = (&old.draw.figure, &new.draw.figure);
    let same_operand = (old_figure.step.operand, old_figure.step.source)
        == (new_figure.step.operand, new_figure.step.source);
    let points = |is_so: bool, points: f32| if is_so { points } else { 0.0 };
    // `max` makes a place that is not a number a far one.
    (2.0 / (1.0 + distance as f32 / 16.0)).max(0.0)
        + (same + 1) as f32 / (count + 1) as f32
        + points(old.look == new.look, 2.0)
        + points(old.shape == new.shape, 0.5)
        + points(old.sort == new.sort, 0.5)
        + points(same_operand, 0.5)
        + points(old.style == new.style, 0.75)
}

/// Adds the pairs, in order on both sides, whose likenesses come to the most.
fn pair_in_order(old: &[Loose<'_>], new: &[Loose<'_>], pairs: &mut Vec<(usize, usize)>) {
    if let ([old], [new]) = (old, new)
        && old.draw.call().method == new.draw.call().method
    {
        return pairs.push((old.index, new.index));
    }
    let stride = new.len() + 1;
    let mut best = vec![0.0_f32; (old.len() + 1) * stride];
    for (i, old) in old.iter().enumerate() {
        for (j, new) in new.iter().enumerate() {
            let (at, likeness) = ((i + 1) * stride + j + 1, likeness(old, new));
            let paired = if likeness >= LEAST_LIKENESS {
                best[at - stride - 1] + likeness
            } else {
                0.0
            };
            best[at] = paired.max(best[at - 1]).max(best[at - stride]);
        }
    }
    let (mut i, mut j) = (old.len(), new.len());
    while i > 0 && j > 0 {
        let at = i * stride + j;
        if best[at] == best[at - 1] {
            j -= 1;
        } else if best[at] == best[at - stride] {
            i -= 1;
        } else {
            (i, j) = (i - 1, j - 1);
            pairs.push((old[i].index, new[j].index));
        }
    }
}
