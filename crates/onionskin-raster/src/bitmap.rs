//! Pixels that draws read from, with what has been learned about them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use tiny_skia::Pixmap;

use crate::opacity::Opacity;
use crate::{Area, Pixel, effect};

/// A picture that can be the source of draws.
///
/// What is worked out from the pixels is smaller than they are, and goes when they change.
#[derive(Debug)]
pub struct Bitmap {
    pixmap: Pixmap,
    pixels_drawn: AtomicUsize,
    opacity: OnceLock<Opacity>,
    half: OnceLock<Arc<Bitmap>>,
}

impl Bitmap {
    /// Wraps `pixmap`.
    pub fn new(pixmap: Pixmap) -> Self {
        Self {
            pixmap,
            pixels_drawn: AtomicUsize::new(0),
            opacity: OnceLock::new(),
            half: OnceLock::new(),
        }
    }

    /// The picture.
    #[inline]
    pub fn pixmap(&self) -> &Pixmap {
        &self.pixmap
    }

    /// The picture, to change.
    pub fn pixmap_mut(&mut self) -> &mut Pixmap {
        *self.pixels_drawn.get_mut() = 0;
        self.opacity.take();
        self.half.take();
        &mut self.pixmap
    }

    /// Unwraps the picture.
    pub fn into_pixmap(self) -> Pixmap {
        self.pixmap
    }

    /// The pixels, row by row.
    #[inline]
    pub fn pixels(&self) -> &[Pixel] {
        self.pixmap.data().as_chunks().0
    }

    /// The whole picture as an area.
    #[inline]
    pub fn area(&self) -> Area {
        Area::of_size(self.pixmap.width(), self.pixmap.height())
    }

    /// The picture at half the size, for reductions that average.
    pub fn half(&self) -> &Arc<Bitmap> {
        self.half
            .get_or_init(|| Arc::new(Self::new(effect::halve(&self.pixmap))))
    }

    /// Counts pixels about to be drawn from here. The opacity map costs about as much as one
    /// copy of the picture, so it is made once that work has been done twice over.
    pub(crate) fn note_use(&self, pixels: usize) {
        if self.opacity.get().is_none() {
            let drawn = self.pixels_drawn.fetch_add(pixels, Ordering::Relaxed) + pixels;
            if drawn > 2 * self.area().len() {
                self.opacity.get_or_init(|| Opacity::of(self));
            }
        }
    }

    #[inline]
    pub(crate) fn opacity(&self) -> Option<&Opacity> {
        self.opacity.get()
    }
}

impl Clone for Bitmap {
    fn clone(&self) -> Self {
        Self::new(self.pixmap.clone())
    }
}
