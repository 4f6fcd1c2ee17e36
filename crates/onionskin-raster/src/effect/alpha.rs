//! Between premultiplied and straight alpha. Premultiplying undoes unpremultiplying exactly.

use fearless_simd::prelude::*;
use tiny_skia::Pixmap;

use crate::kernel::blend::premultiplied;
use crate::kernel::lanes::{Lanes, lanes, load, load_partly, store, store_partly, to_channels};
use crate::level::dispatch;
use crate::{Area, Level, Mask, Pixel};

/// Writes `straight` to `premultiplied`, which is as long.
pub fn premultiply(straight: &[Pixel], premultiplied: &mut [Pixel]) {
    dispatch!(Level::in_use().simd, simd => convert::<_, true>(simd, straight, premultiplied));
}

/// Writes `premultiplied` to `straight`, which is as long.
#[inline]
pub fn unpremultiply(premultiplied: &[Pixel], straight: &mut [Pixel]) {
    // Games probe one pixel at a time.
    if let ([pixel @ [.., 255]], [to]) = (premultiplied, &mut *straight) {
        return *to = *pixel;
    }
    unpremultiply_any(premultiplied, straight);
}

fn unpremultiply_any(premultiplied: &[Pixel], straight: &mut [Pixel]) {
    dispatch!(Level::in_use().simd, simd => convert::<_, false>(simd, premultiplied, straight));
}

#[inline(always)]
fn convert<S: Simd, const MULTIPLY: bool>(simd: S, from: &[Pixel], to: &mut [Pixel]) {
    let (n, length) = (lanes::<S>(), from.len().min(to.len()));
    if length < n {
        return store_partly::<S>(converted::<S, MULTIPLY>(load_partly(simd, from)), to);
    }
    // The last vector overlaps the one before it.
    for at in (0..length).step_by(n).map(|at| at.min(length - n)) {
        store::<S>(
            converted::<S, MULTIPLY>(load(simd, &from[at..], 0)),
            &mut to[at..],
            0,
        );
    }
}

#[inline(always)]
fn converted<S: Simd, const MULTIPLY: bool>(pixels: Lanes<S>) -> Lanes<S> {
    if pixels.simd_ge(0xff00_0000).all_true() {
        pixels
    } else if MULTIPLY {
        premultiplied::<S>(pixels)
    } else {
        divide::<S>(pixels)
    }
}

#[inline(always)]
fn divide<S: Simd>(pixels: Lanes<S>) -> Lanes<S> {
    let [red, green, blue, alpha] = to_channels::<S>(pixels);
    let factor = S::f32s::splat(pixels.token(), 255.0) / alpha.max(1.0);
    let mut straight = pixels & 0xff00_0000;
    for (channel, shift) in [(red, 0), (green, 8), (blue, 16)] {
        straight |= (channel * factor + 0.5)
            .to_int::<S::i32s>()
            .min(255)
            .bitcast::<Lanes<S>>()
            << shift;
    }
    straight
}

/// The alpha of `pixmap`, which stands for `area`.
pub fn alpha_mask(pixmap: &Pixmap, area: Area) -> Mask {
    let mut mask = Mask::new(area);
    let rows = pixmap.data().as_chunks::<4>().0.chunks_exact(area.width());
    for (bytes, pixels) in mask.rows_mut().zip(rows) {
        for (byte, pixel) in bytes.iter_mut().zip(pixels) {
            *byte = (u32::from_le_bytes(*pixel) >> 24) as u8;
        }
    }
    mask
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_pair() -> impl Iterator<Item = (u8, u8)> {
        (0..=255).flat_map(|alpha| (0..=255).map(move |value| (value, alpha)))
    }

    #[test]
    fn premultiplying_rounds_to_nearest() {
        let straight: Vec<Pixel> = every_pair()
            .map(|(value, alpha)| [value, 0, 255, alpha])
            .collect();
        let mut result = straight.clone();
        premultiply(&straight, &mut result);
        for ((value, alpha), pixel) in every_pair().zip(result) {
            let nearest = (f64::from(value) * f64::from(alpha) / 255.0).round() as u8;
            assert_eq!(pixel, [nearest, 0, alpha, alpha]);
        }
    }

    #[test]
    fn every_premultiplied_pixel_survives_the_round_trip() {
        let pixels: Vec<Pixel> = every_pair()
            .map(|(value, alpha)| [value.min(alpha), 0, alpha, alpha])
            .collect();
        let (mut straight, mut back) = (pixels.clone(), pixels.clone());
        unpremultiply(&pixels, &mut straight);
        premultiply(&straight, &mut back);
        assert_eq!(back, pixels);
    }
}
