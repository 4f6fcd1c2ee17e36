//! Finds the differences between two runs that reach the differing pixels.

use onionskin::Area;
use rustc_hash::FxHashMap;

use super::Runs;
use super::align::{Alignment, align};
use super::change::{self, Change};
use super::draw::{Draw, Source};
use super::fold::Content;
use super::reach::{Mask, Ruler, View};

/// How many canvases deep a difference is followed, and into how many in all.
const MOST_DEPTH: usize = 8;
const MOST_CANVASES: usize = 300;
/// How many of the places where a canvas shows are followed.
const MOST_VIEWS: usize = 32;
const MOST_LEADS: usize = 50_000;

/// The draws of one canvas in both runs, lined up.
pub(super) struct Sheet<'a> {
    pub old: Vec<&'a Draw>,
    pub new: Vec<&'a Draw>,
    pub alignment: Alignment,
    pub size: (u32, u32),
    /// The draw by which the canvas reaches another, unless it is the picture.
    pub shown_by: Option<&'a Draw>,
}

/// A draw that differs.
pub(super) struct Lead<'a> {
    /// Its canvas, as a place in [`Found::sheets`].
    pub sheet: usize,
    /// Its place among the draws of each run.
    pub old: Option<usize>,
    pub new: Option<usize>,
    /// Empty if it was added, removed or only reordered.
    pub changes: Vec<Change<'a>>,
    /// Where it was and is in the picture.
    pub before: Area,
    pub after: Area,
    /// How many differing pixels, and how many in all, lie there.
    pub hits: f64,
    pub pixels: f64,
}

#[derive(Default)]
pub(super) struct Found<'a> {
    pub sheets: Vec<Sheet<'a>>,
    /// In the order of drawing: a canvas's come where it is drawn.
    pub leads: Vec<Lead<'a>>,
}

impl<'a> Found<'a> {
    pub fn draws_of(&self, lead: &Lead<'_>) -> (Option<&'a Draw>, Option<&'a Draw>) {
        let sheet = &self.sheets[lead.sheet];
        (
            lead.old.map(|at| sheet.old[at]),
            lead.new.map(|at| sheet.new[at]),
        )
    }

    /// The draw as it is now, or as it was if it is gone.
    pub fn draw_of(&self, lead: &Lead<'_>) -> &'a Draw {
        let (old, new) = self.draws_of(lead);
        new.or(old).expect("a lead is in one run or both")
    }
}

pub(super) fn search<'a>(
    runs: &Runs<'a>,
    shown: (Source, Source),
    frame: u32,
    mask: &Mask,
) -> Found<'a> {
    let mut search = Search {
        runs,
        frame,
        mask,
        ruler: Ruler::default(),
        found: Found::default(),
    };
    search.canvas(shown, &[View::whole(mask.area)], None, 0);
    search.found
}

struct Search<'a, 'b> {
    runs: &'b Runs<'a>,
    frame: u32,
    mask: &'b Mask,
    ruler: Ruler,
    found: Found<'a>,
}

/// A canvas that was drawn on differently, and the draws that use it.
struct Inside<'a> {
    sources: (Source, Source),
    views: Vec<View>,
    shown_by: &'a Draw,
    /// What to report if nothing is found in it.
    fallback: Lead<'a>,
}

