//! The integration tests of `onionskin`, as one binary.

mod colors;
mod extremes;
mod fonts;
mod games;
mod image_files;
mod sprites;
mod text;
