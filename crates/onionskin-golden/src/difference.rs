//! How two pictures of one size differ, and how much of that is allowed.

use std::fmt;

use image::{Rgba, RgbaImage};
use onionskin::Area;

use crate::wording::counted;

/// What a comparison lets pass. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Leeway {
    /// A pixel counts as different when a channel is off by more than this.
    pub levels: u8,
    /// A frame fails when more pixels than this are different.
    pub pixels: u32,
    pub ignored: Vec<Area>,
}

impl Leeway {
    pub fn is_exact(&self) -> bool {
        *self == Self::default()
    }

    /// For each pixel of either picture, how far off its worst channel is; 0 where that is allowed.
    pub fn errors(&self, expected: &RgbaImage, actual: &RgbaImage) -> Errors {
        let width = expected.width().max(actual.width()) as usize;
        let height = expected.height().max(actual.height());
        let mut levels = vec![0; width * height as usize];
        for (y, errors) in (0..).zip(levels.chunks_mut(width.max(1))) {
            let [old, new] = [expected, actual].map(|picture| row(picture, y));
            if old == new {
                continue;
            }
            for (error, (old, new)) in errors.iter_mut().zip(old.iter().zip(new)) {
                let worst = (0..4).fold(0, |worst, c| old[c].abs_diff(new[c]).max(worst));
                *error = if worst > self.levels { worst } else { 0 };
            }
            for area in self
                .ignored
                .iter()
                .filter(|it| it.contains(it.left, y as i32))
            {
                let columns = errors.iter_mut().skip(area.left as usize);
                columns.take(area.width()).for_each(|error| *error = 0);
            }
            errors[old.len().min(new.len())..old.len().max(new.len())].fill(255);
        }
        Errors { levels, width }
    }

    pub fn accepts(&self, expected: &RgbaImage, actual: &RgbaImage) -> bool {
        let different = || count_nonzero(&self.errors(expected, actual).levels);
        expected.dimensions() == actual.dimensions()
            && (expected.as_raw() == actual.as_raw() || different() <= self.pixels)
    }
}

/// A row's pixels; none if the picture has no such row.
fn row(picture: &RgbaImage, y: u32) -> &[[u8; 4]] {
    let width = picture.width() as usize;
    let pixels = picture.as_chunks().0.get(y as usize * width..);
    pixels
        .and_then(|rest| rest.get(..width))
        .unwrap_or_default()
}

fn count_nonzero(levels: &[u8]) -> u32 {
    levels.iter().map(|&level| u32::from(level > 0)).sum()
}

/// How far off each pixel is, row by row, over an area that holds both pictures.
pub(crate) struct Errors {
    pub levels: Vec<u8>,
    pub width: usize,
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
    pub bounds: Area,
    /// The first pixel that is off by `largest`.
    pub worst: (u32, u32),
    /// That pixel's expected and actual RGBA.
    pub values: [[u8; 4]; 2],
    area: u32,
}

impl Difference {
    /// Sums up `errors`. `None` if no pixel differs.
    pub(crate) fn of(errors: &Errors, expected: &RgbaImage, actual: &RgbaImage) -> Option<Self> {
        let (mut pixels, mut bounds, mut worst) = (0, Area::default(), (0, 0, 0));
        for (y, levels) in (0..).zip(errors.levels.chunks(errors.width.max(1))) {
            let largest = levels.iter().fold(0, |most, &level| level.max(most));
            if largest == 0 {
                continue;
            }
            pixels += count_nonzero(levels);
            let left = levels.iter().position(|&level| level > 0)? as i32;
            let right = levels.iter().rposition(|&level| level > 0)? as i32 + 1;
            bounds = bounds.union(Area::new(left, y as i32, right, y as i32 + 1));
            if largest > worst.2 {
                worst = (
                    levels.iter().position(|&level| level == largest)? as u32,
                    y,
                    largest,
                );
            }
        }
        let (x, y, largest) = worst;
        let value = |picture: &RgbaImage| picture.get_pixel_checked(x, y).map_or([0; 4], |it| it.0);
        (pixels > 0).then(|| Self {
            pixels,
            largest,
            bounds,
            worst: (x, y),
            values: [expected, actual].map(value),
            area: errors.levels.len() as u32,
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = (self.bounds.left, self.bounds.top);
        let (width, height) = (self.bounds.width(), self.bounds.height());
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

/// The expected picture washed out to grey, with every differing pixel in full red however slight.
pub(crate) fn diff_picture(errors: &Errors, expected: &RgbaImage) -> RgbaImage {
    let height = errors.levels.len() / errors.width;
    RgbaImage::from_fn(errors.width as u32, height as u32, |x, y| {
        let pixel = expected.get_pixel_checked(x, y).map_or([0; 4], |it| it.0);
        let [r, g, b, a] = pixel.map(u32::from);
        let darkness = (255 - (r * 2 + g * 5 + b) / 8) * a / 255;
        let grey = (255 - darkness / 4) as u8;
        Rgba(
            match errors.levels[y as usize * errors.width + x as usize] {
                0 => [grey, grey, grey, 255],
                _ => [255, 0, 64, 255],
            },
        )
    })
}