impl<'a> Search<'a, '_> {
    /// Looks at this frame's draws, and at those of earlier frames only if that finds nothing.
    fn canvas(
        &mut self,
        (old, new): (Source, Source),
        views: &[View],
        shown_by: Option<&'a Draw>,
        depth: usize,
    ) {
        let Some((old, new)) = self.runs.old.content(old).zip(self.runs.new.content(new)) else {
            return;
        };
        let (before, mut last_counts) = (self.found.leads.len(), (0, 0));
        for since in [self.frame, 0].map(|frame| frame.max(old.since).max(new.since)) {
            let [old_draws, new_draws] = [old, new].map(|content| draws_since(content, since));
            let counts = (old_draws.len(), new_draws.len());
            let is_spent = depth > MOST_DEPTH || self.found.sheets.len() > MOST_CANVASES;
            if self.found.leads.len() > before || is_spent || counts == last_counts {
                continue;
            }
            last_counts = counts;
            self.found.sheets.push(Sheet {
                alignment: align(&old_draws, &new_draws),
                old: old_draws,
                new: new_draws,
                size: new.size,
                shown_by,
            });
            self.sheet(
                self.found.sheets.len() - 1,
                [old.size, new.size],
                views,
                depth,
            );
        }
    }

    fn sheet(&mut self, place: usize, sizes: [(u32, u32); 2], views: &[View], depth: usize) {
        enum Next<'a> {
            Lead(Lead<'a>),
            Inside(usize),
        }
        let (mut order, mut insides) = (Vec::new(), Vec::<Inside<'a>>::new());
        let mut inside_of = FxHashMap::default();
        for (old, new) in differing(&self.found.sheets[place]) {
            let sheet = &self.found.sheets[place];
            let draws = [old.map(|at| sheet.old[at]), new.map(|at| sheet.new[at])];
            let areas = [0, 1].map(|run| draws[run].map(|draw| self.ruler.area(draw, sizes[run])));
            let mut lead = self.weigh(
                areas.map(Option::unwrap_or_default),
                views,
                (place, old, new),
            );
            if lead.hits == 0.0 || order.len() + self.found.leads.len() > MOST_LEADS {
                continue;
            }
            if let [Some(old), Some(new)] = draws
                && old.exact != new.exact
            {
                let with_path = self
                    .ruler
                    .can_afford(old.figure.path.steps.len + new.figure.path.steps.len);
                let changes = change::between(old, new, self.runs, with_path);
                if let Some(sources) = changes.inside {
                    let at = *inside_of.entry(sources).or_insert_with(|| {
                        order.push(Next::Inside(insides.len()));
                        insides.push(Inside {
                            sources,
                            views: Vec::new(),
                            shown_by: new,
                            fallback: unexplained_source(&lead),
                        });
                        insides.len() - 1
                    });
                    let area = areas[1].unwrap_or_default();
                    insides[at]
                        .views
                        .extend(views.iter().map(|view| view.through(new, area)));
                }
                lead.changes = changes.list;
                if lead.changes.is_empty() {
                    continue;
                }
            }
            order.push(Next::Lead(lead));
        }
        let mut insides: Vec<_> = insides.into_iter().map(Some).collect();
        for next in order {
            match next {
                Next::Lead(lead) => self.found.leads.push(lead),
                Next::Inside(at) => insides[at]
                    .take()
                    .into_iter()
                    .for_each(|it| self.follow(it, depth)),
            }
        }
    }

    fn follow(&mut self, mut inside: Inside<'a>, depth: usize) {
        let (mask, before) = (self.mask, self.found.leads.len());
        inside.views.retain(|view| mask.count(view.within) > 0);
        inside
            .views
            .sort_by_key(|view| std::cmp::Reverse(mask.count(view.within)));
        inside.views.truncate(MOST_VIEWS);
        self.canvas(
            inside.sources,
            &inside.views,
            Some(inside.shown_by),
            depth + 1,
        );
        let is_remembered =
            |fold: &super::Fold, source| fold.content(source).is_some_and(|it| it.since == 0);
        let (old, new) = inside.sources;
        let is_searched = is_remembered(self.runs.old, old)
            && is_remembered(self.runs.new, new)
            && depth < MOST_DEPTH;
        if self.found.leads.len() == before && !is_searched {
            self.found.leads.push(inside.fallback);
        }
    }

    /// A lead for a draw that covers these areas of its canvas in the two runs.
    fn weigh(
        &self,
        areas: [Area; 2],
        views: &[View],
        (sheet, old, new): (usize, Option<usize>, Option<usize>),
    ) -> Lead<'a> {
        let mut lead = Lead {
            sheet,
            old,
            new,
            changes: Vec::new(),
            before: Area::default(),
            after: Area::default(),
            hits: 0.0,
            pixels: 0.0,
        };
        for view in views {
            let [before, after] = areas.map(|area| view.project(area));
            let both = before.intersect(after);
            let hits = self.mask.count(before) + self.mask.count(after) - self.mask.count(both);
            if hits > 0 && lead.hits == 0.0 {
                (lead.before, lead.after) = (before, after);
            }
            let size = |area: Area| {
                if area.is_empty() {
                    0.0
                } else {
                    area.len() as f64
                }
            };
            lead.hits += f64::from(hits);
            lead.pixels += size(before) + size(after) - size(both);
        }
        lead
    }
}

fn unexplained_source<'a>(lead: &Lead<'_>) -> Lead<'a> {
    Lead {
        changes: vec![Change {
            name: "source",
            words: "its source was drawn differently, too long ago to say how".to_owned(),
            by: None,
            is_art: false,
        }],
        ..*lead
    }
}

fn draws_since(content: &Content, frame: u32) -> Vec<&Draw> {
    let latest = content.draws.latest_first();
    let mut draws: Vec<_> = latest.take_while(|draw| draw.frame >= frame).collect();
    draws.reverse();
    draws
}

/// The places of the draws that differ, in the order of the new run with removed ones where they were.
fn differing(
    Sheet {
        old,
        new,
        alignment,
        ..
    }: &Sheet<'_>,
) -> Vec<(Option<usize>, Option<usize>)> {
    let removed_from = |start: usize| {
        let gone = (start..old.len()).take_while(|&at| alignment.new_of[at].is_none());
        gone.map(|at| (Some(at), None))
    };
    let mut places: Vec<_> = removed_from(0).collect();
    for (at, &partner) in alignment.old_of.iter().enumerate() {
        if alignment.reordered[at]
            || partner.is_none_or(|partner| old[partner].exact != new[at].exact)
        {
            places.push((partner, Some(at)));
        }
        places.extend(
            partner
                .into_iter()
                .flat_map(|partner| removed_from(partner + 1)),
        );
    }
    places
}
