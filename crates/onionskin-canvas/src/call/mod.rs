//! Calls as plain data, to keep and to play again.
//!
//! A [`Recorder`] keeps what is asked of every canvas that is made while it is entered, offscreen
//! ones included. A [`Player`] asks the same of canvases of its own, and so gets the same bytes.
//!
//! ```
//! use onionskin::Context;
//! use onionskin::call::{Player, Recorder};
//!
//! let recorder = Recorder::new();
//! let mut ctx = recorder.during(|| Context::new(64, 48))?;
//! ctx.fill_rect(8.0, 8.0, 16.0, 16.0);
//!
//! let (calls, mut player) = (recorder.take(), Player::default());
//! assert_eq!(calls[1].to_string(), "fill_rect(8, 8, 16, 16)");
//! calls.iter().try_for_each(|call| player.play(call))?;
//! assert_eq!(player.picture(0).map(|image| image.pixmap()), Some(ctx.pixmap()));
//! # Ok::<(), onionskin::Error>(())
//! ```

mod method;
mod operand;
mod recorder;

use std::fmt;

pub use crate::path::Segment;
pub use crate::player::Player;
pub use crate::text::FontChange;
pub use method::{Method, Role};
pub use operand::{GradientData, GradientShape, Operand, PatternData};
pub use recorder::{Entered, Recorder};
pub(crate) use recorder::{Member, Origin};

use crate::number;

/// One method of a [`Context`](crate::Context), with its arguments.
#[derive(Clone, Debug)]
pub struct Call {
    /// The canvas or snapshot that it is made on. They are numbered from 0 as they are made.
    pub canvas: u32,
    /// What was called.
    pub method: Method,
    pub(crate) numbers: [f64; Self::MOST_NUMBERS],
    /// The argument that is not a number.
    pub operand: Operand,
    /// What the recorder's [tagger](Recorder::tagging) made of it, or 0.
    pub tag: u64,
}

impl Call {
    /// The most [`numbers`](Self::numbers) that a method takes.
    pub const MOST_NUMBERS: usize = 8;

    /// A call with no tag. Numbers that are missing are 0, and those left over are dropped.
    pub fn new(canvas: u32, method: Method, numbers: &[f64], operand: Operand) -> Self {
        let taken = numbers.len().min(method.parameters().len());
        let mut all = [0.0; Self::MOST_NUMBERS];
        all[..taken].copy_from_slice(&numbers[..taken]);
        Self {
            canvas,
            method,
            numbers: all,
            operand,
            tag: 0,
        }
    }

    /// A number for each of the method's [`parameters`](Method::parameters). A flag is 0 or 1.
    #[inline]
    pub fn numbers(&self) -> &[f64] {
        &self.numbers[..self.method.parameters().len()]
    }
}

/// As it would be written in Rust, with numbers to a thousandth.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut arguments = vec![self.operand.to_string(), number::list(self.numbers())];
        arguments.retain(|text| !text.is_empty());
        write!(f, "{}({})", self.method.name(), arguments.join(", "))
    }
}
