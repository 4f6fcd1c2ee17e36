//! Makes a frame's picture from the canvases that the shim has chosen.

use std::rc::Rc;

use onionskin::{Color, Context, Image};

use crate::PageError;

use crate::host::Host;
use crate::native::Surface;
use crate::script::{Ctx, Record, Result, Value, shim};

pub(crate) struct Layer {
    pub surface: Rc<Surface>,
    /// Left, top, width and height in the picture; none for a canvas captured alone.
    place: Option<Vec<f64>>,
    opacity: Option<f64>,
    /// Whether it sets the picture's size.
    is_base: bool,
}

impl Layer {
    /// Whether it is as a new canvas is: transparent, or black if it has no alpha.
    pub fn is_blank(&self) -> bool {
        let context = self.surface.context.borrow();
        let fresh = [0, 0, 0, if self.surface.is_opaque.get() { 255 } else { 0 }];
        let (pixels, _) = context.pixmap().data().as_chunks();
        // Whole rows at a time, which the compiler turns into vectors.
        pixels.chunks(1024).all(|row| {
            row.iter()
                .fold(true, |same, pixel| same & (*pixel == fresh))
        })
    }
}

/// The canvases to capture, bottom first, or why there is none.
pub(crate) fn layers(ctx: &Ctx<'_>, host: &Host) -> Result<Result<Vec<Layer>, PageError>> {
    let chosen: Vec<Record> = match shim(ctx, "layers", ())? {
        Value::Text(reason) => return Ok(Err(PageError::NoPicture(reason))),
        layers => layers.get()?,
    };
    let read = |mut layer: Record| {
        let surface: Rc<Surface> = layer.take("canvas")?;
        host.wake(ctx, &surface)?;
        Ok(Layer {
            surface,
            place: layer.take("place")?,
            opacity: layer.take("opacity")?,
            is_base: layer.take("isBase")?,
        })
    };
    chosen.into_iter().map(read).collect::<Result<_>>().map(Ok)
}

/// `composite` is kept from frame to frame, so that only what changes is painted on it again.
pub(crate) fn flatten(
    layers: &[Layer],
    background: Option<Color>,
    composite: &mut Option<Context>,
) -> Result<Image, PageError> {
    let empty =
        || PageError::NoPicture("the canvas has a width or height of 0, or is too large".into());
    let base = layers
        .iter()
        .find(|layer| layer.is_base)
        .ok_or_else(empty)?
        .surface
        .context
        .borrow();
    let (width, height) = (base.width(), base.height());
    if layers.len() == 1 && background.is_none() && width > 0 && height > 0 {
        return Ok(base.to_image());
    }
    let earlier = composite.take_if(|it| (it.width(), it.height()) == (width, height));
    let picture = earlier.map_or_else(|| Context::new(width, height), Ok);
    let picture = composite.insert(picture.map_err(|_| empty())?);
    picture.reset();
    picture.set_fill_style(background.unwrap_or(Color::TRANSPARENT));
    picture.fill_rect(0.0, 0.0, width, height);
    for layer in layers {
        let source = layer.surface.context.borrow();
        picture.set_global_alpha(layer.opacity.unwrap_or(1.0));
        match layer.place.as_deref() {
            Some(&[x, y, width, height]) => picture.draw_image(&*source, (x, y, width, height)),
            _ => picture.draw_image(&*source, (0, 0)),
        }
    }
    Ok(picture.to_image())
}
