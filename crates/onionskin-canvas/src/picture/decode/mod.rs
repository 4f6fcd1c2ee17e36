//! Image files in, sRGB pixels out, turned and colour-corrected as a browser would.

#[cfg(feature = "jpeg")]
mod jpeg;
mod png;
#[cfg(feature = "color-management")]
mod profile;
mod tag;

use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat};
use tiny_skia::{IntSize, Pixmap};

use self::tag::ColorTag;
use crate::call::Origin;
use crate::error::Cause;
use crate::{Error, Image, file, limits};

/// A picture as its file stores it.
struct Stored {
    pixels: DynamicImage,
    orientation: Orientation,
    tag: Option<ColorTag>,
}

impl Image {
    /// Reads an image file; see [`decode`](Self::decode). Draw logs show it by its file name.
    ///
    /// # Errors
    /// If the file cannot be read or decoded. The error names it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(file::read(path, |bytes| Self::decode(&bytes))?.with_name(&name))
    }

    /// Decodes a PNG, JPEG, GIF, WebP or BMP file, taking the first frame of an animation, or with
    /// the `svg` feature an SVG file, which is then sharp at whatever scale it is drawn.
    ///
    /// EXIF orientation is applied, and colours are converted to sRGB where the file's tags say
    /// that they are something else.
    ///
    /// # Errors
    /// If the bytes are damaged or in another format, or declare a size that is over the
    /// [`limits`](crate::limits), which is checked before any pixel is decoded. Also if an SVG uses
    /// something that cannot be drawn; the error names it.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        match Self::decode_partly(bytes)? {
            (image, lacks) if lacks.is_empty() => Ok(image),
            (_, lacks) => {
                let cause = format!(
                    "it uses {}, which onionskin cannot draw; take that out, or save it as a PNG",
                    lacks.join(", ")
                );
                Err(Error::Image(cause.into()))
            }
        }
    }

    /// As [`decode`](Self::decode), but what an SVG uses that cannot be drawn is left out, and listed.
    ///
    /// # Errors
    /// If the bytes are damaged, in another format or too large.
    pub fn decode_partly(bytes: &[u8]) -> Result<(Self, Vec<String>), Error> {
        let mut text = bytes.iter().filter(|byte| byte.is_ascii_graphic());
        if text.next() == Some(&b'<') && image::guess_format(bytes).is_err() {
            #[cfg(feature = "svg")]
            return Self::of_svg(bytes);
            #[cfg(not(feature = "svg"))]
            return Err(needs_feature("SVG files", "svg"));
        }
        let image = Self {
            origin: Origin::of_file(bytes),
            ..Self::decode_pixels(bytes)?
        };
        Ok((image, Vec::new()))
    }

    pub(crate) fn decode_pixels(bytes: &[u8]) -> Result<Self, Error> {
        let Stored {
            mut pixels,
            orientation,
            tag,
        } = match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => png::decode(bytes)?,
            #[cfg(feature = "jpeg")]
            Ok(ImageFormat::Jpeg) => jpeg::decode(bytes)?,
            #[cfg(not(feature = "jpeg"))]
            Ok(ImageFormat::Jpeg) => return Err(needs_feature("JPEG files", "jpeg")),
            Ok(format @ ImageFormat::Gif) => other(bytes, format, "gif")?,
            Ok(format @ ImageFormat::WebP) => other(bytes, format, "webp")?,
            Ok(format @ ImageFormat::Bmp) => other(bytes, format, "bmp")?,
            _ => {
                return Err(Error::Image(
                    "it is not a PNG, JPEG, GIF, WebP, BMP or SVG file; save it as one of those"
                        .into(),
                ));
            }
        };
        pixels.apply_orientation(orientation);
        let (has_alpha, mut pixels) = (pixels.has_alpha(), pixels.into_rgba8());
        if let Some(tag) = tag {
            tag.convert(&mut pixels)?;
        }
        match IntSize::from_wh(pixels.width(), pixels.height()) {
            // Opaque pixels are premultiplied as they are.
            Some(size) if !has_alpha => Self::from_pixmap(
                Pixmap::from_vec(pixels.into_raw(), size)
                    .ok_or_else(|| damaged("too few samples"))?,
            ),
            _ => Self::from_rgba(&pixels),
        }
    }
}

/// Decodes a format that the `image` crate handles as a browser does.
fn other(bytes: &[u8], format: ImageFormat, feature: &str) -> Result<Stored, Error> {
    use image::ImageDecoder;

    if !format.reading_enabled() {
        return Err(needs_feature(
            &format!("{} files", feature.to_uppercase()),
            feature,
        ));
    }
    let mut reader = image::ImageReader::with_format(std::io::Cursor::new(bytes), format);
    let mut budget = image::Limits::no_limits();
    budget.max_alloc = Some(4 * limits::MAX_AREA);
    reader.limits(budget);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limits::check_size(width, height)?;
    Ok(Stored {
        tag: decoder.icc_profile().map_err(damaged)?.map(ColorTag::Icc),
        // Chromium reads EXIF orientation in JPEG and PNG files only.
        orientation: Orientation::NoTransforms,
        pixels: DynamicImage::from_decoder(decoder).map_err(damaged)?,
    })
}

fn orientation(exif: Option<&[u8]>) -> Orientation {
    exif.and_then(Orientation::from_exif_chunk)
        .unwrap_or(Orientation::NoTransforms)
}

#[derive(Debug, thiserror::Error)]
#[error("it is damaged ({}); export it again", .0.to_string().trim().trim_end_matches('.'))]
struct Damage(#[source] Cause);

pub(super) fn damaged(cause: impl Into<Cause>) -> Error {
    Error::Image(Damage(cause.into()).into())
}

fn needs_feature(what: &str, feature: &str) -> Error {
    Error::Image(format!("{what} need onionskin's `{feature}` feature").into())
}
