//! The rasterizer of [onionskin](https://docs.rs/onionskin): a draw list in, pixels out.
//!
//! A [`DrawList`] is plain data in device space. An [`Engine`] runs it into [`Pixels`]: it leaves
//! out the cells that are hidden or would not change, has the [`Figures`] that are still needed
//! resolved, finds each shape's coverage, samples its paint and blends. The bytes do not depend on
//! the instruction set, the number of threads or what is remembered.
//!
//! This crate is an inner part of `onionskin` and its interface follows that crate's needs.

mod area;
mod bitmap;
mod buckets;
mod cells;
mod cover;
pub mod effect;
mod engine;
mod fingerprint;
mod kernel;
mod level;
mod list;
mod outline;
mod pixels;
mod plan;
mod threads;

pub use area::{Area, FineRect, nearest};
pub use bitmap::Bitmap;
pub use cells::Changes;
pub use engine::{Engine, Remembering, Settings};
pub use fingerprint::Fingerprint;
pub use level::{Level, UnknownLevel};
pub use list::{
    Axis, Blend, Clip, Draw, DrawList, Filter, Frame, Geometry, Gradient, Mask, MaskRef, Paint,
    Part, Ramp, Sampling, Segment, Shape, Slab, Tilted, Whole, Wrap,
};
pub use outline::{Outline, Outliner, Point, Rule};
pub use pixels::Pixels;
pub use plan::{Figures, Work};
pub use threads::{set_threads, threads};

/// Red, green, blue and alpha, premultiplied unless said otherwise.
pub type Pixel = [u8; 4];
