//! Says whether a picture looks like one from another rasterizer, such as a browser's.
//!
//! Two correct rasterizers differ a little along edges and hardly at all elsewhere, so each pixel's
//! allowance grows with the contrast around it. Pictures are alike when
//!
//! - at most 0.5% of the edge pixels (or 2) are off by more than 3 plus a quarter of that contrast, and
//! - the error summed over the edges is at most 3% of their summed contrast.
//!
//! Goldens never use this: it is for checking a port against the page that it came from.

use std::fmt;
use std::str::FromStr;

use image::RgbaImage;

/// A pixel with more contrast than this around it is on an edge.
const EDGE_CONTRAST: u16 = 16;

/// How close two pictures must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Every premultiplied pixel is equal.
    Exact,
    /// Edges may differ a little.
    Like,
    /// Both pictures are blurred first and the limits are wider: for text, and edges painted many times.
    Loose,
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "exact" => Ok(Self::Exact),
            "like" => Ok(Self::Like),
            "loose" => Ok(Self::Loose),
            _ => Err(format!(
                "`{name}` is not a way to compare; use exact, like or loose"
            )),
        }
    }
}

/// A verdict, which displays as the figures behind it.
#[derive(Clone, Debug)]
pub struct Likeness {
    /// Whether the pictures are close enough.
    pub alike: bool,
    figures: String,
}

impl fmt::Display for Likeness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.figures)
    }
}

/// Compares `actual` with `reference`, whose edges set the allowance.
pub fn compare(reference: &RgbaImage, actual: &RgbaImage, mode: Mode) -> Likeness {
    let ((width, height), (found_width, found_height)) =
        (reference.dimensions(), actual.dimensions());
    if (width, height) != (found_width, found_height) {
        let figures = format!("size {found_width}x{found_height}, expected {width}x{height}");
        return Likeness {
            alike: false,
            figures,
        };
    }
    let (mut expected, mut got) = (premultiplied(reference), premultiplied(actual));
    if mode == Mode::Exact || expected.is_empty() {
        let different = expected
            .chunks(4)
            .zip(got.chunks(4))
            .filter(|(a, b)| a != b)
            .count();
        return Likeness {
            alike: different == 0,
            figures: format!("{different} pixels differ"),
        };
    }

    let width = width as usize;
    let mut contrast = worst_channel(
        &around(&expected, width, 4, u16::max),
        &around(&expected, width, 4, u16::min),
    );
    let (divisor, slope, most_drift) = if mode == Mode::Loose {
        (9.0, 0.15, 0.04)
    } else {
        (1.0, 0.25, 0.03)
    };
    if mode == Mode::Loose {
        contrast = around(&contrast, width, 1, u16::max);
        [expected, got] = [expected, got].map(|samples| around(&samples, width, 4, |a, b| a + b));
    }

    let (mut off, mut edges, mut edge_error, mut edge_contrast, mut largest) =
        (0, 0, 0.0, 0.0, 0.0_f64);
    for (&error, &contrast) in worst_channel(&expected, &got).iter().zip(&contrast) {
        let error = f64::from(error) / divisor;
        off += usize::from(error > 3.0 + f64::from(contrast) * slope);
        largest = largest.max(error);
        if contrast > EDGE_CONTRAST {
            edges += 1;
            edge_error += error;
            edge_contrast += f64::from(contrast);
        }
    }
    let allowed = (edges / 200).max(2);
    let drift = if edges > 0 {
        edge_error / edge_contrast
    } else {
        0.0
    };
    Likeness {
        alike: off <= allowed && drift <= most_drift,
        figures: format!(
            "{off} pixels off ({allowed} allowed), edge error {:.1}%, largest {largest:.0}",
            drift * 100.0
        ),
    }
}

fn premultiplied(picture: &RgbaImage) -> Vec<u16> {
    let scale = |pixel: &[u8; 4]| {
        let [r, g, b, a] = pixel.map(u16::from);
        [
            (r * a + 127) / 255,
            (g * a + 127) / 255,
            (b * a + 127) / 255,
            a,
        ]
    };
    picture
        .as_chunks()
        .0
        .iter()
        .map(scale)
        .collect::<Vec<_>>()
        .into_flattened()
}

/// The largest difference among each pixel's four channels.
fn worst_channel(a: &[u16], b: &[u16]) -> Vec<u16> {
    let worst =
        |(a, b): (&[u16; 4], &[u16; 4])| (0..4).fold(0, |worst, c| a[c].abs_diff(b[c]).max(worst));
    a.as_chunks()
        .0
        .iter()
        .zip(b.as_chunks().0)
        .map(worst)
        .collect()
}

/// Combines each sample with those of the eight pixels round it; the picture's edge repeats.
fn around(
    samples: &[u16],
    width: usize,
    channels: usize,
    combine: impl Fn(u16, u16) -> u16,
) -> Vec<u16> {
    let along = |line: &[u16], step: usize, out: &mut Vec<u16>| {
        let padded = [&line[..step], line, &line[line.len() - step..]].concat();
        let triples = padded.iter().zip(line).zip(&padded[2 * step..]);
        out.extend(triples.map(|((&before, &here), &after)| combine(combine(before, here), after)));
    };
    let (mut across, mut both) = (Vec::new(), Vec::new());
    for row in samples.chunks(width * channels) {
        along(row, channels, &mut across);
    }
    along(&across, width * channels, &mut both);
    both
}
