//! Pictures to draw from.

mod data;
mod decode;
mod reductions;
#[cfg(feature = "svg")]
pub(crate) mod svg;

use std::fmt;
use std::sync::Arc;

use image::RgbaImage;
use onionskin_raster::{self as raster, Area, Bitmap};
use tiny_skia::Pixmap;

pub use data::to_rgba_image;
pub(crate) use reductions::{Reduction, Reductions};

use crate::call::Origin;
use crate::{Error, Warning, limits};

/// A picture that does not change. Clones share its pixels.
pub struct Image {
    pub(crate) bitmap: Arc<Bitmap>,
    name: Option<Arc<str>>,
    pub(crate) reductions: Option<Arc<Reductions>>,
    pub(crate) origin: Origin,
    #[cfg(feature = "svg")]
    pub(crate) svg: Option<Arc<svg::Svg>>,
}

impl Image {
    /// Takes over `pixmap`.
    pub fn from_pixmap(pixmap: Pixmap) -> Result<Self, Error> {
        limits::check_size(pixmap.width(), pixmap.height())?;
        Ok(Self::share(Arc::new(Bitmap::new(pixmap)), Origin::Unknown))
    }

    /// Copies pixels with straight alpha.
    pub fn from_rgba(pixels: &RgbaImage) -> Result<Self, Error> {
        Self::from_pixmap(data::premultiplied(pixels)?)
    }

    pub(crate) fn share(bitmap: Arc<Bitmap>, origin: Origin) -> Self {
        Self {
            bitmap,
            name: None,
            reductions: None,
            origin,
            #[cfg(feature = "svg")]
            svg: None,
        }
    }

    /// A copy that still stands for the canvas that this may be, and so must not outlast the call.
    pub(crate) fn lent(&self) -> Self {
        Self {
            bitmap: Arc::clone(&self.bitmap),
            name: self.name.clone(),
            reductions: self.reductions.clone(),
            origin: self.origin.clone(),
            #[cfg(feature = "svg")]
            svg: self.svg.clone(),
        }
    }

    /// The name that [`open`](Self::open) or [`with_name`](Self::with_name) gave it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The file that it was decoded from, if it is an SVG or a [`Recorder`](crate::call::Recorder)
    /// was entered then.
    pub(crate) fn file(&self) -> Option<&Arc<[u8]>> {
        match &self.origin {
            Origin::File(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// Whether it has [averaged reductions](Self::with_averaged_reductions).
    pub(crate) fn averages_reductions(&self) -> bool {
        self.reductions.is_some()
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

impl Clone for Image {
    fn clone(&self) -> Self {
        Self {
            origin: self.origin.of_copy(),
            ..self.lent()
        }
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

/// Follows a series of pictures, such as the frames of a canvas, to say where each may differ from
/// the one before. It looks at no pixel, and holds none.
#[derive(Debug, Default)]
pub struct Changes(raster::Changes);

impl Changes {
    /// Areas that do not overlap, outside which `image` is as the last one was. That is all of it for
    /// the first, and for one of another size.
    pub fn since_last(&mut self, image: &Image) -> impl Iterator<Item = Area> + use<> {
        self.0.since_last(&image.bitmap).into_iter()
    }
}

/// Anything that can be drawn as an image: an [`Image`], another [`Context`](crate::Context), or a
/// `Result` of one.
pub trait ImageSource {
    /// The picture as it is now; `None` if it has no pixels.
    fn image(&self) -> Option<&Image>;

    /// Mistakes made in drawing it, which the canvas that uses it reports as its own.
    fn warnings(&self) -> &[Warning] {
        &[]
    }

    /// Why there is no picture, if that is a mistake.
    fn error(&self) -> Option<&Error> {
        None
    }
}

/// An error draws nothing and leaves a warning, so a scene's `draw` need not unwrap.
impl<T: ImageSource> ImageSource for Result<T, Error> {
    fn image(&self) -> Option<&Image> {
        self.as_ref().ok()?.image()
    }

    fn warnings(&self) -> &[Warning] {
        self.as_ref().map_or(&[], T::warnings)
    }

    fn error(&self) -> Option<&Error> {
        self.as_ref().map_or_else(Some, T::error)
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

    fn error(&self) -> Option<&Error> {
        T::error(self)
    }
}
