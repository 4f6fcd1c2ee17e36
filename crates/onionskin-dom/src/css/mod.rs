//! CSS, from text to each element's computed style.
//!
//! `sheet` cuts a sheet into rules, `cascade` finds those that match, `shorthands` and `value` read
//! their declarations, `style` computes, and `styles` keeps the results until `changes` outdates them.

mod amount;
mod block;
mod cascade;
mod changes;
mod containers;
mod device;
mod hints;
mod motion;
mod properties;
mod sheet;
mod shorthands;
mod style;
mod styles;
mod syntax;
mod transform;
mod value;
mod variables;

pub(crate) use amount::{Amount, snap};
pub use block::Block;
pub(crate) use block::compose;
pub(crate) use cascade::Part;
pub(crate) use device::Device;
pub use device::Window;
pub use motion::Motion;
pub(crate) use properties::{ALL, Property, uncomputed_initial};
pub use sheet::{Declaration, Rule, declarations, rules};
pub use shorthands::is_property;
pub(crate) use style::Style;
pub(crate) use styles::Styles;
pub(crate) use syntax::{decimal, function, words};
pub use syntax::{split, unquote};
pub(crate) use transform::Matrix;
pub(crate) use value::Value;
