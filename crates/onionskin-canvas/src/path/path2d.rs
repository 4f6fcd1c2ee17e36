//! A path that is kept apart from any canvas.

use super::{Path, Pen, path_methods};
use crate::warning::Warnings;
use crate::{CallSite, Matrix, Mistake, Warning};

/// A path to build once and draw many times. The canvas's transform applies when it is drawn.
#[derive(Clone, Debug, Default)]
pub struct Path2D {
    pub(crate) path: Path,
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
        let mut pen = self.path.pen(transform);
        if let Err(mistake) = pen.check_room().and_then(|()| draw(&mut pen)) {
            self.warnings.add(Warning {
                mistake,
                site: CallSite::caller(),
            });
        }
    }
}
