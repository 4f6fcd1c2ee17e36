//! The canvas. Its methods are in one file for each heading of the standard.

mod compositing;
mod direct;
mod drawing;
mod images;
mod keeping;
mod layers;
mod lines;
mod paths;
#[cfg(any(feature = "jpeg", feature = "webp"))]
mod photos;
mod pixels;
mod rects;
mod reports;
mod state;
mod style_stack;
mod styles;
mod surface;
mod text;
mod text_path;
mod transform;
mod wording;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Mutex;

use image::RgbaImage;
use onionskin_raster::{Area, Bitmap, Level, Remembering};
use tiny_skia::Pixmap;

use keeping::Listeners;
use state::Saved;
pub(crate) use state::State;
use surface::Surface;
pub use text_path::text_path;

use crate::call::{Member, Method, Operand};
use crate::encode::encode_png_at_once;
use crate::file::write_file;
use crate::limits;
use crate::path::Path;
use crate::text::Typesetter;
use crate::warning::Warnings;
use crate::{CallSite, Error, Fonts, Image, ImageSource, Warning};

/// A canvas and its 2D drawing context, with the methods of JavaScript's `CanvasRenderingContext2D`.
///
/// As in a browser, drawing calls return nothing and ignore numbers that are not finite. What a
/// browser would ignore silently, such as a mistyped colour, is kept as a [`Warning`].
///
/// ```
/// # fn main() -> Result<(), onionskin::Error> {
/// let mut ctx = onionskin::Context::new(64, 48)?;
/// ctx.set_fill_style("cyan");
/// ctx.fill_rect(8.0, 8.0, 16.0, 16.0);
/// assert_eq!(ctx.to_rgba_image().get_pixel(8, 8).0, [0, 255, 255, 255]);
/// # Ok(())
/// # }
/// ```
pub struct Context {
    surface: Surface,
    /// The canvas, which unlike the surface may be empty.
    area: Area,
    opaque: bool,
    state: State,
    saved: VecDeque<Saved>,
    saved_bytes: usize,
    forgot_states: bool,
    /// The current path, in device space.
    path: Path,
    fonts: Fonts,
    /// Locked only by `measure_text`, which has no need of `&mut self` but for its caches.
    typesetter: Mutex<Typesetter>,
    warnings: Warnings,
    listeners: Option<Box<Listeners>>,
    site: Option<CallSite>,
    /// The canvases that layers were painted on, the latest last.
    layers: Vec<Context>,
}

/// # The canvas
impl Context {
    /// A transparent canvas.
    #[track_caller]
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Ok(
            Self::unrecorded(Bitmap::blank(limits::new_pixmap(width, height)?))?
                .joined(|_| Operand::None),
        )
    }

    /// A canvas that draws on `pixmap`.
    #[track_caller]
    pub fn from_pixmap(pixmap: Pixmap) -> Result<Self, Error> {
        limits::check_size(pixmap.width(), pixmap.height())?;
        Ok(Self::unrecorded(Bitmap::new(pixmap))?.joined(|ctx| Operand::Image(ctx.to_image())))
    }

    /// Joins the recorder that is entered, if one is, starting from the picture that `start` gives.
    #[track_caller]
    fn joined(mut self, start: impl FnOnce(&Self) -> Operand) -> Self {
        if let Some(member) = Member::join() {
            let (size, start) = ([self.width(), self.height()], start(&self));
            self.surface.set_member(member.clone());
            self.listeners.get_or_insert_default().member = Some(member);
            self.accept_with(Method::NewCanvas, size.map(f64::from), || start);
        }
        self
    }

    /// A canvas that no recorder knows of.
    fn unrecorded(bitmap: Bitmap) -> Result<Self, Error> {
        Level::chosen()?;
        let area = bitmap.area();
        Ok(Self {
            surface: Surface::new(bitmap),
            area,
            opaque: false,
            state: State::new(area),
            saved: VecDeque::new(),
            saved_bytes: 0,
            forgot_states: false,
            path: Path::default(),
            fonts: Fonts::default(),
            typesetter: Mutex::default(),
            warnings: Warnings::default(),
            listeners: None,
            site: None,
            layers: Vec::new(),
        })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.area.right as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.area.bottom as u32
    }

    /// Changes the size and [resets](Self::reset) everything, as assigning `canvas.width` does.
    ///
    /// With a side of zero nothing is drawn, and [`pixmap`](Self::pixmap) is one clear pixel.
    /// After an error the canvas is as it was.
    #[track_caller]
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        limits::check_size(width, height)?;
        let area = Area::of_size(width, height);
        if area != self.area {
            let (width, height) = if area.is_empty() {
                (1, 1)
            } else {
                (width, height)
            };
            let blank = Bitmap::blank(limits::new_pixmap(width, height)?);
            self.surface.pending().replace(blank);
            self.area = area;
        }
        self.accept(Method::Resize, [width, height].map(f64::from));
        self.start_afresh();
        Ok(())
    }

    /// Clears the pixels, the path, the state and the saved states.
    #[track_caller]
    pub fn reset(&mut self) {
        self.accept(Method::Reset, []);
        self.start_afresh();
    }

    /// Makes the canvas black wherever it would be transparent, like `getContext`'s `alpha: false`.
    #[track_caller]
    pub fn set_opaque(&mut self, opaque: bool) {
        self.accept(Method::SetOpaque, [opaque.into()]);
        self.opaque = opaque;
        if opaque {
            let pending = self.surface.pending();
            drawing::back_with_black(&mut pending.recording.list, self.area);
            pending.run_if_full();
        }
    }

    /// Sets whether cells of the canvas that a frame would paint as they already are may be left
    /// alone, as they are at first. It changes no pixel, and is for benchmarks.
    pub(crate) fn set_remembering(&mut self, remembering: bool) {
        let when = if remembering {
            Remembering::WhenItPays
        } else {
            Remembering::Never
        };
        self.surface.pending().set_remembering(when);
    }

    /// The pixels, premultiplied.
    pub fn pixmap(&self) -> &Pixmap {
        self.surface.image().pixmap()
    }

    /// Gives up the pixels, premultiplied.
    pub fn into_pixmap(self) -> Pixmap {
        self.surface.into_pixmap()
    }

    /// A copy of the pixels with straight alpha.
    pub fn to_rgba_image(&self) -> RgbaImage {
        self.surface.image().to_rgba_image()
    }

    /// The canvas as a PNG file's bytes.
    pub fn to_png(&self) -> Vec<u8> {
        encode_png_at_once(self.pixmap())
    }

    /// Writes the canvas to a PNG file, making its folder if need be.
    pub fn save_png(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        write_file(path.as_ref(), &self.to_png())
    }

    /// The canvas as it is now. The pixels are copied only if it is drawn on while this is kept.
    ///
    /// This is also how a canvas is drawn onto itself: `ctx.draw_image(&ctx.to_image(), (4, 0))`.
    pub fn to_image(&self) -> Image {
        self.surface.image().clone()
    }

    #[track_caller]
    fn start_afresh(&mut self) {
        self.state = State::new(self.area);
        self.saved.clear();
        self.saved_bytes = 0;
        self.forgot_states = false;
        self.path.clear();
        self.surface.pending().recording.clear();
        self.erase(crate::matrix::edges(self.area));
    }
}

impl ImageSource for Context {
    #[inline]
    fn image(&self) -> Option<&Image> {
        (!self.area.is_empty()).then(|| self.surface.image())
    }

    #[inline]
    fn warnings(&self) -> &[Warning] {
        self.warnings.as_slice()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}
