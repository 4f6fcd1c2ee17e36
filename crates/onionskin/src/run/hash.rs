//! The hash of a frame. It is made of hashes of squares, so that only what changed is read again.

use tiny_skia::Pixmap;
use twox_hash::XxHash3_64;

use crate::{Area, Changes, Image};

/// The side of a square. Goldens store these hashes, so it never changes.
const SIDE: usize = 32;

/// Identifies a picture by its size and pixels.
///
/// The picture is cut into squares of 32 pixels from its top left corner, and each square's
/// premultiplied RGBA bytes are hashed, row by row, with XXH3-64. The result is the XXH3-64 of those
/// hashes, little-endian and in reading order, with `width << 32 | height` as its seed.
pub fn frame_hash(picture: &Pixmap) -> u64 {
    let all = Area::of_size(picture.width(), picture.height());
    FrameHasher::default().rehash(picture, &[all])
}

/// Hashes the frames of one run, reading only the squares that may have changed.
#[derive(Default)]
pub struct FrameHasher {
    squares: Vec<[u8; 8]>,
    changes: Changes,
    changed: Area,
    hash: u64,
}

impl FrameHasher {
    /// The [`frame_hash`] of `image`.
    pub fn hash(&mut self, image: &Image) -> u64 {
        let areas: Vec<Area> = self.changes.since_last(image).collect();
        self.rehash(image.pixmap(), &areas)
    }

    fn rehash(&mut self, pixmap: &Pixmap, areas: &[Area]) -> u64 {
        let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
        self.changed = areas.iter().copied().fold(Area::default(), Area::union);
        if areas.is_empty() {
            return self.hash;
        }
        let columns = width.div_ceil(SIDE);
        self.squares.resize(columns * height.div_ceil(SIDE), [0; 8]);
        let mut square = [0; SIDE * SIDE * 4];
        let squares = |from: i32, to: i32| from as usize / SIDE..(to as usize).div_ceil(SIDE);
        for area in areas {
            for row in squares(area.top, area.bottom) {
                let band = &pixmap.data()
                    [row * SIDE * width * 4..height.min((row + 1) * SIDE) * width * 4];
                for column in squares(area.left, area.right) {
                    let pixels = gather(band, width, column * SIDE, &mut square);
                    self.squares[row * columns + column] =
                        XxHash3_64::oneshot(pixels).to_le_bytes();
                }
            }
        }
        let size = (width as u64) << 32 | height as u64;
        self.hash = XxHash3_64::oneshot_with_seed(size, self.squares.as_flattened());
        self.hash
    }

    /// An area outside which the last picture was as the one before it.
    pub fn changed(&self) -> Area {
        self.changed
    }
}

/// Copies out of `band` the square that starts at the column `left`.
#[inline]
fn gather<'a>(band: &[u8], width: usize, left: usize, square: &'a mut [u8]) -> &'a [u8] {
    let rows = band.chunks_exact(width * 4);
    let (count, length) = (rows.len(), (width - left).min(SIDE) * 4);
    if length == SIDE * 4 {
        // A length that is known here makes each copy a few vector moves.
        for (to, row) in square
            .as_chunks_mut::<{ SIDE * 4 }>()
            .0
            .iter_mut()
            .zip(rows)
        {
            to.copy_from_slice(&row[left * 4..][..SIDE * 4]);
        }
    } else {
        for (to, row) in square.chunks_exact_mut(length).zip(rows) {
            to.copy_from_slice(&row[left * 4..]);
        }
    }
    &square[..count * length]
}
