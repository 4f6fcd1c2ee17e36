//! Canvas 2D for scripts. These bindings convert arguments and errors; every drawing rule is in
//! [`onionskin::Context`].

mod attributes;
mod drawing;
mod image_cache;
mod images;
mod paints;
mod paths;
mod pixels;
mod surface;
mod text;

use std::rc::Rc;

use onionskin::{Context, Error, Matrix, Path2D, Style};
use rquickjs::{Object, Result};

pub(crate) use image_cache::ImageCache;
pub(crate) use surface::Surface;

use crate::Kind;
use crate::budget::Charge;
use crate::engine::{Answer, Call, Function, Reply, define};

/// What a script object holds.
pub(crate) enum Native {
    Nothing,
    Canvas(Rc<Surface>),
    Context(Rc<Surface>),
    Image(Rc<images::Picture>),
    /// An image with nothing to draw yet.
    Loading,
    /// A source that cannot be drawn here, and the error that drawing it is.
    Lacking(Kind, String),
    /// An image that failed to load, or a bitmap that was closed.
    Broken,
    Path(Box<Path2D>, Charge),
    /// A gradient or a pattern.
    Paint(Style, Charge),
}

impl Call<'_> {
    /// Runs `work` on the canvas of the context that is `this`. It must run no script.
    #[inline]
    fn with_surface<T>(&self, work: impl FnOnce(&Surface) -> T) -> Result<T> {
        match self.native_this().map(|native| native.borrow()).as_deref() {
            Some(Native::Context(surface)) => Ok(work(surface)),
            _ => Err(self.type_error("Illegal invocation")),
        }
    }

    /// Reads or changes the state of the context that is `this`.
    #[inline]
    fn with_context<T>(&self, work: impl FnOnce(&mut Context) -> T) -> Result<T> {
        self.with_surface(|surface| surface.update(self, work))
    }

    #[inline]
    fn change(&self, work: impl FnOnce(&mut Context)) -> Answer {
        self.with_context(work).map(|()| Reply::UNDEFINED)
    }

    /// Replaces what the first argument holds.
    fn set_native(&self, native: Native) -> Answer {
        self.native(0)
            .ok_or_else(|| self.type_error("Illegal invocation"))?
            .replace(native);
        Ok(Reply::UNDEFINED)
    }

    fn matrix(&self, first: usize) -> Result<Matrix> {
        self.numbers(first)
            .map(|[a, b, c, d, e, f]| Matrix { a, b, c, d, e, f })
    }

    /// The exception that the standard has for a library error.
    fn throw(&self, error: &Error) -> rquickjs::Error {
        let message = error.to_string();
        match error {
            Error::OutOfRange { .. } | Error::Empty { .. } => {
                self.dom_error("IndexSizeError", &message)
            }
            Error::Color(_) | Error::Keyword { .. } => self.dom_error("SyntaxError", &message),
            Error::TooLarge { .. } => rquickjs::Exception::throw_range(&self.ctx, &message),
            _ => self.type_error(&message),
        }
    }
}

const SETUP: &[Function] = &[
    ("createObject", 1, |call| {
        call.create_object(0, Native::Nothing)
    }),
    ("checkContext", 0, |call| call.change(|_| {})),
    ("defineContextMembers", 1, |call| {
        let prototype: Object = call.get(0)?;
        for methods in [
            drawing::METHODS,
            paths::BUILDERS,
            paths::METHODS,
            text::METHODS,
        ] {
            define(&prototype, call.host, methods)?;
        }
        for attributes in [attributes::ATTRIBUTES, text::ATTRIBUTES] {
            attributes::define(call, &prototype, attributes)?;
        }
        Ok(Reply::UNDEFINED)
    }),
    ("definePathMembers", 1, |call| {
        define(&call.get(0)?, call.host, paths::BUILDERS).map(|()| Reply::UNDEFINED)
    }),
];

/// The `host.*` functions behind the members that are written in JavaScript.
pub(crate) const FUNCTIONS: &[&[Function]] = &[
    SETUP,
    attributes::FUNCTIONS,
    images::FUNCTIONS,
    paints::FUNCTIONS,
    paths::FUNCTIONS,
    pixels::FUNCTIONS,
    surface::FUNCTIONS,
    text::FUNCTIONS,
];
