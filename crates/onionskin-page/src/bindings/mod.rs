//! The functions that the shim calls as `host.*`, written once for any engine. They convert
//! arguments and errors, and act on the [`Host`](crate::host::Host).

mod call;
mod canvas;
mod dom;
mod math;
mod reports;
mod resources;
mod scripts;
mod text;
mod urls;
mod world;

pub use call::{Call, Function};
pub use canvas::encode;

/// Every function, with the property of `host` that holds it; with none, `host` itself does.
pub fn functions() -> impl Iterator<Item = (&'static str, Function)> {
    const OWN: &[&[Function]] = &[
        reports::FUNCTIONS,
        resources::FUNCTIONS,
        scripts::FUNCTIONS,
        text::FUNCTIONS,
        urls::FUNCTIONS,
        world::FUNCTIONS,
    ];
    let own = OWN.iter().chain(dom::FUNCTIONS).chain(canvas::FUNCTIONS);
    (own.copied().flatten().map(|function| ("", *function)))
        .chain(math::FUNCTIONS.iter().map(|function| ("math", *function)))
        .chain(canvas::members())
}
