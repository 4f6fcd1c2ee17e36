//! Art is painted by itself and then put on the canvas as a sprite, which is kept for when it is
//! drawn at the same scale, angle and fraction of a pixel again.

use std::sync::Arc;

use onionskin_raster::{Area, Bitmap, Clip, Draw, Fingerprint, Paint, Rule, Shape};
use rustc_hash::FxHashMap;

use super::{Layer, narrow, touched};
use crate::Matrix;
use crate::art::{Art, Rect, has_area, overlap, rect_path};
use crate::paint::{Painter, Scratch};

/// Art stands on one of this many places in a pixel, each way. More would bring it no nearer to
/// Chromium's picture, and a sprite that moves would be painted more often.
const PLACES: f64 = 16.0;
/// The pixels of the largest sprite. Of larger art, only what is in view is painted.
const LARGEST: usize = 1 << 21;
/// The cache is emptied when it passes this.
const MOST_BYTES: usize = 32 << 20;
/// What a sprite takes beside its pixels.
const OVERHEAD: usize = 512;

/// A picture, and where it lies around the pixel that has the art's origin.
type Stamp = Option<(Arc<Bitmap>, Area)>;

#[derive(Default)]
pub(crate) struct Stamps {
    known: FxHashMap<Fingerprint, Stamp>,
    bytes: usize,
}

impl Painter<'_> {
    /// Draws what is in `window` of `art`, which `to_user` places.
    pub fn art(&mut self, scratch: &mut Scratch, art: &Art, window: Rect, to_user: Matrix) {
        self.stamp(scratch, art, window, self.transform() * to_user, 1.0);
    }

    /// The same, from the art straight to the device, at `strength` times the global alpha.
    pub(in crate::paint) fn stamp(
        &mut self,
        scratch: &mut Scratch,
        art: &Art,
        window: Rect,
        to_device: Matrix,
        strength: f64,
    ) {
        let shown = overlap(art.bounds, window);
        if !(has_area(shown) && to_device.is_finite()) {
            return;
        }
        let [x, y] = [to_device.e, to_device.f].map(|at| (at * PLACES).round() / PLACES);
        let Matrix { a, b, c, d, .. } = to_device;
        let around = Matrix::new(a, b, c, d, x - x.floor(), y - y.floor());
        let area = touched(around.bounds(shown));
        let is_near = x.abs().max(y.abs()) < f64::from(1 << 19);
        let pixels = area.width() as u64 * area.height() as u64;
        let (stamp, dx, dy) =
            if is_near && pixels <= LARGEST.min((1 << 16) + 4 * self.area().len()) as u64 {
                let key = art
                    .fingerprint
                    .numbers(&[a, b, c, d, around.e, around.f])
                    .numbers(&window);
                let stamp = scratch.stamps.known.get(&key).cloned().unwrap_or_else(|| {
                    let stamp = paint(scratch, art, window, around, area);
                    scratch.stamps.keep(key, stamp.clone());
                    stamp
                });
                (stamp, x.floor() as i32, y.floor() as i32)
            } else {
                let in_view = touched(to_device.bounds(shown)).intersect(self.area());
                (paint(scratch, art, window, to_device, in_view), 0, 0)
            };
        if let Some((bitmap, area)) = stamp {
            let area = area.moved(dx, dy);
            let paint = Paint::Sprite {
                source: self.list.source(&bitmap),
                dx: -area.left,
                dy: -area.top,
            };
            self.push(
                Draw::new((area, Shape::Full), paint),
                self.look.alpha * strength,
            );
        }
    }
}

impl Stamps {
    fn keep(&mut self, key: Fingerprint, stamp: Stamp) {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        self.bytes += OVERHEAD + stamp.as_ref().map_or(0, |(_, area)| 4 * area.len());
        self.known.insert(key, stamp);
    }
}

fn paint(scratch: &mut Scratch, art: &Art, window: Rect, transform: Matrix, area: Area) -> Stamp {
    if area.is_empty() {
        return None;
    }
    let mut clip = Clip::new(area);
    // As in Chromium, an upright window is whole pixels, which `area` already is.
    if !transform.keeps_rectangles() && overlap(art.bounds, window) != art.bounds {
        let outline = rect_path(window, Matrix::IDENTITY);
        narrow(scratch, &mut clip, (&outline, transform), Rule::NonZero);
    }
    let layer = Layer::of_group(scratch, &art.root, transform, &clip)?;
    Some((Arc::new(Bitmap::new(layer.pixmap)), layer.area))
}

#[cfg(feature = "svg")]
impl Art {
    /// Its pixels from the origin to `width` and `height`.
    pub(crate) fn to_pixmap(&self, width: u32, height: u32) -> Option<tiny_skia::Pixmap> {
        let (mut list, mut scratch) = (onionskin_raster::DrawList::default(), Scratch::default());
        let area = Area::of_size(width, height);
        Painter::new(
            &mut list,
            super::Look::of_art(Matrix::IDENTITY),
            &Clip::new(area),
        )
        .group(&mut scratch, &self.root);
        scratch.engine.render(&list, area)
    }
}
