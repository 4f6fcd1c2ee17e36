//! The tables that can be asked for.

mod overhead;
mod pages;
mod side_by_side;
mod threads;

pub use overhead::overhead;
pub use pages::{job, node, pages};
pub use side_by_side::{features, headline};
pub use threads::threads;
