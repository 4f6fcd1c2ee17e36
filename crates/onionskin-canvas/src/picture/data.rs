//! Between tiny-skia's premultiplied pixels and `image`'s straight ones.

use image::RgbaImage;
use onionskin_raster::effect;
use tiny_skia::Pixmap;

use crate::{Error, limits};

/// A copy of `pixmap` with straight alpha. [`Image::from_rgba`](crate::Image::from_rgba) gives the
/// same premultiplied bytes back.
pub fn to_rgba_image(pixmap: &Pixmap) -> RgbaImage {
    let mut straight = RgbaImage::new(pixmap.width(), pixmap.height());
    effect::unpremultiply(pixmap.data().as_chunks().0, straight.as_chunks_mut().0);
    straight
}

pub(super) fn premultiplied(straight: &RgbaImage) -> Result<Pixmap, Error> {
    let mut pixmap = limits::new_pixmap(straight.width(), straight.height())?;
    effect::premultiply(straight.as_chunks().0, pixmap.data_mut().as_chunks_mut().0);
    Ok(pixmap)
}
