//! Pixels in and out: image data, and a canvas as a file.

use image::ImageBuffer;
use onionskin::{Context, Error};

use crate::bindings::call::{Answer, Call, Function};
use crate::script::Value;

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
    Ok(Value::Undefined)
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
    outcome.map(|()| Value::Undefined)
}

/// A canvas as a file of the MIME type `format`, or else a PNG. A JPEG has a `quality` from 0 to 1.
/// `data` is the premultiplied pixels, and `raw` is those with blue first.
pub fn encode(canvas: &Context, format: &str, quality: f64) -> Result<Vec<u8>, Error> {
    let pixels = || canvas.pixmap().data();
    let blue_first = |&[red, green, blue, alpha]: &[u8; 4]| [blue, green, red, alpha];
    match format {
        "image/jpeg" => canvas.to_jpeg(((quality * 100.0).round() as u8).clamp(1, 100)),
        "image/webp" => canvas.to_webp(),
        "data" => Ok(pixels().to_vec()),
        "raw" => Ok((pixels()
            .as_chunks()
            .0
            .iter()
            .map(blue_first)
            .collect::<Vec<_>>())
        .into_flattened()),
        _ => Ok(canvas.to_png()),
    }
}

/// `encodeCanvas(canvas, format, quality)` returns nothing for a canvas with no pixels.
fn encode_canvas(call: &Call<'_>) -> Answer {
    let (surface, format, quality) = (call.awake_canvas(0)?, call.text(1)?, call.number(2)?);
    if !surface.has_pixels() {
        return Ok(Value::Undefined);
    }
    let bytes = encode(&surface.context.borrow(), &format, quality);
    bytes
        .map(Value::Bytes)
        .map_err(|error| call.dom_error("EncodingError", &error.to_string()))
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("getPixels", 4, get_pixels),
    ("putPixels", 4, put_pixels),
    ("encodeCanvas", 3, encode_canvas),
];
