//! Sprites as filters left them. Wherever one goes at whole pixels, the result is the same.

use std::sync::Arc;

use onionskin_raster::{Area, Bitmap, Blend, Draw, DrawList, Fingerprint, Paint, Shape};
use rustc_hash::FxHashMap;

use super::Filters;

/// Everything is forgotten once there would be more than either.
const MOST_BYTES: usize = 16 << 20;
const MOST_NOTED: usize = 1 << 12;

#[derive(Debug, Default)]
pub(super) struct FilteredSprites {
    /// One is kept only when it comes up again, so that a filter that keeps changing takes no memory.
    noted: FxHashMap<Fingerprint, Option<Arc<Bitmap>>>,
    bytes: usize,
}

impl FilteredSprites {
    /// What decides the layer over `area` that `filters` make of `list`, if that is one sprite.
    pub fn key(list: &DrawList, filters: &Filters, area: Area) -> Option<Fingerprint> {
        let [
            Draw {
                area: drawn,
                shape: Shape::Full,
                paint: Paint::Sprite { source, dx, dy },
                alpha: 255,
                blend: Blend::SourceOver,
                clip: None,
                part: _,
            },
        ] = list.draws[..]
        else {
            return None;
        };
        let source = list.sources[source as usize].fingerprint();
        let print = filters.fingerprint.with(source);
        Some(print.area(drawn.moved(dx, dy)).area(area.moved(dx, dy)))
    }

    pub fn get(&self, key: Fingerprint) -> Option<Arc<Bitmap>> {
        self.noted.get(&key)?.clone()
    }

    /// Notes that `picture` had to be made.
    pub fn note(&mut self, key: Fingerprint, picture: &Arc<Bitmap>) {
        let bytes = picture.pixmap().data().len();
        let keeps = self.noted.contains_key(&key) && bytes <= MOST_BYTES;
        let added = if keeps { bytes } else { 0 };
        if self.noted.len() >= MOST_NOTED || self.bytes + added > MOST_BYTES {
            *self = Self::default();
        }
        self.bytes += added;
        self.noted.insert(key, keeps.then(|| Arc::clone(picture)));
    }
}
