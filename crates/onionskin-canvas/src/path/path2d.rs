//! A path that is kept apart from any canvas.

use std::sync::Arc;

use super::{KeptPath, Path, Pen, Segment, path_methods};
use crate::call::{Method, Operand};
use crate::matrix::all_finite;
use crate::number::{Number, as_f64};
use crate::warning::Warnings;
use crate::{CallSite, Matrix, Mistake, Warning};

/// A path to build once and draw many times. The canvas's transform applies when it is drawn.
#[derive(Clone, Debug, Default)]
pub struct Path2D {
    /// Shared with the draws and kept calls that use it.
    pub(crate) path: Arc<KeptPath>,
    pub(crate) warnings: Warnings,
}

impl Path2D {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// The path that SVG path text describes, as far as its first error.
    #[track_caller]
    pub fn from_svg(text: &str) -> Self {
        let mut path = Self::new();
        path.with_pen(|pen| {
            pen.svg(text);
            pen.check_room()
        });
        path
    }

    /// Adds the subpaths of `other`, moved by `transform`.
    #[track_caller]
    pub fn add_path(&mut self, other: &Self, transform: Matrix) {
        self.warnings.inherit(other.warnings.as_slice());
        if transform.is_finite() {
            self.with_transformed_pen(transform, |pen| {
                pen.append(&other.path);
                pen.check_room()
            });
        }
    }

    /// The path that has these [`segments`](Self::segments), less any that no path could have.
    pub fn from_segments(segments: impl IntoIterator<Item = Segment>) -> Self {
        let possible = |segment: &Segment| match *segment {
            Segment::Move(point) | Segment::Line(point) => all_finite(point),
            Segment::Curve(points, weight) => {
                points.into_iter().all(all_finite) && (0.5..=1.0).contains(&weight)
            }
            Segment::Close => true,
        };
        let (segments, mut path) = (segments.into_iter().filter(possible).collect(), Self::new());
        path.with_pen(|pen| {
            pen.append(&Path {
                segments,
                ends: None,
            });
            pen.check_room()
        });
        path
    }

    /// Its lines and curves.
    pub fn segments(&self) -> &[Segment] {
        &self.path.segments
    }

    /// The number of segments.
    pub fn len(&self) -> usize {
        self.path.len()
    }

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Takes the mistakes made in building the path. Otherwise a canvas that draws it reports them.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.warnings.take()
    }

    path_methods!();

    #[inline]
    #[track_caller]
    fn with_pen(&mut self, draw: impl FnOnce(&mut Pen<'_>) -> Result<(), Mistake>) {
        self.with_transformed_pen(Matrix::IDENTITY, draw);
    }

    #[inline]
    #[track_caller]
    fn with_transformed_pen(
        &mut self,
        transform: Matrix,
        draw: impl FnOnce(&mut Pen<'_>) -> Result<(), Mistake>,
    ) {
        let mut pen = Arc::make_mut(&mut self.path).change().pen(transform);
        if let Err(mistake) = pen.check_room().and_then(|()| draw(&mut pen)) {
            self.warn(mistake);
        }
    }

    #[inline]
    #[track_caller]
    fn accept<const N: usize>(&mut self, method: Method, numbers: [f64; N]) {
        if !all_finite(numbers) {
            self.warn(Mistake::not_finite(method, &numbers));
        }
    }

    /// A path's own calls are not kept: the draws that use it keep its segments.
    #[track_caller]
    fn accept_with<const N: usize>(
        &mut self,
        method: Method,
        numbers: [f64; N],
        _: impl FnOnce() -> Operand,
    ) {
        self.accept(method, numbers);
    }

    #[cold]
    #[track_caller]
    fn warn(&mut self, mistake: Mistake) {
        let site = CallSite::caller();
        self.warnings.add(Warning { mistake, site });
    }
}
