//! Pixels in and out: image data, and a canvas as a PNG or JPEG file.

use image::codecs::jpeg::JpegEncoder;
use image::{ImageBuffer, Rgb, RgbImage};
use onionskin::output::encode_png;
use onionskin::tiny_skia::Pixmap;

use crate::engine::{Answer, Call, Function, Reply};

/// About how many bytes are read at a time, so that a whole canvas is not held twice.
const STRIP_BYTES: usize = 1 << 16;

/// `getPixels(bytes, width, x, y)` fills `bytes`.
fn get_pixels(call: &Call<'_>) -> Answer {
    let [width, x, y] = call.numbers(1)?.map(|number| number as i32);
    let row_bytes = 4 * width.max(1) as usize;
    let rows = STRIP_BYTES.div_ceil(row_bytes);
    let outcome = call.with_context(|context| {
        call.with_bytes(0, |bytes| {
            for (index, strip) in bytes.chunks_mut(rows * row_bytes).enumerate() {
                let (top, height) = (
                    y.saturating_add((index * rows) as i32),
                    strip.len() / row_bytes,
                );
                let pixels = context.get_image_data(x, top, width, height as i32)?;
                strip[..pixels.len()].copy_from_slice(&pixels);
            }
            Ok(())
        })
    })??;
    outcome.map_err(|error: onionskin::Error| call.throw(&error))?;
    Ok(Reply::UNDEFINED)
}

/// `putPixels(bytes, width, x, y, ...dirty rectangle)`.
fn put_pixels(call: &Call<'_>) -> Answer {
    let [width, x, y] = call.numbers(1)?.map(|number| number as i32);
    let dirty = (call.count() > 4)
        .then(|| call.numbers::<4>(4))
        .transpose()?;
    let dirty = dirty.map_or((0, 0, i32::MAX, i32::MAX), |dirty| {
        dirty.map(|number| number as i32).into()
    });
    let mut outcome = Ok(());
    call.change(|context| {
        outcome = call.with_bytes(0, |bytes| {
            let height = (bytes.len() / 4).checked_div(width as usize).unwrap_or(0);
            if let Some(pixels) = ImageBuffer::from_raw(width as u32, height as u32, &*bytes) {
                context.put_image_data_dirty(&pixels, x, y, dirty);
            }
        });
    })?;
    outcome.map(|()| Reply::UNDEFINED)
}

/// Premultiplied colour is the picture over black, which is what a JPEG of a canvas shows.
fn encode_jpeg(pixmap: &Pixmap, quality: f64) -> image::ImageResult<Vec<u8>> {
    let over_black = RgbImage::from_fn(pixmap.width(), pixmap.height(), |x, y| {
        Rgb(pixmap
            .pixel(x, y)
            .map_or([0; 3], |pixel| [pixel.red(), pixel.green(), pixel.blue()]))
    });
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, (quality * 100.0).round() as u8)
        .encode_image(&over_black)?;
    Ok(bytes)
}

/// `encodeCanvas(canvas, jpegQuality?)` returns nothing for a canvas with no pixels.
fn encode(call: &Call<'_>) -> Answer {
    let (surface, quality) = (call.awake_canvas(0)?, call.get::<Option<f64>>(1)?);
    let context = surface.context.borrow();
    if context.width() == 0 || context.height() == 0 {
        return Ok(Reply::UNDEFINED);
    }
    let bytes = quality.map_or_else(
        || Ok(encode_png(context.pixmap())),
        |quality| encode_jpeg(context.pixmap(), quality),
    );
    call.reply(
        call.buffer(&bytes.map_err(|error| call.dom_error("EncodingError", &error.to_string()))?)?,
    )
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("getPixels", 4, get_pixels),
    ("putPixels", 4, put_pixels),
    ("encodeCanvas", 2, encode),
];
