//! Turns the figures that are needed into draws, on several threads, and keeps the costly ones that recur.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Kernel, Survey, Work};
use crate::cells::CellSet;
use crate::{DrawList, Fingerprint, Remembering, Shape, threads};

/// A figure that takes this much to resolve is worth a lookup, and a list of its own if it recurs.
const COSTLY: Work = 40_000;

/// Figures are given to a thread in batches of about this much.
const BATCH: Work = 1 << 20;

/// A figure is forgotten after this many lists that did not need it.
const LONGEST_ABSENCE: u32 = 64;

/// No more are kept than this, nor more noted than four times as many.
const MOST_KEPT: usize = 1 << 10;
const MOST_BYTES: usize = 32 << 20;

/// What the [`Shape::Figure`]s of a list stand for.
pub trait Figures: Sync {
    /// The same for two figures only if they resolve to the same draws.
    fn fingerprint(&self, figure: u32) -> Fingerprint;

    /// Adds the draws of each of `figures` to `list`, and then their count so far to `ends`.
    fn resolve(&self, figures: &[u32], list: &mut DrawList, ends: &mut Vec<usize>);
}

/// Some figures and their draws.
#[derive(Debug, Default)]
struct Batch {
    figures: Vec<u32>,
    ends: Vec<usize>,
    list: DrawList,
    /// What is left to do.
    work: Work,
    /// That of its one figure, if it is to be kept.
    print: Option<Fingerprint>,
}

#[derive(Debug)]
struct Entry {
    /// The list that last needed it.
    needed: u32,
    draws: Option<DrawList>,
}

#[derive(Debug, Default)]
pub(crate) struct Resolved {
    /// Those past `used` are spare.
    batches: Vec<Batch>,
    used: usize,
    /// For each figure that is needed, its batch and its place there.
    places: Vec<Option<(u16, u32)>>,
    open: CellSet,
    costly: FxHashMap<Fingerprint, Entry>,
    /// The number of the list being planned.
    now: u32,
    kept_bytes: usize,
}

impl Resolved {
    /// Finds the figures that touch a cell that is `stale` and not hidden.
    pub fn choose(
        &mut self,
        list: &DrawList,
        figures: &dyn Figures,
        survey: &Survey,
        stale: Option<&CellSet>,
        remembering: Remembering,
    ) {
        if !list.has_figures() {
            return;
        }
        self.places.clear();
        self.places.resize(list.figure_count(), None);
        let (mut open, mut shared) = (std::mem::take(&mut self.open), None);
        survey.walk(&mut open, stale, |piece, open| {
            if piece.kernel != Kernel::Figure {
                return;
            }
            let (draw, block) = (
                &list.draws[piece.draw as usize],
                survey.grid.touched(piece.area),
            );
            let Shape::Figure(figure) = draw.shape else {
                return;
            };
            if open[block.rows].iter().all(|row| row & block.columns == 0) {
                return;
            }
            let work = list.work_to_resolve(draw);
            let keeps = work >= COSTLY && remembering != Remembering::Never;
            let own = keeps
                .then(|| self.own_batch(figures.fingerprint(figure)))
                .flatten();
            let index = own.unwrap_or_else(|| {
                let roomy = shared.filter(|&index: &usize| {
                    self.batches[index].work < BATCH || self.used >= 4 * MOST_KEPT
                });
                *shared.insert(roomy.unwrap_or_else(|| self.new_batch()))
            });
            let batch = &mut self.batches[index];
            self.places[figure as usize] = Some((index as u16, batch.figures.len() as u32));
            batch.figures.push(figure);
            if batch.ends.is_empty() {
                batch.work += work;
            }
        });
        self.open = open;
    }

    /// A batch for the one figure with this fingerprint, if it has been needed lately. It has the
    /// draws already if they were kept.
    fn own_batch(&mut self, print: Fingerprint) -> Option<usize> {
        let (needed, has_room) = (self.now, self.costly.len() < 4 * MOST_KEPT);
        let Some(entry) = self.costly.get_mut(&print) else {
            if has_room {
                self.costly.insert(
                    print,
                    Entry {
                        needed,
                        draws: None,
                    },
                );
            }
            return None;
        };
        let first_today = std::mem::replace(&mut entry.needed, needed) != needed;
        let draws = entry.draws.take_if(|_| self.used < MOST_KEPT);
        if draws.is_none()
            && !(first_today && self.used < MOST_KEPT && self.kept_bytes < MOST_BYTES)
        {
            return None;
        }
        let index = self.new_batch();
        let batch = &mut self.batches[index];
        batch.print = Some(print);
        if let Some(list) = draws {
            self.kept_bytes -= list.bytes();
            batch.ends.push(list.draws.len());
            batch.list = list;
        }
        Some(index)
    }

    fn new_batch(&mut self) -> usize {
        self.used += 1;
        if self.batches.len() < self.used {
            self.batches.push(Batch::default());
        }
        self.used - 1
    }

    /// What resolving the chosen figures takes.
    #[inline]
    pub fn work(&self) -> Work {
        self.batches[..self.used]
            .iter()
            .map(|batch| batch.work)
            .sum()
    }

    #[inline]
    pub fn resolve(&mut self, figures: &dyn Figures, threads: usize) {
        let waiting = self.batches[..self.used]
            .iter_mut()
            .filter(|batch| batch.ends.is_empty());
        threads::share(
            &mut vec![(); threads.min(self.used)],
            waiting,
            |(), batch| {
                figures.resolve(&batch.figures, &mut batch.list, &mut batch.ends);
            },
        );
    }

    /// The number of the list that `figure` was resolved into, and its draws there, if it was needed.
    #[inline(always)]
    pub fn draws_of(&self, figure: u32) -> Option<(u16, Range<usize>)> {
        let (index, place) = self.places[figure as usize]?;
        let (ends, place) = (&self.batches[usize::from(index)].ends, place as usize);
        Some((
            index + 1,
            place.checked_sub(1).map_or(0, |before| ends[before])..ends[place],
        ))
    }

    /// The list with this number, of which `recorded` is 0.
    #[inline(always)]
    pub fn list<'a>(&'a self, number: u16, recorded: &'a DrawList) -> &'a DrawList {
        let batch = self.batches.get(usize::from(number).wrapping_sub(1));
        batch.map_or(recorded, |batch| &batch.list)
    }

    /// Lets go of the draws, or keeps them.
    #[inline]
    pub fn finish(&mut self) {
        for batch in &mut self.batches[..std::mem::take(&mut self.used)] {
            // Holding a canvas's pixels would make it copy them.
            if let Some(print) = batch.print.take()
                && batch.list.owns_sources()
                && self.kept_bytes + batch.list.bytes() <= MOST_BYTES
                && let Some(entry) = self.costly.get_mut(&print)
            {
                self.kept_bytes += batch.list.bytes();
                entry.draws = Some(std::mem::take(&mut batch.list));
            }
            batch.figures.clear();
            batch.ends.clear();
            batch.list.clear();
            batch.work = 0;
        }
        self.now = self.now.wrapping_add(1);
        if self.now.is_multiple_of(4) && !self.costly.is_empty() {
            self.forget_absent();
        }
    }

    /// One that was needed only once has most likely moved on, and goes at once.
    fn forget_absent(&mut self) {
        self.costly.retain(|_, Entry { needed, draws }| {
            let allowed = if draws.is_some() { LONGEST_ABSENCE } else { 2 };
            let stays = self.now.wrapping_sub(*needed) <= allowed;
            if !stays {
                self.kept_bytes -= draws.as_ref().map_or(0, DrawList::bytes);
            }
            stays
        });
    }
}
