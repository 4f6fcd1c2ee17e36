//! The pixels behind a `<canvas>` or an `OffscreenCanvas`, and what they cost the page.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use onionskin::{Context, limits};
use rquickjs::{Ctx, Result};

use super::Native;
use crate::budget::Charge;
use crate::engine::{Answer, Call, Function, Reply};
use crate::host::Host;
use crate::problems::Level;

/// About what a canvas takes beside its pixels.
const OWN_BYTES: usize = 2048;
/// A change in what a canvas holds is not worth counting until it is this large.
const GRAIN: usize = 16 << 10;

pub(crate) struct Surface {
    pub context: RefCell<Context>,
    /// The size that the page has set. No pixels are held until they are first needed.
    size: Cell<(u32, u32)>,
    awake: Cell<bool>,
    pub is_opaque: Cell<bool>,
    charge: Charge,
    /// For its saved states, clips, patterns and path.
    held: Charge,
}

impl Surface {
    fn new(call: &Call<'_>, size: (u32, u32)) -> Result<Self> {
        let mut context = Context::new(1, 1).map_err(|error| call.throw(&error))?;
        context.set_fonts(&call.host.fonts);
        let charge = Charge::new(&call.host.budget);
        call.host.charge(&call.ctx, &charge, OWN_BYTES)?;
        Ok(Self {
            context: RefCell::new(context),
            size: Cell::new(size),
            awake: Cell::new(false),
            is_opaque: Cell::new(false),
            charge,
            held: Charge::new(&call.host.budget),
        })
    }

    /// Makes sure that the pixels exist.
    #[inline]
    pub fn wake(&self, ctx: &Ctx<'_>, host: &Host) -> Result<()> {
        if self.awake.replace(true) {
            Ok(())
        } else {
            self.reset(ctx, host)
        }
    }

    /// Clears the canvas at its size. One that is too large is reported and has no pixels.
    fn reset(&self, ctx: &Ctx<'_>, host: &Host) -> Result<()> {
        let (mut width, mut height) = self.size.get();
        if let Err(error) = limits::check_size(width, height) {
            host.report_here(
                ctx,
                Level::Error,
                &format!("the canvas draws nothing, as {error}"),
            );
            (width, height) = (0, 0);
        }
        let pixels = width as usize * height as usize;
        host.charge(ctx, &self.charge, OWN_BYTES + pixels * 4)?;
        self.held.set(0);
        self.note_site(ctx, host);
        self.context
            .borrow_mut()
            .resize(width, height)
            .map_err(|_| rquickjs::Error::Allocation)
    }

    /// When explaining a failure, tells the log which line of the page is drawing.
    #[inline]
    pub(super) fn note_site(&self, ctx: &Ctx<'_>, host: &Host) {
        if host.logging && host.traces.borrow().is_on {
            let site = host.site(ctx).unwrap_or_else(|| onionskin::CallSite {
                stack: Some(Default::default()),
                ..onionskin::CallSite::new(host.root.page_name(), 1)
            });
            self.context.borrow_mut().set_call_site(site);
        }
    }

    /// Runs `work` on the context, and passes on its warnings.
    #[inline]
    pub(super) fn update<T>(&self, call: &Call<'_>, work: impl FnOnce(&mut Context) -> T) -> T {
        self.note_site(&call.ctx, call.host);
        let mut context = self.context.borrow_mut();
        let result = work(&mut context);
        let (has_warnings, held) = (context.has_warnings(), context.held_bytes());
        drop(context);
        if has_warnings {
            self.report_warnings(call);
        }
        self.hold(call, held);
        result
    }

    #[cold]
    fn report_warnings(&self, call: &Call<'_>) {
        let warnings = self.context.borrow_mut().take_warnings();
        for warning in warnings {
            call.host.report_mistake(&call.ctx, &warning.mistake);
        }
    }

    /// Counts what the context holds beside its pixels. Too much stops the page.
    #[inline]
    pub(super) fn hold(&self, call: &Call<'_>, bytes: usize) {
        if bytes.abs_diff(self.held.bytes()) >= GRAIN {
            // The stop is noticed as the call returns.
            let _ = call.host.charge(&call.ctx, &self.held, bytes);
        }
    }
}

impl Call<'_> {
    /// The canvas that an argument is.
    pub(super) fn canvas(&self, index: usize) -> Result<Rc<Surface>> {
        match self.native(index).map(|native| native.borrow()).as_deref() {
            Some(Native::Canvas(surface)) => Ok(surface.clone()),
            _ => Err(self.type_error("not a canvas")),
        }
    }

    /// The same, with its pixels.
    pub(super) fn awake_canvas(&self, index: usize) -> Result<Rc<Surface>> {
        let surface = self.canvas(index)?;
        surface.wake(&self.ctx, self.host)?;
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
        let surface = Rc::new(Surface::new(call, call.size(1)?)?);
        call.host.log_draws(&surface);
        call.set_native(Native::Canvas(surface))
    }),
    ("resizeCanvas", 3, |call| {
        let surface = call.canvas(0)?;
        surface.size.set(call.size(1)?);
        if surface.awake.get() {
            surface.reset(&call.ctx, call.host)?;
        }
        Ok(Reply::UNDEFINED)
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
    // Clears the pixels and keeps the state.
    ("eraseCanvas", 1, |call| {
        call.awake_canvas(0)?.update(call, |context| {
            context.put_image_data(
                &image::RgbaImage::new(context.width(), context.height()),
                0,
                0,
            );
        });
        Ok(Reply::UNDEFINED)
    }),
];
