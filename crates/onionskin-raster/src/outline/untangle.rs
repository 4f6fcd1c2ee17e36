//! Finds which stretches of overlapping polygons really bound the filled region.
//!
//! Adding up signed areas counts an overlap twice, so only those stretches may be added. Within a
//! range of heights each chain has a hull, and chains whose hulls do not overlap have a definite
//! order. Walking them from the left gives the winding number between them, and so which are
//! boundaries. Those that do overlap are taken together, and their range is cut in two.

use std::ops::Range;

use super::chain::Chains;
use super::{Edge, Line, Rule};

/// Hulls may overlap by this many 256ths of a pixel, which is rounding.
const SLACK: f32 = 1.0;

/// Larger groups are cut in the middle, without looking for what holds them together.
const FEW: usize = 6;
const MANY: usize = 16;

/// Progress earns more steps: this many for finishing a chain, and one for each row of one.
const STEPS_PER_CHAIN: usize = 24;

/// What there is of one chain in a range of heights.
#[derive(Clone, Copy, Debug)]
struct Part {
    chain: u32,
    winding: i32,
    /// Where it starts and ends.
    from: [i32; 2],
    to: [i32; 2],
    /// The corners between those: the first, and one past the last.
    inner: [u32; 2],
    /// The two sides of its hull, each at the top and the bottom of the range.
    left: [f32; 2],
    right: [f32; 2],
    /// Roughly its place from the left. No two parts have the same.
    order: i64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Untangler {
    pub chains: Chains,
    /// A stack: the parts of each range being worked on follow those of the range around it.
    parts: Vec<Part>,
}

struct Search<'a> {
    chains: &'a mut Chains,
    parts: &'a mut Vec<Part>,
    edges: &'a mut Vec<Edge>,
    rule: Rule,
    /// How many more parts may be looked at.
    budget: usize,
}

impl Untangler {
    /// Appends the boundary of the chains, which lie within `heights`, to `edges`.
    /// `None` if that falls more than `budget` steps behind its progress. A step looks at one part.
    pub fn run(
        &mut self,
        rule: Rule,
        heights: [i32; 2],
        budget: usize,
        edges: &mut Vec<Edge>,
    ) -> Option<()> {
        let Self { chains, parts } = self;
        parts.clear();
        parts.extend((0..).zip(&chains.chains).map(|(index, chain)| Part {
            chain: index,
            winding: chain.winding,
            from: chains.corners[chain.first as usize],
            to: chains.corners[chain.last as usize],
            inner: [chain.first + 1, chain.last],
            left: [0.0; 2],
            right: [0.0; 2],
            order: 0,
        }));
        Search {
            chains,
            parts,
            edges,
            rule,
            budget,
        }
        .range(0, heights, 0)?;
        chains.finish(edges);
        Some(())
    }
}

