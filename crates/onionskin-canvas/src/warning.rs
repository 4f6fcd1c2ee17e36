//! Mistakes that a drawing call cannot return, kept until someone asks.

use std::borrow::Cow;
use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use crate::call::Method;

/// A line of a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CallSite {
    /// The source file.
    pub file: Cow<'static, str>,
    /// The line in it, from 1.
    pub line: u32,
    /// The functions that were running, innermost first, if an interpreter has told of them.
    pub stack: Option<Arc<[StackFrame]>>,
}

/// A function that is running, and the line that it has reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StackFrame {
    /// Its name, which is empty if it has none.
    pub function: String,
    /// Its line.
    pub site: CallSite,
    /// Whether it belongs to an engine or another library, and not to the program itself.
    pub in_library: bool,
}

impl CallSite {
    /// A line of `file`.
    pub fn new(file: impl Into<Cow<'static, str>>, line: u32) -> Self {
        Self {
            file: file.into(),
            line,
            stack: None,
        }
    }

    #[track_caller]
    pub(crate) fn caller() -> Self {
        Self::at(Location::caller())
    }

    pub(crate) fn at(location: &'static Location<'static>) -> Self {
        Self::new(location.file(), location.line())
    }
}

impl fmt::Display for CallSite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Something that a browser would ignore, or throw an exception for.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Mistake {
    /// Text that is not a colour.
    #[error("{0:?} is not a CSS colour, so the colour stays as it was")]
    Color(String),
    /// Text that is not a font.
    #[error(
        "{0:?} is not a CSS font such as \"bold 16px sans-serif\", so the font stays as it was"
    )]
    Font(String),
    /// Text that is not a list of filters.
    #[error("{0:?} is not a list of CSS filter functions, so the filter stays as it was")]
    Filter(String),
    /// A number that is NaN or infinite.
    #[error("{method} was given {value} for {parameter}, so it did nothing")]
    NotFinite {
        /// The method that was called.
        method: &'static str,
        /// The first such argument.
        parameter: &'static str,
        /// `NaN` or `infinity`.
        value: &'static str,
    },
    /// Saved states that grow in number from frame to frame.
    #[error("this save() is never restored, so saved states pile up from frame to frame")]
    UnrestoredSave,
    /// A radius below zero.
    #[error("the radius {0} is negative, so nothing was added to the path")]
    NegativeRadius(f64),
    /// The wrong number of radii for a rounded rectangle.
    #[error("a rounded rectangle takes 1 to 4 radii, not {0}, so nothing was added to the path")]
    RadiiCount(usize),
    /// One of the [limits](crate::limits) was passed.
    #[error("{0}")]
    Limit(String),
    /// Text that is not a length.
    #[error("{0:?} is not a CSS length such as \"2px\", so the spacing stays as it was")]
    Spacing(String),
    /// A font family that is neither embedded nor added.
    #[error(
        "there is no font family {0:?}, so another stands in: add its file or an alias (system fonts are never used)"
    )]
    MissingFamily(String),
    /// A character that no font has.
    #[error("no font has {0:?} (U+{code:04X}), so it is drawn as missing: add a font that has it (system fonts are never used)", code = u32::from(*.0))]
    MissingGlyph(char),
    /// A character that a colour font has, with nothing that can be drawn for it.
    #[error("the colour font draws nothing for {0:?} (U+{code:04X}): {1}", code = u32::from(*.0))]
    BlankGlyph(char, &'static str),
    /// Text with no font at all.
    #[error(
        "there is no font, so no text is drawn: name a family that you have added, or turn on onionskin's `embedded-fonts` feature"
    )]
    NoFont,
    /// A cell beyond the last of a sprite sheet.
    #[error("there is no cell {index} in a sprite sheet of {count}, so nothing was drawn")]
    MissingCell {
        /// The cell asked for.
        index: usize,
        /// How many there are.
        count: usize,
    },
    /// A name that no region of a sprite sheet has.
    #[error("{name:?} is not among the sprite sheet's regions {known:?}, so nothing was drawn")]
    MissingRegion {
        /// The name asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// A cell's number below zero.
    #[error("there is no cell {0} in a sprite sheet, so nothing was drawn")]
    NegativeCell(i32),
    /// A name that no animation of a sprite sheet has.
    #[error("{name:?} is not among the sprite sheet's animations {known:?}, so nothing was drawn")]
    MissingAnimation {
        /// The name asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// A [`Pose`](crate::Pose) with a number that is NaN or infinite.
    #[error("a number of the pose is NaN or infinite, so nothing was drawn")]
    Pose,
    /// An image, a layer or a style that could not be made, with the error's text.
    #[error("{0}; the call did nothing")]
    Unmade(String),
}

impl Mistake {
    /// That of calling `method` with `numbers`, of which one is not finite.
    #[cold]
    pub(crate) fn not_finite(method: Method, numbers: &[f64]) -> Self {
        let at = numbers.iter().position(|it| !it.is_finite()).unwrap_or(0);
        Self::NotFinite {
            method: method.name(),
            parameter: method.parameters()[at],
            value: if numbers[at].is_nan() {
                "NaN"
            } else {
                "infinity"
            },
        }
    }
}

/// A mistake and the call that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// What was wrong.
    pub mistake: Mistake,
    /// Where.
    pub site: CallSite,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.site, self.mistake)
    }
}

/// The first warnings since they were last taken, each once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warnings {
    const MOST: usize = 32;

    pub fn add(&mut self, warning: Warning) {
        if self.0.len() < Self::MOST && !self.0.contains(&warning) {
            self.0.push(warning);
        }
    }

    /// Takes over the warnings of a canvas or a path that is being drawn.
    #[inline]
    pub fn inherit(&mut self, others: &[Warning]) {
        others.iter().for_each(|warning| self.add(warning.clone()));
    }

    #[inline]
    pub fn as_slice(&self) -> &[Warning] {
        &self.0
    }

    pub fn take(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.0)
    }
}
