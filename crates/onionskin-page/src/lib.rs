//! Runs an HTML canvas game, unmodified and without a browser, as an onionskin animation.
//!
//! A [`Page`] goes wherever a Rust scene goes: to [`onionskin::run::play`], or to a golden test.
//!
//! ```no_run
//! use onionskin_page::Page;
//!
//! onionskin_golden::assert_scene("title-screen", Page::new("game/index.html").canvas("#screen"));
//! ```
//!
//! The page is not trusted. It reads only under its [root](Page::root), writes nothing, reaches no
//! network, process or environment, and is stopped at its [`Limits`] or its
//! [timeout](Page::timeout).
//!
//! So that `**` gives the same bits everywhere, this crate defines the C function `pow` as
//! [`pxfm::f_pow`]. That holds for the whole of any program that links it.

mod budget;
mod canvas;
mod capture;
mod dom;
mod engine;
mod error;
mod files;
mod host;
mod kind;
mod page;
mod problems;
mod session;
mod sound;
mod unbuilt;
mod watchdog;

pub use budget::Limits;
pub use error::PageError;
pub use kind::{Kind, UnknownKind};
pub use page::Page;
pub use watchdog::Supervisor;
