//! A drawing call together with all that bore on it: its state, its path and its source.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use onionskin::Matrix;
use onionskin::call::{Call, Method, Operand};

use super::list::List;
use crate::calls::{Digest, matrix_numbers};

/// Places that are closer than this many to a pixel are one, as sums round in the last digits.
const FINENESS: f64 = 4096.0;

/// A call, with what its operand held.
pub(super) struct Step {
    pub call: Call,
    /// The hash of the operand.
    pub operand: u64,
    /// The canvas that it draws, or makes a pattern of.
    pub source: Option<Source>,
}

/// A canvas as it was at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Source {
    /// Of the draws that made it.
    pub hash: u64,
    pub size: (u32, u32),
}

/// The latest call of each setter, if it set anything but the initial value.
pub(super) type Settings = Rc<Vec<Rc<Step>>>;

/// What `save` saves.
#[derive(Clone)]
pub(super) struct State {
    pub settings: Settings,
    pub matrix: Matrix,
    /// The calls that made the matrix.
    pub transforms: List<Rc<Step>>,
    pub clips: List<Figure>,
}

/// The current path, as the calls that made it, each with the matrix that it was made under.
#[derive(Clone, Default)]
pub(super) struct Path {
    pub steps: List<(Step, Matrix)>,
    /// Where it begins, and a hash of its shape from there.
    pub start: Option<[f64; 2]>,
    pub shape: u64,
}

/// A call that draws or clips, and the geometry in force.
pub(super) struct Figure {
    pub step: Step,
    pub matrix: Matrix,
    /// Empty unless the call uses it.
    pub path: Path,
}

pub(super) struct Draw {
    pub figure: Figure,
    pub frame: u32,
    pub state: State,
    /// The canvas's fonts, and what its text inherits.
    pub lettering: Settings,
    /// A hash of all that decides its pixels.
    pub exact: u64,
}

impl Default for State {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            matrix: Matrix::IDENTITY,
            transforms: List::default(),
            clips: List::default(),
        }
    }
}

impl Step {
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        (self.call.method, self.operand, self.source).hash(&mut digest);
        digest.numbers(self.call.numbers());
        digest.finish()
    }

    /// Hashes the numbers with each point as its distance from `origin` on the canvas.
    fn hash_shape(&self, matrix: Matrix, origin: [f64; 2], digest: &mut Digest) {
        let (numbers, points) = (self.call.numbers(), points_of(self.call.method));
        let mut shape = [0.0; Call::MOST_NUMBERS];
        shape[..numbers.len()].copy_from_slice(numbers);
        for &at in points {
            let [x, y] = matrix.apply([numbers[at], numbers[at + 1]]);
            (shape[at], shape[at + 1]) = (x - origin[0], y - origin[1]);
        }
        self.call.method.hash(digest);
        digest.numbers(&shape.map(rounded)[..numbers.len()]);
        digest.numbers(&matrix_numbers(matrix).map(|number| rounded(number * 64.0))[..4]);
    }

    fn first_point(&self, matrix: Matrix) -> Option<[f64; 2]> {
        let (numbers, &at) = (self.call.numbers(), points_of(self.call.method).first()?);
        Some(matrix.apply([numbers[at], numbers[at + 1]]))
    }
}

pub(super) fn rounded(number: f64) -> f64 {
    (number * FINENESS).round() / FINENESS
}

/// Where among a method's numbers its points begin.
fn points_of(method: Method) -> &'static [usize] {
    match (method, method.parameters()) {
        (Method::DrawImage, _) => &[4],
        (Method::QuadraticCurveTo | Method::ArcTo, _) => &[0, 2],
        (Method::BezierCurveTo, _) => &[0, 2, 4],
        (_, ["x", "y", ..]) => &[0],
        _ => &[],
    }
}

impl Path {
    pub fn push(&mut self, step: Step, matrix: Matrix) {
        self.start = self.start.or_else(|| step.first_point(matrix));
        let (mut shape, mut exact) = (Digest::default(), Digest::default());
        (self.shape, step.operand).hash(&mut shape);
        step.hash_shape(matrix, self.start.unwrap_or_default(), &mut shape);
        step.hash().hash(&mut exact);
        exact.numbers(&matrix_numbers(matrix));
        self.shape = shape.finish();
        self.steps.push((step, matrix), exact.finish());
    }
}

impl Figure {
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        (self.step.hash(), self.path.steps.hash).hash(&mut digest);
        digest.numbers(&matrix_numbers(self.matrix));
        digest.finish()
    }
}

impl Draw {
    pub fn new(figure: Figure, frame: u32, state: State, lettering: Settings) -> Self {
        let mut draw = Self {
            figure,
            frame,
            state,
            lettering,
            exact: 0,
        };
        draw.exact = Digest::of((draw.figure.hash(), draw.state.clips.hash, draw.style()));
        draw
    }

    pub fn call(&self) -> &Call {
        &self.figure.step.call
    }

