//! The reduced copies that an image keeps of its parts. `paint::reduction` makes them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use onionskin_raster::Bitmap;

/// Left, top, width and height of the part, then the width and height that it was reduced to.
pub(crate) type Reduction = [u32; 6];

/// The copies of one image that have been asked for.
#[derive(Default)]
pub(crate) struct Reductions(Mutex<Copies>);

#[derive(Default)]
struct Copies {
    by_key: BTreeMap<Reduction, Arc<Bitmap>>,
    pixels: u64,
}

/// What a copy takes beside its pixels, counted as pixels.
const OVERHEAD: u64 = 64;

impl Reductions {
    /// The copy that is kept, or else what `make` gives. Together they are kept no larger than `image`.
    pub fn get_or_make(
        &self,
        image: &Bitmap,
        key: Reduction,
        make: impl FnOnce() -> Option<Arc<Bitmap>>,
    ) -> Option<Arc<Bitmap>> {
        let mut copies = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(copy) = copies.by_key.get(&key) {
            return Some(copy.clone());
        }
        if copies.pixels > image.area().len() as u64 + 64 * OVERHEAD {
            *copies = Copies::default();
        }
        let copy = make()?;
        copies.pixels += copy.area().len() as u64 + OVERHEAD;
        copies.by_key.insert(key, copy.clone());
        Some(copy)
    }
}
