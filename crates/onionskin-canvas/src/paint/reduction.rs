//! The smaller copies from which Chromium draws an `<img>` at half its size or less.
//!
//! It cuts out the source rectangle, averages that down by a power of two, and only then filters
//! bilinearly. A canvas or a bitmap as the source gets no such copy.

use std::sync::Arc;

use onionskin_raster::{Area, Bitmap, Blend, Clip, DrawList};
use tiny_skia::IntRect;

use super::{Look, Painter, Scratch};
use crate::matrix::all_finite;
use crate::picture::{Reduction, Reductions};
use crate::{Matrix, SmoothingQuality};

/// If `bitmap` is reduced enough when it is drawn by `numbers` under `transform`, the copy to draw
/// and the eight numbers to draw it with.
pub(super) fn reduced_copy(
    scratch: &mut Scratch,
    (bitmap, reductions): (&Bitmap, &Reductions),
    numbers: [f64; 8],
    transform: Matrix,
) -> Option<(Arc<Bitmap>, [f64; 8])> {
    let key = reduction_for(bitmap, numbers, transform)?;
    let [sx, sy, sw, sh, dx, dy, dw, dh] = numbers;
    let [left, top, width, height, to_width, to_height] = key.map(f64::from);
    let (across, down) = (to_width / width, to_height / height);
    let (sx, sy) = ((sx - left) * across, (sy - top) * down);
    Some((
        reductions.get_or_make(bitmap, key, || reduce(scratch, bitmap, key))?,
        [sx, sy, sw * across, sh * down, dx, dy, dw, dh],
    ))
}

/// Which copy that is, if any.
#[inline]
pub(super) fn reduction_for(
    bitmap: &Bitmap,
    numbers: [f64; 8],
    transform: Matrix,
) -> Option<Reduction> {
    let ([sx, sy, sw, sh, _, _, dw, dh], scales) = (numbers, transform.scales());
    let span = |at: f64, size: f64, side: i32| {
        // Casts round down and stop at 0.
        let (start, far) = (at.min(at + size) as u32, at.max(at + size));
        let end = (far as u32).saturating_add((f64::from(far as u32) < far).into());
        (start, end.min(side as u32).saturating_sub(start))
    };
    let ((left, width), (top, height)) = (
        span(sx, sw, bitmap.area().right),
        span(sy, sh, bitmap.area().bottom),
    );
    let shown = [
        f64::from(width) * (scales[0] * dw / sw).abs(),
        f64::from(height) * (scales[1] * dh / sh).abs(),
    ];
    // Most draws are settled without rounding.
    if shown[0] >= f64::from(width / 2 + 2) || !all_finite(numbers) {
        return None;
    }
    let least = Some(shown.map(|side| side.round() as u32)).filter(|least| !least.contains(&0))?;
    let size_at = |level: u32| [width, height].map(|side| side.div_ceil(1 << level));
    let size = (1..16)
        .map(size_at)
        .take_while(|size| size[0] >= least[0] && size[1] >= least[1])
        .last()?;
    Some([left, top, width, height, size[0], size[1]])
}

fn reduce(
    scratch: &mut Scratch,
    bitmap: &Bitmap,
    [left, top, width, height, to_width, to_height]: Reduction,
) -> Option<Arc<Bitmap>> {
    let part =
        bitmap
            .pixmap()
            .clone_rect(IntRect::from_xywh(left as i32, top as i32, width, height)?)?;
    let look = Look {
        transform: Matrix::IDENTITY,
        alpha: 1.0,
        blend: Blend::SourceOver,
        smoothing: true,
        quality: SmoothingQuality::Medium,
    };
    let (mut list, area) = (DrawList::default(), Area::of_size(to_width, to_height));
    let numbers = [0, 0, width, height, 0, 0, to_width, to_height].map(f64::from);
    Painter::new(&mut list, look, &Clip::new(area)).image(
        scratch,
        &Arc::new(Bitmap::new(part)),
        numbers,
        None,
    );
    Some(Arc::new(Bitmap::new(scratch.engine.render(&list, area)?)))
}
