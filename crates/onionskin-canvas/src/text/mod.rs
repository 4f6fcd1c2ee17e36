//! Text, from a string and a style to positioned glyphs. `paint::text` draws them.
//!
//! ```text
//! Fonts --select--> Faces --size--> Typefaces --itemize, shape--> Line
//! ```

mod color;
mod colr;
mod descriptors;
pub(crate) mod embedded;
mod face;
mod fonts;
mod itemize;
mod line;
mod outline;
mod shape;
mod style;
mod typeface;
mod typesetter;

pub use descriptors::FontDescriptors;
pub use fonts::{FontChange, Fonts};
pub use line::TextMetrics;
pub(crate) use line::{Glyph, Line};
pub use style::{
    Direction, FontKerning, FontVariantCaps, InheritedText, TextAlign, TextBaseline, TextRendering,
};
pub(crate) use style::{Lettering, TextStyle};
pub(crate) use typeface::Typeface;
pub(crate) use typesetter::Typesetter;
