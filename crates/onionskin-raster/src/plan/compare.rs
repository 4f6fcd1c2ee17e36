//! Finds the cells that a list would leave as they are.
//!
//! A cell's fingerprint sums up the draws that touch it, from the front as far as a cover. If no
//! cover is reached, it also takes in what the cell held. A pixel depends on its own position alone,
//! so a cell that comes to the fingerprint that it has already would get the same bytes again.

use super::{Figures, Survey, Work};
use crate::cells::{CellSet, Prints, runs};
use crate::{Area, Axis, Draw, DrawList, Fingerprint, Gradient, Paint, Sampling, Shape};

/// What fingerprinting a draw takes, a figure more, and adding one to a cell.
const DRAW_WORK: Work = 100;
const FIGURE_WORK: Work = 600;
const CELL_WORK: Work = 15;

/// A draw with more pixels than this takes in just the cells of its source that each cell reads.
const LAYER: usize = 64 * 64;

#[derive(Debug, Default)]
pub(crate) struct Comparer {
    /// For each cell, the draws so far. All are at their start between lists.
    sums: Vec<Fingerprint>,
    open: CellSet,
    touched: CellSet,
    stale: CellSet,
    /// The stale cells' indices and new fingerprints.
    news: Vec<(usize, Fingerprint)>,
    touched_count: usize,
}

impl Comparer {
    /// Compares the pieces of `survey` with what the picture has. Returns what that took.
    pub fn compare(
        &mut self,
        list: &DrawList,
        figures: &dyn Figures,
        survey: &Survey,
        had: &Prints,
    ) -> Work {
        let Self {
            sums,
            open,
            touched,
            stale,
            news,
            ..
        } = self;
        let (grid, mut work) = (survey.grid, 0);
        sums.resize(grid.len(), Fingerprint::START);
        touched.clear();
        touched.resize(grid.rows, 0);
        survey.walk(open, None, |piece, open| {
            let block = grid.touched(piece.area);
            if open[block.rows.clone()]
                .iter()
                .all(|row| row & block.columns == 0)
            {
                return;
            }
            let draw = &list.draws[piece.draw as usize];
            let layer = Layer::of(list, draw);
            let print = fingerprint(list, figures, draw, layer.is_none());
            work += if let Shape::Figure(_) = draw.shape {
                FIGURE_WORK
            } else {
                DRAW_WORK
            };
            for row in block.rows {
                let columns = open[row] & block.columns;
                touched[row] |= columns;
                for run in runs(columns) {
                    work += run.len() as Work
                        * if layer.is_some() {
                            4 * CELL_WORK
                        } else {
                            CELL_WORK
                        };
                    let cells = &mut sums[row * grid.columns..][run.clone()];
                    let Some(layer) = &layer else {
                        cells.iter_mut().for_each(|sum| *sum = sum.with(print));
                        continue;
                    };
                    for (column, sum) in run.zip(cells) {
                        let part = grid
                            .area(column..column + 1, row..row + 1)
                            .intersect(draw.area);
                        *sum = sum.with(layer.after(print, part));
                    }
                }
            }
        });

        stale.clear();
        news.clear();
        self.touched_count = 0;
        for (row, (&touched, &open)) in touched.iter().zip(&*open).enumerate() {
            let mut changed = 0;
            for run in runs(touched) {
                self.touched_count += run.len();
                for column in run {
                    let index = row * grid.columns + column;
                    let (mut sum, old) = (
                        std::mem::replace(&mut sums[index], Fingerprint::START),
                        had.at(index),
                    );
                    if open >> column & 1 != 0 {
                        // Without the word between, it would not matter which of the two was which.
                        sum = sum.and([1, 0]).with(old);
                    }
                    if sum != old {
                        changed |= 1 << column;
                        news.push((index, sum));
                    }
                }
            }
            stale.push(changed);
        }
        work + self.touched_count as Work * CELL_WORK
    }

    pub fn found_change(&self) -> bool {
        !self.news.is_empty()
    }

    /// The cells to paint; `None` if so many are stale that cutting draws would cost more than it
    /// saves. Painting the others too is harmless, as each is covered or untouched.
    pub fn stale(&self) -> Option<&CellSet> {
        (self.news.len() * 8 < self.touched_count * 7).then_some(&self.stale)
    }

    /// About how much of `work` falls in the cells to paint.
    pub fn share_of(&self, work: Work) -> Work {
        self.stale().map_or(work, |_| {
            work * self.news.len() as Work / self.touched_count as Work
        })
    }

    /// Gives the stale cells their new fingerprints.
    pub fn update(&self, prints: &mut Prints) {
        let cells = prints.all_mut();
        self.news
            .iter()
            .for_each(|&(index, print)| cells[index] = print);
    }
}

