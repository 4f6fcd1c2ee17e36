//! A canvas's pixels, and the draws that have not reached them yet.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use onionskin_raster::{Area, Bitmap, Pixel, Pixels, Remembering};
use tiny_skia::Pixmap;

use crate::Image;
use crate::call::{Member, Origin};
use crate::figure::{Recording, Resolver, Workshops};
use crate::paint::Engine;

/// Draws wait in a recording until someone reads the pixels, which takes only `&self`.
pub(super) struct Surface {
    /// The pixels, whenever no draw is waiting.
    settled: OnceLock<Image>,
    pending: Mutex<Pending>,
    origin: Origin,
}

pub(super) struct Pending {
    pub recording: Recording,
    pub workshops: Workshops,
    pixels: Pixels,
    engine: Engine,
    has_run: bool,
}

impl Surface {
    pub fn new(bitmap: Bitmap) -> Self {
        let pending = Pending {
            recording: Recording::default(),
            workshops: Workshops::default(),
            pixels: Pixels::new(bitmap),
            engine: Engine::default(),
            has_run: false,
        };
        Self {
            settled: OnceLock::new(),
            pending: Mutex::new(pending),
            origin: Origin::Unknown,
        }
    }

    /// Lets its images say which canvas of a recorder they are.
    pub fn set_member(&mut self, member: Arc<Member>) {
        self.unsettle();
        self.origin = Origin::Canvas(member);
    }

    /// The pixels with every draw so far.
    #[inline]
    pub fn image(&self) -> &Image {
        let share = || {
            Image::share(
                Arc::clone(self.painted().pixels.bitmap()),
                self.origin.clone(),
            )
        };
        self.settled.get_or_init(share)
    }

    /// Lends those pixels. Between draws this is quicker, as no image is made only to be dropped.
    #[inline]
    pub fn read(&self, reader: impl FnOnce(&[Pixel])) {
        if let Some(image) = self.settled.get() {
            return reader(image.bitmap.pixels());
        }
        reader(self.painted().pixels.bitmap().pixels());
    }

    /// Paints what is waiting.
    #[inline]
    fn painted(&self) -> MutexGuard<'_, Pending> {
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.run();
        pending
    }

    /// What is waiting, to add to.
    #[inline(always)]
    pub fn pending(&mut self) -> &mut Pending {
        if self.settled.get_mut().is_some() {
            self.unsettle();
        }
        self.pending
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The memory that it holds besides its pixels.
    pub fn held_bytes(&mut self) -> usize {
        self.pending
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .pixels
            .spare_bytes()
    }

    pub fn into_pixmap(mut self) -> Pixmap {
        self.pending().run();
        let pending = self
            .pending
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        pending.pixels.into_pixmap()
    }

    #[cold]
    fn unsettle(&mut self) {
        self.settled.take();
    }
}

impl Pending {
    /// Paints the waiting draws if there are many or they hold much, and so lets go of their sources.
    #[inline(always)]
    pub fn run_if_full(&mut self) {
        if self.recording.list.is_full() {
            self.run();
        }
    }

    /// Takes other pixels. What was waiting must be dropped too.
    pub fn replace(&mut self, bitmap: Bitmap) {
        self.pixels = Pixels::new(bitmap);
    }

    /// The pixels with every draw so far, of which all within `area` must be overwritten.
    pub fn overwrite(&mut self, area: Area) -> &mut [Pixel] {
        if area == self.pixels.bitmap().area() {
            self.recording.clear();
        }
        self.run();
        self.pixels.write(area).data_mut().as_chunks_mut().0
    }

    pub fn set_remembering(&mut self, remembering: Remembering) {
        self.engine.settings.remembering = remembering;
        self.workshops.set_remembering(remembering);
    }

    #[inline(never)]
    fn run(&mut self) {
        let Self {
            recording,
            workshops,
            pixels,
            engine,
            has_run,
        } = self;
        if !recording.list.draws.is_empty() {
            engine.run(&recording.list, &Resolver(recording, workshops), pixels);
            // A program may paint thousands of small canvases once, and each would keep its working memory.
            if !std::mem::replace(has_run, true) {
                (*recording, *engine) = (Recording::default(), Engine::new(engine.settings));
                workshops.release();
            }
        }
        recording.clear();
    }
}
