//! Ranks the lines of code by how well what they painted fits the pixels that differ.

use std::collections::BTreeMap;
use std::fmt;

use onionskin::CallSite;

use super::paint::PaintMap;
use crate::difference::counted;

const MOST_SUSPECTS: usize = 5;

/// A line of code that painted some of the differing pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suspect {
    /// The file and line.
    pub site: CallSite,
    /// Of its calls, the one that fits the difference best, as the draw log words it.
    pub call: String,
    /// How many differing pixels that call painted.
    pub pixels: u32,
    /// Whether later calls covered it on all of them.
    pub hidden: bool,
    /// How many other calls from the line painted differing pixels.
    pub others: usize,
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}  {}  ({}",
            self.site.file,
            self.site.line,
            self.call,
            counted(self.pixels as usize, "pixel")
        )?;
        if self.hidden {
            f.write_str(", since covered")?;
        }
        if self.others > 0 {
            write!(f, "; {} from this line", counted(self.others, "more call"))?;
        }
        f.write_str(")")
    }
}

/// Pixels that something painted.
#[derive(Clone, Copy, Default)]
struct Tally {
    painted: u32,
    differing: u32,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.painted += other.painted;
        self.differing += other.differing;
    }

    /// The differing pixels, weighted by their share of all that were painted: a background under
    /// the fault has as many as the culprit, but nearly all of its pixels are right.
    fn fit(self) -> f64 {
        f64::from(self.differing) * f64::from(self.differing) / f64::from(self.painted.max(1))
    }
}

/// The likeliest lines first. `errors` is non-zero where a pixel differs.
pub(super) fn suspects(map: &PaintMap<'_>, errors: &[u8]) -> Vec<Suspect> {
    let mut by_layer = vec![Tally::default(); map.layers.len()];
    for (&layer, &error) in map.lowest.iter().zip(errors) {
        by_layer[layer as usize].add(Tally {
            painted: 1,
            differing: u32::from(error > 0),
        });
    }
    // For each call: where it shows, and everywhere it painted.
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

    let mut by_line = BTreeMap::<_, Vec<_>>::new();
    for (&(_, call), &(shown, all)) in map
        .calls
        .iter()
        .zip(&by_call)
        .filter(|(_, (_, all))| all.differing > 0)
    {
        // A covered call matters only if it ought to show, so it counts for less.
        let fit = shown.fit().max(all.fit() / 4.0);
        by_line
            .entry((&call.site.file, call.site.line))
            .or_default()
            .push((fit, call, shown, all));
    }
    let mut lines: Vec<(f64, Suspect)> = by_line
        .values()
        .filter_map(|calls| {
            let &(_, call, shown, all) = calls.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
            let hidden = shown.differing == 0;
            let pixels = if hidden {
                all.differing
            } else {
                shown.differing
            };
            let suspect = Suspect {
                site: call.site.clone(),
                call: call.text.clone(),
                pixels,
                hidden,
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
