//! What can be drawn from: images, bitmaps and canvases.

use std::rc::Rc;

use onionskin::Image;
use twox_hash::XxHash3_64;

use super::svg;
use crate::Kind;
use crate::bindings::call::{Answer, Call, Function};
use crate::budget::Charge;
use crate::native::{Native, Picture, Quirks, Surface};
use crate::script::{Record, Result, Value};

pub(super) enum Source {
    Image(Rc<Picture>),
    Canvas(Rc<Surface>),
}

impl Source {
    /// Its pixels as they are now.
    pub fn snapshot(&self) -> Image {
        match self {
            Self::Image(picture) => picture.image.clone(),
            Self::Canvas(surface) => surface.context.borrow().to_image(),
        }
    }
}

impl Call<'_> {
    /// An argument as something to draw; none for an image that is still loading.
    #[inline]
    pub(super) fn source(&self, index: usize) -> Result<Option<Source>> {
        let invalid = |message| Err(self.dom_error("InvalidStateError", message));
        let surface = match self.native(index).map(|native| native.borrow()).as_deref() {
            Some(Native::Image(picture)) => {
                if let Some(quirks) = &picture.quirks {
                    self.report_left_out(quirks);
                }
                return Ok(Some(Source::Image(picture.clone())));
            }
            Some(Native::Canvas(surface)) => surface.clone(),
            Some(Native::Loading) => return Ok(None),
            Some(Native::Lacking(kind, message)) => {
                self.host.flag(&self.ctx, *kind, message);
                return Ok(None);
            }
            Some(Native::Broken) => return invalid("the image failed to load, or has been closed"),
            _ => {
                return Err(
                    self.type_error("what is to be drawn is not an image, a bitmap or a canvas")
                );
            }
        };
        self.host.wake(&self.ctx, &surface)?;
        if surface.has_pixels() {
            Ok(Some(Source::Canvas(surface)))
        } else {
            invalid("the canvas has a width or height of 0")
        }
    }

    pub(super) fn hold(&self, image: Image, quirks: Option<Box<Quirks>>) -> Result<Rc<Picture>> {
        let (charge, bytes) = (Charge::new(&self.host.budget), image.pixmap().data().len());
        self.host.charge(&self.ctx, &charge, bytes)?;
        Ok(Rc::new(Picture {
            image,
            quirks,
            _charge: charge,
        }))
    }
}

/// Makes the first argument show `picture`, and returns its size.
fn show(call: &Call<'_>, picture: Rc<Picture>) -> Result<Vec<u32>> {
    let size = vec![picture.image.width(), picture.image.height()];
    call.set_native(Native::Image(picture))?;
    Ok(size)
}

/// `decodeImage(target, bytes, name, url, isElement?, isOtherType?)` returns `{size}` or `{message}`.
/// An image with a URL is an `<img>`, and is kept under it. As in a browser, only an element can
/// be an SVG, and not if it was served as another type.
fn decode(call: &Call<'_>) -> Answer {
    let (name, url) = (call.text(2)?, call.text(3)?);
    let is_element = !url.is_empty() || call.truthy(4);
    // A blob goes by the name of the file that it was made from.
    let is_blob = !is_element || url.starts_with("blob:");
    let file = is_blob
        .then(|| call.with_bytes(1, |bytes| XxHash3_64::oneshot(bytes)))
        .transpose()?;
    let file = file.and_then(|hash| call.host.traces.borrow().file_with(hash));
    let (cached, is_svg) = (
        call.host.images.borrow().get(&url),
        is_element && !call.truthy(5),
    );
    let picture = match cached {
        Some(picture) => picture,
        None => match svg::examine(
            call.with_bytes(1, |bytes| Image::decode_partly(bytes))?,
            &name,
            is_svg,
        ) {
            Ok((image, _)) if !is_element => match &file {
                Some(file) => call.hold(image.with_name(file), None)?,
                None => call.hold(image, None)?,
            },
            Ok((image, quirks)) => {
                let image = image.with_name(file.as_ref().unwrap_or(&name));
                call.hold(image.with_averaged_reductions(), quirks)?
            }
            Err(message) => {
                let is_lacking = call.with_bytes(1, |bytes| only_browsers_read(bytes))?;
                let failure = Record::default().with("message", message);
                return call.reply(failure.with("kind", is_lacking.then_some(Kind::Api.name())));
            }
        },
    };
    if !url.is_empty() {
        call.host.images.borrow_mut().insert(&url, &picture);
    }
    call.reply(Record::default().with("size", show(call, picture)?))
}

/// AVIF or ICO, unless it is one of the tiny AVIF files by which engines choose a format.
fn only_browsers_read(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0, 0, 1, 0]) || bytes.len() > 512 && bytes[4..].starts_with(b"ftypavi")
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("decodeImage", 4, decode),
    ("emptyImage", 2, |call| {
        call.set_native(if call.truthy(1) {
            Native::Broken
        } else {
            Native::Loading
        })
    }),
    // `standIn(target, kind, message)`: drawing it is then an error of that kind.
    ("standIn", 3, |call| {
        let kind = call.with_text(1, str::parse::<Kind>)?;
        let kind = kind.map_err(|error| call.type_error(&error.to_string()))?;
        call.set_native(Native::Lacking(kind, call.text(2)?))
    }),
    ("reuseImage", 2, |call| {
        let cached = call.with_text(1, |url| call.host.images.borrow().get(url))?;
        call.reply(cached.map(|picture| show(call, picture)).transpose()?)
    }),
    ("hasLoadedImage", 1, |call| {
        call.reply(call.with_text(0, |url| call.host.images.borrow().has_loaded(url))?)
    }),
    ("createBitmap", 2, |call| {
        use onionskin_canvas::internal::ImageInternals;
        let picture = match call.source(1)? {
            Some(Source::Image(picture)) if !picture.image.averages_reductions() => picture,
            // A copy, since a bitmap is not reduced as an `<img>` is.
            Some(Source::Image(picture)) => call.hold(
                Image::from_pixmap(picture.image.pixmap().clone())
                    .map_err(|error| call.throw(&error))?,
                None,
            )?,
            Some(canvas) => call.hold(canvas.snapshot(), None)?,
            None => return Err(call.dom_error("InvalidStateError", "the image has not loaded")),
        };
        call.create_object(0, Native::Image(picture))
    }),
    // Whether it is an SVG that has the same size on every canvas.
    ("staysSharp", 1, |call| {
        let is_sharp = matches!(call.native(0).map(|native| native.borrow()).as_deref(),
            Some(Native::Image(picture)) if picture.image.is_svg() && picture.quirks.is_none());
        call.reply(is_sharp)
    }),
    ("bitmapLength", 2, |call| {
        let length = if call.truthy(1) {
            Image::height
        } else {
            Image::width
        };
        match call.native(0).map(|native| native.borrow()).as_deref() {
            Some(Native::Image(picture)) => Ok(Value::Number(length(&picture.image).into())),
            _ => Ok(Value::Number(0.0)),
        }
    }),
];
