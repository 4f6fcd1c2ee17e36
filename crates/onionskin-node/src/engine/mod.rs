//! V8 as an engine for the host functions of onionskin-page, through Node-API.
//!
//! A [`World`] is one host and its objects. Each [`Realm`] that is bound to it gets every function.

mod api;
mod arguments;
mod batch;
mod calls;
mod objects;
mod queue;
mod realm;
mod world;

pub(crate) use api::{Handle, Js};
pub(crate) use calls::{PageEngine, bind};
pub(crate) use realm::Realm;
pub(crate) use world::World;
