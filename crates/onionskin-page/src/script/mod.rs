//! What the host needs of a JavaScript engine. QuickJS supplies it here, and V8 in onionskin-node.

mod value;

use std::cell::RefCell;

pub use value::{FromValue, Record, Value};

use crate::PageError;
use crate::native::Native;

/// Why a call into or out of a script did not return.
#[derive(Debug, thiserror::Error)]
pub enum Throw {
    /// The engine already holds the exception.
    #[error("the script engine failed")]
    Pending,
    /// The page has been stopped.
    #[error("stopped")]
    Stop,
    /// A new error's name and message. Any but `TypeError` and `RangeError` is a `DOMException`.
    #[error("{}", .0.1)]
    Error(Box<(String, String)>),
}

impl Throw {
    /// A new error of the class, or else the `DOMException`, called `name`.
    #[cold]
    pub fn new(name: &str, message: &str) -> Self {
        Self::Error(Box::new((name.to_owned(), message.to_owned())))
    }
}

/// The outcome of anything that can run script.
pub type Result<T, E = Throw> = std::result::Result<T, E>;

/// What an argument is, as far as the bindings ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `undefined`, or an argument that was not given.
    Undefined,
    /// `null`.
    Null,
    /// A string.
    Text,
    /// Anything else.
    Other,
}

/// A realm that is running, with the arguments of the call that it has made, if it has made one.
///
/// A conversion can run script, so nothing may be borrowed across one.
pub trait Scope {
    /// How many arguments were given.
    fn count(&self) -> usize;

    /// What an argument is.
    fn type_of(&self, index: usize) -> Type;

    /// Converts the arguments from `first` on to numbers.
    fn numbers(&self, first: usize, numbers: &mut [f64]) -> Result<()>;

    /// An argument as a condition.
    fn truthy(&self, index: usize) -> bool;

    /// Lends an argument, converted to text. Half a surrogate pair becomes U+FFFD.
    fn lend_text(&self, index: usize, read: &mut dyn FnMut(&str)) -> Result<()>;

    /// Lends the bytes of an `ArrayBuffer` or a byte array.
    ///
    /// Script could move or free them. Nothing that reaches the engine is `Send`, so the bound
    /// keeps `work` from running any, and from borrowing the bytes a second time.
    fn lend_bytes(&self, index: usize, work: &mut (dyn FnMut(&mut [u8]) + Send)) -> Result<()>;

    /// A copy of an argument that is plain data, as the shim's own are.
    fn value(&self, index: usize) -> Result<Value>;

    /// What an argument holds, or with no index `this`, if it was made as a [`Value::Object`].
    fn native(&self, index: Option<usize>) -> Option<&RefCell<Native>>;

    /// The stack trace of an argument that is an error, or with no index of the running script.
    fn stack(&self, index: Option<usize>) -> Option<String>;

    /// Drops what dead objects hold. Unless it is `urgent`, those that the engine has not yet
    /// found dead may stay.
    fn collect(&self, urgent: bool);

    /// Calls one of the exports of the realm's shim.
    fn call_shim(&self, name: &str, arguments: Vec<Value>) -> Result<Value>;
}

/// The realm that is running.
#[derive(Clone, Copy)]
pub struct Ctx<'a>(pub &'a dyn Scope);

/// Calls one of the exports of `js/main.js`, or of a worker's `js/workers/scope.js`, with a tuple.
pub(crate) fn shim<T: FromValue>(
    ctx: &Ctx<'_>,
    name: &str,
    arguments: impl Into<Value>,
) -> Result<T> {
    let arguments = match arguments.into() {
        Value::List(arguments) => arguments,
        _ => Vec::new(),
    };
    ctx.0.call_shim(name, arguments)?.get()
}

/// An engine in which the shim of one page is loaded.
pub trait Engine {
    /// Runs `work` in the page's realm. The shim catches what a page throws, so whatever gets past
    /// it ends the run.
    fn enter(&self, work: &mut dyn FnMut(&Ctx<'_>) -> Result<()>) -> Result<(), PageError>;
}