/// A large draw from a canvas, which passes on a change to just the cells that read it.
enum Layer<'a> {
    Moved(&'a Prints, [i32; 2]),
    Scaled(&'a Prints, &'a Sampling),
}

impl<'a> Layer<'a> {
    #[inline(always)]
    fn of(list: &'a DrawList, draw: &Draw) -> Option<Self> {
        let prints = |source: u32| {
            Some(list.sources[source as usize].prints()).filter(|prints| prints.vary())
        };
        match draw.paint {
            _ if draw.area.len() <= LAYER => None,
            Paint::Sprite { source, dx, dy } => Some(Self::Moved(prints(source)?, [dx, dy])),
            Paint::Image { source, sampling } => {
                let sampling = &list.samplings[sampling as usize];
                let upright = sampling.is_separable() && !sampling.repeats();
                Some(Self::Scaled(prints(source).filter(|_| upright)?, sampling))
            }
            _ => None,
        }
    }

    /// `print` followed by those of the source's cells that `part` of the picture reads.
    #[inline(always)]
    fn after(&self, print: Fingerprint, part: Area) -> Fingerprint {
        match *self {
            Self::Moved(prints, [dx, dy]) => prints.after(print, part.moved(dx, dy)),
            Self::Scaled(prints, sampling) => {
                prints.after(print.area(prints.grid.picture), sampling.footprint(part))
            }
        }
    }
}

/// All that decides what `draw` does to a pixel, with or without the pixels of its source.
/// Each type is taken apart in full, so that a new field cannot be forgotten.
#[inline(always)]
fn fingerprint(
    list: &DrawList,
    figures: &dyn Figures,
    draw: &Draw,
    with_source: bool,
) -> Fingerprint {
    let Draw {
        area,
        shape,
        paint,
        alpha,
        blend,
        clip,
        part: _,
    } = *draw;
    let (paint_kind, [first, second]) = match paint {
        Paint::Solid(color) => (0, [u32::from_le_bytes(color), 0]),
        Paint::Sprite { source: _, dx, dy } => (1, [dx as u32, dy as u32]),
        Paint::Image { .. } => (2, [0; 2]),
        Paint::Gradient(_) => (3, [0; 2]),
    };
    let kinds = u32::from_le_bytes([paint_kind, alpha, blend as u8, clip.is_some().into()]);
    let start = |shape_kind| {
        Fingerprint::START
            .area(area)
            .small([kinds, shape_kind, first, second])
    };
    let mut print = match shape {
        Shape::Full => start(0),
        Shape::Frame(index) => {
            let crate::Frame { outer, inner } = list.frames[index as usize];
            start(1).area(outer.0).area(inner.0)
        }
        Shape::Tilted(index) => {
            let crate::Tilted { slabs } = &list.tilted[index as usize];
            slabs.iter().fold(
                start(2),
                |print,
                 &crate::Slab {
                     origin,
                     per_x,
                     per_y,
                     reach,
                 }| {
                    print.small([origin as u32, per_x as u32, per_y as u32, reach as u32])
                },
            )
        }
        Shape::Figure(index) => start(3).with(figures.fingerprint(index)),
        // These come of resolving, which comes later.
        Shape::Outline(_) | Shape::Mask(_) => Fingerprint::unique(),
    };
    if let Some(index) = clip {
        print = list.clips[index as usize].after(print);
    }
    let source = match paint {
        Paint::Solid(_) => return print,
        Paint::Gradient(index) => return with_gradient(print, &list.gradients[index as usize]),
        Paint::Sprite { source, .. } => source,
        Paint::Image { source, sampling } => {
            print = with_sampling(print, &list.samplings[sampling as usize]);
            source
        }
    };
    if with_source {
        print.with(list.sources[source as usize].fingerprint())
    } else {
        print
    }
}

fn with_sampling(print: Fingerprint, Sampling { u, v, filter }: &Sampling) -> Fingerprint {
    [u, v].into_iter().fold(
        print,
        |print,
         &Axis {
             origin,
             per_x,
             per_y,
             first,
             last,
             wrap,
         }| {
            print.and([origin as u64, per_x as u64]).small([
                per_y as u32,
                (per_y >> 32) as u32,
                (first as u32) << 4 | (wrap as u32) << 2 | *filter as u32,
                last as u32,
            ])
        },
    )
}

fn with_gradient(
    print: Fingerprint,
    Gradient {
        map,
        geometry,
        ramp,
    }: &Gradient,
) -> Fingerprint {
    let [a, b, c, d, e, f] = map.map(f32::to_bits);
    geometry
        .after(print.small([a, b, c, d]).small([e, f, 0, 0]))
        .with(ramp.fingerprint())
}
