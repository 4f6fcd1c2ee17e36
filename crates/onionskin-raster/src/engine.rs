//! Runs a draw list: plans it, then paints it in bands of whole rows, on several threads if it is heavy.

use std::cell::{Cell, RefCell};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use fearless_simd::dispatch;
use tiny_skia::Pixmap;

use crate::cover::cover;
use crate::kernel::{self, Scratch, Target};
use crate::plan::{Culler, Piece, Plan, Stamps};
use crate::{Area, DrawList, Level, Mask, Pixel, Shape};

/// The work, in pixels, that makes up for starting one more thread.
const WORK_PER_THREAD: usize = 1 << 20;

/// Each thread takes bands one at a time, so that an uneven picture still keeps all of them busy.
const BANDS_PER_THREAD: usize = 4;

/// The most pixels in a band, so that it fits a second-level cache with its sources.
const BAND_PIXELS: usize = 1 << 17;
const FEWEST_BAND_ROWS: usize = 64;

static THREADS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static PLAN: RefCell<Plan> = RefCell::default();
    /// Each run starts with the band that the last one ended with, which is still in the cache.
    static UPWARDS: Cell<bool> = const { Cell::new(false) };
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
        self.paint(list, pixmap, area);
    }

    /// Paints `list` onto nothing, in a picture of `area`, which holds its draws. `None` if that is empty.
    pub fn render(self, list: &DrawList, area: Area) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(area.width() as u32, area.height() as u32)?;
        self.paint(list, &mut pixmap, area);
        Some(pixmap)
    }

    /// The coverage of a shape of `list` over its area.
    pub fn coverage(self, list: &DrawList, shape: (Area, Shape)) -> Mask {
        let mut mask = Mask::new(shape.0);
        if !shape.0.is_empty() {
            SCRATCH.with_borrow_mut(|scratch| {
                dispatch!(self.level.simd, simd => cover(simd, list, shape, &mut scratch.cover, &mut mask));
            });
        }
        mask
    }

    fn paint(self, list: &DrawList, pixmap: &mut Pixmap, picture: Area) {
        let mut threads = self
            .threads
            .map_or_else(|| threads_worth(list.work()), NonZero::get);
        let rows = band_rows(picture, threads);
        PLAN.with_borrow_mut(|plan| {
            dispatch!(self.level.simd, simd => plan.make(simd, list, picture, rows));
            if threads > 1 && self.threads.is_none() {
                // Much of the list may have turned out to be behind a clearing.
                threads = threads.min(threads_worth(plan.pixels));
            }
            let overdrawn = plan.is_overdrawn(picture);
            let stamps = &plan.stamps;
            let pixels = pixmap
                .data_mut()
                .as_chunks_mut()
                .0
                .chunks_mut(rows * picture.width());
            let bands = pixels
                .zip(&plan.bands.pieces)
                .enumerate()
                .filter(|(_, (_, pieces))| !pieces.is_empty());
            let paint_band = |(index, (pixels, pieces)): (usize, (&mut [Pixel], &Vec<Piece>))| {
                let top = picture.top + (index * rows) as i32;
                let area = picture.with_rows(top, picture.bottom.min(top + rows as i32));
                self.paint_band((list, stamps), pieces, overdrawn, Target::new(pixels, area));
            };
            if UPWARDS.replace(!UPWARDS.get()) {
                share(bands.rev(), threads, paint_band);
            } else {
                share(bands, threads, paint_band);
            }
        });
    }

    fn paint_band(
        self,
        tables: (&DrawList, &Stamps),
        pieces: &[Piece],
        cull: bool,
        mut target: Target<'_>,
    ) {
        let (Self { level, .. }, (list, stamps), band) = (self, tables, target.area);
        CULLER.with_borrow_mut(|culler| {
            let pieces = if cull {
                dispatch!(level.simd, simd => culler.cull(simd, tables, band, pieces))
            } else {
                pieces
            };
            SCRATCH.with_borrow_mut(|scratch| {
                kernel::run(level, list, stamps, pieces, &mut target, scratch)
            });
        });
    }
}

fn band_rows(picture: Area, threads: usize) -> usize {
    // A power of two cuts few tiles.
    let most = (BAND_PIXELS / picture.width()).max(FEWEST_BAND_ROWS);
    let rows = 1 << most.ilog2();
    if threads == 1 {
        return rows;
    }
    // Every thread should have as many bands as the others. Taller ones than fit the cache measure
    // faster here, as fewer draws are cut.
    let each = picture
        .height()
        .div_ceil(2 * rows * threads)
        .max(BANDS_PER_THREAD);
    picture.height().div_ceil(each * threads)
}

/// Does `work` for each of `jobs` on up to `threads` threads, of which this is one.
fn share<T>(jobs: impl Iterator<Item = T> + Send, threads: usize, work: impl Fn(T) + Sync) {
    if threads == 1 {
        return jobs.for_each(work);
    }
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through = || std::iter::from_fn(next).for_each(&work);
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to spare, the others take its jobs.
            drop(std::thread::Builder::new().spawn_scoped(scope, work_through));
        }
        work_through();
    });
}

fn threads_worth(pixels: usize) -> usize {
    match pixels / WORK_PER_THREAD {
        0 | 1 => 1,
        worth => worth.min(threads()),
    }
}
