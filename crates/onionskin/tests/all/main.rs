//! The integration tests of `onionskin`, as one binary.

mod atlases;
mod color_fonts;
mod colors;
mod extremes;
mod fonts;
mod games;
mod image_files;
mod sprites;
#[cfg(feature = "svg")]
mod svg;
mod text;
