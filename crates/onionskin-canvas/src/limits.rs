//! The most that a canvas accepts. Past a limit the answer is an error or a warning, at once.

use crate::Error;

/// The longest side of a canvas or an image, in pixels.
pub const MAX_SIDE: u32 = 32_767;

/// The most pixels in a canvas or an image: 16,384 squared, which takes 1 GiB.
pub const MAX_AREA: u64 = 1 << 28;

/// The most segments in a path. Later ones are dropped with a warning.
pub const MAX_PATH_SEGMENTS: usize = 1 << 22;

/// The most straight pieces that one fill or stroke may come to once its curves are cut up.
/// A larger one is skipped with a warning.
pub const MAX_PATH_PIECES: usize = 1 << 23;

/// The most dashes in view in one stroke. More are drawn as a solid line of their mean strength.
pub const MAX_DASHES: usize = 1 << 20;

/// The most states that `save` keeps. Beyond it the oldest is forgotten.
pub const MAX_SAVE_DEPTH: usize = 1 << 16;

/// The largest standard deviation of a blur, in pixels; `shadow_blur` is twice its deviation.
/// A larger one blurs no further, as in Chromium.
pub const MAX_BLUR: f64 = onionskin_raster::effect::Blur::MOST;

/// The most functions in a filter. A longer list is ignored with a warning.
pub const MAX_FILTERS: usize = 32;

/// The largest font size, in pixels before the transform. A larger one is taken as this, as in Chromium.
pub const MAX_FONT_SIZE: f64 = 10_000.0;

/// The most shapes and segments in an SVG image, counting what it refers to each time.
pub const MAX_SVG_PIECES: usize = 1 << 22;

/// The most masks, patterns and steps of filters in an SVG image, counted the same way.
pub const MAX_SVG_LAYERS: usize = 1 << 14;

/// The deepest that the elements of an SVG image may be nested, through references too.
pub const MAX_SVG_DEPTH: u32 = 128;

/// Checks the size of a picture before any memory is spent on it. A side of zero passes.
pub fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_AREA {
        return Err(Error::TooLarge { width, height });
    }
    Ok(())
}

/// A transparent picture, if the size is neither empty nor too large.
pub(crate) fn new_pixmap(width: u32, height: u32) -> Result<tiny_skia::Pixmap, Error> {
    check_size(width, height)?;
    tiny_skia::Pixmap::new(width, height).ok_or(Error::Empty { width, height })
}
