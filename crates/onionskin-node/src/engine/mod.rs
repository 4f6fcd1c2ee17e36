//! V8 as an engine for the host functions of onionskin-page, through Node-API.
//!
//! A [`World`] is one host and its objects. Each [`Realm`] that is bound to it gets every function.

mod api;
mod arguments;
mod batch;
mod objects;
mod realm;
mod world;

pub(crate) use api::{Handle, Js};
pub(crate) use realm::{PageEngine, bind};
pub(crate) use world::World;
