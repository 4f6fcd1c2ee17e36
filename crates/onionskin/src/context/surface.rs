//! A canvas's pixels, and the draws that have not reached them yet.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use onionskin_raster::{Bitmap, DrawList};
use tiny_skia::Pixmap;

use crate::Image;

/// Draws wait in a list until someone reads the pixels, which takes only `&self`.
#[derive(Debug)]
pub(super) struct Surface {
    /// The pixels, whenever no draw is waiting.
    settled: OnceLock<Image>,
    pending: Mutex<Pending>,
}

#[derive(Debug)]
struct Pending {
    bitmap: Arc<Bitmap>,
    list: DrawList,
    /// The pixels have had to be copied, because a draw elsewhere still held them.
    fleeting: bool,
    /// How many of the draws `take_work` has counted, and the pixels of one that ran before it could.
    counted: (usize, usize),
}

impl Surface {
    pub fn new(pixmap: Pixmap) -> Self {
        let pending = Pending {
            bitmap: Arc::new(Bitmap::new(pixmap)),
            list: DrawList::default(),
            fleeting: false,
            counted: (0, 0),
        };
        Self {
            settled: OnceLock::new(),
            pending: Mutex::new(pending),
        }
    }

    /// The pixels with every draw so far.
    #[inline]
    pub fn image(&self) -> &Image {
        self.settled.get_or_init(|| {
            let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
            pending.run();
            Image::share(Arc::clone(&pending.bitmap), pending.fleeting)
        })
    }

    /// The list, to add to.
    #[inline(always)]
    pub fn list(&mut self) -> &mut DrawList {
        let pending = self.pending();
        if pending.list.is_full() {
            pending.run();
        }
        &mut pending.list
    }

    /// Paints the waiting draws now, and so lets go of their sources.
    pub fn run(&mut self) {
        self.pending().run();
    }

    pub fn into_pixmap(mut self) -> Pixmap {
        self.run();
        let pending = self
            .pending
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        Arc::unwrap_or_clone(pending.bitmap).into_pixmap()
    }

    #[inline(always)]
    fn pending(&mut self) -> &mut Pending {
        if self.settled.get_mut().is_some() {
            self.unsettle();
        }
        self.pending
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts work on pixels that no draw stands for.
    pub fn add_work(&mut self, pixels: usize) {
        self.pending
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .counted
            .1 += pixels;
    }

    /// The pixels under the draws added since this was last called.
    #[inline]
    pub fn take_work(&mut self) -> usize {
        let Pending { list, counted, .. } = self
            .pending
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let (first, missed) = std::mem::replace(counted, (list.draws.len(), 0));
        let fresh = list.draws.get(first..).unwrap_or(&list.draws);
        fresh
            .iter()
            .fold(missed, |pixels, draw| pixels + draw.area.len())
    }

    #[cold]
    fn unsettle(&mut self) {
        self.settled.take();
    }
}

impl Pending {
    #[inline(never)]
    fn run(&mut self) {
        if let Some(last) = self.list.draws.last() {
            let missed = self.list.draws.len() > self.counted.0;
            self.counted = (0, if missed { last.area.len() } else { 0 });
            self.fleeting |= Arc::strong_count(&self.bitmap) > 1;
            execute(&self.list, Arc::make_mut(&mut self.bitmap).pixmap_mut());
        }
        self.list.clear();
    }
}

#[cfg(not(test))]
fn execute(list: &DrawList, pixmap: &mut Pixmap) {
    onionskin_raster::Engine::default().run(list, pixmap);
}

#[cfg(test)]
use crate::tests::execute;
