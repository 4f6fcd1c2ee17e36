//! Runs a draw list: surveys it, compares it with what the picture holds, resolves the figures that
//! are still needed, and paints in bands of whole rows.

use std::num::NonZero;

use tiny_skia::Pixmap;

use crate::cover::cover;
use crate::kernel::{self, Scratch, Tables, Target};
use crate::level::dispatch;
use crate::plan::{Bands, Comparer, Piece, Resolved, Sprites, Survey, Thrift};
use crate::{Area, DrawList, Figures, Level, Mask, Pixel, Pixels, Shape, Work, threads};

/// With more draws than this and no comparing, the whole picture counts as changed.
const MOST_MARKED: usize = 64;

/// How to run draw lists. No choice here changes a pixel.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The instruction set.
    pub level: Level,
    /// Exactly this many threads, or with `None` as many as the work is worth.
    pub threads: Option<NonZero<usize>>,
    /// When to leave alone the cells that would be painted as they are.
    pub remembering: Remembering,
}

/// When a list is compared with what the picture holds, and costly figures are kept resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remembering {
    /// Every draw that shows is resolved and painted.
    Never,
    /// Comparing rests while it saves less than it costs.
    WhenItPays,
    /// Comparing never rests.
    Always,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::in_use(),
            threads: None,
            remembering: Remembering::WhenItPays,
        }
    }
}

impl Settings {
    #[inline]
    fn threads_for(&self, work: Work) -> usize {
        self.threads
            .map_or_else(|| threads::worth(work), NonZero::get)
    }
}

/// Paints one canvas, and keeps what it learns from one list to the next.
#[derive(Debug, Default)]
pub struct Engine {
    /// They may be changed at any time.
    pub settings: Settings,
    memory: Option<Box<Memory>>,
}

#[derive(Debug, Default)]
struct Memory {
    sprites: Sprites,
    survey: Survey,
    thrift: Thrift,
    comparer: Comparer,
    resolved: Resolved,
    bands: Bands,
    /// One for each thread.
    scratches: Vec<Scratch>,
    /// Each run starts with the band that the last one ended with, which is still in the cache.
    upwards: bool,
}

impl Engine {
    /// An engine that knows nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            memory: None,
        }
    }

    /// Paints `list`, whose draws lie within `pixels`.
    pub fn run(&mut self, list: &DrawList, figures: &dyn Figures, pixels: &mut Pixels) {
        let (settings, before) = (&self.settings, pixels.bitmap());
        let memory = &mut **self.memory.get_or_insert_default();
        let Memory {
            sprites,
            survey,
            thrift,
            comparer,
            resolved,
            bands,
            ..
        } = memory;
        let grid = before.prints().grid;

        let compares = thrift.wants(settings.remembering, grid, list);
        sprites.start(settings.level, grid.picture.width());
        survey.make(list, grid, sprites, compares);
        let mut work = survey.work;
        let mut stale = None;
        if compares {
            let cost = comparer.compare(list, figures, survey, before.prints());
            stale = comparer.stale();
            work = comparer.share_of(work);
            thrift.compared(cost, survey.work, work);
            if !comparer.found_change() {
                return;
            }
        } else {
            thrift.rested(work);
        }

        resolved.choose(list, figures, survey, stale, settings.remembering);
        resolved.resolve(figures, settings.threads_for(resolved.work()));
        let threads = settings.threads_for(work);
        bands.plan(list, survey, resolved, sprites, stale, (work, threads));

        let opaque = survey.leaves_opaque(before.is_opaque(0));
        let (pixmap, prints, unknown) = pixels.own().change(opaque);
        if compares {
            comparer.update(prints);
        } else if survey.pieces.len() > MOST_MARKED || list.pixels() >= grid.picture.len() {
            prints.set(grid.picture, unknown);
        } else {
            survey
                .pieces
                .iter()
                .for_each(|piece| prints.set(piece.area, unknown));
        }
        memory.paint(settings.level, list, pixmap, threads);
        memory.resolved.finish();
    }

    /// Paints `list`, which has no figures, onto nothing, in a picture of `area`, which holds its
    /// draws. `None` if that is empty.
    pub fn render(&mut self, list: &DrawList, area: Area) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(area.width() as u32, area.height() as u32)?;
        let memory = self.memory.get_or_insert_default();
        memory.bands.plan_layer(list, area);
        memory.paint(self.settings.level, list, &mut pixmap, 1);
        Some(pixmap)
    }

    /// The coverage of a shape of `list` over its area.
    pub fn coverage(&mut self, list: &DrawList, shape: (Area, Shape)) -> Mask {
        let mut mask = Mask::new(shape.0);
        if !shape.0.is_empty() {
            let memory = self.memory.get_or_insert_default();
            let scratch = &mut enough(&mut memory.scratches, 1)[0].cover;
            dispatch!(self.settings.level.simd, simd => cover(simd, list, shape, &[], scratch, &mut mask));
        }
        mask
    }
}

impl Memory {
    fn paint(&mut self, level: Level, list: &DrawList, pixmap: &mut Pixmap, threads: usize) {
        let tables = Tables {
            list,
            resolved: &self.resolved,
            sprites: &self.sprites,
        };
        let (picture, rows) = (self.bands.picture, self.bands.rows());
        let scratches = enough(&mut self.scratches, threads);
        let pixels: &mut [Pixel] = pixmap.data_mut().as_chunks_mut().0;
        if let [pieces] = self.bands.pieces() {
            let mut target = Target::new(pixels, picture);
            return kernel::run(level, tables, pieces, &mut target, &mut scratches[0]);
        }
        let bands = pixels
            .chunks_mut(rows * picture.width())
            .zip(self.bands.pieces())
            .enumerate()
            .filter(|(_, (_, pieces))| !pieces.is_empty());
        let paint_band =
            |scratch: &mut Scratch, (index, (pixels, pieces)): (usize, (_, &Vec<Piece>))| {
                let top = picture.top + (index * rows) as i32;
                let area = picture.with_rows(top, picture.bottom.min(top + rows as i32));
                kernel::run(
                    level,
                    tables,
                    pieces,
                    &mut Target::new(pixels, area),
                    scratch,
                );
            };
        self.upwards = !self.upwards;
        if self.upwards {
            threads::share(scratches, bands.rev(), paint_band);
        } else {
            threads::share(scratches, bands, paint_band);
        }
    }
}

#[inline]
fn enough(scratches: &mut Vec<Scratch>, threads: usize) -> &mut [Scratch] {
    if scratches.len() < threads {
        scratches.resize_with(threads, Scratch::default);
    }
    &mut scratches[..threads]
}
