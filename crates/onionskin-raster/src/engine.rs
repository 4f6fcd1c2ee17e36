//! Runs a draw list: culls it, then paints it in bands of whole rows, on several threads if it is heavy.

use std::cell::RefCell;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use fearless_simd::dispatch;
use tiny_skia::Pixmap;

use crate::cover::{Scratch, cover};
use crate::cull::{Culler, Piece};
use crate::kernel::{self, Target};
use crate::{Area, Blend, DrawList, Level, Mask, Paint, Shape};

/// The work, in pixels copied, that makes up for starting one more thread.
const WORK_PER_THREAD: usize = 1 << 20;

/// Each thread takes bands one at a time, so that an uneven picture still keeps all of them busy.
const BANDS_PER_THREAD: usize = 4;

static THREADS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static CULLER: RefCell<Culler> = RefCell::default();
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Sets the most threads that any canvas in this process draws on. The pixels do not depend on it.
///
/// 0 restores the default: `ONIONSKIN_THREADS` if that is a number, or else one for each core.
pub fn set_threads(threads: usize) {
    THREADS.store(threads, Ordering::Relaxed);
}

/// The most threads that work in this process may use.
pub fn threads() -> usize {
    static DEFAULT: LazyLock<usize> = LazyLock::new(|| {
        let asked = std::env::var("ONIONSKIN_THREADS")
            .ok()
            .and_then(|text| text.parse().ok());
        asked
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get)
    });
    NonZero::new(THREADS.load(Ordering::Relaxed)).map_or_else(|| *DEFAULT, NonZero::get)
}

/// How to run draw lists. No choice here changes a pixel.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    /// The instruction set.
    pub level: Level,
    /// Exactly this many threads, or with `None` as many as the work is worth.
    pub threads: Option<NonZero<usize>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            level: Level::in_use(),
            threads: None,
        }
    }
}

impl Engine {
    /// Paints `list`, whose draws lie within `pixmap`.
    pub fn run(self, list: &DrawList, pixmap: &mut Pixmap) {
        let area = Area::of_size(pixmap.width(), pixmap.height());
        self.paint(
            list,
            Target {
                pixels: pixmap.data_mut().as_chunks_mut().0,
                area,
            },
        );
    }

    /// Paints `list` onto nothing, in a picture of `area`. That has to hold all columns of the
    /// draws. `None` if it is empty.
    pub fn render(self, list: &DrawList, area: Area) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(area.width() as u32, area.height() as u32)?;
        self.paint(
            list,
            Target {
                pixels: pixmap.data_mut().as_chunks_mut().0,
                area,
            },
        );
        Some(pixmap)
    }

    /// The coverage of a shape of `list` over its area.
    pub fn coverage(self, list: &DrawList, shape: (Area, Shape)) -> Mask {
        let mut mask = Mask::new(shape.0);
        if !shape.0.is_empty() {
            SCRATCH.with_borrow_mut(|scratch| {
                dispatch!(self.level.simd, simd => cover(simd, list, shape, scratch, &mut mask));
            });
        }
        mask
    }

    fn paint(self, list: &DrawList, target: Target<'_>) {
        CULLER.with_borrow_mut(|culler| {
            dispatch!(self.level.simd, simd => culler.run(simd, list, target.area));
            let pieces = &culler.pieces;
            match self
                .threads
                .map_or_else(|| threads_worth(list, pieces), NonZero::get)
            {
                1 => self.paint_band(list, pieces, target),
                threads => self.paint_bands(list, pieces, target, threads),
            }
        });
    }

    fn paint_bands(
        self,
        list: &DrawList,
        pieces: &[Piece],
        Target { pixels, area }: Target<'_>,
        threads: usize,
    ) {
        let rows = area.height().div_ceil(threads * BANDS_PER_THREAD);
        let tops = (area.top..).step_by(rows);
        let bands = Mutex::new(pixels.chunks_mut(rows * area.width()).zip(tops));
        let next = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some((pixels, top)) = next() {
                let area = area.with_rows(top, area.bottom.min(top + rows as i32));
                self.paint_band(list, pieces, Target { pixels, area });
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system has no thread to spare, the others take its bands.
                drop(std::thread::Builder::new().spawn_scoped(scope, work));
            }
            work();
        });
    }

    fn paint_band(self, list: &DrawList, pieces: &[Piece], mut target: Target<'_>) {
        SCRATCH.with_borrow_mut(|scratch| {
            dispatch!(self.level.simd, simd => kernel::run(simd, list, pieces, &mut target, scratch));
        });
    }
}

fn threads_worth(list: &DrawList, pieces: &[Piece]) -> usize {
    let most = threads();
    if most == 1 {
        return 1;
    }
    let cost = |piece: &Piece| {
        let draw = &list.draws[piece.draw as usize];
        let plain = matches!(draw.blend, Blend::SourceOver | Blend::Clear | Blend::Copy)
            && draw.clip.is_none();
        let per_pixel = match draw.paint {
            Paint::Solid(_) | Paint::Sprite { .. } if plain => 1,
            _ => 2,
        };
        // An outline's box may be nearly empty, but each of its rows has edges.
        let (rows, columns) = (piece.area.height(), piece.area.width());
        let per_row = match draw.shape {
            Shape::Full | Shape::Mask(_) => columns + 8,
            Shape::Frame(_) | Shape::Outline(_) => columns / 4 + 64,
        };
        rows * per_row * per_pixel
    };
    (pieces.iter().map(cost).sum::<usize>() / WORK_PER_THREAD).clamp(1, most)
}
