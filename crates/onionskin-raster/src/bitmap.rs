//! Pixels that draws read from, with what has been learned about them.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use tiny_skia::Pixmap;

use crate::plan::Opacity;
use crate::{Area, Pixel, effect};

/// A picture that can be the source of draws.
///
/// What is worked out from the pixels is smaller than they are, and goes when they change.
#[derive(Debug)]
pub struct Bitmap {
    pixmap: Pixmap,
    version: u64,
    pixels_drawn: AtomicUsize,
    opacity: OnceLock<Opacity>,
    half: OnceLock<Arc<Bitmap>>,
}

impl Bitmap {
    /// Wraps `pixmap`.
    pub fn new(pixmap: Pixmap) -> Self {
        Self {
            pixmap,
            version: next_version(),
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
        self.version = next_version();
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

    /// The rows of `rect`, which is within the picture.
    #[inline]
    pub(crate) fn rows(&self, rect: Area) -> impl Iterator<Item = &[Pixel]> + Clone {
        (rect.top..rect.bottom)
            .map(move |y| &self.pixels()[self.area().index(rect.left, y)..][..rect.width()])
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

    /// A number that no other picture has, nor this one after a change.
    #[inline]
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// The opacity map, for a draw of `pixels` from here. It costs about as much as one copy of the
    /// picture, so there is none until that work has been done twice over.
    #[inline]
    pub(crate) fn opacity(&self, pixels: usize) -> Option<&Opacity> {
        self.opacity.get().or_else(|| {
            let drawn = self.pixels_drawn.fetch_add(pixels, Ordering::Relaxed) + pixels;
            (drawn > 2 * self.area().len())
                .then(|| self.opacity.get_or_init(|| Opacity::of(self, self.area())))
        })
    }
}

fn next_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(0);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}

impl Clone for Bitmap {
    fn clone(&self) -> Self {
        Self::new(self.pixmap.clone())
    }
}
