//! The smaller copies from which Chromium draws an `<img>` at half its size or less.
//!
//! It cuts out the source rectangle, averages that down by a power of two, and only then filters
//! bilinearly. A canvas or a bitmap as the source gets no such copy.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use tiny_skia::{IntRect, Pixmap};

use crate::matrix::all_finite;
use crate::{Context, Image, SmoothingQuality};

/// Left, top, width and height of the part, then the width and height that it was reduced to.
type Key = [u32; 6];

/// The copies of one image that have been asked for.
#[derive(Default)]
pub(crate) struct Reductions(Mutex<Copies>);

#[derive(Default)]
struct Copies {
    by_key: BTreeMap<Key, Image>,
    pixels: u64,
}

/// What a copy takes beside its pixels, counted as pixels.
const OVERHEAD: u64 = 64;

impl Reductions {
    /// The copy to draw and the eight numbers to draw it with, when `image` is to be drawn with
    /// `numbers` under a transform that magnifies by `scales`. `None` if it is not reduced enough.
    pub fn choose(
        &self,
        image: &Image,
        numbers: [f64; 8],
        scales: [f64; 2],
    ) -> Option<(Image, [f64; 8])> {
        let [sx, sy, sw, sh, dx, dy, dw, dh] = numbers;
        let span = |at: f64, size: f64, side: u32| {
            let (start, end) = (
                at.min(at + size).floor() as u32,
                (at.max(at + size).ceil() as u32).min(side),
            );
            (start, end.saturating_sub(start))
        };
        let ((left, width), (top, height)) =
            (span(sx, sw, image.width()), span(sy, sh, image.height()));
        let shown = |side: u32, scale: f64| (f64::from(side) * scale.abs()).round() as u32;
        let least = [
            shown(width, scales[0] * dw / sw),
            shown(height, scales[1] * dh / sh),
        ];
        if least.contains(&0) || !all_finite(numbers) {
            return None;
        }
        let size_at = |level: u32| [width, height].map(|side| side.div_ceil(1 << level));
        let size = (1..16)
            .map(size_at)
            .take_while(|size| size[0] >= least[0] && size[1] >= least[1])
            .last()?;
        let copy = self.copy(image, [left, top, width, height, size[0], size[1]])?;
        let (across, down) = (
            f64::from(size[0]) / f64::from(width),
            f64::from(size[1]) / f64::from(height),
        );
        let (sx, sy) = (
            (sx - f64::from(left)) * across,
            (sy - f64::from(top)) * down,
        );
        Some((copy, [sx, sy, sw * across, sh * down, dx, dy, dw, dh]))
    }

    /// Together the copies are kept no larger than the image.
    fn copy(&self, image: &Image, key: Key) -> Option<Image> {
        let mut copies = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(copy) = copies.by_key.get(&key) {
            return Some(copy.clone());
        }
        if copies.pixels > u64::from(image.width()) * u64::from(image.height()) + 64 * OVERHEAD {
            *copies = Copies::default();
        }
        let copy = reduce(image, key)?;
        copies.pixels += u64::from(copy.width()) * u64::from(copy.height()) + OVERHEAD;
        copies.by_key.insert(key, copy.clone());
        Some(copy)
    }
}

fn reduce(image: &Image, [left, top, width, height, to_width, to_height]: Key) -> Option<Image> {
    let part =
        image
            .pixmap()
            .clone_rect(IntRect::from_xywh(left as i32, top as i32, width, height)?)?;
    let mut copy = Context::unrecorded(Pixmap::new(to_width, to_height)?).ok()?;
    copy.set_image_smoothing_quality(SmoothingQuality::Medium);
    copy.draw_image(&Image::from_pixmap(part).ok()?, (0, 0, to_width, to_height));
    Some(copy.to_image())
}
