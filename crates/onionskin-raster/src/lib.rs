//! The rasterizer of [onionskin](https://docs.rs/onionskin): a draw list in, pixels out.
//!
//! A [`DrawList`] is plain data in device space. An [`Engine`] runs it into a
//! [`tiny_skia::Pixmap`]: it skips what later draws hide, finds each shape's coverage, samples its
//! paint and blends. The bytes do not depend on the instruction set or the number of threads.
//!
//! This crate is an inner part of `onionskin` and its interface follows that crate's needs.

mod area;
mod bitmap;
mod buckets;
mod cover;

pub mod effect;
mod engine;
mod kernel;
mod level;
mod list;
mod outline;
mod plan;

pub use area::{Area, FineRect};
pub use bitmap::Bitmap;
pub use engine::{Engine, set_threads, threads};
pub use level::{Level, UnknownLevel};
pub use list::{
    Axis, Blend, Clip, Draw, DrawList, Filter, Frame, Geometry, Gradient, Mask, MaskRef, Paint,
    Ramp, Sampling, Segment, Shape, Slab, Tilted, Wrap,
};

pub use outline::{Outline, Point, Rule};

/// Red, green, blue and alpha, premultiplied unless said otherwise.
pub type Pixel = [u8; 4];
