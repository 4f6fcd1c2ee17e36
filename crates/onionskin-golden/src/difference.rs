//! How two pictures of one size differ, and how much of that is allowed.

use std::fmt;

use image::{Rgba, RgbaImage};

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its left edge.
    pub x: u32,
    /// Its top edge.
    pub y: u32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}

impl Region {
    fn contains(self, x: u32, y: u32) -> bool {
        x >= self.x && x - self.x < self.width && y >= self.y && y - self.y < self.height
    }

    fn including(self, x: u32, y: u32) -> Self {
        let (left, top) = (self.x.min(x), self.y.min(y));
        let (right, bottom) = (
            (self.x + self.width).max(x + 1),
            (self.y + self.height).max(y + 1),
        );
        Self {
            x: left,
            y: top,
            width: right - left,
            height: bottom - top,
        }
    }
}

/// What a comparison lets pass. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Leeway {
    /// A pixel counts as different when a channel is off by more than this.
    pub levels: u8,
    /// A frame fails when more pixels than this are different.
    pub pixels: u32,
    pub ignored: Vec<Region>,
}

impl Leeway {
    pub fn is_exact(&self) -> bool {
        *self == Self::default()
    }

    /// For each pixel, how far off its worst channel is; 0 where that is allowed.
    pub fn errors(&self, expected: &RgbaImage, actual: &RgbaImage) -> Vec<u8> {
        let error = |((x, y, old), new): ((u32, u32, &Rgba<u8>), &Rgba<u8>)| {
            let worst = old
                .0
                .iter()
                .zip(new.0)
                .fold(0, |worst, (old, new)| old.abs_diff(new).max(worst));
            let counts =
                worst > self.levels && !self.ignored.iter().any(|region| region.contains(x, y));
            if counts { worst } else { 0 }
        };
        expected
            .enumerate_pixels()
            .zip(actual.pixels())
            .map(error)
            .collect()
    }

    pub fn accepts(&self, expected: &RgbaImage, actual: &RgbaImage) -> bool {
        let different = || {
            self.errors(expected, actual)
                .iter()
                .filter(|&&error| error > 0)
                .count()
        };
        expected.dimensions() == actual.dimensions()
            && (expected.as_raw() == actual.as_raw() || different() <= self.pixels as usize)
    }
}

/// How a frame differs from its expected picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// How many pixels differ.
    pub pixels: u32,
    /// The most that any channel is off by, out of 255.
    pub largest: u8,
    /// The smallest rectangle round the differing pixels.
    pub bounds: Region,
    /// The first pixel that is off by `largest`.
    pub worst: (u32, u32),
    /// That pixel's expected and actual RGBA.
    pub values: [[u8; 4]; 2],
    area: u32,
}

impl Difference {
    /// Sums up [`Leeway::errors`]. `None` if no pixel differs.
    pub(crate) fn of(errors: &[u8], expected: &RgbaImage, actual: &RgbaImage) -> Option<Self> {
        let width = expected.width();
        let different = || {
            (0..)
                .zip(errors)
                .filter(|(_, error)| **error > 0)
                .map(|(at, &error)| (at % width, at / width, error))
        };
        let (x, y, _) = different().next()?;
        let bounds = different().fold(
            Region {
                x,
                y,
                width: 1,
                height: 1,
            },
            |bounds, (x, y, _)| bounds.including(x, y),
        );
        let (x, y, largest) =
            different().reduce(|worst, next| if next.2 > worst.2 { next } else { worst })?;
        Some(Self {
            pixels: different().count() as u32,
            largest,
            bounds,
            worst: (x, y),
            values: [expected, actual].map(|picture| picture.get_pixel(x, y).0),
            area: errors.len() as u32,
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Region {
            x,
            y,
            width,
            height,
        } = self.bounds;
        let [expected, actual] = self.values.map(u32::from_be_bytes);
        let share = (f64::from(self.pixels) * 100.0 / f64::from(self.area)).max(0.01);
        write!(
            f,
            "{} off ({share:.2}%), by up to {}, within {width}x{height} at ({x}, {y})\n  \
             at ({}, {}) expected #{expected:08x}, got #{actual:08x}",
            counted(self.pixels as usize, "pixel"),
            counted(self.largest.into(), "level"),
            self.worst.0,
            self.worst.1,
        )
    }
}

/// `1 pixel`, `2 pixels`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The expected picture washed out to grey, with every differing pixel in full red however slight.
pub(crate) fn diff_picture(errors: &[u8], expected: &RgbaImage) -> RgbaImage {
    let mut picture = expected.clone();
    for (pixel, &error) in picture.pixels_mut().zip(errors) {
        let [r, g, b, a] = pixel.0.map(u32::from);
        let darkness = (255 - (r * 2 + g * 5 + b) / 8) * a / 255;
        let grey = (255 - darkness / 4) as u8;
        pixel.0 = if error > 0 {
            [255, 0, 64, 255]
        } else {
            [grey, grey, grey, 255]
        };
    }
    picture
}
