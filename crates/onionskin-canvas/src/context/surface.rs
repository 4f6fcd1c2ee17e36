//! A canvas's pixels, and the draws that have not reached them yet.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use onionskin_raster::{Bitmap, DrawList, Pixel};
use tiny_skia::Pixmap;

use crate::Image;
use crate::call::{Member, Origin};

/// Draws wait in a list until someone reads the pixels, which takes only `&self`.
#[derive(Debug)]
pub(super) struct Surface {
    /// The pixels, whenever no draw is waiting.
    settled: OnceLock<Image>,
    pending: Mutex<Pending>,
    origin: Origin,
}

#[derive(Debug)]
struct Pending {
    bitmap: Arc<Bitmap>,
    list: DrawList,
    /// The pixels have had to be copied, because a draw elsewhere still held them.
    fleeting: bool,
    /// The pixels painted and not yet taken, less those of waiting draws that were.
    work: isize,
}

impl Surface {
    pub fn new(pixmap: Pixmap) -> Self {
        let pending = Pending {
            bitmap: Arc::new(Bitmap::new(pixmap)),
            list: DrawList::default(),
            fleeting: false,
            work: 0,
        };
        Self {
            settled: OnceLock::new(),
            pending: Mutex::new(pending),
            origin: Origin::Unknown,
        }
    }

    pub fn set_member(&mut self, member: Option<Arc<Member>>) {
        self.unsettle();
        self.origin = member.map_or(Origin::Unknown, Origin::Canvas);
    }

    pub fn replace(&mut self, pixmap: Pixmap) {
        *self = Self {
            origin: self.origin.clone(),
            ..Self::new(pixmap)
        };
    }

    /// The pixels with every draw so far.
    #[inline]
    pub fn image(&self) -> &Image {
        self.settled.get_or_init(|| {
            let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
            pending.run();
            let mut image = Image::share(Arc::clone(&pending.bitmap), pending.fleeting);
            image.origin = self.origin.clone();
            image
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

    /// Drops the waiting draws.
    pub fn discard(&mut self) {
        self.pending().clear();
    }

    /// The pixels with every draw so far, to write to.
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        let pending = self.pending();
        pending.run();
        own(&mut pending.bitmap, &mut pending.fleeting)
            .data_mut()
            .as_chunks_mut()
            .0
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
            .work += pixels as isize;
    }

    /// The pixels under the draws added since this was last called.
    #[inline]
    pub fn take_work(&mut self) -> usize {
        let Pending { list, work, .. } = self
            .pending
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let waiting = list.pixels() as isize;
        (std::mem::replace(work, -waiting) + waiting) as usize
    }

    #[cold]
    fn unsettle(&mut self) {
        self.settled.take();
    }
}

impl Pending {
    #[inline(never)]
    fn run(&mut self) {
        if !self.list.draws.is_empty() {
            execute(&self.list, own(&mut self.bitmap, &mut self.fleeting));
        }
        self.clear();
    }

    fn clear(&mut self) {
        self.work += self.list.pixels() as isize;
        self.list.clear();
    }
}

/// The pixels of `bitmap`, which are copied first if anyone else holds them.
fn own<'a>(bitmap: &'a mut Arc<Bitmap>, copied: &mut bool) -> &'a mut Pixmap {
    *copied |= Arc::strong_count(bitmap) > 1;
    Arc::make_mut(bitmap).pixmap_mut()
}

#[cfg(not(test))]
fn execute(list: &DrawList, pixmap: &mut Pixmap) {
    onionskin_raster::Engine::default().run(list, pixmap);
}

#[cfg(test)]
use crate::tests::execute;
