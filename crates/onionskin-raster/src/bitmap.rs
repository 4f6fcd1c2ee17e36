//! Pixels that draws read from, with what has been learned about them.

use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use tiny_skia::Pixmap;

use crate::cells::Prints;
use crate::fingerprint::{serial, serial_after};
use crate::{Area, Fingerprint, Level, Pixel, effect};

const UNKNOWN: u8 = 2;

/// A picture that can be the source of draws.
///
/// What is worked out from the pixels is small, or smaller than they are, and goes when they change.
#[derive(Debug)]
pub struct Bitmap {
    pixmap: Pixmap,
    prints: Prints,
    version: u64,
    /// Its latest change was made to a copy, because the pixels before it were still held.
    pub(crate) copied: bool,
    pixels_drawn: AtomicUsize,
    /// 1 if every pixel is opaque, 0 if not, or [`UNKNOWN`]. A `OnceLock` is slow to set.
    opaque: AtomicU8,
    fingerprint: OnceLock<Fingerprint>,
    half: OnceLock<Arc<Bitmap>>,
    repeated: OnceLock<Arc<Bitmap>>,
}

impl Bitmap {
    /// How much wider and taller a picture is when it is [`repeated`](Self::repeated).
    pub const OVERHANG: usize = 64;

    /// Wraps `pixmap`.
    pub fn new(pixmap: Pixmap) -> Self {
        Self::known_by(pixmap, Fingerprint::unique())
    }

    /// Wraps `pixmap`, which is transparent.
    pub fn blank(pixmap: Pixmap) -> Self {
        Self::known_by(pixmap, Fingerprint::START.and([0; 2]))
    }

    fn known_by(pixmap: Pixmap, print: Fingerprint) -> Self {
        Self {
            prints: Prints::new(Area::of_size(pixmap.width(), pixmap.height()), print),
            pixmap,
            version: serial(),
            copied: false,
            pixels_drawn: AtomicUsize::new(0),
            opaque: AtomicU8::new(UNKNOWN),
            fingerprint: OnceLock::new(),
            half: OnceLock::new(),
            repeated: OnceLock::new(),
        }
    }

    /// The picture.
    #[inline]
    pub fn pixmap(&self) -> &Pixmap {
        &self.pixmap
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
    pub fn half(&self, level: Level) -> &Arc<Bitmap> {
        self.half
            .get_or_init(|| Arc::new(Self::new(effect::halve(level, &self.pixmap))))
    }

    /// The picture with copies of it on its right and below, so that any small part of a pattern is
    /// in one piece. `None` if it is large.
    #[inline]
    pub fn repeated(&self) -> Option<&Arc<Bitmap>> {
        let (width, height) = (self.area().width(), self.area().height());
        let repeat = || {
            let [columns, rows] = [width, height].map(|side| side + Self::OVERHANG);
            let mut pixmap = Pixmap::new(columns as u32, rows as u32).expect("a small picture");
            let rows = pixmap.data_mut().as_chunks_mut().0.chunks_mut(columns);
            for (to, from) in rows.zip(self.rows(self.area()).cycle()) {
                to.chunks_mut(width)
                    .for_each(|copy| copy.copy_from_slice(&from[..copy.len()]));
            }
            Arc::new(Self::known_by(pixmap, self.fingerprint()))
        };
        (width.max(height) <= 2 * Self::OVERHANG).then(|| self.repeated.get_or_init(repeat))
    }

    /// The same for any two that the same draws made, and never for two that differ.
    #[inline]
    pub fn fingerprint(&self) -> Fingerprint {
        let all = self.area();
        *self
            .fingerprint
            .get_or_init(|| self.prints.after(Fingerprint::START.area(all), all))
    }

    #[inline]
    pub(crate) fn prints(&self) -> &Prints {
        &self.prints
    }

    /// The rows of `rect`, which is within the picture.
    #[inline]
    pub(crate) fn rows(&self, rect: Area) -> impl Iterator<Item = &[Pixel]> + Clone {
        (rect.top..rect.bottom)
            .map(move |y| &self.pixels()[self.area().index(rect.left, y)..][..rect.width()])
    }

    /// A number that no other picture has, nor this one after a change.
    #[inline]
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// Whether every pixel is known to be opaque, for a draw of `pixels` from here. Looking can cost
    /// as much as one copy of the picture, so it waits until that work has been done twice over.
    #[inline]
    pub(crate) fn is_opaque(&self, pixels: usize) -> bool {
        let mut opaque = self.opaque.load(Ordering::Relaxed);
        if opaque == UNKNOWN
            && pixels > 0
            && self.pixels_drawn.fetch_add(pixels, Ordering::Relaxed) + pixels
                > 2 * self.area().len()
        {
            opaque = self.rows(self.area()).all(all_opaque).into();
            self.opaque.store(opaque, Ordering::Relaxed);
        }
        opaque == 1
    }

    /// The pixels and their fingerprints, to change in step. `opaque` promises that all will be so.
    /// Also gives a fingerprint for pixels of which nothing is known.
    #[inline]
    pub(crate) fn change(&mut self, opaque: bool) -> (&mut Pixmap, &mut Prints, Fingerprint) {
        self.version = serial_after(self.version);
        *self.pixels_drawn.get_mut() = 0;
        *self.opaque.get_mut() = if opaque { 1 } else { UNKNOWN };
        self.fingerprint.take();
        self.half.take();
        self.repeated.take();
        (
            &mut self.pixmap,
            &mut self.prints,
            Fingerprint::of_serial(self.version),
        )
    }

    /// Becomes like `other`, which is as large, by copying the cells that may differ.
    pub(crate) fn catch_up_with(&mut self, other: &Self) {
        let (pixmap, prints, _) = self.change(false);
        let pixels = pixmap.data_mut().as_chunks_mut().0;
        for part in other.prints.differing(prints) {
            for (y, row) in (part.top..).zip(other.rows(part)) {
                pixels[other.area().index(part.left, y)..][..row.len()].copy_from_slice(row);
            }
        }
        prints.clone_from(&other.prints);
    }
}

impl Clone for Bitmap {
    fn clone(&self) -> Self {
        Self {
            prints: self.prints.clone(),
            ..Self::blank(self.pixmap.clone())
        }
    }
}

/// It has no branch, so that it compiles to vector code.
#[inline]
pub(crate) fn all_opaque(pixels: &[Pixel]) -> bool {
    let all = pixels
        .iter()
        .fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel));
    all >> 24 == 255
}
