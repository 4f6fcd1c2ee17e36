//! The images that a page has loaded, by URL.
//!
//! Whether a URL has loaded decides if a new `Image` of it is ready at once, so that is never
//! forgotten. Whether its pixels are still held only decides if they are decoded again.

use std::collections::{HashMap, VecDeque};
use std::rc::{Rc, Weak};

use twox_hash::XxHash3_64;

use crate::native::Picture;

/// The pixels kept for pages that make a new `Image` at every draw.
const MOST_RECENT_BYTES: usize = 32 << 20;
const MOST_RECENT: usize = 256;

#[derive(Default)]
pub(crate) struct ImageCache {
    /// By a hash, since a data URL is as large as its file.
    loaded: HashMap<[u64; 2], Weak<Picture>>,
    recent: VecDeque<Rc<Picture>>,
    recent_bytes: usize,
}

fn key(url: &str) -> [u64; 2] {
    [0, 1].map(|seed| XxHash3_64::oneshot_with_seed(seed, url.as_bytes()))
}

fn bytes_of(picture: &Picture) -> usize {
    picture.image.pixmap().data().len()
}

impl ImageCache {
    pub fn has_loaded(&self, url: &str) -> bool {
        self.loaded.contains_key(&key(url))
    }

    pub fn get(&self, url: &str) -> Option<Rc<Picture>> {
        self.loaded.get(&key(url))?.upgrade()
    }

    pub fn insert(&mut self, url: &str, picture: &Rc<Picture>) {
        self.loaded.insert(key(url), Rc::downgrade(picture));
        self.recent.push_back(picture.clone());
        self.recent_bytes += bytes_of(picture);
        while (self.recent_bytes > MOST_RECENT_BYTES || self.recent.len() > MOST_RECENT)
            && let Some(oldest) = self.recent.pop_front()
        {
            self.recent_bytes -= bytes_of(&oldest);
        }
    }

    /// Lets go of the pixels that no image shows.
    pub fn release(&mut self) {
        self.recent.clear();
        self.recent_bytes = 0;
    }
}
