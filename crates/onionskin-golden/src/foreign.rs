//! Finished pictures from any renderer: a still, or the frames that a closure returns.

use std::mem;

use image::{DynamicImage, RgbImage, RgbaImage};
use onionskin::internal::mistakes;
use onionskin::run::{AnyError, Frame, Playback, Problem};
use onionskin::tiny_skia::Pixmap;
use onionskin::{Context, Image, ImageSource, LoggedCall};

/// A finished picture, borrowed from whichever renderer drew it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Still<'a> {
    /// An onionskin canvas. Its warnings fail the check, as a scene's do.
    Context(&'a Context),
    /// Premultiplied pixels.
    Pixmap(&'a Pixmap),
    /// Pixels with straight alpha, compared without rounding.
    Rgba(&'a RgbaImage),
}

impl<'a> From<&'a Context> for Still<'a> {
    fn from(context: &'a Context) -> Self {
        Self::Context(context)
    }
}

impl<'a> From<&'a Pixmap> for Still<'a> {
    fn from(pixmap: &'a Pixmap) -> Self {
        Self::Pixmap(pixmap)
    }
}

impl<'a> From<&'a RgbaImage> for Still<'a> {
    fn from(image: &'a RgbaImage) -> Self {
        Self::Rgba(image)
    }
}

impl<'a> Still<'a> {
    pub(crate) fn straight(self) -> Option<&'a RgbaImage> {
        match self {
            Self::Rgba(image) => Some(image),
            _ => None,
        }
    }

    pub(crate) fn playback(self) -> Box<dyn Playback + 'a> {
        Box::new(Foreign {
            next: move |_| match self {
                Self::Context(context) => Ok(Image::from_pixmap(context.pixmap().clone())?),
                Self::Pixmap(pixmap) => Ok(Image::from_pixmap(pixmap.clone())?),
                Self::Rgba(image) => Ok(Image::from_rgba(image)?),
            },
            picture: None,
            problems: match self {
                Self::Context(context) => mistakes(context.warnings(), None),
                _ => Vec::new(),
            },
        })
    }
}

/// One frame from any renderer, row by row from the top left.
///
/// | From | Read as |
/// |---|---|
/// | `Vec<u8>`, `&[u8]` | RGB or straight RGBA, as its length says |
/// | `Vec<u32>`, `&[u32]` | `0x00RRGGBB`, as softbuffer and minifb have it; the top byte is not looked at |
/// | `image::RgbImage`, `image::RgbaImage`, `tiny_skia::Pixmap` | What it is |
pub struct Pixels(Buffer);

enum Buffer {
    Bytes(Vec<u8>),
    Words(Vec<u32>),
    Image(DynamicImage),
    Pixmap(Pixmap),
}

impl From<Vec<u8>> for Pixels {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Buffer::Bytes(bytes))
    }
}

impl From<&[u8]> for Pixels {
    fn from(bytes: &[u8]) -> Self {
        bytes.to_vec().into()
    }
}

impl From<Vec<u32>> for Pixels {
    fn from(words: Vec<u32>) -> Self {
        Self(Buffer::Words(words))
    }
}

impl From<&[u32]> for Pixels {
    fn from(words: &[u32]) -> Self {
        words.to_vec().into()
    }
}

impl From<RgbImage> for Pixels {
    fn from(image: RgbImage) -> Self {
        Self(Buffer::Image(image.into()))
    }
}

impl From<RgbaImage> for Pixels {
    fn from(image: RgbaImage) -> Self {
        Self(Buffer::Image(image.into()))
    }
}

impl From<Pixmap> for Pixels {
    fn from(pixmap: Pixmap) -> Self {
        Self(Buffer::Pixmap(pixmap))
    }
}

impl Pixels {
    fn into_image(self, (width, height): (u32, u32)) -> Result<Image, AnyError> {
        onionskin::limits::check_size(width, height)?;
        let count = width as usize * height as usize;
        let from_rgba = |bytes| {
            let picture =
                RgbaImage::from_raw(width, height, bytes).expect("the length was checked");
            Image::from_rgba(&picture)
        };
        let image = match self.0 {
            Buffer::Bytes(bytes) if bytes.len() == count * 4 => from_rgba(bytes),
            Buffer::Bytes(bytes) if bytes.len() == count * 3 => {
                let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]);
                from_rgba(pixels.collect::<Vec<_>>().into_flattened())
            }
            Buffer::Bytes(bytes) => {
                let (found, rgb, rgba) = (bytes.len(), count * 3, count * 4);
                return Err(format!("it has {found} bytes, and {width}x{height} pixels take {rgb} as RGB or {rgba} as RGBA").into());
            }
            Buffer::Words(words) if words.len() == count => {
                let pixels = words.iter().map(|word| (word << 8 | 255).to_be_bytes());
                from_rgba(pixels.collect::<Vec<_>>().into_flattened())
            }
            Buffer::Words(words) => {
                return Err(format!(
                    "it has {} pixels, and {width}x{height} is {count}",
                    words.len()
                )
                .into());
            }
            Buffer::Image(image) => Image::from_rgba(&image.into_rgba8()),
            Buffer::Pixmap(pixmap) => Image::from_pixmap(pixmap),
        }?;
        match (image.width(), image.height()) {
            size if size == (width, height) => Ok(image),
            (its_width, its_height) => {
                Err(format!("it is {its_width}x{its_height}, not {width}x{height}").into())
            }
        }
    }
}

/// Plays the frames that `render` returns.
pub(crate) fn rendered_by<'a, P: Into<Pixels>>(
    size: (u32, u32),
    mut render: impl FnMut(u32) -> P + 'a,
) -> Box<dyn Playback + 'a> {
    Box::new(Foreign {
        next: move |frame| render(frame).into().into_image(size),
        picture: None,
        problems: Vec::new(),
    })
}

struct Foreign<F: FnMut(u32) -> Result<Image, AnyError>> {
    next: F,
    picture: Option<Image>,
    problems: Vec<Problem>,
}

impl<F: FnMut(u32) -> Result<Image, AnyError>> Playback for Foreign<F> {
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError> {
        self.picture = Some((self.next)(frame.index)?);
        Ok(())
    }

    fn picture(&mut self) -> Result<&Image, AnyError> {
        Ok(self.picture.as_ref().ok_or("no frame has been made")?)
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        mem::take(&mut self.problems)
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        Vec::new()
    }
}
