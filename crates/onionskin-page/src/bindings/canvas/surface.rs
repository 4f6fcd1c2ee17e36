//! Making, sizing and sharing canvases.

use std::rc::Rc;

use onionskin::limits;

use crate::bindings::call::{Answer, Call, Function};
use crate::native::{Native, Surface};
use crate::script::{Result, Value};

impl Call<'_> {
    /// The canvas that an argument is.
    pub(super) fn canvas(&self, index: usize) -> Result<Rc<Surface>> {
        let canvas = self
            .native(index)
            .and_then(|native| native.borrow().canvas());
        canvas.ok_or_else(|| self.type_error("not a canvas"))
    }

    /// The same, with its pixels.
    pub(super) fn awake_canvas(&self, index: usize) -> Result<Rc<Surface>> {
        let surface = self.canvas(index)?;
        self.host.wake(&self.ctx, &surface)?;
        Ok(surface)
    }

    fn size(&self, first: usize) -> Result<(u32, u32)> {
        self.numbers(first)
            .map(|[width, height]| (width as u32, height as u32))
    }
}

/// `createContext(prototype, canvas, opaque)`.
fn create_context(call: &Call<'_>) -> Answer {
    let surface = call.awake_canvas(1)?;
    surface.context.borrow_mut().set_opaque(call.truthy(2));
    surface.is_opaque.set(call.truthy(2));
    call.create_object(0, Native::Context(surface))
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("createContext", 3, create_context),
    ("createCanvas", 3, |call| {
        let surface = call.host.new_surface(&call.ctx, call.size(1)?)?;
        call.set_native(Native::Canvas(surface))
    }),
    ("resizeCanvas", 3, |call| {
        let surface = call.canvas(0)?;
        surface.size.set(call.size(1)?);
        if surface.awake.get() {
            call.host.reset(&call.ctx, &surface)?;
        }
        Ok(Value::Undefined)
    }),
    ("canvasSize", 1, |call| {
        let (width, height) = call.canvas(0)?.size.get();
        call.reply(vec![width, height])
    }),
    // `shareCanvas(to, from)`: both then show the same pixels.
    ("shareCanvas", 2, |call| {
        call.set_native(Native::Canvas(call.canvas(1)?))
    }),
    ("fitsCanvas", 2, |call| {
        let (width, height) = call.size(0)?;
        call.reply(width > 0 && height > 0 && limits::check_size(width, height).is_ok())
    }),
    ("checkCanvasSize", 2, |call| {
        let (width, height) = call.size(0)?;
        call.reply(limits::check_size(width, height).map_err(|error| call.throw(&error))?)
    }),
    ("wakeCanvas", 1, |call| {
        call.awake_canvas(0).map(|_| Value::Undefined)
    }),
    // Clears the pixels and keeps the state.
    ("eraseCanvas", 1, |call| {
        call.host
            .update(&call.ctx, &*call.awake_canvas(0)?, |context| {
                context.put_image_data(
                    &image::RgbaImage::new(context.width(), context.height()),
                    0,
                    0,
                );
            });
        Ok(Value::Undefined)
    }),
];
