//! Coverage kept a byte a pixel: glyphs, shadows and clip paths.

use super::{DrawList, Shape, append};
use crate::Area;

/// Rows are padded with zeros to a multiple of this, so that they are added without a remainder.
const CHUNK: usize = 16;

/// Coverage over an area, from 0 (none) to 255 (all).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    area: Area,
    stride: usize,
    bytes: Vec<u8>,
}

/// A mask whose bytes are in [`DrawList::coverage`].
#[derive(Clone, Copy, Debug)]
pub struct MaskRef {
    /// The pixels that the bytes stand for, row by row.
    pub area: Area,
    /// The first of the bytes.
    pub start: usize,
}

impl Mask {
    /// A mask that covers nothing of `area`.
    pub fn new(area: Area) -> Self {
        let area = if area.is_empty() {
            Area::default()
        } else {
            area
        };
        let stride = area.width().next_multiple_of(CHUNK);
        Self {
            area,
            stride,
            bytes: vec![0; stride * area.height()],
        }
    }

    /// The pixels that the mask spans.
    #[inline]
    pub fn area(&self) -> Area {
        self.area
    }

    /// The memory that the mask holds, in bytes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The coverage of the pixel at `x`, `y` and the bytes that follow it.
    #[inline]
    pub fn from(&self, x: i32, y: i32) -> &[u8] {
        &self.bytes[self.index(x, y)..]
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes
            .chunks_exact(self.stride.max(1))
            .map(|row| &row[..self.area.width()])
    }

    /// The rows, top first, to change.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let width = self.area.width();
        self.bytes
            .chunks_exact_mut(self.stride.max(1))
            .map(move |row| &mut row[..width])
    }

    #[inline]
    pub(crate) fn tail_mut(&mut self, x: i32, y: i32) -> &mut [u8] {
        let index = self.index(x, y);
        &mut self.bytes[index..]
    }

    /// All the bytes and the length of a row. Call `clear_padding` after changing them.
    pub(crate) fn padded_rows_mut(&mut self) -> (&mut [u8], usize) {
        (&mut self.bytes, self.stride)
    }

    pub(crate) fn clear_padding(&mut self) {
        for row in self.bytes.chunks_exact_mut(self.stride.max(1)) {
            row[self.area.width()..].fill(0);
        }
    }

    /// Scales each pixel by the same one of `other`, which spans this mask.
    pub(crate) fn multiply(&mut self, other: &Self) {
        let Area { left, top, .. } = self.area;
        for (y, row) in (top..).zip(self.rows_mut()) {
            for (ours, &theirs) in row.iter_mut().zip(other.from(left, y)) {
                *ours = ((u16::from(*ours) * (u16::from(theirs) + 1)) >> 8) as u8;
            }
        }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.area.top) as usize * self.stride + (x - self.area.left) as usize
    }
}

impl DrawList {
    /// The area and shape of `masks` added together, each moved by the offset beside it.
    /// Those that miss `bounds` are left out.
    pub fn masks<'a>(
        &mut self,
        masks: impl Iterator<Item = (&'a Mask, i32, i32)> + Clone,
        bounds: Area,
    ) -> (Area, Shape) {
        let placed = masks
            .map(|(mask, dx, dy)| (mask, mask.area.moved(dx, dy)))
            .filter(|(_, area)| !area.intersect(bounds).is_empty());
        let all = placed
            .clone()
            .fold(Area::default(), |all, (_, area)| all.union(area));
        let (start, width) = (self.coverage.len(), all.width());
        self.coverage.resize(start + all.len() + CHUNK, 0);
        let sum = &mut self.coverage[start..];
        for (mask, area) in placed {
            let mut at = all.index(area.left, area.top);
            for row in mask
                .bytes
                .as_chunks::<CHUNK>()
                .0
                .chunks_exact(mask.stride / CHUNK)
            {
                for (total, more) in sum[at..at + mask.stride]
                    .as_chunks_mut::<CHUNK>()
                    .0
                    .iter_mut()
                    .zip(row)
                {
                    *total = std::array::from_fn(|i| total[i].saturating_add(more[i]));
                }
                at += width;
            }
        }
        self.held_bytes += all.len() + CHUNK + size_of::<MaskRef>();
        (
            all,
            Shape::Mask(append(&mut self.masks, MaskRef { area: all, start })),
        )
    }
}
