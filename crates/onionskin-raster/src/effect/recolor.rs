//! Colour matrices, which all the CSS colour filters come down to.

use fearless_simd::prelude::*;
use tiny_skia::Pixmap;

use crate::kernel::lanes::{from_channels, lanes, load_partly, store_partly, to_channels};
use crate::kernel::mix::straight;
use crate::level::dispatch;
use crate::{Level, Pixel};

/// Makes each of red, green and blue its row of `matrix` times the straight red, green, blue and
/// 1, held between 0 and 1, and scales alpha by `opacity`.
pub fn recolor(level: Level, pixmap: &mut Pixmap, matrix: &[[f32; 4]; 3], opacity: f32) {
    let pixels = pixmap.data_mut().as_chunks_mut().0;
    dispatch!(level.simd, simd => apply(simd, pixels, matrix, opacity));
}

#[inline(always)]
fn apply<S: Simd>(simd: S, pixels: &mut [Pixel], matrix: &[[f32; 4]; 3], opacity: f32) {
    for pixels in pixels.chunks_mut(lanes::<S>()) {
        let before = to_channels::<S>(load_partly(simd, pixels));
        let [red, green, blue] = straight::<S>(before);
        let mut after = [before[3] * opacity; 4];
        for (channel, &[a, b, c, offset]) in after.iter_mut().zip(matrix) {
            *channel *= red * a + green * b + blue * c + offset;
        }
        store_partly::<S>(from_channels::<S>(after), pixels);
    }
}
