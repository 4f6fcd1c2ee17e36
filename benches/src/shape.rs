//! The paths that workloads fill, stroke and clip to. Each is centred on the origin.

use std::f64::consts::TAU;

use crate::Point;
use crate::art::Random;

/// One step of an outline.
#[derive(Clone, Copy, Debug)]
pub enum Segment {
    /// Starts a subpath.
    Move(Point),
    /// A straight line.
    Line(Point),
    /// A cubic curve.
    Cubic([Point; 3]),
    /// Closes the subpath.
    Close,
}

/// A path.
#[derive(Clone, Debug)]
pub enum Shape {
    /// A circle of this radius, which canvas code draws with `arc`.
    Circle(f64),
    /// A rectangle of this width and height.
    Rect(f64, f64),
    /// Lines and curves.
    Outline(Vec<Segment>),
}

impl Shape {
    /// The shape as lines and curves.
    pub fn segments(&self) -> Vec<Segment> {
        match *self {
            Self::Outline(ref segments) => segments.clone(),
            Self::Rect(width, height) => {
                let (x, y) = (width / 2.0, height / 2.0);
                Self::polyline([[-x, -y], [x, -y], [x, y], [-x, y]].into_iter(), true).segments()
            }
            Self::Circle(r) => {
                let k = r * 0.552_284_75;
                vec![
                    Segment::Move([r, 0.0]),
                    Segment::Cubic([[r, k], [k, r], [0.0, r]]),
                    Segment::Cubic([[-k, r], [-r, k], [-r, 0.0]]),
                    Segment::Cubic([[-r, -k], [-k, -r], [0.0, -r]]),
                    Segment::Cubic([[k, -r], [r, -k], [r, 0.0]]),
                    Segment::Close,
                ]
            }
        }
    }

    /// Left, top, width and height, if the shape is a rectangle.
    pub fn as_rect(&self) -> Option<crate::Rect> {
        match *self {
            Self::Rect(width, height) => Some([-width / 2.0, -height / 2.0, width, height]),
            _ => None,
        }
    }

    /// Whether canvas code would keep the shape in a `Path2D` rather than trace it each time.
    pub fn is_long(&self) -> bool {
        self.segments().len() > 16
    }

    /// The two-curve oval of `Context::bezier_ellipse`.
    pub(crate) fn oval(width: f64, height: f64) -> Self {
        let (x, y) = (width / 2.0, height / 2.0);
        Self::Outline(vec![
            Segment::Move([0.0, -y]),
            Segment::Cubic([[x, -y], [x, y], [0.0, y]]),
            Segment::Cubic([[-x, y], [-x, -y], [0.0, -y]]),
        ])
    }

    /// A polygon whose corners lie alternately on two circles.
    pub(crate) fn star(corners: usize, inner: f64, outer: f64) -> Self {
        let corner = |index: usize| {
            let (sin, cos) = libm::sincos(TAU * (index as f64 + 0.3) / corners as f64);
            let radius = [outer, inner][index % 2];
            [cos * radius, sin * radius]
        };
        Self::polyline((0..corners).map(corner), true)
    }

    /// An open line through random points of a square, which crosses itself.
    pub(crate) fn scribble(points: usize, side: f64) -> Self {
        let mut random = Random::new();
        Self::polyline((0..points).map(|_| random.around(side)), false)
    }

    /// An open line that wanders from left to right, as in a chart.
    pub(crate) fn chart(points: usize, width: f64, height: f64) -> Self {
        let mut random = Random::new();
        let point = |index| {
            let along = index as f64 / points as f64;
            let y = libm::sin(along * 9.0) * 0.45 + (random.unit() - 0.5) * 0.1;
            [(along - 0.5) * width, y * height]
        };
        Self::polyline((0..points).map(point), false)
    }

    /// Random curves in a square.
    pub(crate) fn curves(count: usize, side: f64) -> Self {
        let mut random = Random::new();
        let mut segments = vec![Segment::Move(random.around(side))];
        segments.extend((0..count).map(|_| Segment::Cubic([side; 3].map(|s| random.around(s)))));
        Self::Outline(segments)
    }

    /// Level and upright lines, `pitch` apart, across a square.
    pub(crate) fn grid(pitch: f64, side: f64) -> Self {
        let lines = (0..=(side / pitch) as usize).flat_map(|index| {
            let (at, end) = (index as f64 * pitch - side / 2.0, side / 2.0);
            [
                Segment::Move([at, -end]),
                Segment::Line([at, end]),
                Segment::Move([-end, at]),
                Segment::Line([end, at]),
            ]
        });
        Self::Outline(lines.collect())
    }

    /// Half the cells of a square board, each a subpath.
    pub(crate) fn cells(across: usize, side: f64) -> Self {
        let (mut random, cell) = (Random::new(), side / across as f64);
        let chosen = (0..across * across).filter(|_| random.unit() < 0.5);
        let middle = |index: usize| (index as f64 + 0.5) * cell - side / 2.0;
        Self::Rect(cell, cell)
            .copies(chosen.map(|index| [index % across, index / across].map(middle)))
    }

    /// Copies of the shape at random places in a square, each a subpath.
    pub(crate) fn scattered(&self, count: usize, side: f64) -> Self {
        let mut random = Random::new();
        self.copies((0..count).map(|_| random.around(side)))
    }

    fn copies(&self, places: impl Iterator<Item = Point>) -> Self {
        let moved = |[dx, dy]: Point| {
            let place = move |[x, y]: Point| [x + dx, y + dy];
            self.segments()
                .into_iter()
                .map(move |segment| match segment {
                    Segment::Move(point) => Segment::Move(place(point)),
                    Segment::Line(point) => Segment::Line(place(point)),
                    Segment::Cubic(points) => Segment::Cubic(points.map(place)),
                    Segment::Close => Segment::Close,
                })
        };
        Self::Outline(places.flat_map(moved).collect())
    }

    fn polyline(mut points: impl Iterator<Item = Point>, closed: bool) -> Self {
        let start = points.next().map(Segment::Move);
        let lines = start.into_iter().chain(points.map(Segment::Line));
        Self::Outline(lines.chain(closed.then_some(Segment::Close)).collect())
    }
}
