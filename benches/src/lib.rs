//! Benchmark workloads as plain data, and the players that `cargo bench` and
//! `cargo xtask peers` share.

mod art;
pub mod fingerprints;
mod ours;
pub mod rows;
mod shape;
pub mod tiny;
mod workload;

pub use ours::Ours;
pub use shape::{Segment, Shape};
pub use tiny::TinySkia;
pub use workload::*;

/// A rasterizer that has been set up for one [`Workload`].
pub trait Player {
    /// Draws one batch and leaves the finished pixels in memory.
    fn play(&mut self, batch: &[Op]);

    /// A copy of the canvas, as premultiplied RGBA.
    fn picture(&mut self) -> Vec<u8>;
}
