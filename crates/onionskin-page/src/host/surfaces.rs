//! A canvas's life: its pixels, the memory that it holds, and what it has to report.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use onionskin::{CallSite, Context, limits};
use onionskin_canvas::internal::ContextInternals;

use super::Host;
use crate::budget::Charge;
use crate::native::Surface;
use crate::problems::Level;
use crate::script::{Ctx, Result, Throw};

/// About what a canvas takes beside its pixels.
const OWN_BYTES: usize = 2048;
/// A change in what a canvas holds is not worth counting until it is this large.
const GRAIN: usize = 16 << 10;

fn too_large(error: onionskin::Error) -> Throw {
    Throw::new("RangeError", &error.to_string())
}

impl Host {
    pub(crate) fn new_surface(&self, ctx: &Ctx<'_>, size: (u32, u32)) -> Result<Rc<Surface>> {
        let mut context = Context::new(1, 1).map_err(too_large)?;
        context.set_fonts(&self.fonts);
        let charge = Charge::new(&self.budget);
        self.charge(ctx, &charge, OWN_BYTES)?;
        let surface = Rc::new(Surface {
            context: RefCell::new(context),
            size: Cell::new(size),
            awake: Cell::new(false),
            is_opaque: Cell::new(false),
            charge,
            held: Charge::new(&self.budget),
        });
        if self.logging {
            surface.context.borrow_mut().start_log();
            self.logged.borrow_mut().push(Rc::downgrade(&surface));
        }
        Ok(surface)
    }

    /// Empties the logs that nobody has taken: those of canvases that are not captured.
    pub(crate) fn drop_logs(&self) {
        self.logged.borrow_mut().retain(|surface| {
            surface
                .upgrade()
                .map(|surface| surface.context.borrow_mut().take_log())
                .is_some()
        });
    }

    /// Makes sure that the pixels exist.
    #[inline]
    pub(crate) fn wake(&self, ctx: &Ctx<'_>, surface: &Surface) -> Result<()> {
        if surface.awake.replace(true) {
            Ok(())
        } else {
            self.reset(ctx, surface)
        }
    }

    /// Clears the canvas at its size. One that is too large is reported and has no pixels.
    pub(crate) fn reset(&self, ctx: &Ctx<'_>, surface: &Surface) -> Result<()> {
        let (mut width, mut height) = surface.size.get();
        if let Err(error) = limits::check_size(width, height) {
            let message = format!("the canvas draws nothing, as {error}");
            self.report_here(ctx, Level::Error, &message);
            (width, height) = (0, 0);
        }
        let pixels = width as usize * height as usize;
        self.charge(ctx, &surface.charge, OWN_BYTES + pixels * 4)?;
        surface.held.set(0);
        self.note_site(ctx, surface);
        let mut context = surface.context.borrow_mut();
        context.resize(width, height).map_err(too_large)
    }

    /// When explaining a failure, tells the canvas which line of the page is drawing.
    #[inline]
    pub(crate) fn note_site(&self, ctx: &Ctx<'_>, surface: &Surface) {
        if self.is_tracing() {
            let site = self.site(ctx).unwrap_or_else(|| CallSite {
                stack: Some(Default::default()),
                ..CallSite::new(self.root.page_name(), 1)
            });
            surface.context.borrow_mut().set_call_site(site);
        }
    }

    /// Runs `work` on the context, and passes on its warnings.
    #[inline]
    pub(crate) fn update<T>(
        &self,
        ctx: &Ctx<'_>,
        surface: &Surface,
        work: impl FnOnce(&mut Context) -> T,
    ) -> T {
        self.note_site(ctx, surface);
        let mut context = surface.context.borrow_mut();
        let result = work(&mut context);
        let (has_warnings, held) = (context.has_warnings(), context.held_bytes());
        drop(context);
        if has_warnings {
            self.report_warnings(ctx, surface);
        }
        self.hold(ctx, surface, held);
        result
    }

    #[cold]
    fn report_warnings(&self, ctx: &Ctx<'_>, surface: &Surface) {
        let warnings = surface.context.borrow_mut().take_warnings();
        for warning in warnings {
            self.report_mistake(ctx, &warning.mistake);
        }
    }

    /// Counts what the context holds beside its pixels. Too much stops the page.
    #[inline]
    pub(crate) fn hold(&self, ctx: &Ctx<'_>, surface: &Surface, bytes: usize) {
        if bytes.abs_diff(surface.held.bytes()) >= GRAIN {
            // The stop is noticed as the call returns.
            let _ = self.charge(ctx, &surface.held, bytes);
        }
    }
}
