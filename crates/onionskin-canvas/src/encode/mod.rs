//! Encodes one picture as a PNG, in the smallest colour type that holds it exactly.

mod palette;
mod scanlines;

use std::borrow::Cow;
use std::io::Write;

use image::RgbaImage;
use onionskin_raster::{Pixel, effect};
use png::{BitDepth, ColorType, chunk};
use tiny_skia::{IntSize, Pixmap};

use palette::Indexed;
use scanlines::STRETCH;
pub use scanlines::Scanlines;

/// The text chunk by which a later run knows a frame file as one that it may replace.
pub const SIGNATURE: &[u8] = b"Software\0onionskin";
const LEVEL: u32 = 3;

/// A PNG file of `picture`. The same pixels always give the same bytes.
pub fn encode_png(picture: &Pixmap) -> Vec<u8> {
    encode_premultiplied(picture, STRETCH)
}

/// The same in one stretch, which is up to a quarter quicker, for a file that is not meant for Git.
pub(crate) fn encode_png_at_once(picture: &Pixmap) -> Vec<u8> {
    encode_premultiplied(picture, usize::MAX)
}

fn encode_premultiplied(picture: &Pixmap, stretch: usize) -> Vec<u8> {
    let size = (picture.width(), picture.height());
    // No two premultiplied colours have one straight colour, so only the palette needs converting.
    let indexed =
        palette::index(picture.data().as_chunks().0, size.0 as usize).and_then(|indexed| {
            let palette = IntSize::from_wh(indexed.colors.len() as u32, 1)?;
            let palette = Pixmap::from_vec(indexed.colors.into_flattened(), palette)?;
            Some(Indexed {
                colors: straight_pixels(&palette).into_owned(),
                ..indexed
            })
        });
    indexed.map_or_else(
        || encode_true_color(&straight_pixels(picture), size, stretch),
        |indexed| encode_indexed(&indexed, size, stretch),
    )
}

/// As [`encode_png`], for pixels with straight alpha. Gives `None` for a picture with no pixels.
pub fn encode_rgba_png(picture: &RgbaImage) -> Option<Vec<u8>> {
    let (width, height) = picture.dimensions();
    let pixels = &picture.as_chunks().0[..width as usize * height as usize];
    (!pixels.is_empty()).then(|| match palette::index(pixels, width as usize) {
        Some(indexed) => encode_indexed(&indexed, (width, height), STRETCH),
        None => encode_true_color(pixels, (width, height), STRETCH),
    })
}

/// The pixels with straight alpha, borrowed when premultiplying changed none.
pub fn straight_pixels(picture: &Pixmap) -> Cow<'_, [Pixel]> {
    let pixels = picture.data().as_chunks().0;
    if every_alpha(pixels, |alpha| (alpha == 0) | (alpha == 255)) {
        Cow::Borrowed(pixels)
    } else {
        let mut straight = vec![Pixel::default(); pixels.len()];
        effect::unpremultiply(pixels, &mut straight);
        Cow::Owned(straight)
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

fn encode_indexed(indexed: &Indexed, size: (u32, u32), stretch: usize) -> Vec<u8> {
    encode(
        &indexed.indices,
        size,
        ColorType::Indexed,
        &indexed.colors,
        stretch,
    )
}

fn encode_true_color(pixels: &[Pixel], size: (u32, u32), stretch: usize) -> Vec<u8> {
    if every_alpha(pixels, |alpha| alpha == 255) {
        encode(
            without_alpha(pixels).as_flattened(),
            size,
            ColorType::Rgb,
            &[],
            stretch,
        )
    } else {
        encode(pixels.as_flattened(), size, ColorType::Rgba, &[], stretch)
    }
}

fn encode(
    samples: &[u8],
    (width, height): (u32, u32),
    color: ColorType,
    colors: &[Pixel],
    stretch: usize,
) -> Vec<u8> {
    let pixel_size = color.samples();
    let stream = Scanlines {
        samples,
        stride: width as usize * pixel_size,
        pixel_size,
    }
    .compress_in(stretch, LEVEL);
    let mut file = Vec::with_capacity(stream.len() + 1200);
    let mut write = || {
        let mut writer = start_png(&mut file, (width, height), color)?;
        if color == ColorType::Indexed {
            writer.write_chunk(chunk::PLTE, without_alpha(colors).as_flattened())?;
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

fn without_alpha(pixels: &[Pixel]) -> Vec<[u8; 3]> {
    pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect()
}

/// Writes the header and the signature.
pub fn start_png<W: Write>(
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
