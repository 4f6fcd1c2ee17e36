//! A canvas as a JPEG or WebP file.

use image::{ExtendedColorType, ImageError};

use crate::{Context, Error};

/// # Other file formats
impl Context {
    /// The canvas as a JPEG file's bytes, at a `quality` from 1 to 100; a browser's default is 92.
    /// What is transparent is shown over black, as in a browser.
    ///
    /// # Errors
    /// If the quality is out of range.
    #[cfg(feature = "jpeg")]
    pub fn to_jpeg(&self, quality: u8) -> Result<Vec<u8>, Error> {
        if !(1..=100).contains(&quality) {
            return Err(Error::OutOfRange {
                what: "a JPEG's quality",
                value: quality.into(),
                range: "from 1 to 100",
            });
        }
        // Premultiplied colour is the picture over black.
        let (pixmap, mut file) = (self.pixmap(), Vec::new());
        let pixels = pixmap.data().as_chunks().0.iter();
        let rgb: Vec<[u8; 3]> = pixels.map(|&[r, g, b, _]| [r, g, b]).collect();
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, quality)
            .encode(
                rgb.as_flattened(),
                pixmap.width(),
                pixmap.height(),
                ExtendedColorType::Rgb8,
            )
            .map_err(failed)?;
        Ok(file)
    }

    /// The canvas as a lossless WebP file's bytes.
    ///
    /// # Errors
    /// If a side is longer than the format's 16,384 pixels.
    #[cfg(feature = "webp")]
    pub fn to_webp(&self) -> Result<Vec<u8>, Error> {
        const LONGEST: u32 = 1 << 14;
        let (pixmap, mut file) = (self.pixmap(), Vec::new());
        let (width, height) = (pixmap.width(), pixmap.height());
        if width.max(height) > LONGEST {
            return Err(Error::OutOfRange {
                what: "the longer side of a WebP file",
                value: width.max(height).into(),
                range: "at most 16384",
            });
        }
        let pixels = crate::encode::straight_pixels(pixmap);
        image::codecs::webp::WebPEncoder::new_lossless(&mut file)
            .encode(
                pixels.as_flattened(),
                width,
                height,
                ExtendedColorType::Rgba8,
            )
            .map_err(failed)?;
        Ok(file)
    }
}

fn failed(error: ImageError) -> Error {
    Error::Encode(error.into())
}
