//! Filters and deflates rows of samples into the stream that PNG and APNG chunks carry.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// The stream comes to a whole byte after each this many. Rows that two pictures share then mostly
/// give the same bytes, which Git stores once, for about 0.3% more in each file.
pub(super) const STRETCH: usize = 64 << 10;

/// PNG's filter types, by their numbers in the format.
#[derive(Clone, Copy)]
enum Filter {
    None = 0,
    Up = 2,
    Paeth = 4,
}

/// Rows of `stride` bytes, of pixels of `pixel_size` bytes.
#[derive(Clone, Copy)]
pub struct Scanlines<'a> {
    /// The rows, one after another.
    pub samples: &'a [u8],
    /// The bytes in a row.
    pub stride: usize,
    /// The bytes in a pixel.
    pub pixel_size: usize,
}

impl Scanlines<'_> {
    /// The zlib stream of the rows at compression `level`.
    pub fn compress(self, level: u32) -> Vec<u8> {
        self.compress_in(STRETCH, level)
    }

    /// The same, coming to a whole byte after each `stretch`.
    pub(super) fn compress_in(self, stretch: usize, level: u32) -> Vec<u8> {
        let rows = 0..self.samples.len() / self.stride;
        deflate(&self.filtered(rows, self.best_filter()), stretch, level)
    }

    /// Sprites and flat shapes repeat exactly and pack best unfiltered; gradients and resampled
    /// images need prediction. A sixteenth of the rows, packed both ways, tells which this is.
    fn best_filter(self) -> Filter {
        if self.pixel_size == 1 {
            return Filter::None;
        }
        let height = self.samples.len() / self.stride;
        let sample = (0..height).filter(|y| (y + 64 - height.min(64) / 2) % 64 < 4);
        let size = |filter| deflate(&self.filtered(sample.clone(), filter), STRETCH, 2).len();
        if size(Filter::Paeth) < size(Filter::None) {
            Filter::Paeth
        } else {
            Filter::None
        }
    }

    fn filtered(self, rows: impl Iterator<Item = usize>, filter: Filter) -> Vec<u8> {
        let row_at = |y: usize| &self.samples[y * self.stride..][..self.stride];
        let mut out = Vec::with_capacity(rows.size_hint().0 * (self.stride + 1));
        for y in rows {
            let row = row_at(y);
            match (y.checked_sub(1).map(row_at), filter) {
                (Some(above), _) if above == row => {
                    out.push(Filter::Up as u8);
                    out.resize(out.len() + self.stride, 0);
                }
                (Some(above), Filter::Paeth) => {
                    out.push(Filter::Paeth as u8);
                    push_paeth(&mut out, row, above, self.pixel_size);
                }
                _ => {
                    out.push(Filter::None as u8);
                    out.extend_from_slice(row);
                }
            }
        }
        out
    }
}

fn push_paeth(out: &mut Vec<u8>, row: &[u8], above: &[u8], pixel_size: usize) {
    const BLOCK: usize = 128;
    out.extend(
        row[..pixel_size]
            .iter()
            .zip(above)
            .map(|(byte, up)| byte.wrapping_sub(*up)),
    );
    for start in (pixel_size..row.len()).step_by(BLOCK) {
        let with_left = start - pixel_size..row.len().min(start + BLOCK);
        let (row, above) = (&row[with_left.clone()], &above[with_left]);
        // Where nothing changes from the row above, as in most of a chart, that is the prediction.
        if row == above {
            out.resize(out.len() + row.len() - pixel_size, 0);
            continue;
        }
        let here = row[pixel_size..].iter().zip(&above[pixel_size..]);
        let before = row.iter().zip(above);
        out.extend(
            here.zip(before)
                .map(|((byte, &up), (&left, &corner))| byte.wrapping_sub(paeth(left, up, corner))),
        );
    }
}

/// Whichever neighbour is nearest to `left + up - corner`.
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (across, down) = (
        i16::from(up) - i16::from(corner),
        i16::from(left) - i16::from(corner),
    );
    let (to_left, to_up, to_corner) = (across.abs(), down.abs(), (across + down).abs());
    let other = if to_up <= to_corner { up } else { corner };
    if to_left <= to_up.min(to_corner) {
        left
    } else {
        other
    }
}

fn deflate(bytes: &[u8], stretch: usize, level: u32) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(level));
    let written = bytes
        .chunks(stretch)
        .enumerate()
        .try_for_each(|(index, stretch)| {
            if index > 0 {
                encoder.flush()?;
            }
            encoder.write_all(stretch)
        });
    written
        .and_then(|()| encoder.finish())
        .expect("writing to memory cannot fail")
}
