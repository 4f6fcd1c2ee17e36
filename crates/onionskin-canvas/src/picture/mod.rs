//! Pictures to draw from.

mod data;
mod decode;
mod reduction;

use std::fmt;
use std::sync::Arc;

use image::RgbaImage;
use onionskin_raster::Bitmap;
use tiny_skia::Pixmap;

pub use data::to_rgba_image;

use crate::{Error, Warning, limits};

/// A picture that does not change. Clones share its pixels.
#[derive(Clone)]
pub struct Image {
    pub(crate) bitmap: Arc<Bitmap>,
    name: Option<Arc<str>>,
    /// The pixels are a canvas's that is drawn on between uses, so holding them would cost a copy.
    pub(crate) fleeting: bool,
    pub(crate) reductions: Option<Arc<reduction::Reductions>>,
}

impl Image {
    /// Takes over `pixmap`.
    pub fn from_pixmap(pixmap: Pixmap) -> Result<Self, Error> {
        limits::check_size(pixmap.width(), pixmap.height())?;
        Ok(Self::share(Arc::new(Bitmap::new(pixmap)), false))
    }

    /// Copies pixels with straight alpha.
    pub fn from_rgba(pixels: &RgbaImage) -> Result<Self, Error> {
        Self::from_pixmap(data::premultiplied(pixels)?)
    }

    pub(crate) fn share(bitmap: Arc<Bitmap>, fleeting: bool) -> Self {
        Self {
            bitmap,
            name: None,
            fleeting,
            reductions: None,
        }
    }

    /// Gives the image a name for the draw log to use.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self {
            name: Some(name.into()),
            ..self
        }
    }

    /// Makes smoothed draws at half the size or less average their pixels at any quality, as
    /// Chromium does for an `<img>` and not for a canvas. A page's images have this.
    #[must_use]
    pub fn with_averaged_reductions(self) -> Self {
        Self {
            reductions: Some(Arc::default()),
            ..self
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.pixmap().width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.pixmap().height()
    }

    /// The pixels, premultiplied.
    pub fn pixmap(&self) -> &Pixmap {
        self.bitmap.pixmap()
    }

    /// A copy of the pixels with straight alpha.
    pub fn to_rgba_image(&self) -> RgbaImage {
        to_rgba_image(self.pixmap())
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.write_str(name),
            None => write!(f, "{}x{} image", self.width(), self.height()),
        }
    }
}

/// Anything that can be drawn as an image: an [`Image`], or another [`Context`](crate::Context).
pub trait ImageSource {
    /// The picture as it is now; `None` if it has no pixels.
    fn image(&self) -> Option<&Image>;

    /// Mistakes made in drawing it, which the canvas that uses it reports as its own.
    fn warnings(&self) -> &[Warning] {
        &[]
    }
}

impl ImageSource for Image {
    #[inline]
    fn image(&self) -> Option<&Image> {
        Some(self)
    }
}

impl<T: ImageSource + ?Sized> ImageSource for &T {
    #[inline]
    fn image(&self) -> Option<&Image> {
        T::image(self)
    }

    #[inline]
    fn warnings(&self) -> &[Warning] {
        T::warnings(self)
    }
}
