//! What script objects hold: canvases, contexts, images, paths and paints.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use onionskin::{Context, Image, ImageSource, Path2D, Style};

use crate::Kind;
use crate::budget::Charge;

/// What one script object holds.
pub enum Native {
    /// It is some other kind of event target.
    Nothing,
    /// A `<canvas>` or an `OffscreenCanvas`.
    Canvas(Rc<Surface>),
    /// The 2D context of one.
    Context(Rc<Surface>),
    /// An image or a bitmap.
    Image(Rc<Picture>),
    /// An image with nothing to draw yet.
    Loading,
    /// A source that cannot be drawn here, and the error that drawing it is.
    Lacking(Kind, String),
    /// An image that failed to load, or a bitmap that was closed.
    Broken,
    /// A `Path2D`.
    Path(Box<Path2D>, Charge),
    /// A gradient or a pattern.
    Paint(Style, Charge),
}

/// The part that an object can take in a drawing call without making it throw or report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// No part.
    None = 0,
    /// It is drawn on.
    Context = 1,
    /// It is built, filled or stroked.
    Path = 2,
    /// It is drawn.
    Picture = 4,
    /// It is a style.
    Paint = 8,
}

impl Native {
    /// Its canvas, if it is one.
    pub fn canvas(&self) -> Option<Rc<Surface>> {
        match self {
            Self::Canvas(surface) => Some(surface.clone()),
            _ => None,
        }
    }

    /// Whether both are one gradient or one pattern.
    pub fn is_same_paint(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Paint(own, _), Self::Paint(its, _)) if own == its)
    }

    /// The part that it can take as it is now.
    #[inline]
    pub fn role(&self) -> Role {
        match self {
            Self::Context(_) => Role::Context,
            Self::Path(..) => Role::Path,
            Self::Image(_) => Role::Picture,
            Self::Canvas(surface) if surface.has_pixels() => Role::Picture,
            Self::Paint(..) => Role::Paint,
            _ => Role::None,
        }
    }
}

/// An image, and what it costs the page.
pub struct Picture {
    pub(crate) image: Image,
    pub(crate) quirks: Option<Box<Quirks>>,
    pub(crate) _charge: Charge,
}

/// What sets some SVG images apart.
#[derive(Default)]
pub(crate) struct Quirks {
    /// What to say when it is drawn, if part of it is left out.
    pub lacks: Option<String>,
    /// The image as its file has it, if that does not state a size.
    pub sizeless: Option<Image>,
    /// That image, fitted to the size of the latest canvas.
    pub fitted: RefCell<Option<([u32; 2], Rc<Picture>)>>,
}

/// The pixels behind a `<canvas>` or an `OffscreenCanvas`, and what they cost the page.
pub struct Surface {
    pub(crate) context: RefCell<Context>,
    /// The size that the page has set. No pixels are held until they are first needed.
    pub(crate) size: Cell<(u32, u32)>,
    pub(crate) awake: Cell<bool>,
    pub(crate) is_opaque: Cell<bool>,
    pub(crate) charge: Charge,
    /// For its saved states, clips, patterns and path.
    pub(crate) held: Charge,
}

impl Surface {
    pub(crate) fn has_pixels(&self) -> bool {
        let context = self.context.try_borrow();
        self.awake.get() && context.is_ok_and(|context| context.width().min(context.height()) > 0)
    }

    /// Lends its pixels to `read`, if it has any yet.
    pub fn with_picture<T>(&self, read: impl FnOnce(&Image) -> T) -> Option<T> {
        let context = self.context.borrow();
        context.image().filter(|_| self.awake.get()).map(read)
    }
}
