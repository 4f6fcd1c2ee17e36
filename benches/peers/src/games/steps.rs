//! A game as the peers play it: draws that each carry their own state, on numbered surfaces.
//!
//! Stacks, transforms, arcs and text layout have been worked out beforehand, and are not timed for
//! a peer as they are for onionskin.

use std::rc::Rc;
use std::sync::Arc;

use onionskin::call::GradientData;
use onionskin::tiny_skia::Pixmap;
use onionskin::{CompositeOperation, LineCap, LineJoin, Matrix};
use onionskin_benches::{Rect, Rgba, Segment};

#[derive(Default)]
pub struct Script {
    /// For each surface, its picture if it is an image and not a canvas.
    pub surfaces: Vec<Option<Pixmap>>,
    /// The steps of each frame, and the surface that shows it.
    pub frames: Vec<(Vec<Step>, usize)>,
}

pub enum Step {
    /// Makes a surface a transparent canvas of this size.
    Blank(usize, [u32; 2]),
    Drop(usize),
    /// Finishes a canvas's pixels, for someone to read.
    Flush(usize),
    Draw(usize, Draw),
}

pub struct Draw {
    pub form: Form,
    /// `None` for the identity.
    pub transform: Option<Matrix>,
    pub alpha: f64,
    pub operation: CompositeOperation,
    pub smooth: bool,
    pub clip: Option<Rc<Clip>>,
}

pub enum Form {
    Clear(Rect),
    Rect(Rect, Paint),
    /// The flag is for the even-odd rule.
    Fill(Vec<Segment>, bool, Paint),
    Stroke(Vec<Segment>, Box<Pen>, Paint),
    /// Whole pixels of a surface, and where they go.
    Image(usize, [i32; 4], Rect),
}

pub enum Paint {
    Color(Rgba),
    Gradient(Arc<GradientData>),
    /// A surface, what takes it to user space, and whether it repeats or is padded.
    Pattern(usize, Box<Matrix>, bool),
}

#[derive(Clone, PartialEq)]
pub struct Pen {
    pub width: f64,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f64,
    pub dashes: Vec<f64>,
    pub dash_offset: f64,
}

/// In device space.
#[derive(Clone)]
pub struct Clip {
    pub rect: Rect,
    pub paths: Vec<(Vec<Segment>, bool)>,
}

impl Draw {
    /// The surface that it reads.
    pub fn source(&self) -> Option<usize> {
        match self.form {
            Form::Image(source, ..)
            | Form::Rect(_, Paint::Pattern(source, ..))
            | Form::Fill(_, _, Paint::Pattern(source, ..))
            | Form::Stroke(_, _, Paint::Pattern(source, ..)) => Some(source),
            _ => None,
        }
    }

    /// The transform's six numbers.
    pub fn matrix(&self) -> [f64; 6] {
        numbers(self.transform.unwrap_or_default())
    }

    /// The operator as canvas spells it, if it is not source-over.
    pub fn composite(&self) -> Option<&'static str> {
        (self.operation != CompositeOperation::SourceOver).then(|| self.operation.as_str())
    }

    /// Makes `known` its clip. Returns whether that is a change.
    pub fn changes_clip(&self, known: &mut Option<Rc<Clip>>) -> bool {
        let changes = self.clip.as_ref().map(Rc::as_ptr) != known.as_ref().map(Rc::as_ptr);
        if changes {
            known.clone_from(&self.clip);
        }
        changes
    }
}

pub fn numbers(Matrix { a, b, c, d, e, f }: Matrix) -> [f64; 6] {
    [a, b, c, d, e, f]
}

/// What takes the pixels `from` of an image to the rectangle `to`.
pub fn stretch([sx, sy, sw, sh]: Rect, [x, y, width, height]: Rect) -> Matrix {
    let (across, down) = (width / sw, height / sh);
    Matrix::new(across, 0.0, 0.0, down, x - sx * across, y - sy * down)
}

pub fn bytes(color: onionskin::Color) -> Rgba {
    color
        .components()
        .map(|share| (share * 255.0).round() as u8)
}
