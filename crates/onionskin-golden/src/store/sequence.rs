//! Reads `sequence.png`, the delta APNG in which format 1 kept every frame.
//!
//! The file has the size of the largest frame; a smaller one sits at its top left.

use std::io::Cursor;
use std::sync::Arc;

use image::RgbaImage;
use onionskin::Image;
use onionskin::run::AnyError;
use onionskin::tiny_skia::{IntRect, Pixmap};
use png::{BlendOp, ColorType, Transformations};

/// Plays a sequence forwards.
pub(super) struct SequenceReader {
    reader: png::Reader<Cursor<Arc<[u8]>>>,
    canvas: Pixmap,
    /// The part of it that was last asked for.
    part: Option<Image>,
    patch: Vec<u8>,
    frames_read: usize,
}

impl SequenceReader {
    pub fn new(file: Arc<[u8]>) -> Result<Self, AnyError> {
        // Deflate packs at most about a thousand to one, and a pixel takes at least a bit.
        let most_pixels = file.len() as u64 * 1032 * 8;
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        onionskin::limits::check_size(width, height)?;
        if u64::from(width) * u64::from(height) > most_pixels {
            return Err("it is too short for its size".into());
        }
        if reader.output_color_type().0 != ColorType::Rgba {
            return Err("it is not in colour".into());
        }
        let canvas = Pixmap::new(width, height).ok_or("it has no pixels")?;
        Ok(Self {
            reader,
            patch: vec![0; canvas.data().len()],
            canvas,
            part: None,
            frames_read: 0,
        })
    }

    pub fn can_reach(&self, place: usize) -> bool {
        self.frames_read <= place + 1
    }

    /// The picture at `place`, cut to `size`.
    pub fn picture(
        &mut self,
        place: usize,
        (width, height): (u32, u32),
    ) -> Result<&Image, AnyError> {
        while self.frames_read <= place {
            self.advance()?;
        }
        let part =
            IntRect::from_xywh(0, 0, width, height).and_then(|area| self.canvas.clone_rect(area));
        Ok(self
            .part
            .insert(Image::from_pixmap(part.ok_or("a frame has no pixels")?)?))
    }

    fn advance(&mut self) -> Result<(), AnyError> {
        let info = self.reader.next_frame(&mut self.patch)?;
        let control = self
            .reader
            .info()
            .frame_control
            .ok_or("it is not animated")?;
        let straight = self.patch[..info.buffer_size()].to_vec();
        let straight = RgbaImage::from_raw(info.width, info.height, straight);
        let patch = Image::from_rgba(&straight.ok_or("a frame is cut short")?)?;
        let changes = patch.pixmap().pixels().chunks(info.width as usize);
        let stride = self.canvas.width() as usize;
        let rows = self.canvas.pixels_mut().chunks_mut(stride);
        for (row, changes) in rows.skip(control.y_offset as usize).zip(changes) {
            for (pixel, change) in row.iter_mut().skip(control.x_offset as usize).zip(changes) {
                // The writer blends only opaque and clear pixels; anything else fails the frame's hash.
                if control.blend_op == BlendOp::Source || change.alpha() > 0 {
                    *pixel = *change;
                }
            }
        }
        self.frames_read += 1;
        Ok(())
    }
}
