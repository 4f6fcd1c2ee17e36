//! The memory limit: copies the rows that a draw covers, blending nothing.

use std::hint::black_box;

use onionskin_benches::{Op, Paint, Player, Source, Sprites, Workload, whole};

/// Not a rasterizer, so its picture is not checked.
pub struct PlainCopy {
    width: usize,
    canvas: Vec<[u8; 4]>,
    one_row: Vec<[u8; 4]>,
    sprites: Sprites,
}

impl PlainCopy {
    /// Takes the workloads whose draws are all unscaled rectangles on whole pixels.
    pub fn new(work: &Workload) -> Option<Self> {
        let is_plain = |op: &Op| match *op {
            Op::Clear => true,
            Op::Blit(..) => work.source == Source::Atlas,
            Op::FillRect(rect) => whole(rect).is_some(),
            _ => false,
        };
        let state = work.state;
        let unstyled = matches!(state.paint, Paint::Solid(_)) && state.effect.is_none();
        let [width, height] = work.size.map(|length| length as usize);
        (unstyled && work.ops().all(is_plain)).then(|| Self {
            width,
            canvas: vec![[1; 4]; width * height],
            one_row: vec![[2; 4]; width],
            sprites: work.sprites(),
        })
    }
}

impl Player for PlainCopy {
    fn play(&mut self, batch: &[Op]) {
        let stride = self.width;
        for &op in batch {
            match op {
                // The least that a whole frame can cost is writing each of its rows once.
                Op::Clear => {
                    for row in self.canvas.chunks_mut(stride) {
                        row.copy_from_slice(&self.one_row);
                    }
                    break;
                }
                Op::Blit(cell, [x, y]) => {
                    let image = &self.sprites.images[cell];
                    let rows = self.canvas[y as usize * stride + x as usize..].chunks_mut(stride);
                    let source = image.data().as_chunks().0.chunks(image.width() as usize);
                    for (row, source) in rows.zip(source) {
                        row[..source.len()].copy_from_slice(source);
                    }
                }
                Op::FillRect(rect) => {
                    let [x, y, width, height] = rect.map(|value| value as usize);
                    for row in self.canvas[y * stride + x..]
                        .chunks_mut(stride)
                        .take(height)
                    {
                        row[..width].copy_from_slice(&self.one_row[..width]);
                    }
                }
                _ => unreachable!("{op:?} was declined"),
            }
        }
        black_box(&self.canvas);
    }

    fn picture(&mut self) -> Vec<u8> {
        self.canvas.as_flattened().to_vec()
    }
}
