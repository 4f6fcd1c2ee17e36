//! Building paths, and filling, stroking, clipping to and hit-testing them.

use onionskin_raster::{FineRect, Rule};

use super::Context;
use crate::call::{Method, Operand};
use crate::matrix::all_finite;
use crate::paint::{Scratch, edges};
use crate::path::{Path, Pen, path_methods};
use crate::{FillRule, Matrix, Mistake, Path2D};

/// # Building the current path
///
/// Points are transformed as they are added. The path lasts until [`begin_path`](Self::begin_path).
impl Context {
    /// Empties the current path.
    #[track_caller]
    pub fn begin_path(&mut self) {
        self.accept(Method::BeginPath, []);
        self.path.clear();
    }

    path_methods!();

    #[inline]
    #[track_caller]
    fn with_pen(&mut self, draw: impl FnOnce(&mut Pen<'_>) -> Result<(), Mistake>) {
        let mut pen = self.path.pen(self.state.transform);
        if self.state.invertible
            && let Err(mistake) = pen.check_room().and_then(|()| draw(&mut pen))
        {
            self.warn(mistake);
        }
    }
}

/// # Drawing paths
impl Context {
    /// Fills the current path by the non-zero rule.
    #[track_caller]
    pub fn fill(&mut self) {
        self.fill_with(FillRule::NonZero);
    }

    /// Fills the current path by `rule`.
    #[track_caller]
    pub fn fill_with(&mut self, rule: FillRule) {
        self.accept(Method::Fill, [rule.number()]);
        let path = std::mem::take(&mut self.path);
        self.fill_placed(&path, Matrix::IDENTITY, rule);
        self.path = path;
    }

    /// Fills `path` by `rule`.
    #[track_caller]
    pub fn fill_path(&mut self, path: &Path2D, rule: FillRule) {
        self.accept_with(Method::Fill, [rule.number()], || {
            Operand::Path(path.clone())
        });
        self.warnings.inherit(path.warnings.as_slice());
        self.fill_placed(&path.path, self.state.transform, rule);
    }

    /// Strokes the current path. The line's width follows the transform as it is now.
    #[track_caller]
    pub fn stroke(&mut self) {
        self.accept(Method::Stroke, []);
        if let Some(to_user) = self.state.transform.inverse() {
            let path = std::mem::take(&mut self.path);
            self.stroke_placed(&path, to_user);
            self.path = path;
        }
    }

    /// Strokes `path`.
    #[track_caller]
    pub fn stroke_path(&mut self, path: &Path2D) {
        self.accept_with(Method::Stroke, [], || Operand::Path(path.clone()));
        self.warnings.inherit(path.warnings.as_slice());
        self.stroke_placed(&path.path, Matrix::IDENTITY);
    }

    /// Cuts later drawing to the current path, by the non-zero rule, until a `restore`.
    #[track_caller]
    pub fn clip(&mut self) {
        self.clip_with(FillRule::NonZero);
    }

    /// Cuts later drawing to the current path, by `rule`.
    #[track_caller]
    pub fn clip_with(&mut self, rule: FillRule) {
        self.accept(Method::Clip, [rule.number()]);
        self.scratch
            .polygons
            .fill(&self.path, Matrix::IDENTITY, edges(self.state.clip.area()));
        self.clip_to_polygons(rule);
    }

    /// Cuts later drawing to `path`, by `rule`.
    #[track_caller]
    pub fn clip_path(&mut self, path: &Path2D, rule: FillRule) {
        self.accept_with(Method::Clip, [rule.number()], || {
            Operand::Path(path.clone())
        });
        self.warnings.inherit(path.warnings.as_slice());
        self.scratch.polygons.fill(
            &path.path,
            self.state.transform,
            edges(self.state.clip.area()),
        );
        self.clip_to_polygons(rule);
    }

    /// Whether filling the current path would cover `x`, `y`, which are in pixels.
    pub fn is_point_in_path(&self, x: f64, y: f64, rule: FillRule) -> bool {
        self.fill_covers(&self.path, Matrix::IDENTITY, [x, y], rule)
    }

    /// Whether filling `path` would cover `x`, `y`, which are in pixels.
    pub fn is_point_in_path_of(&self, path: &Path2D, x: f64, y: f64, rule: FillRule) -> bool {
        self.fill_covers(&path.path, self.state.transform, [x, y], rule)
    }

    /// Whether stroking the current path would cover `x`, `y`, which are in pixels.
    pub fn is_point_in_stroke(&self, x: f64, y: f64) -> bool {
        self.state
            .transform
            .inverse()
            .is_some_and(|to_user| self.stroke_covers(&self.path, to_user, [x, y]))
    }

    /// Whether stroking `path` would cover `x`, `y`, which are in pixels.
    pub fn is_point_in_stroke_of(&self, path: &Path2D, x: f64, y: f64) -> bool {
        self.stroke_covers(&path.path, Matrix::IDENTITY, [x, y])
    }

    #[track_caller]
    fn fill_placed(&mut self, path: &Path, to_device: Matrix, rule: FillRule) {
        if !path.is_point() {
            self.paint(|painter| painter.fill_path(path, to_device, rule.rule()));
        }
    }

    #[track_caller]
    fn stroke_placed(&mut self, path: &Path, to_user: Matrix) {
        if !path.is_point() {
            self.paint(|painter| painter.stroke_path(path, to_user));
        }
    }

    #[track_caller]
    fn clip_to_polygons(&mut self, rule: FillRule) {
        let (polygons, clip) = (&self.scratch.polygons, &mut self.state.clip);
        match polygons.as_rect() {
            _ if !self.state.invertible => {}
            Some(rect) => clip.intersect_rect(FineRect::new(rect, clip.area())),
            None => {
                clip.intersect_mask(polygons.mask(rule.rule(), clip.area()));
                self.surface.add_work(clip.area().len());
            }
        }
        self.check_overflow();
    }

    fn fill_covers(
        &self,
        path: &Path,
        to_device: Matrix,
        point @ [x, y]: [f64; 2],
        rule: FillRule,
    ) -> bool {
        let Scratch { mut polygons, .. } = Scratch::default();
        polygons.fill(path, to_device, [x, y, x, y]);
        self.state.invertible && all_finite(point) && polygons.contains(point, rule.rule())
    }

    fn stroke_covers(&self, path: &Path, to_user: Matrix, point @ [x, y]: [f64; 2]) -> bool {
        if !all_finite(point) || path.is_point() {
            return false;
        }
        let Scratch {
            mut polygons,
            mut stroker,
            ..
        } = Scratch::default();
        stroker.stroke(
            path,
            &self.state.line,
            [to_user, self.state.transform],
            [x, y, x, y],
            &mut polygons,
        );
        polygons.contains(point, Rule::NonZero)
    }
}
