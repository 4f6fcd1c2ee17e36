//! Cuts a subpath into dashes, making only those that are in view.

use super::curve::View;
use super::span::Span;

/// A dash pattern as the running totals of its dashes and gaps.
#[derive(Debug)]
pub(super) struct Dashes {
    ends: Vec<f64>,
    period: f64,
    offset: f64,
}

impl Dashes {
    /// `None` if `lengths`, of which there is an even number, add up to nothing.
    pub fn new(lengths: &[f64], offset: f64) -> Option<Self> {
        let mut period = 0.0;
        let ends = lengths.iter().map(|length| {
            period += length;
            period
        });
        let ends = ends.collect();
        (period > 0.0 && period.is_finite()).then(|| Self {
            ends,
            period,
            offset: offset.rem_euclid(period),
        })
    }

    pub fn period(&self) -> f64 {
        self.period
    }

    /// The share of a line that is inked, when each dash grows by `caps`.
    pub fn share(&self, caps: f64) -> f64 {
        let gaps = self
            .ends
            .as_chunks()
            .0
            .iter()
            .map(|[start, end]| (end - start - caps).max(0.0));
        1.0 - gaps.sum::<f64>() / self.period
    }

    /// About how many dashes of `spans` are in view.
    pub fn count(&self, spans: &[Span], view: &View) -> f64 {
        let seen = spans
            .iter()
            .filter_map(|span| visible(span, view))
            .map(|(start, end)| end - start);
        seen.sum::<f64>() / self.period * (self.ends.len() / 2) as f64
    }

    /// Visits each dash, with whether it is the whole of a closed subpath.
    pub fn cut(
        &self,
        spans: &[Span],
        closed: bool,
        view: &View,
        mut visit: impl FnMut(&[Span], bool),
    ) {
        // `open` reaches the end of the span before. `first` starts a closed subpath, and waits
        // to see whether the last dash runs into it.
        let (mut open, mut first, mut is_first) = (Vec::new(), Vec::new(), false);
        let mut finish = |open: &mut Vec<Span>, is_first: &mut bool| {
            if std::mem::take(is_first) {
                first = std::mem::take(open);
            } else if !open.is_empty() {
                visit(open, false);
                open.clear();
            }
        };
        let mut phase = self.offset;
        for (number, span) in spans.iter().enumerate() {
            let mut runs_on = false;
            if let Some((start, end)) = visible(span, view) {
                for (from, to) in self
                    .dashes_from(phase, start)
                    .take_while(|&(from, _)| from < end)
                {
                    if from > 0.0 || (from == 0.0 && number > 0) {
                        finish(&mut open, &mut is_first);
                    }
                    is_first |= closed && number == 0 && from <= 0.0 && to > 0.0 && start == 0.0;
                    open.push(span.part(from.max(start), to.min(end)));
                    runs_on = to > span.length || (to == span.length && number + 1 == spans.len());
                }
            }
            if !runs_on {
                finish(&mut open, &mut is_first);
            }
            phase = (phase + span.length) % self.period;
        }
        open.append(&mut first);
        if !open.is_empty() {
            visit(&open, is_first);
        }
    }

    /// The start and end of each dash that reaches past `distance` along a span that begins at `phase`.
    fn dashes_from(&self, phase: f64, distance: f64) -> impl Iterator<Item = (f64, f64)> {
        let within = (phase + distance) % self.period;
        let pairs = self.ends.as_chunks::<2>().0;
        let dash = move |index: usize| {
            let (round, pair) = (index / pairs.len(), index % pairs.len());
            let start = pair.checked_sub(1).map_or(0.0, |before| pairs[before][1]);
            [start, pairs[pair][0]]
                .map(|at| distance + (at + round as f64 * self.period - within))
                .into()
        };
        let passed = pairs.partition_point(|pair| pair[0] < within);
        // A dash that ends exactly here is over, unless it is a dot.
        (passed..)
            .map(dash)
            .skip_while(move |&(from, to)| to <= distance && from < to)
            .take(2 * crate::limits::MAX_DASHES)
    }
}

/// The distances along `span` between which it is in view.
fn visible(span: &Span, view: &View) -> Option<(f64, f64)> {
    let (mut start, mut end) = (0.0f64, 1.0f64);
    for axis in 0..2 {
        let (from, step) = (span.from[axis], span.to[axis] - span.from[axis]);
        let (low, high) = (view.bounds[axis] - from, view.bounds[axis + 2] - from);
        if step != 0.0 {
            start = start.max((low / step).min(high / step));
            end = end.min((low / step).max(high / step));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (start < end).then_some((start * span.length, end * span.length))
}
