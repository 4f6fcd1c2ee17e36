//! Encodes one picture as a PNG, in the smallest colour type that holds it exactly.

use std::borrow::Cow;
use std::io::Write;

use image::RgbaImage;
use png::{BitDepth, ColorType, chunk};
use tiny_skia::Pixmap;

use super::scanlines::Scanlines;
use super::{Pixel, palette};

/// The text chunk by which a later run knows a frame file as one that it may replace.
pub(super) const SIGNATURE: &[u8] = b"Software\0onionskin";
const LEVEL: u32 = 3;

/// A PNG file of `picture`. The same pixels always give the same bytes.
pub fn encode_png(picture: &Pixmap) -> Vec<u8> {
    encode(&straight_pixels(picture), picture.width(), picture.height())
}

/// As [`encode_png`], for pixels with straight alpha. Gives `None` for a picture with no pixels.
pub fn encode_rgba_png(picture: &RgbaImage) -> Option<Vec<u8>> {
    let (width, height) = picture.dimensions();
    let pixels = &picture.as_chunks().0[..width as usize * height as usize];
    (!pixels.is_empty()).then(|| encode(pixels, width, height))
}

/// The pixels with straight alpha, borrowed when premultiplying changed none.
pub(super) fn straight_pixels(picture: &Pixmap) -> Cow<'_, [Pixel]> {
    let pixels = picture.data().as_chunks().0;
    if every_alpha(pixels, |alpha| (alpha == 0) | (alpha == 255)) {
        Cow::Borrowed(pixels)
    } else {
        Cow::Owned(crate::to_rgba_image(picture).as_chunks().0.to_vec())
    }
}

/// Tests whole blocks without branching, so that the loop is vectorised.
fn every_alpha(pixels: &[Pixel], test: impl Fn(u32) -> bool) -> bool {
    pixels.chunks(1024).all(|block| {
        block.iter().fold(true, |all, &pixel| {
            all & test(u32::from_le_bytes(pixel) >> 24)
        })
    })
}

fn encode(pixels: &[Pixel], width: u32, height: u32) -> Vec<u8> {
    let compress = |samples: &[u8], pixel_size: usize| {
        Scanlines {
            samples,
            stride: width as usize * pixel_size,
            pixel_size,
        }
        .compress(LEVEL)
    };
    let (color, colors, stream) = if let Some(indexed) = palette::index(pixels, width as usize) {
        (
            ColorType::Indexed,
            indexed.colors,
            compress(&indexed.indices, 1),
        )
    } else if every_alpha(pixels, |alpha| alpha == 255) {
        (
            ColorType::Rgb,
            Vec::new(),
            compress(without_alpha(pixels).as_flattened(), 3),
        )
    } else {
        (
            ColorType::Rgba,
            Vec::new(),
            compress(pixels.as_flattened(), 4),
        )
    };

    let mut file = Vec::with_capacity(stream.len() + 1200);
    let mut write = || {
        let mut writer = start_png(&mut file, (width, height), color)?;
        if color == ColorType::Indexed {
            writer.write_chunk(chunk::PLTE, without_alpha(&colors).as_flattened())?;
        }
        if let Some(last) = colors.iter().rposition(|color| color[3] < 255) {
            let alphas: Vec<u8> = colors[..=last].iter().map(|color| color[3]).collect();
            writer.write_chunk(chunk::tRNS, &alphas)?;
        }
        for part in stream.chunks(1 << 30) {
            writer.write_chunk(chunk::IDAT, part)?;
        }
        writer.finish()
    };
    write().expect("a picture with pixels can be written to memory");
    file
}

pub(super) fn without_alpha(pixels: &[Pixel]) -> Vec<[u8; 3]> {
    pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect()
}

/// Writes the header and the signature.
pub(super) fn start_png<W: Write>(
    out: W,
    (width, height): (u32, u32),
    color: ColorType,
) -> Result<png::Writer<W>, png::EncodingError> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(color);
    encoder.set_depth(BitDepth::Eight);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(chunk::tEXt, SIGNATURE)?;
    Ok(writer)
}
