//! Finds the exact palette of a picture that has at most 256 colours.

use super::Pixel;

const SLOTS: usize = 1024;

/// A picture as palette indices, with the colours in order of first appearance.
pub(super) struct Indexed {
    pub colors: Vec<Pixel>,
    pub indices: Vec<u8>,
}

/// An open-addressed map from colour to palette index.
struct Table {
    slots: [Option<(u32, u8)>; SLOTS],
    colors: Vec<Pixel>,
}

impl Table {
    fn index_of(&mut self, color: Pixel) -> Option<u8> {
        let key = u32::from_le_bytes(color);
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize;
        loop {
            match self.slots[slot] {
                Some((known, index)) if known == key => return Some(index),
                Some(_) => slot = (slot + 1) % SLOTS,
                None => {
                    let index = u8::try_from(self.colors.len()).ok()?;
                    self.colors.push(color);
                    self.slots[slot] = Some((key, index));
                    return Some(index);
                }
            }
        }
    }

    fn index_row(&mut self, row: &[Pixel], indices: &mut [u8]) -> Option<()> {
        // Flat stretches are the rule in drawn pictures, and take one look-up for the whole block.
        const BLOCK: usize = 16;
        for (pixels, indices) in row.chunks(BLOCK).zip(indices.chunks_mut(BLOCK)) {
            if pixels
                .iter()
                .fold(true, |flat, pixel| flat & (*pixel == pixels[0]))
            {
                indices.fill(self.index_of(pixels[0])?);
            } else {
                for (&pixel, index) in pixels.iter().zip(indices) {
                    *index = self.index_of(pixel)?;
                }
            }
        }
        Some(())
    }
}

/// Indexes `pixels`, or gives up at the 257th colour.
pub(super) fn index(pixels: &[Pixel], width: usize) -> Option<Indexed> {
    let mut table = Table {
        slots: [None; SLOTS],
        colors: Vec::new(),
    };
    let mut indices = vec![0; pixels.len()];
    for start in (0..pixels.len()).step_by(width) {
        let row = &pixels[start..start + width];
        if start > 0 && row == &pixels[start - width..start] {
            indices.copy_within(start - width..start, start);
        } else {
            table.index_row(row, &mut indices[start..start + width])?;
        }
    }
    Some(Indexed {
        colors: table.colors,
        indices,
    })
}
