//! JPEG, decoded by the same instructions on every machine.

use image::RgbImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{ColorTag, Stored, damaged, orientation};
use crate::{Error, limits};

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, Error> {
    // The decoder's SIMD routines are not promised to round as its plain ones do.
    let options = DecoderOptions::default()
        .set_use_unsafe(false)
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder
        .info()
        .map_or((0, 0), |info| (info.width.into(), info.height.into()));
    limits::check_size(width, height)?;
    let pixels = RgbImage::from_raw(width, height, decoder.decode().map_err(damaged)?);
    Ok(Stored {
        pixels: pixels.ok_or_else(|| damaged("too few samples"))?.into(),
        orientation: orientation(decoder.exif().map(Vec::as_slice)),
        tag: decoder.icc_profile().map(ColorTag::Icc),
    })
}
