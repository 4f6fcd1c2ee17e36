//! Decides, before any pixel is touched, what has to be painted and how.
//!
//! ```text
//! draws --survey--> pieces and covers --compare--> stale cells --resolve, cut--> pieces in bands
//! ```
//!
//! There is one way to leave a draw out, whether it is hidden or unchanged: pieces are walked from
//! the front and cut to the cells that are still open. Only stale cells start open, and a cover
//! closes those that it fills.

mod bands;
mod compare;
mod hull;
mod piece;
mod resolve;
mod sprites;
mod stamp;
mod survey;
mod thrift;
mod wall;

pub(crate) use bands::Bands;
pub(crate) use compare::Comparer;
pub(crate) use hull::Hull;
pub(crate) use piece::{Kernel, Piece};
pub use resolve::Figures;
pub(crate) use resolve::Resolved;
pub(crate) use sprites::Sprites;
pub(crate) use stamp::{Packed, Runs, Stamp};
pub(crate) use survey::Survey;
pub(crate) use thrift::Thrift;

/// An estimate of effort, in pixels of one plain colour: about a tenth of a nanosecond.
pub type Work = u64;
