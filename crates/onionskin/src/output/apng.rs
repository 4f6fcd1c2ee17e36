//! Lossless animated PNGs that store only what changes from frame to frame.

use std::io::{self, Write};

use onionskin_canvas::internal::{Scanlines, start_png};
use png::{BlendOp, ColorType, FrameControl, chunk};
use tiny_skia::Pixmap;

use super::Pixel;
use super::patch::{Patch, Previous};
use super::workers::Workers;
use crate::Area;

const LEVEL: u32 = 7;

/// Writes a looping delta APNG, encoding on all threads.
pub(super) struct ApngWriter<W: Write> {
    writer: png::Writer<W>,
    workers: Workers<(FrameControl, Vec<u8>)>,
    previous: Previous,
    /// Numbers the control and data chunks together.
    sequence: u32,
}

impl<W: Write> ApngWriter<W> {
    /// Starts an animation of exactly `frames` frames, each of `size` pixels.
    pub fn new(out: W, size: (u32, u32), frames: u32) -> io::Result<Self> {
        let mut writer = start_png(out, size, ColorType::Rgba).map_err(plain)?;
        let plays_for_ever = 0;
        writer
            .write_chunk(
                chunk::acTL,
                [frames, plays_for_ever]
                    .map(u32::to_be_bytes)
                    .as_flattened(),
            )
            .map_err(plain)?;
        Ok(Self {
            writer,
            workers: Workers::new(),
            previous: Previous::default(),
            sequence: 0,
        })
    }

    /// Adds a frame that shows for `seconds`, and is as the last one outside `changed`.
    pub fn add(&mut self, picture: &Pixmap, changed: Area, seconds: f64) -> io::Result<()> {
        let patch = self.previous.step(picture, changed);
        let done = self
            .workers
            .push(picture, move || encode(&patch(), seconds));
        done.map_or(Ok(()), |done| self.write(done))
    }

    /// Writes the waiting frames and ends the file.
    pub fn finish(mut self) -> io::Result<()> {
        while let Some(done) = self.workers.pop() {
            self.write(done)?;
        }
        self.writer.finish().map_err(plain)
    }

    fn write(&mut self, (mut control, stream): (FrameControl, Vec<u8>)) -> io::Result<()> {
        let is_first = self.sequence == 0;
        control.sequence_number = self.sequence;
        let mut framed = Vec::new();
        control.encode(&mut framed).map_err(plain)?;
        // `encode` wraps the fields in a length, a type and a checksum, which `write_chunk` adds too.
        self.writer
            .write_chunk(chunk::fcTL, &framed[8..framed.len() - 4])
            .map_err(plain)?;
        self.sequence += 1;
        if is_first {
            return self.writer.write_chunk(chunk::IDAT, &stream).map_err(plain);
        }
        let numbered = [&self.sequence.to_be_bytes(), &stream[..]].concat();
        self.sequence += 1;
        self.writer
            .write_chunk(chunk::fdAT, &numbered)
            .map_err(plain)
    }
}

fn encode(patch: &Patch, seconds: f64) -> (FrameControl, Vec<u8>) {
    let compress = |pixels: &[Pixel]| {
        Scanlines {
            samples: pixels.as_flattened(),
            stride: patch.width as usize * 4,
            pixel_size: 4,
        }
        .compress(LEVEL)
    };
    // Clearing unchanged pixels pays when they are the greater part, and breaks up patterns when not.
    let changed = patch.changed.iter().filter(|&&changed| changed).count();
    let overlay = (changed * 8 < patch.pixels.len())
        .then(|| patch.overlay())
        .flatten();
    let (blend_op, stream) = match overlay {
        Some(overlay) => (BlendOp::Over, compress(&overlay)),
        None => (BlendOp::Source, compress(&patch.pixels)),
    };
    // 3,600 is a multiple of every usual frame rate; long delays take a coarser unit.
    let delay_den = if seconds < 18.0 { 3600 } else { 1 };
    let control = FrameControl {
        x_offset: patch.left,
        y_offset: patch.top,
        width: patch.width,
        height: patch.height,
        delay_num: ((seconds * f64::from(delay_den)).round() as u16).max(1),
        delay_den,
        blend_op,
        ..FrameControl::default()
    };
    (control, stream)
}

/// Unwraps the system's own error, whose message is the one a user can act on.
fn plain(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
