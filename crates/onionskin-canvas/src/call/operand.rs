//! The arguments that are not numbers.

use std::fmt;
use std::sync::Arc;

use image::RgbaImage;

use super::FontChange;
use crate::{Color, Image, Matrix, Path2D, Repetition, number};

/// The argument of a [`Call`](super::Call) that is not a number, as it was at the call.
#[derive(Clone, Debug, Default)]
pub enum Operand {
    /// There is none. `fill`, `stroke` and `clip` then use the current path.
    #[default]
    None,
    /// The text to draw, a CSS value, a keyword, or the language that is inherited.
    Text(Arc<str>),
    /// Dashes, or the horizontal and vertical radius of each corner.
    List(Arc<[f64]>),
    /// A fill, stroke or shadow colour.
    Color(Color),
    /// A fill or stroke style. It can change after it is set, so it is kept at the draws that use it.
    Gradient(Arc<GradientData>),
    /// The same.
    Pattern(Arc<PatternData>),
    /// The path to fill, stroke or clip to.
    Path(Path2D),
    /// The picture to draw, or the one that a new canvas starts with.
    Image(Image),
    /// The canvas or snapshot to draw, or the canvas to take a snapshot of.
    Canvas(u32),
    /// The pixels to put, with straight alpha.
    Pixels(Arc<RgbaImage>),
    /// All that has been done to the fonts. It is kept at the next text after a change.
    Fonts(Arc<[FontChange]>),
}

/// A [`Gradient`](crate::Gradient) at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct GradientData {
    /// Where it lies.
    pub shape: GradientShape,
    /// Offsets and colours, in the order that they were added.
    pub stops: Vec<(f64, Color)>,
}

/// The arguments that a gradient was made with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    /// `x0`, `y0`, `x1` and `y1`.
    Linear([f64; 4]),
    /// `x0`, `y0`, `r0`, `x1`, `y1` and `r1`.
    Radial([f64; 6]),
    /// `angle`, `x` and `y`.
    Conic([f64; 3]),
}

/// A [`Pattern`](crate::Pattern) at one moment.
#[derive(Clone, Debug)]
pub struct PatternData {
    /// An image, a snapshot, or none if the source had no pixels.
    pub source: Operand,
    /// How it repeats.
    pub repetition: Repetition,
    /// From the source to user space.
    pub transform: Matrix,
}

impl Operand {
    pub(crate) fn text(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(numbers) => write!(f, "[{}]", number::list(numbers)),
            Self::Color(color) => color.fmt(f),
            Self::Gradient(gradient) => gradient.fmt(f),
            Self::Pattern(pattern) => match &pattern.source {
                Self::None => f.write_str("pattern(nothing)"),
                source => write!(f, "pattern({source}, {})", pattern.repetition),
            },
            Self::Path(path) => path.path.fmt(f),
            Self::Image(image) => write!(f, "{image:?}"),
            Self::Canvas(number) => write!(f, "canvas {number}"),
            Self::Pixels(pixels) => write!(f, "{}x{} pixels", pixels.width(), pixels.height()),
            Self::Fonts(changes) => write!(f, "{} fonts and aliases", changes.len()),
        }
    }
}

impl fmt::Display for GradientData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.shape {
            GradientShape::Linear(_) => "linear",
            GradientShape::Radial(_) => "radial",
            GradientShape::Conic(_) => "conic",
        };
        let stop = |(offset, color): &(f64, Color)| format!("{color} {}", number::list(&[*offset]));
        let stops: Vec<_> = self.stops.iter().map(stop).collect();
        write!(f, "{kind}-gradient({})", stops.join(", "))
    }
}
