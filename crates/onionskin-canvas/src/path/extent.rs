//! What can be said of a path without cutting it up: its size, its fingerprint, whether it is a rectangle.

use std::ops::Deref;
use std::sync::OnceLock;

use onionskin_raster::{Fingerprint, Point};

use super::polygons::upright;
use super::{Path, Segment};
use crate::Matrix;
use crate::matrix::{NO_BOUNDS, bounds, widen};

/// How large a path is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// Left, top, right and bottom of a box around it.
    pub bounds: [f64; 4],
    pub segments: f64,
    /// It is no longer than this.
    pub length: f64,
    /// The square roots of its curves' lengths, added up.
    pub bends: f64,
}

impl Extent {
    #[inline]
    pub fn of_rect([left, top, right, bottom]: [f64; 4]) -> Self {
        Self {
            bounds: bounds(&[[left, top], [right, bottom]]),
            segments: 4.0,
            length: 2.0 * ((right - left).abs() + (bottom - top).abs()),
            bends: 0.0,
        }
    }

    #[inline]
    pub fn through(self, transform: Matrix) -> Self {
        let scale = transform.scale();
        Self {
            bounds: transform.bounds(self.bounds),
            segments: self.segments,
            length: self.length * scale,
            bends: self.bends * scale.sqrt(),
        }
    }

    /// In device space, about the most straight pieces that a fill is cut into.
    #[inline]
    pub fn pieces(&self) -> f64 {
        self.segments + 4.0 * self.bends
    }
}

impl Path {
    #[inline]
    pub fn extent(&self) -> Extent {
        let (mut bounds, mut length, mut bends) = (NO_BOUNDS, 0.0, 0.0);
        let (mut start, mut here) = ([0.0; 2], [0.0; 2]);
        let mut go_to = |point: Point| {
            let from: Point = std::mem::replace(&mut here, point);
            bounds = widen(bounds, point);
            (point[0] - from[0]).abs() + (point[1] - from[1]).abs()
        };
        for segment in &self.segments {
            match *segment {
                Segment::Move(point) => {
                    start = point;
                    go_to(point);
                }
                Segment::Line(point) => length += go_to(point),
                Segment::Curve([first, second, end], _) => {
                    let curve: f64 = go_to(first) + go_to(second) + go_to(end);
                    (length, bends) = (length + curve, bends + curve.sqrt());
                }
                Segment::Close => length += go_to(start),
            }
        }
        Extent {
            bounds,
            segments: self.len() as f64,
            length,
            bends,
        }
    }

    /// The left, top, right and bottom, if `transform` makes it plainly one upright rectangle.
    #[inline]
    pub fn as_rect(&self, transform: Matrix) -> Option<[f64; 4]> {
        use Segment::{Close, Line, Move};
        let [Move(a), Line(b), Line(c), Line(d), ref rest @ ..] = self.segments[..] else {
            return None;
        };
        let ends = match *rest {
            [] | [Close] => true,
            [Line(last)] | [Line(last), Close] => last == a,
            _ => false,
        };
        let corners @ [a, b, c, d] = [
            transform.apply(a),
            transform.apply(b),
            transform.apply(c),
            transform.apply(d),
        ];
        let (rect, _) =
            upright(&corners).filter(|_| ends && a != b && b != c && c != d && d != a)?;
        Some(rect)
    }
}

#[inline]
pub(crate) fn fingerprint_of(segments: &[Segment]) -> Fingerprint {
    // No coordinate has these words, which are NaN.
    let marked = |print: Fingerprint, kind: u64, word: u64| print.and([u64::MAX - kind, word]);
    segments
        .iter()
        .fold(Fingerprint::START, |print, segment| match segment {
            Segment::Line(point) => print.numbers(point),
            Segment::Move(point) => marked(print, 0, 0).numbers(point),
            Segment::Curve(points, weight) => {
                // Summed up by itself, it need not wait for those before it.
                let own = Fingerprint::START.numbers(points.as_flattened());
                marked(print, 1, weight.to_bits()).with(own)
            }
            Segment::Close => marked(print, 2, 0),
        })
}

/// A path that is drawn many times, and so remembers those.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeptPath {
    path: Path,
    extent: OnceLock<Extent>,
    fingerprint: OnceLock<Fingerprint>,
}

impl KeptPath {
    #[inline]
    pub fn change(&mut self) -> &mut Path {
        self.extent.take();
        self.fingerprint.take();
        &mut self.path
    }

    #[inline]
    pub fn extent(&self) -> Extent {
        *self.extent.get_or_init(|| self.path.extent())
    }

    pub fn fingerprint(&self) -> Fingerprint {
        *self
            .fingerprint
            .get_or_init(|| fingerprint_of(self.segments()))
    }
}

impl Deref for KeptPath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}
