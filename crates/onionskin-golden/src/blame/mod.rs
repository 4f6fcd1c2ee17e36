//! Ranks the lines of code by how well what they painted fits the pixels that differ.

mod paint;

use std::collections::BTreeMap;
use std::fmt;

use onionskin::CallSite;

use crate::wording::counted;
pub(crate) use paint::{History, PaintMap};

const MOST_SUSPECTS: usize = 5;

/// What a call has to do with the differing pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Involvement {
    /// It painted them.
    Shows,
    /// It painted them, and later calls covered it: it may have come too early.
    Covered,
    /// It painted right up to them: it may have moved or shrunk, and left a gap.
    Beside,
}

impl Involvement {
    /// The two roundabout kinds of guilt count for less.
    fn weight(self) -> f64 {
        match self {
            Self::Shows => 1.0,
            Self::Beside => 0.5,
            Self::Covered => 0.25,
        }
    }
}

/// A line of code that may have caused a difference.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suspect {
    /// The file and line.
    pub site: CallSite,
    /// Of its calls, the one that fits the difference best, as the draw log words it.
    pub call: String,
    /// What that call has to do with the difference.
    pub involvement: Involvement,
    /// On how many pixels.
    pub pixels: u32,
    /// How many other calls from the line are involved.
    pub others: usize,
}

impl Suspect {
    pub(crate) fn evidence(&self) -> String {
        let pixels = counted(self.pixels as usize, "pixel");
        let evidence = match self.involvement {
            Involvement::Shows => pixels,
            Involvement::Covered => format!("{pixels}, since covered"),
            Involvement::Beside => format!("ends beside them, along {pixels}"),
        };
        match self.others {
            0 => evidence,
            others => format!(
                "{evidence}; {} from this line",
                counted(others, "more call")
            ),
        }
    }
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {}  ({})", self.site, self.call, self.evidence())
    }
}

/// Pixels that something painted.
#[derive(Clone, Copy, Default)]
struct Tally {
    painted: u32,
    differing: u32,
    /// Right pixels that have a differing neighbour.
    bordering: u32,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.painted += other.painted;
        self.differing += other.differing;
        self.bordering += other.bordering;
    }
}

/// For each call: the pixels where it shows, and all that it painted.
fn tally(map: &PaintMap<'_>, errors: &[u8]) -> Vec<(Tally, Tally)> {
    let width = map.width;
    let differs = |at: Option<usize>| {
        at.and_then(|at| errors.get(at))
            .is_some_and(|&error| error > 0)
    };
    let mut by_layer = vec![Tally::default(); map.layers.len()];
    for (y, row) in map.lowest.chunks(width).enumerate() {
        for (x, &layer) in row.iter().enumerate() {
            let at = y * width + x;
            let neighbours = [
                (x > 0).then(|| at - 1),
                (x + 1 < width).then_some(at + 1),
                at.checked_sub(width),
                Some(at + width),
            ];
            let differing = errors[at] > 0;
            let bordering = !differing && neighbours.into_iter().any(differs);
            by_layer[layer as usize].add(Tally {
                painted: 1,
                differing: differing.into(),
                bordering: bordering.into(),
            });
        }
    }
    let mut by_call = vec![(Tally::default(), Tally::default()); map.calls.len()];
    for (index, layer) in map.layers.iter().enumerate().skip(1).rev() {
        let tally = by_layer[index];
        by_layer[layer.above as usize].add(tally);
        let (shown, all) = &mut by_call[layer.call as usize];
        all.add(tally);
        if !layer.hidden {
            shown.add(tally);
        }
    }
    by_call
}

/// The likeliest lines first. `errors` is non-zero where a pixel differs.
pub(crate) fn suspects(map: &PaintMap<'_>, errors: &[u8]) -> Vec<Suspect> {
    let mut by_line = BTreeMap::<_, Vec<_>>::new();
    for (&(_, call), (shown, all)) in map.calls.iter().zip(tally(map, errors)) {
        let charges = [
            (Involvement::Shows, shown.differing, shown.painted),
            (
                Involvement::Covered,
                all.differing - shown.differing,
                all.painted,
            ),
            (
                Involvement::Beside,
                if all.differing == 0 {
                    shown.bordering
                } else {
                    0
                },
                shown.painted,
            ),
        ];
        // Pixels count by their share of all that the call painted: the background under a fault
        // has as many as the culprit, but nearly all of its pixels are right.
        let fits = charges
            .into_iter()
            .filter(|&(_, pixels, _)| pixels > 0)
            .map(|(involvement, pixels, painted)| {
                let fit = involvement.weight() * f64::from(pixels) * f64::from(pixels)
                    / f64::from(painted);
                (fit, call, involvement, pixels)
            });
        if let Some(best) = fits.max_by(|a, b| a.0.total_cmp(&b.0)) {
            by_line
                .entry((&call.site.file, call.site.line))
                .or_default()
                .push(best);
        }
    }
    let mut lines: Vec<(f64, Suspect)> = by_line
        .values()
        .filter_map(|calls| {
            let &(_, call, involvement, pixels) =
                calls.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
            let suspect = Suspect {
                site: call.site.clone(),
                call: call.text.clone(),
                involvement,
                pixels,
                others: calls.len() - 1,
            };
            Some((calls.iter().map(|call| call.0).sum(), suspect))
        })
        .collect();
    lines.sort_by(|a, b| b.0.total_cmp(&a.0));
    lines
        .into_iter()
        .take(MOST_SUSPECTS)
        .map(|(_, suspect)| suspect)
        .collect()
}
