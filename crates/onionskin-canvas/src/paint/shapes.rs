//! Rectangles and paths.

use onionskin_raster::{Area, FineRect, Frame, Rule, Shape};

use super::{Painter, Scratch, centres_within};
use crate::matrix::edges;
use crate::path::{LineStyle, Path, Segment};
use crate::style::Ink;
use crate::{LineJoin, Matrix};

/// # With arithmetic alone
///
/// Rectangles are left, top, right and bottom, in user space. Each of these says whether it could.
impl Painter<'_> {
    #[inline]
    pub fn fill_upright(&mut self, rect: [f64; 4], ink: &Ink) -> bool {
        let transform = self.transform();
        transform.keeps_rectangles() && self.fill_box(transform.bounds(rect), ink)
    }

    /// Fills a rectangle of device space.
    #[inline]
    pub fn fill_box(&mut self, rect: [f64; 4], ink: &Ink) -> bool {
        let outer = FineRect::new(rect, self.area());
        self.fill_frame(
            Frame {
                outer,
                inner: FineRect::default(),
            },
            ink,
        )
    }

    /// Fills whole pixels.
    #[inline]
    pub fn fill_area(&mut self, area: Area, ink: &Ink) -> bool {
        self.fill_shape(ink, |painter| (area.intersect(painter.area()), Shape::Full))
    }

    #[inline]
    pub fn stroke_upright(&mut self, rect: [f64; 4], ink: &Ink, line: &LineStyle) -> bool {
        self.outline_of(rect, line)
            .is_some_and(|frame| self.fill_frame(frame, ink))
    }

    /// Erases the pixels whose centres are in the rectangle.
    #[inline]
    pub fn clear_upright(&mut self, rect: [f64; 4]) -> bool {
        let transform = self.transform();
        if transform.keeps_rectangles() {
            self.erase((centres_within(transform.bounds(rect)), Shape::Full));
        }
        transform.keeps_rectangles()
    }

    #[inline(always)]
    fn fill_frame(&mut self, frame: Frame, ink: &Ink) -> bool {
        self.fill_shape(ink, |painter| painter.list.frame(frame))
    }

    #[inline(always)]
    fn fill_shape(&mut self, ink: &Ink, shape: impl FnOnce(&mut Self) -> (Area, Shape)) -> bool {
        let reduces = ink.bitmap().is_some() && self.look.has_mipmaps();
        if !reduces {
            let shape = shape(self);
            self.styled(None, shape, ink, 1.0);
        }
        !reduces
    }

    /// The stroke of `rect`, if that is one upright rectangle less another.
    #[inline]
    fn outline_of(
        &self,
        rect @ [left, top, right, bottom]: [f64; 4],
        line: &LineStyle,
    ) -> Option<Frame> {
        let transform = self.transform();
        let square_corners =
            line.join == LineJoin::Miter && line.miter_limit >= std::f64::consts::SQRT_2;
        let shortest = (right - left).abs().min((bottom - top).abs());
        if !(square_corners
            && line.dashes.is_none()
            && shortest > 0.0
            && transform.keeps_rectangles())
        {
            return None;
        }
        let [left, top, right, bottom] = Matrix::IDENTITY.bounds(rect);
        let grown = |by: f64| {
            FineRect::new(
                transform.bounds([left - by, top - by, right + by, bottom + by]),
                self.area(),
            )
        };
        Some(Frame {
            outer: grown(line.width / 2.0),
            inner: if line.width < shortest {
                grown(-line.width / 2.0)
            } else {
                FineRect::default()
            },
        })
    }
}

/// # With working memory
impl Painter<'_> {
    pub fn fill_rect(&mut self, scratch: &mut Scratch, rect: [f64; 4], ink: &Ink) {
        let shape = self.rect_shape(scratch, self.transform(), rect);
        self.styled(Some(scratch), shape, ink, 1.0);
    }

    pub fn stroke_rect(
        &mut self,
        scratch: &mut Scratch,
        rect @ [left, top, right, bottom]: [f64; 4],
        ink: &Ink,
        line: &LineStyle,
    ) {
        if let Some(frame) = self.outline_of(rect, line) {
            let shape = self.list.frame(frame);
            return self.styled(Some(scratch), shape, ink, 1.0);
        }
        let mut path = Path::default();
        path.pen(Matrix::IDENTITY)
            .rect(left, top, right - left, bottom - top);
        self.stroke_path(scratch, (path.segments(), Matrix::IDENTITY), ink, line);
    }

    pub fn clear_rect(&mut self, scratch: &mut Scratch, rect: [f64; 4]) {
        if self.clear_upright(rect) {
            return;
        }
        let shape = self.rect_shape(scratch, self.transform(), rect);
        if let Shape::Outline(index) = shape.1 {
            self.list.outlines[index as usize].hard = true;
        }
        self.erase(shape);
    }

    /// Fills `path`, which `to_device` places on the canvas.
    pub fn fill_path(
        &mut self,
        scratch: &mut Scratch,
        (path, to_device): (&[Segment], Matrix),
        ink: &Ink,
        rule: Rule,
    ) {
        let (transform, area) = (self.shifted(to_device), self.area());
        scratch.polygons.fill(path, transform, edges(area));
        let shape = scratch.shape(self.list, rule, area);
        self.styled(Some(scratch), shape, ink, 1.0);
    }

    /// Strokes `path`, which `to_user` takes to user space.
    pub fn stroke_path(
        &mut self,
        scratch: &mut Scratch,
        (path, to_user): (&[Segment], Matrix),
        ink: &Ink,
        line: &LineStyle,
    ) {
        let (transforms, area) = ([to_user, self.transform()], self.area());
        let strength =
            scratch
                .stroker
                .stroke(path, line, transforms, edges(area), &mut scratch.polygons);
        let shape = scratch.shape(self.list, Rule::NonZero, area);
        self.styled(Some(scratch), shape, ink, strength);
    }

    pub(super) fn rect_shape(
        &mut self,
        scratch: &mut Scratch,
        transform: Matrix,
        rect: [f64; 4],
    ) -> (Area, Shape) {
        if transform.keeps_rectangles() {
            let outer = FineRect::new(transform.bounds(rect), self.area());
            return self.list.frame(Frame {
                outer,
                inner: FineRect::default(),
            });
        }
        let (corners, area) = (transform.corners(rect), self.area());
        self.list.outline(
            &mut scratch.outliner,
            [&corners[..]].into_iter(),
            Rule::NonZero,
            area,
        )
    }
}
