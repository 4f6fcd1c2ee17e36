//! What is particular to an SVG image: a size that may depend on the canvas, and parts that are left out.

use std::rc::Rc;

use onionskin::{Error, Image};
use onionskin_canvas::internal::ImageInternals;

use crate::Kind;
use crate::bindings::call::Call;
use crate::native::{Picture, Quirks};
use crate::script::Result;

/// The box that an `<img>` with no size of its own fits in.
const ELEMENT_BOX: [u32; 2] = [300, 150];

/// The image that was decoded from a file called `name`, and its quirks if it has any. As in a browser, an SVG has to
/// have been served as one.
pub(super) fn examine(
    decoded: std::result::Result<(Image, Vec<String>), Error>,
    name: &str,
    is_svg: bool,
) -> std::result::Result<(Image, Option<Box<Quirks>>), String> {
    let failed = |error: Error| format!("{name}: {error}");
    let (image, lacks) = decoded.map_err(failed)?;
    if !image.is_svg() {
        return Ok((image, None));
    }
    if !is_svg {
        return Err(format!(
            "{name}: an SVG loads only in an <img>, and with the type image/svg+xml, in a browser too"
        ));
    }
    let lacks = (!lacks.is_empty()).then(|| {
        format!(
            "the SVG image {name} uses {}, which is left out; save it as a PNG",
            lacks.join(", ")
        )
    });
    let (image, sizeless) = match image
        .fitted_within(ELEMENT_BOX[0], ELEMENT_BOX[1])
        .map_err(failed)?
    {
        Some(fitted) => (fitted, Some(image.with_name(name))),
        None => (image, None),
    };
    let quirks = (lacks.is_some() || sizeless.is_some()).then(|| Quirks {
        lacks,
        sizeless,
        ..Quirks::default()
    });
    Ok((image, quirks.map(Box::new)))
}

impl Call<'_> {
    #[cold]
    pub(super) fn report_left_out(&self, quirks: &Quirks) {
        if let Some(message) = &quirks.lacks {
            self.host.flag(&self.ctx, Kind::Svg, message);
        }
    }

    /// `picture` at the size that it has on this canvas, unless it is to be `stretched` whole and
    /// that would make no difference.
    #[inline]
    pub(super) fn fitted(&self, picture: Rc<Picture>, stretched: bool) -> Result<Rc<Picture>> {
        match picture.quirks.as_deref() {
            Some(Quirks {
                sizeless: Some(image),
                fitted,
                ..
            }) if !(stretched && image.has_view_box()) => {
                let room = self.with_context(|context| [context.width(), context.height()])?;
                if let Some((_, known)) = fitted.borrow().as_ref().filter(|(size, _)| *size == room)
                {
                    return Ok(known.clone());
                }
                let made = image
                    .fitted_within(room[0], room[1])
                    .map_err(|error| self.throw(&error))?;
                let made = self.hold(made.unwrap_or_else(|| image.clone()), None)?;
                fitted.replace(Some((room, made.clone())));
                Ok(made)
            }
            _ => Ok(picture),
        }
    }
}