    /// The setters that can change its pixels.
    pub fn settings(&self) -> impl Iterator<Item = &Step> {
        let all = self.state.settings.iter().chain(self.lettering.iter());
        all.map(Rc::as_ref)
            .filter(|setting| bears_on(setting.call.method, self.call().method))
    }

    pub fn setting(&self, setter: Method) -> Option<&Step> {
        self.settings().find(|step| step.call.method == setter)
    }

    /// A hash of those, in whatever order they were set.
    pub fn style(&self) -> u64 {
        self.settings().map(Step::hash).fold(0, u64::wrapping_add)
    }

    /// Where it is on the canvas: its first point.
    pub fn place(&self) -> [f64; 2] {
        let Figure { step, matrix, path } = &self.figure;
        let own = path.start.or_else(|| step.first_point(*matrix));
        own.unwrap_or([matrix.e, matrix.f])
    }

    /// A hash of its geometry, wherever it is.
    pub fn shape(&self) -> u64 {
        let Figure { step, matrix, path } = &self.figure;
        let mut digest = Digest::default();
        path.shape.hash(&mut digest);
        step.hash_shape(*matrix, self.place(), &mut digest);
        digest.finish()
    }

    /// A hash of how it looks, wherever it is.
    pub fn look(&self) -> u64 {
        let step = &self.figure.step;
        Digest::of((self.shape(), step.operand, step.source, self.style()))
    }

    /// A hash of what sort of thing it draws: the method, and the file or the size of canvas.
    pub fn sort(&self) -> u64 {
        let step = &self.figure.step;
        let file = match &step.call.operand {
            Operand::Image(image) => Some((image.name(), image.width(), image.height())),
            _ => None,
        };
        Digest::of((
            step.call.method,
            file,
            step.source.map(|source| source.size),
        ))
    }
}

/// Whether what `setter` sets can change the pixels of a call of `drawer`.
fn bears_on(setter: Method, drawer: Method) -> bool {
    use Method as M;
    let fills = matches!(
        drawer,
        M::Fill | M::FillRect | M::FillText | M::FillTextWithin
    );
    let strokes = matches!(
        drawer,
        M::Stroke | M::StrokeRect | M::StrokeText | M::StrokeTextWithin
    );
    match setter {
        M::SetFillStyle => fills,
        M::SetStrokeStyle
        | M::SetLineWidth
        | M::SetLineCap
        | M::SetLineJoin
        | M::SetMiterLimit
        | M::SetLineDash
        | M::SetLineDashOffset => strokes,
        M::SetGlobalAlpha
        | M::SetGlobalCompositeOperation
        | M::SetImageSmoothingEnabled
        | M::SetImageSmoothingQuality
        | M::SetShadowColor
        | M::SetShadowBlur
        | M::SetShadowOffsetX
        | M::SetShadowOffsetY
        | M::SetFilter => fills || strokes || drawer == M::DrawImage,
        _ => matches!(
            drawer,
            M::FillText | M::FillTextWithin | M::StrokeText | M::StrokeTextWithin
        ),
    }
}

/// What a new canvas has for `setter`, as [`value`](super::words::value) would word it.
pub(super) fn initial(setter: Method) -> &'static str {
    use Method as M;
    match setter {
        M::SetFillStyle | M::SetStrokeStyle => "#000000",
        M::SetGlobalAlpha | M::SetLineWidth => "1",
        M::SetImageSmoothingEnabled => "true",
        M::SetGlobalCompositeOperation => "source-over",
        M::SetImageSmoothingQuality => "low",
        M::SetShadowColor => "transparent",
        M::SetShadowBlur | M::SetShadowOffsetX | M::SetShadowOffsetY | M::SetLineDashOffset => "0",
        M::SetFilter | M::SetFonts => "none",
        M::SetLineCap => "butt",
        M::SetLineJoin => "miter",
        M::SetMiterLimit => "10",
        M::SetLineDash => "[]",
        M::SetFont => "10px sans-serif",
        M::SetTextAlign => "start",
        M::SetTextBaseline => "alphabetic",
        M::SetLetterSpacing | M::SetWordSpacing => "0px",
        M::SetFontKerning | M::SetTextRendering => "auto",
        M::SetFontStretch | M::SetFontVariantCaps => "normal",
        _ => "inherit",
    }
}

/// Whether `call` sets what a new canvas has anyway.
pub(super) fn sets_initial(call: &Call) -> bool {
    let initial = initial(call.method);
    match (&call.operand, call.numbers()) {
        (Operand::None, &[flag]) if initial == "true" => flag != 0.0,
        (Operand::None, &[number]) => initial.parse() == Ok(number),
        (Operand::Text(text), []) => **text == *initial,
        (Operand::List(lengths), []) => lengths.is_empty(),
        (Operand::Color(color), []) if initial == "transparent" => color.components()[3] == 0.0,
        // Black is kept, so that a change to it can name its line.
        _ => false,
    }
}
