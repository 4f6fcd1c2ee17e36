//! A canvas's current path as lines and Bézier curves.

use onionskin::call::{self, Call, Method, Operand};
use onionskin::{Matrix, Path2D};
use onionskin_benches::{Point, Rect, Segment};

use super::lower::padded;

/// The path so far, in the user space of the latest call that added to it.
#[derive(Default)]
pub struct Tracer {
    path: Path2D,
    space: Matrix,
}

impl Tracer {
    pub fn add(&mut self, call: &Call, transform: Matrix) -> Option<()> {
        if call.method == Method::BeginPath {
            self.path = Path2D::new();
        }
        let ([a, b, c, d, e, f, g, h], path) = (padded(call), self.within(transform)?);
        match (call.method, &call.operand) {
            (Method::MoveTo, _) => path.move_to(a, b),
            (Method::LineTo, _) => path.line_to(a, b),
            (Method::QuadraticCurveTo, _) => path.quadratic_curve_to(a, b, c, d),
            (Method::BezierCurveTo, _) => path.bezier_curve_to(a, b, c, d, e, f),
            (Method::ClosePath, _) => path.close_path(),
            (Method::Rect, _) => path.rect(a, b, c, d),
            (Method::BezierEllipse, _) => path.bezier_ellipse(a, b, c, d),
            (Method::Arc, _) => path.arc(a, b, c, d, e, f != 0.0),
            (Method::Ellipse, _) => path.ellipse(a, b, c, d, e, f, g, h != 0.0),
            (Method::ArcTo, _) => path.arc_to(a, b, c, d, e),
            (Method::RoundRect, Operand::List(radii)) => {
                let radii: Vec<(f64, f64)> =
                    radii.as_chunks().0.iter().map(|&[x, y]| (x, y)).collect();
                path.round_rect(a, b, c, d, &radii);
            }
            _ => {}
        }
        Some(())
    }

    /// The path that a call with `operand` uses, in the user space of `transform`.
    pub fn or_own(&mut self, operand: &Operand, transform: Matrix) -> Option<Path2D> {
        match operand {
            Operand::Path(path) => Some(path.clone()),
            _ => self.within(transform).cloned(),
        }
    }

    fn within(&mut self, space: Matrix) -> Option<&mut Path2D> {
        if space != self.space {
            let (change, before) = (
                space.inverse()? * self.space,
                std::mem::take(&mut self.path),
            );
            self.path.add_path(&before, change);
            self.space = space;
        }
        Some(&mut self.path)
    }
}

/// With each arc as the nearest Bézier curve.
pub fn segments(path: &Path2D) -> Vec<Segment> {
    let (mut start, mut here, mut all) = ([0.0; 2], [0.0; 2], Vec::new());
    for segment in path.segments() {
        if matches!(all.last(), Some(Segment::Close)) && !matches!(segment, call::Segment::Move(_))
        {
            all.push(Segment::Move(start));
        }
        let next;
        (next, here) = match *segment {
            call::Segment::Move(point) => {
                start = point;
                (Segment::Move(point), point)
            }
            call::Segment::Line(point) => (Segment::Line(point), point),
            call::Segment::Curve([first, second, end], weight) => {
                let pull = 4.0 * weight / (3.0 * weight + 1.0);
                let pulled = |from: Point, to: Point| {
                    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * pull)
                };
                (
                    Segment::Cubic([pulled(here, first), pulled(end, second), end]),
                    end,
                )
            }
            call::Segment::Close => (Segment::Close, start),
        };
        all.push(next);
    }
    all
}

pub fn as_rect(path: &[Segment]) -> Option<Rect> {
    use Segment::{Close, Line, Move};
    let [Move(a), Line(b), Line(c), Line(d), Close] = *path else {
        return None;
    };
    let upright = b == [c[0], a[1]] && d == [a[0], c[1]];
    upright.then(|| {
        [
            a[0].min(c[0]),
            a[1].min(c[1]),
            (c[0] - a[0]).abs(),
            (c[1] - a[1]).abs(),
        ]
    })
}

pub fn intersection([x, y, width, height]: Rect, other: Rect) -> Rect {
    let (left, top) = (x.max(other[0]), y.max(other[1]));
    let (right, bottom) = (
        (x + width).min(other[0] + other[2]),
        (y + height).min(other[1] + other[3]),
    );
    [left, top, (right - left).max(0.0), (bottom - top).max(0.0)]
}
