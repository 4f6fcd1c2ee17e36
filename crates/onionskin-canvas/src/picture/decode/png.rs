//! PNG, with Chromium's reading of its colour chunks.

use image::{DynamicImage, ImageBuffer};
use png::{ColorType, Info, Transformations};

use super::{ColorTag, Stored, damaged, orientation};
use crate::{Error, limits};

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, Error> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    limits::check_size(width, height)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let pixels = match reader.next_frame(&mut samples).map_err(damaged)?.color_type {
        ColorType::GrayscaleAlpha => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8)
        }
        _ => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8),
    };
    Ok(Stored {
        pixels: pixels.ok_or_else(|| damaged("too few samples"))?,
        orientation: orientation(reader.info().exif_metadata.as_deref()),
        tag: color_tag(reader.info()),
    })
}

/// The chunk that counts, or `None` if the samples are to be used as stored.
fn color_tag(info: &Info) -> Option<ColorTag> {
    if let Some(code) = info.coding_independent_code_points {
        return Some(ColorTag::Cicp {
            primaries: code.color_primaries,
            transfer: code.transfer_function,
        });
    }
    if let Some(profile) = &info.icc_profile {
        return Some(ColorTag::Icc(profile.to_vec()));
    }
    let gamma = info
        .gama_chunk
        .filter(|_| info.srgb.is_none())?
        .into_value();
    let primaries = info
        .chrm_chunk
        .map(|c| [c.white, c.red, c.green, c.blue].map(|(x, y)| [x.into_value(), y.into_value()]));
    // Within 5% of 1/2.2 is how older programs said "sRGB".
    let means_srgb = primaries.is_none() && (0.95..=1.05).contains(&(gamma * 2.2));
    (gamma > 0.0 && !means_srgb).then_some(ColorTag::Gamma { gamma, primaries })
}
