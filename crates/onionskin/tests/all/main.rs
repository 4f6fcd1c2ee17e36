//! The integration tests of `onionskin`, as one binary.

mod colors;
mod fonts;
mod image_files;
mod sprites;
mod text;