impl Search<'_> {
    /// Works through the parts from `start` on, which have `winding` on their left, and pops them.
    fn range(&mut self, start: usize, heights: [i32; 2], mut winding: i32) -> Option<()> {
        let (end, parts) = (self.parts.len(), &mut self.parts[start..]);
        self.budget = self.budget.checked_sub(parts.len())?;
        // Among many parts that mostly end within the range, no order is to be found yet.
        if parts.len() > MANY
            && heights[1] - heights[0] > 1
            && 2 * parts
                .iter()
                .filter(|part| [part.from[1], part.to[1]] == heights)
                .count()
                < parts.len()
        {
            self.budget += parts.len() * 3 / 4;
            self.group(start..end, heights, winding)?;
            self.parts.truncate(start);
            return Some(());
        }
        parts
            .iter_mut()
            .for_each(|part| part.find_hull(&self.chains.corners, heights));
        parts.sort_unstable_by_key(|part| part.order);
        // From here on, `left` is that of the part and all after it.
        let mut left = [f32::MAX; 2];
        for part in parts.iter_mut().rev() {
            left = [0, 1].map(|end| lesser(left[end], part.left[end]));
            part.left = left;
        }
        let (mut first, mut right, mut after) = (start, [f32::MIN; 2], winding);
        for index in start..end {
            let part = &self.parts[index];
            right = [0, 1].map(|end| greater(right[end], part.right[end]));
            after += if part.from[1] == heights[0] {
                part.winding
            } else {
                0
            };
            let clear_of =
                |next: &Part| right[0] <= next.left[0] + SLACK && right[1] <= next.left[1] + SLACK;
            if self.parts.get(index + 1).is_none_or(clear_of) {
                self.group(first..index + 1, heights, winding)?;
                (first, winding) = (index + 1, after);
            }
        }
        self.parts.truncate(start);
        Some(())
    }

    #[inline]
    fn group(
        &mut self,
        group: Range<usize>,
        heights @ [top, bottom]: [i32; 2],
        winding: i32,
    ) -> Option<()> {
        if group.len() == 1 || bottom - top == 1 {
            self.walk(group, heights, winding);
            return Some(());
        }
        let cut = match (
            self.obstacle(&self.parts[group.clone()], heights),
            &self.parts[group.clone()],
        ) {
            (Some(height), _) => height,
            (None, [a, b]) => {
                self.cross(
                    group.start,
                    [b.from[0] - a.from[0], b.to[0] - a.to[0]],
                    heights,
                    winding,
                );
                return Some(());
            }
            (None, _) => top.midpoint(bottom),
        };
        let start = self.parts.len();
        for (half, heights) in [(0, [top, cut]), (1, [cut, bottom])] {
            for index in group.clone() {
                let part = self.parts[index].half(&self.chains.corners, cut, half);
                self.parts.extend(part);
            }
            if self.parts.len() > start {
                self.range(start, heights, winding)?;
            }
        }
        Some(())
    }

    /// A height within the range at which one of `parts` ends or bends, or else `None`.
    #[inline]
    fn obstacle(&self, parts: &[Part], [top, bottom]: [i32; 2]) -> Option<i32> {
        let middle = top.midpoint(bottom);
        if parts.len() > FEW {
            return Some(middle);
        }
        let ends = parts
            .iter()
            .flat_map(|part| [part.from[1], part.to[1]])
            .filter(|&y| top < y && y < bottom);
        ends.min_by_key(|y| y.abs_diff(middle)).or_else(|| {
            let [first, end] = parts
                .iter()
                .map(|part| part.inner)
                .max_by_key(|[first, end]| end - first)?;
            (first < end).then(|| self.chains.corners[first.midpoint(end) as usize][1])
        })
    }

    /// Two straight parts from `first` on, the second of which is `gaps` right of the other.
    fn cross(&mut self, first: usize, gaps: [i32; 2], [top, bottom]: [i32; 2], winding: i32) {
        let share = f64::from(gaps[0]) / f64::from(gaps[0] - gaps[1]);
        let crossing = (top + (f64::from(bottom - top) * share + 0.5) as i32).clamp(top, bottom);
        for (gap, heights) in [(gaps[0], [top, crossing]), (gaps[1], [crossing, bottom])] {
            if heights[0] < heights[1] {
                self.walk(
                    if gap < 0 {
                        [first + 1, first]
                    } else {
                        [first, first + 1]
                    },
                    heights,
                    winding,
                );
            }
        }
    }

    /// Notes the boundaries among parts that are in this order all through `heights`.
    #[inline]
    fn walk(
        &mut self,
        order: impl IntoIterator<Item = usize>,
        heights: [i32; 2],
        mut winding: i32,
    ) {
        for index in order {
            let (part, before) = (&self.parts[index], self.rule.contains(winding));
            winding += part.winding;
            let finished = heights[1]
                == self.chains.corners[self.chains.chains[part.chain as usize].last as usize][1];
            self.budget += ((heights[1] >> 8) - (heights[0] >> 8)) as usize
                + usize::from(finished) * STEPS_PER_CHAIN;
            if self.rule.contains(winding) != before {
                self.chains
                    .bound(part.chain, heights, if before { -1 } else { 1 }, self.edges);
            }
        }
    }
}

impl Part {
    /// The hull is the chord widened to hold the corners, or a box if the part ends within the range.
    #[inline]
    fn find_hull(&mut self, corners: &[[i32; 2]], [top, bottom]: [i32; 2]) {
        // Level edges along the top or the bottom of the range bear on nothing within it.
        let [first, end] = &mut self.inner;
        while first < end && corners[*first as usize][1] == top {
            (self.from, *first) = (corners[*first as usize], *first + 1);
        }
        while first < end && corners[*end as usize - 1][1] == bottom {
            (self.to, *end) = (corners[*end as usize - 1], *end - 1);
        }
        let (inner, [x, y]) = (&corners[*first as usize..*end as usize], self.from);
        let (run, spans) = ((self.to[0] - x) as f32, (y, self.to[1]) == (top, bottom));
        let slope = if spans && !inner.is_empty() {
            run / (bottom - top) as f32
        } else {
            0.0
        };
        // Chains that meet within the range have to stay together, so a box is made too wide.
        let (drift, spare, margin) = if spans {
            (run, 0.0, 0.0)
        } else {
            (0.0, run, 4.0 * SLACK)
        };
        let (low, high) = inner.iter().fold(
            (lesser(spare, 0.0), greater(spare, 0.0)),
            |(low, high), corner| {
                let stray = (corner[0] - x) as f32 - slope * (corner[1] - y) as f32;
                (lesser(low, stray), greater(high, stray))
            },
        );
        let (left, right) = (x as f32 + low - margin, x as f32 + high + margin);
        (self.left, self.right) = ([left, left + drift], [right, right + drift]);
        self.order = i64::from((left + right + drift) as i32) << 32 | i64::from(self.chain);
    }

    /// What there is of the part above `cut` (half 0) or below it (half 1).
    #[inline]
    fn half(mut self, corners: &[[i32; 2]], cut: i32, half: usize) -> Option<Self> {
        if self.to[1] <= cut || self.from[1] >= cut {
            return (usize::from(self.from[1] >= cut) == half).then_some(self);
        }
        let inner = &corners[self.inner[0] as usize..self.inner[1] as usize];
        let next =
            self.inner[0] + inner.partition_point(|corner| corner[1] < cut + half as i32) as u32;
        let at = [
            Line::new(corners[next as usize - 1], corners[next as usize]).x_at(cut),
            cut,
        ];
        if half == 0 {
            (self.to, self.inner[1]) = (at, next)
        } else {
            (self.from, self.inner[0]) = (at, next)
        }
        Some(self)
    }
}

#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
