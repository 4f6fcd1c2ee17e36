//! Seeded sprite sheets with a stated share of clear, opaque and partly covered pixels.

use std::f64::consts::PI;

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tiny_skia::{ColorU8, IntRect, Pixmap};

use crate::Point;

/// The same numbers on every run.
pub(crate) struct Random(Xoshiro256StarStar);

impl Random {
    pub(crate) fn new() -> Self {
        Self(Xoshiro256StarStar::seed_from_u64(1))
    }

    pub(crate) fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    pub(crate) fn below(&mut self, end: usize) -> usize {
        (self.unit() * end as f64) as usize
    }

    /// A point in a square round the origin.
    pub(crate) fn around(&mut self, side: f64) -> Point {
        [side; 2].map(|side| (self.unit() - 0.5) * side)
    }
}

/// How a cell's alpha is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// Every pixel is opaque.
    Opaque,
    /// A blob with a hard edge: 45% clear, 55% opaque.
    CutOut,
    /// A blob with a soft edge: 45% clear, 50% opaque.
    Soft,
    /// Every pixel is partly transparent.
    Translucent,
}

impl Alpha {
    /// The alpha at a point, measured in cell widths from the cell's middle.
    fn at(self, x: f64, y: f64, variant: usize) -> u8 {
        let lobes = (3 + variant % 3) as f64;
        let wobble = 1.0 + 0.1 * libm::sin(libm::atan2(y, x) * lobes + variant as f64);
        // The share of the cell that the blob through this point covers.
        let area = PI * (x * x + y * y) / (wobble * wobble);
        match self {
            Self::Opaque => 255,
            Self::CutOut => u8::from(area < 0.55) * 255,
            Self::Soft => ((0.55 - area) / 0.05 * 255.0) as u8,
            Self::Translucent => (220.0 - area * 90.0) as u8,
        }
    }
}

/// A sheet of textured cells of one size, four to a row, and where they are.
pub(crate) fn sheet([width, height]: [u32; 2], alphas: &[Alpha]) -> (Pixmap, Vec<IntRect>) {
    let count = alphas.len() as u32;
    let columns = count.min(4);
    let mut sheet = Pixmap::new(width * columns, height * count.div_ceil(4)).expect("some cells");
    let mut random = Random::new();
    for (at, pixel) in (0..).zip(sheet.pixels_mut()) {
        let (x, y) = (at % (width * columns), at / (width * columns));
        let index = (y / height * columns + x / width) as usize;
        let Some(alpha) = alphas.get(index) else {
            continue;
        };
        let (x, y) = (f64::from(x % width) + 0.5, f64::from(y % height) + 0.5);
        let alpha = alpha.at(
            x / f64::from(width) - 0.5,
            y / f64::from(height) - 0.5,
            index,
        );
        let [red, green, blue] = [x * 0.21, y * 0.17, (x + y) * 0.06].map(|phase| {
            (140.0 + 90.0 * libm::sin(phase + index as f64 * 1.7) + random.unit() * 20.0) as u8
        });
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    let cell = |index| {
        let (x, y) = (index % columns * width, index / columns * height);
        IntRect::from_xywh(x as i32, y as i32, width, height).expect("a cell with an area")
    };
    (sheet, (0..count).map(cell).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soft_sprites_are_45_percent_clear_and_50_percent_opaque() {
        let (sheet, _) = sheet([32, 32], &[Alpha::Soft; 8]);
        let percent = |alpha| {
            let matching = sheet.pixels().iter().filter(|p| p.alpha() == alpha);
            (matching.count() as f64 / (8.0 * 32.0 * 32.0) * 100.0).round()
        };
        assert_eq!([percent(0), percent(255)], [45.0, 50.0]);
    }
}
