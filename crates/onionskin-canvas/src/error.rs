//! What can go wrong when something is made, decoded or parsed.

use crate::limits::{MAX_AREA, MAX_SIDE};

/// Whatever lies under an [`Error`].
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a canvas, an image, a gradient or a value could not be made.
///
/// Its text is complete. [`source`](std::error::Error::source) gives the error under it as well.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A scene could not be run, or its frames could not be written. It holds a `RunError`.
    #[error(transparent)]
    Run(Cause),
    /// A picture would have no pixels.
    #[error("a picture of {width}x{height} has no pixels: both sides must be at least 1")]
    Empty {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// A picture would be past the [limits](crate::limits).
    #[error(
        "a picture of {width}x{height} is too large: the limits are {MAX_SIDE} pixels a side and {MAX_AREA} in all"
    )]
    TooLarge {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// A number is NaN or infinite.
    #[error("{0} must be finite")]
    NotFinite(&'static str),
    /// A number is outside its range.
    #[error("{what} is {value}, but must be {range}")]
    OutOfRange {
        /// What the number stands for.
        what: &'static str,
        /// The number.
        value: f64,
        /// The range, in words.
        range: &'static str,
    },
    /// Text is not a CSS colour.
    #[error("{0:?} is not a CSS colour")]
    Color(String),
    /// Text is not one of the standard's keywords.
    #[error("{text:?} is not one of {}", .choices.join(", "))]
    Keyword {
        /// The text.
        text: String,
        /// The keywords.
        choices: &'static [&'static str],
    },
    /// A pattern was given an error, which has this text, in place of its image.
    #[error("the pattern has no image: {0}")]
    Pattern(String),
    /// A kept call cannot be played.
    #[error("cannot play {0}: its argument is of the wrong kind, or a canvas is missing")]
    Call(String),
    /// `ONIONSKIN_SIMD` is set to something unknown.
    #[error(transparent)]
    Simd(#[from] onionskin_raster::UnknownLevel),
    /// Bytes are not an image that can be decoded.
    #[error("cannot decode the image: {0}")]
    Image(#[source] Cause),
    /// A picture could not be made into a file.
    #[error("cannot encode the picture: {0}")]
    Encode(#[source] Cause),
    /// Bytes are not a font that can be used.
    #[error("cannot add the font{}: {cause}", if family.is_empty() { String::new() } else { format!(" to {family:?}") })]
    Font {
        /// The family that it was to join.
        family: String,
        /// What is wrong with it.
        #[source]
        cause: Cause,
    },
    /// Text is not the JSON of a sprite sheet, or an animation has no frames.
    #[error("cannot make the sprite sheet: {0}")]
    Sheet(#[source] Cause),
    /// An image, font or sprite sheet file could not be loaded.
    #[error("{}: {}", .path.display(), plainly(cause))]
    File {
        /// The file.
        path: std::path::PathBuf,
        /// What is wrong with it.
        #[source]
        cause: Cause,
    },
    /// A file could not be written.
    #[error("cannot write {}: {cause}", .path.display())]
    Write {
        /// The file.
        path: std::path::PathBuf,
        /// What the system said.
        #[source]
        cause: std::io::Error,
    },
    /// A name is not among the [`Assets`](crate::Assets).
    #[error("{name:?} is not among the assets {loaded:?}: add it to the list that is loaded")]
    UnknownAsset {
        /// The name asked for.
        name: String,
        /// The names that were loaded.
        loaded: Vec<String>,
    },
    /// A grid or a region does not fit its sprite sheet.
    #[error("{part} does not fit in the sprite sheet of {width}x{height}")]
    SpriteOutside {
        /// The grid or region, in words.
        part: String,
        /// The width of the sheet.
        width: u32,
        /// The height of the sheet.
        height: u32,
    },
}

fn plainly(cause: &Cause) -> String {
    match cause.downcast_ref::<std::io::Error>() {
        Some(error) if error.kind() == std::io::ErrorKind::NotFound => "no such file".into(),
        _ => cause.to_string(),
    }
}
