//! Canvas 2D for scripts. These bindings convert arguments and errors; every drawing rule is in
//! [`onionskin::Context`].

mod attributes;
mod drawing;
mod images;
mod paints;
mod paths;
mod pixels;
mod surface;
mod svg;
mod text;

use onionskin::{Context, Error, Matrix};

pub use self::pixels::encode;
use super::call::{Answer, Call, Function};
use crate::native::{Native, Surface};
use crate::script::{Result, Throw, Value};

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
        self.with_surface(|surface| self.host.update(&self.ctx, surface, work))
    }

    #[inline]
    fn change(&self, work: impl FnOnce(&mut Context)) -> Answer {
        self.with_context(work).map(|()| Value::Undefined)
    }

    /// Replaces what the first argument holds.
    fn set_native(&self, native: Native) -> Answer {
        self.native(0)
            .ok_or_else(|| self.type_error("Illegal invocation"))?
            .replace(native);
        Ok(Value::Undefined)
    }

    fn matrix(&self, first: usize) -> Result<Matrix> {
        self.numbers(first)
            .map(|[a, b, c, d, e, f]| Matrix { a, b, c, d, e, f })
    }

    /// The exception that the standard has for a library error.
    fn throw(&self, error: &Error) -> Throw {
        let message = error.to_string();
        match error {
            Error::OutOfRange { .. } | Error::Empty { .. } => {
                self.dom_error("IndexSizeError", &message)
            }
            Error::Color(_) | Error::Keyword { .. } => self.dom_error("SyntaxError", &message),
            Error::TooLarge { .. } => self.range_error(&message),
            _ => self.type_error(&message),
        }
    }
}

const SETUP: &[Function] = &[
    ("createObject", 1, |call| {
        call.create_object(0, Native::Nothing)
    }),
    ("checkContext", 0, |call| call.change(|_| {})),
];

/// The members of a context, which the shim puts on its prototype. A `Path2D` has the first group too.
pub(super) fn members() -> impl Iterator<Item = (&'static str, Function)> {
    let methods = [drawing::METHODS, paths::METHODS, text::METHODS]
        .into_iter()
        .flatten();
    let attributes = attributes::ATTRIBUTES.iter().chain(text::ATTRIBUTES);
    (paths::BUILDERS
        .iter()
        .map(|method| ("pathMethods", *method)))
    .chain(methods.map(|method| ("contextMethods", *method)))
    .chain(
        attributes.flat_map(|&(name, get, set)| {
            [("getters", (name, 0, get)), ("setters", (name, 1, set))]
        }),
    )
}

/// The `host.*` functions behind the members that are written in JavaScript.
pub(super) const FUNCTIONS: &[&[Function]] = &[
    SETUP,
    attributes::FUNCTIONS,
    images::FUNCTIONS,
    paints::FUNCTIONS,
    paths::FUNCTIONS,
    pixels::FUNCTIONS,
    surface::FUNCTIONS,
    text::FUNCTIONS,
];
