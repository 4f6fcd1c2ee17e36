//! `sequence.png`: every frame in one delta APNG.
//!
//! The file has the size of the largest frame; a smaller one sits at its top left.

use std::cell::RefCell;
use std::io::{self, Cursor, Write};
use std::rc::Rc;

use image::{RgbaImage, imageops};
use onionskin::Image;
use onionskin::output::ApngWriter;
use onionskin::run::AnyError;
use onionskin::tiny_skia::Pixmap;
use png::{BlendOp, ColorType, Transformations};

use super::Print;

/// Bytes that can be counted while the encoder owns them.
#[derive(Clone, Default)]
struct Tally(Rc<RefCell<Vec<u8>>>);

impl Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Encodes a sequence in memory, and gives up once it is over budget.
pub(crate) struct SequenceWriter {
    encoder: Option<ApngWriter<Tally>>,
    bytes: Tally,
    size: (u32, u32),
    seconds: f64,
    budget: u64,
}

impl SequenceWriter {
    pub fn new(prints: &[Print], fps: f64, budget: u64) -> Self {
        let size = prints.iter().fold((1, 1), |most, print| {
            (print.size.0.max(most.0), print.size.1.max(most.1))
        });
        let bytes = Tally::default();
        let fits = onionskin::limits::check_size(size.0, size.1).is_ok();
        let encoder = ApngWriter::new(bytes.clone(), size, prints.len() as u32)
            .ok()
            .filter(|_| fits);
        Self {
            encoder,
            bytes,
            size,
            seconds: 1.0 / fps,
            budget,
        }
    }

    pub fn add(&mut self, picture: &Pixmap) {
        let Some(encoder) = &mut self.encoder else {
            return;
        };
        let added = if (picture.width(), picture.height()) == self.size {
            encoder.add(picture, self.seconds).is_ok()
        } else {
            padded(picture, self.size)
                .is_some_and(|picture| encoder.add(&picture, self.seconds).is_ok())
        };
        if !added || self.bytes.0.borrow().len() as u64 > self.budget {
            self.encoder = None;
        }
    }

    /// The file, if it fits the budget.
    pub fn finish(self) -> Option<Vec<u8>> {
        self.encoder?.finish().ok()?;
        Some(self.bytes.0.take()).filter(|bytes| bytes.len() as u64 <= self.budget)
    }
}

fn padded(picture: &Pixmap, (width, height): (u32, u32)) -> Option<Pixmap> {
    let mut larger = Pixmap::new(width, height)?;
    let rows = picture.pixels().chunks(picture.width() as usize);
    for (to, from) in larger.pixels_mut().chunks_mut(width as usize).zip(rows) {
        to.get_mut(..from.len())?.copy_from_slice(from);
    }
    Some(larger)
}

/// Plays a sequence forwards.
pub(super) struct SequenceReader {
    reader: png::Reader<Cursor<Vec<u8>>>,
    canvas: RgbaImage,
    patch: Vec<u8>,
    frames_read: usize,
}

impl SequenceReader {
    pub fn new(file: Vec<u8>) -> Result<Self, AnyError> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        onionskin::limits::check_size(width, height)?;
        if reader.output_color_type().0 != ColorType::Rgba {
            return Err("it is not in colour".into());
        }
        let canvas = RgbaImage::new(width, height);
        Ok(Self {
            reader,
            patch: vec![0; canvas.len()],
            canvas,
            frames_read: 0,
        })
    }

    /// The picture at `place`, which is not before the last one asked for, cut to `size`.
    pub fn picture(
        &mut self,
        place: usize,
        (width, height): (u32, u32),
    ) -> Result<Image, AnyError> {
        while self.frames_read <= place {
            self.advance()?;
        }
        if self.canvas.dimensions() == (width, height) {
            return Ok(Image::from_rgba(&self.canvas)?);
        }
        Ok(Image::from_rgba(
            &imageops::crop_imm(&self.canvas, 0, 0, width, height).to_image(),
        )?)
    }

    fn advance(&mut self) -> Result<(), AnyError> {
        let patch = self.reader.next_frame(&mut self.patch)?;
        let control = self
            .reader
            .info()
            .frame_control
            .ok_or("it is not animated")?;
        let stride = self.canvas.width() as usize;
        let rows = self
            .canvas
            .as_chunks_mut::<4>()
            .0
            .chunks_mut(stride)
            .skip(control.y_offset as usize);
        for (row, changes) in rows.zip(self.patch[..patch.buffer_size()].chunks(patch.line_size)) {
            for (pixel, change) in row
                .iter_mut()
                .skip(control.x_offset as usize)
                .zip(changes.as_chunks().0)
            {
                // The writer blends only opaque and clear pixels; anything else fails the frame's hash.
                if control.blend_op == BlendOp::Source || change[3] > 0 {
                    *pixel = *change;
                }
            }
        }
        self.frames_read += 1;
        Ok(())
    }
}
