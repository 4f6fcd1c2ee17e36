//! Text as a path, for rasterizers that are compared with this one and have no fonts of their own.

use std::sync::PoisonError;

use super::Context;
use crate::{Matrix, Path2D};

/// The outlines of `text` as `ctx` would set it at the origin.
pub fn text_path(ctx: &Context, text: &str) -> Path2D {
    let mut typesetter = ctx
        .typesetter
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    let line = typesetter.line(&ctx.fonts, &ctx.state.styles.text.lettering, text);
    let ([right, above], mut path) = (line.anchor(&ctx.state.styles.text), Path2D::new());
    for glyph in &line.glyphs {
        let outline = line.typefaces[glyph.typeface].outline(glyph.id);
        let place = Matrix::translation(glyph.at[0] - right, glyph.at[1] + above);
        path.add_path(
            &Path2D::from_segments(outline.segments().iter().copied()),
            place,
        );
    }
    path
}
