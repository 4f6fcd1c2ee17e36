//! Rectangles, paths and glyph masks.

use onionskin_raster::{Area, FineRect, Frame, Point, Rule, Shape};

use super::{Painter, Scratch, centres_within, edges};
use crate::path::Path;
use crate::{LineJoin, Matrix};

impl Painter<'_> {
    /// Fills a rectangle (left, top, right, bottom) of user space.
    #[inline]
    pub fn fill_rect(&mut self, rect: [f64; 4]) {
        let shape = self.rect_shape(self.transform(), rect);
        self.styled(shape, &self.state.fill, 1.0);
    }

    #[inline(always)]
    pub(super) fn rect_shape(&mut self, transform: Matrix, rect: [f64; 4]) -> (Area, Shape) {
        if transform.keeps_rectangles() {
            let outer = FineRect::new(transform.bounds(rect), self.area());
            return self.list.frame(Frame {
                outer,
                inner: FineRect::default(),
            });
        }
        self.turned_rect_shape(transform.corners(rect))
    }

    #[inline(never)]
    fn turned_rect_shape(&mut self, corners: [Point; 4]) -> (Area, Shape) {
        let area = self.area();
        self.list
            .outline([&corners[..]].into_iter(), Rule::NonZero, area)
    }

    pub fn stroke_rect(&mut self, rect @ [left, top, right, bottom]: [f64; 4]) {
        let (line, transform) = (&self.state.line, self.transform());
        let square_corners =
            line.join == LineJoin::Miter && line.miter_limit >= std::f64::consts::SQRT_2;
        let (width, height) = ((right - left).abs(), (bottom - top).abs());
        if square_corners
            && line.dashes.is_none()
            && width.min(height) > 0.0
            && transform.keeps_rectangles()
        {
            let [left, top, right, bottom] = Matrix::IDENTITY.bounds(rect);
            let grown = |by: f64| {
                FineRect::new(
                    transform.bounds([left - by, top - by, right + by, bottom + by]),
                    self.area(),
                )
            };
            let inner = if line.width < width.min(height) {
                grown(-line.width / 2.0)
            } else {
                FineRect::default()
            };
            let shape = self.list.frame(Frame {
                outer: grown(line.width / 2.0),
                inner,
            });
            return self.styled(shape, &self.state.stroke, 1.0);
        }
        let mut path = Path::default();
        path.pen(Matrix::IDENTITY)
            .rect(left, top, right - left, bottom - top);
        self.stroke_path(&path, Matrix::IDENTITY);
    }

    /// Erases the pixels whose centres are in a rectangle of user space.
    #[inline]
    pub fn clear_rect(&mut self, rect: [f64; 4]) {
        let transform = self.transform();
        if transform.keeps_rectangles() {
            return self.erase((centres_within(transform.bounds(rect)), Shape::Full));
        }
        let shape = self.rect_shape(transform, rect);
        if let Shape::Outline(index) = shape.1 {
            self.list.outlines[index as usize].hard = true;
        }
        self.erase(shape);
    }

    /// Fills `path`, which `to_device` places on the canvas.
    pub fn fill_path(&mut self, path: &Path, to_device: Matrix, rule: Rule) {
        let (transform, area) = (self.shifted(to_device), self.area());
        self.scratch.polygons.fill(path, transform, edges(area));
        let shape = self.scratch.polygons.shape(self.list, rule, area);
        self.styled(shape, &self.state.fill, 1.0);
    }

    /// Strokes `path`, which `to_user` takes to user space.
    pub fn stroke_path(&mut self, path: &Path, to_user: Matrix) {
        let (transforms, area) = ([to_user, self.transform()], self.area());
        let Scratch {
            polygons, stroker, ..
        } = self.scratch;
        let strength = stroker.stroke(path, &self.state.line, transforms, edges(area), polygons);
        let shape = polygons.shape(self.list, Rule::NonZero, area);
        self.styled(shape, &self.state.stroke, strength);
    }
}
