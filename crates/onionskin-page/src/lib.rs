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

mod bindings;
mod budget;
mod capture;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod driven;
mod error;
mod files;
mod host;
mod kind;
mod native;
mod page;
mod problems;
mod quickjs;
mod script;
mod session;
mod shim;
mod sound;
mod unbuilt;
mod watchdog;

pub use budget::Limits;
pub use error::PageError;
pub use kind::{Kind, UnknownKind};
pub use page::Page;
pub use watchdog::Supervisor;

/// What another JavaScript engine needs to run pages, as onionskin-node does. It may change in any release.
#[doc(hidden)]
pub mod embed {
    pub use crate::bindings::{Call, Function, encode, functions};
    pub use crate::budget::{Charge, Stop};
    pub use crate::driven::Driven;
    pub use crate::host::Host;
    pub use crate::native::{Native, Picture, Role, Surface};
    pub use crate::script::{Ctx, Engine, FromValue, Record, Result, Scope, Throw, Type, Value};
    pub use crate::session::Starter;
    pub use crate::shim::shim_source;
}
