//! The three box blurs that stand for a Gaussian in the Filter Effects standard, and in Chromium.
//!
//! A box is a running sum of differences, so three are a third-order running sum of a few rows
//! added and taken away. The cost does not depend on the radius, and nothing is rounded until the end.

use fearless_simd::prelude::*;
use tiny_skia::Pixmap;

use super::transpose::transpose;
use crate::kernel::lanes::{MOST_LANES, lanes, narrow, widen};
use crate::level::dispatch;
use crate::{Level, Mask};

/// A blur of one strength. Everything outside a picture counts as transparent.
#[derive(Clone, Copy, Debug)]
pub struct Blur {
    /// The width of the first two boxes. The third is the same or one more, whichever is odd.
    window: usize,
}

impl Blur {
    /// The largest standard deviation, which is also Chromium's. More blurs no further.
    pub const MOST: f64 = 532.0;

    /// The blur with this standard deviation in pixels; `None` if that would change nothing.
    pub fn new(deviation: f64) -> Option<Self> {
        let widths_per_deviation = 0.75 * std::f64::consts::TAU.sqrt();
        let window = (deviation.min(Self::MOST) * widths_per_deviation + 0.5) as usize;
        (window > 1).then_some(Self { window })
    }

    /// How many pixels the blur spreads each way.
    pub fn reach(self) -> i32 {
        ((2 * self.window + (self.window | 1) - 3) / 2) as i32
    }

    /// Blurs `pixmap`.
    pub fn pixmap(self, level: Level, pixmap: &mut Pixmap) {
        let width = pixmap.width() as usize;
        self.both_ways::<4>(level, pixmap.data_mut(), width);
    }

    /// Blurs `mask`.
    pub fn mask(self, level: Level, mask: &mut Mask) {
        let (bytes, stride) = mask.padded_rows_mut();
        self.both_ways::<1>(level, bytes, stride);
        mask.clear_padding();
    }

    fn both_ways<const CHANNELS: usize>(self, level: Level, bytes: &mut [u8], width: usize) {
        if bytes.is_empty() {
            return;
        }
        let (size, height) = (bytes.len(), bytes.len() / CHANNELS / width);
        let mut blurred = vec![0; size + MOST_LANES];
        for columns in [width, height] {
            dispatch!(level.simd, simd => self.downwards(simd, bytes, &mut blurred, columns * CHANNELS));
            dispatch!(level.simd, simd => transpose::<_, CHANNELS>(simd, &blurred[..size], bytes, columns));
        }
    }

    /// Blurs each column of `from` into `to`, which has room for a vector more.
    #[inline(always)]
    fn downwards<S: Simd>(self, simd: S, from: &[u8], to: &mut [u8], width: usize) {
        let (box_width, last_width, reach) = (self.window, self.window | 1, self.reach() as usize);
        let (height, n) = (from.len() / width, lanes::<S>());
        // The whole sum outgrows 32 bits for wide boxes, so it is kept in two halves of 16 bits' weight.
        let share = 1.0 / (box_width * box_width * last_width) as f32;
        let zero = S::i32s::splat(simd, 0);
        let mut sums = vec![[zero; 4]; width.div_ceil(n)];
        // Rows are read in whole vectors, so the last ones come from a copy with room after it.
        let (span, roomy) = (
            width + MOST_LANES,
            height.saturating_sub(MOST_LANES.div_ceil(width)),
        );
        let mut last = from[roomy * width..].to_vec();
        last.resize(last.len() + span, 0);
        for y in 0..height + reach {
            let row = |back: usize| match y.wrapping_sub(back).min(height) {
                y if y < roomy => &from[y * width..][..span],
                y => &last[(y - roomy) * width..][..span],
            };
            let added = [row(0), row(2 * box_width), row(box_width + last_width)];
            let taken = [
                row(2 * box_width + last_width),
                row(last_width),
                row(box_width),
            ];
            // What is written too early, or past the end of a row, is written again.
            let out = &mut to[y.saturating_sub(reach) * width..][..span];
            for (x, [first, second, low, high]) in (0..).step_by(n).zip(&mut sums) {
                *first += weigh(simd, added, x) - weigh(simd, taken, x);
                *second += *first;
                *low += *second;
                *high += *low >> 16;
                *low &= 0xffff;
                let total = high.to_float::<S::f32s>() * 65536.0 + low.to_float::<S::f32s>();
                let bytes = narrow::<S>((total * share + 0.5).to_int::<S::i32s>().bitcast());
                out[x..x + n].copy_from_slice(&bytes[..n]);
            }
        }
    }
}

/// The first two of `rows` and twice the third, at column `x`.
#[inline(always)]
fn weigh<S: Simd>(simd: S, [a, b, c]: [&[u8]; 3], x: usize) -> S::i32s {
    let at = x..x + MOST_LANES;
    (widen(simd, &a[at.clone()]) + widen(simd, &b[at.clone()]) + (widen(simd, &c[at]) << 1))
        .bitcast()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Area;

    #[test]
    fn an_edge_blurs_as_in_chromium() {
        let chromium: [(f64, &[u8]); 3] = [
            (1.0, &[0, 0, 0, 0, 21, 85, 170, 234, 255, 255]),
            (1.5, &[0, 0, 0, 9, 38, 94, 161, 217, 246, 255]),
            (2.0, &[0, 3, 13, 32, 64, 105, 150, 191, 223, 242]),
        ];
        for (deviation, expected) in chromium {
            let mut mask = Mask::new(Area::of_size(37, 41));
            mask.rows_mut().for_each(|row| row[6..].fill(255));
            Blur::new(deviation)
                .unwrap()
                .mask(Level::in_use(), &mut mask);
            assert_eq!(&mask.from(0, 20)[..10], expected, "deviation {deviation}");
        }
    }

    #[test]
    fn the_widest_blur_leaves_the_middle_of_a_plain_as_it_was() {
        let blur = Blur::new(1e9).unwrap();
        let (height, width) = (2 * blur.reach() as usize + 1, 3);
        let mut blurred = vec![0; height * width + MOST_LANES];
        dispatch!(Level::in_use().simd, simd => blur.downwards(simd, &vec![255; height * width], &mut blurred, width));
        assert_eq!(blurred[height / 2 * width..][..width], [255; 3]);
        assert_eq!(blurred[..width], [128; 3]);
    }
}
