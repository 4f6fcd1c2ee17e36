//! Paths: how they are built, and how they become the polygons of a fill or a stroke.

mod arcs;
mod curve;
mod dash;
mod extent;
mod methods;
mod path2d;
mod pen;
mod polygons;
mod span;
mod stroke;
mod svg;
pub(crate) mod vector;

use std::fmt;

use onionskin_raster::Point;

pub(crate) use extent::{Extent, KeptPath, fingerprint_of};
pub use methods::Radius;
pub(crate) use methods::path_methods;
pub use path2d::Path2D;
pub(crate) use pen::Pen;
pub(crate) use polygons::Polygons;
pub(crate) use stroke::{LineStyle, Stroker};

use crate::{Matrix, number};

/// Subpaths of lines and curves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    segments: Vec<Segment>,
    /// Where the latest subpath starts and ends; `None` before the first.
    ends: Option<(Point, Point)>,
}

/// One step of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    /// Starts a subpath.
    Move(Point),
    /// A straight line.
    Line(Point),
    /// A rational cubic: two control points and the end, and the weight of the control points,
    /// which is 1 for a Bézier curve and less for an arc.
    Curve([Point; 3], f64),
    /// Joins the subpath to its start.
    Close,
}

impl Path {
    pub fn len(&self) -> usize {
        self.segments.len()
    }

    #[inline]
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.segments[..])
    }

    pub fn clear(&mut self) {
        self.segments.clear();
        self.ends = None;
    }

    /// Draws more of the path, through `transform`.
    #[inline]
    pub fn pen(&mut self, transform: Matrix) -> Pen<'_> {
        Pen::new(self, transform)
    }

    /// Whether the whole path is at one point, if anywhere. Such a path draws nothing at all.
    pub fn is_point(&self) -> bool {
        let mut points = self.points();
        points
            .next()
            .is_none_or(|first| points.all(|point| point == first))
    }

    /// The box around the path's control points.
    pub fn bounds(&self) -> [f64; 4] {
        self.extent().bounds
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.segments.iter().flat_map(|segment| match segment {
            Segment::Move(point) | Segment::Line(point) => std::slice::from_ref(point),
            Segment::Curve(points, _) => points,
            Segment::Close => &[],
        })
    }
}

impl Segment {
    #[inline(always)]
    fn through(&self, transform: Matrix) -> Self {
        match *self {
            Self::Move(point) => Self::Move(transform.apply(point)),
            Self::Line(point) => Self::Line(transform.apply(point)),
            Self::Curve(points, weight) => {
                Self::Curve(points.map(|point| transform.apply(point)), weight)
            }
            Self::Close => Self::Close,
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} segments within [{}]",
            self.len(),
            number::list(&self.bounds())
        )
    }
}
