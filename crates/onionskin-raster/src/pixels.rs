//! A canvas's pixels, which draws and snapshots elsewhere may hold as they were.

use std::sync::Arc;

use tiny_skia::Pixmap;

use crate::{Area, Bitmap};

/// A bitmap that is copied before a change, if anyone else holds it.
#[derive(Debug)]
pub struct Pixels {
    now: Arc<Bitmap>,
    /// What was last copied from. Once it is let go, the next copy need only be of what changed.
    earlier: Option<Arc<Bitmap>>,
}

impl Pixels {
    /// Takes over `bitmap`.
    pub fn new(bitmap: Bitmap) -> Self {
        Self {
            now: Arc::new(bitmap),
            earlier: None,
        }
    }

    /// The pixels as they are.
    #[inline]
    pub fn bitmap(&self) -> &Arc<Bitmap> {
        &self.now
    }

    /// Gives up the pixels.
    pub fn into_pixmap(self) -> Pixmap {
        Arc::unwrap_or_clone(self.now).into_pixmap()
    }

    /// The memory that an earlier copy holds, unless someone else holds it too.
    pub fn spare_bytes(&self) -> usize {
        let spare = self
            .earlier
            .as_ref()
            .filter(|it| Arc::strong_count(it) == 1);
        spare.map_or(0, |bitmap| bitmap.pixmap().data().len())
    }

    /// The picture, to change within `area`, which is not empty.
    pub fn write(&mut self, area: Area) -> &mut Pixmap {
        let (pixmap, prints, unknown) = self.own().change(false);
        prints.set(area, unknown);
        pixmap
    }

    #[inline]
    pub(crate) fn own(&mut self) -> &mut Bitmap {
        let held = Arc::strong_count(&self.now) > 1;
        if held {
            self.copy();
        }
        let bitmap = Arc::make_mut(&mut self.now);
        bitmap.copied = held;
        bitmap
    }

    fn copy(&mut self) {
        let copy = match self.earlier.take().and_then(Arc::into_inner) {
            Some(mut spare) => {
                spare.catch_up_with(&self.now);
                spare
            }
            None => Bitmap::clone(&self.now),
        };
        self.earlier = Some(std::mem::replace(&mut self.now, Arc::new(copy)));
    }
}
