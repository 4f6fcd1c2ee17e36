//! Building paths, and filling, stroking, clipping to and hit-testing them.

use onionskin_raster::Rule;

use super::Context;
use crate::call::{Method, Operand};
use crate::figure::{Form, Trace};
use crate::matrix::all_finite;
use crate::number::{Number, as_f64};
use crate::path::{Path, Pen, Polygons, Stroker, path_methods};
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
        if !self.path.is_point() {
            let ink = self.state.styles.fill.ink();
            self.draw(
                |painter, _, path| {
                    path.as_rect(Matrix::IDENTITY)
                        .is_some_and(|rect| painter.fill_box(rect, &ink))
                },
                |_| Form::Fill(Trace::CURRENT, ink.clone(), rule.rule()),
            );
        }
    }

    /// Fills `path` by `rule`.
    #[track_caller]
    pub fn fill_path(&mut self, path: &Path2D, rule: FillRule) {
        self.accept_with(Method::Fill, [rule.number()], || {
            Operand::Path(path.clone())
        });
        self.warnings.inherit(path.warnings.as_slice());
        if !path.path.is_point() {
            let ink = self.state.styles.fill.ink();
            self.draw(
                |painter, state, _| {
                    path.path
                        .as_rect(state.transform)
                        .is_some_and(|rect| painter.fill_box(rect, &ink))
                },
                |_| Form::Fill(Trace::Kept(path.path.clone()), ink.clone(), rule.rule()),
            );
        }
    }

    /// Strokes the current path. The line's width follows the transform as it is now.
    #[track_caller]
    pub fn stroke(&mut self) {
        self.accept(Method::Stroke, []);
        if !self.path.is_point() {
            self.stroke_trace(Trace::CURRENT);
        }
    }

    /// Strokes `path`.
    #[track_caller]
    pub fn stroke_path(&mut self, path: &Path2D) {
        self.accept_with(Method::Stroke, [], || Operand::Path(path.clone()));
        self.warnings.inherit(path.warnings.as_slice());
        if !path.path.is_point() {
            self.stroke_trace(Trace::Kept(path.path.clone()));
        }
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
        self.narrow_clip(None, rule);
    }

    /// Cuts later drawing to `path`, by `rule`.
    #[track_caller]
    pub fn clip_path(&mut self, path: &Path2D, rule: FillRule) {
        self.accept_with(Method::Clip, [rule.number()], || {
            Operand::Path(path.clone())
        });
        self.warnings.inherit(path.warnings.as_slice());
        self.narrow_clip(Some(&path.path), rule);
    }

    /// Whether filling the current path would cover `x`, `y`, which are in pixels.
    pub fn is_point_in_path(&self, x: impl Number, y: impl Number, rule: FillRule) -> bool {
        as_f64!(x, y);
        self.fill_covers(&self.path, Matrix::IDENTITY, [x, y], rule)
    }

    /// Whether filling `path` would cover `x`, `y`, which are in pixels.
    pub fn is_point_in_path_of(
        &self,
        path: &Path2D,
        x: impl Number,
        y: impl Number,
        rule: FillRule,
    ) -> bool {
        as_f64!(x, y);
        self.fill_covers(&path.path, self.state.transform, [x, y], rule)
    }

    /// Whether stroking the current path would cover `x`, `y`, which are in pixels.
    pub fn is_point_in_stroke(&self, x: impl Number, y: impl Number) -> bool {
        as_f64!(x, y);
        self.state
            .transform
            .inverse()
            .is_some_and(|to_user| self.stroke_covers(&self.path, to_user, [x, y]))
    }

    /// Whether stroking `path` would cover `x`, `y`, which are in pixels.
    pub fn is_point_in_stroke_of(&self, path: &Path2D, x: impl Number, y: impl Number) -> bool {
        as_f64!(x, y);
        self.stroke_covers(&path.path, Matrix::IDENTITY, [x, y])
    }

    #[track_caller]
    fn stroke_trace(&mut self, trace: Trace) {
        self.draw(
            |_, _, _| false,
            |state| {
                Form::Stroke(
                    trace.clone(),
                    state.styles.stroke.ink(),
                    state.styles.line.clone(),
                )
            },
        );
    }

    /// Clips to `path`, or to the current one.
    #[track_caller]
    fn narrow_clip(&mut self, path: Option<&Path>, rule: FillRule) {
        if !self.state.invertible {
            return;
        }
        let placed = path.map_or((&self.path, Matrix::IDENTITY), |path| {
            (path, self.state.transform)
        });
        if !self
            .state
            .clip
            .narrow(placed, rule.rule(), &self.surface.pending().workshops)
        {
            self.report_overflow();
        }
        self.state.note_effects();
    }

    fn fill_covers(
        &self,
        path: &Path,
        to_device: Matrix,
        point @ [x, y]: [f64; 2],
        rule: FillRule,
    ) -> bool {
        let mut polygons = Polygons::default();
        polygons.fill(path.segments(), to_device, [x, y, x, y]);
        self.state.invertible && all_finite(point) && polygons.contains(point, rule.rule())
    }

    fn stroke_covers(&self, path: &Path, to_user: Matrix, point @ [x, y]: [f64; 2]) -> bool {
        if !all_finite(point) || path.is_point() {
            return false;
        }
        let mut polygons = Polygons::default();
        Stroker::default().stroke(
            path.segments(),
            &self.state.styles.line,
            [to_user, self.state.transform],
            [x, y, x, y],
            &mut polygons,
        );
        polygons.contains(point, Rule::NonZero)
    }
}
