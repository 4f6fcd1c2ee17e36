//! Work on whole pictures: blurs, colour filters, reductions and alpha conversion.

mod alpha;
mod blur;
mod recolor;
mod reduce;
mod transpose;

pub use alpha::{alpha_mask, premultiply, unpremultiply};
pub use blur::Blur;
pub use recolor::recolor;
pub(crate) use reduce::halve;
