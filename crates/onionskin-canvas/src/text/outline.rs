//! A glyph's outline as a path, thickened if the font has no bold.

use harfrust::GlyphId;
use harfrust::font::Font;
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use onionskin_raster::Point;

use crate::Matrix;
use crate::path::Path;
use crate::path::vector::{cross, dot, left_of, minus, offset, unit};

/// Closed contours as the font gives them.
#[derive(Default)]
pub(super) struct Outline(Vec<Contour>);

struct Contour {
    points: Vec<Point>,
    /// How many points each segment takes after the first point: one for a line, up to three.
    segments: Vec<usize>,
}

impl Outline {
    /// Unhinted, in font units. A damaged glyph is blank.
    pub fn of(font: &Font, glyph: GlyphId) -> Self {
        let (mut outline, glyph) = (Self::default(), font.outline_glyphs().get(glyph));
        match glyph
            .map(|glyph| glyph.draw(&DrawOptions::new(), DrawMemory::default(), &mut outline))
        {
            Some(Ok(_)) => outline,
            _ => Self::default(),
        }
    }

    fn push(&mut self, points: &[[f32; 2]]) {
        if let Some(contour) = self.0.last_mut() {
            contour
                .points
                .extend(points.iter().map(|point| point.map(f64::from)));
            contour.segments.push(points.len());
        }
    }

    /// Moves every edge outwards by `distance`.
    pub fn embolden(&mut self, distance: f64) {
        let twice_area = |points: &[Point]| {
            points
                .iter()
                .zip(points.iter().cycle().skip(1))
                .map(|(&a, &b)| cross(a, b))
                .sum::<f64>()
        };
        // TrueType and CFF wind their outer contours in opposite ways.
        let outwards = distance.copysign(
            self.0
                .iter()
                .map(|contour| twice_area(&contour.points))
                .sum(),
        );
        for Contour { points, .. } in &mut self.0 {
            let mut corners: Vec<&[Point]> = points.chunk_by(|a, b| a == b).collect();
            let closing = corners.len() > 1 && corners[0][0] == points[points.len() - 1];
            let repeats = if closing {
                corners.pop().map_or(0, <[_]>::len)
            } else {
                0
            };
            let mut moved = Vec::with_capacity(points.len());
            for (index, corner) in corners.iter().enumerate() {
                let [before, here, after] = [corners.len() - 1, 0, 1]
                    .map(|step| corners[(index + step) % corners.len()][0]);
                let [a, b] = [minus(here, before), minus(after, here)]
                    .map(|edge| unit(edge).map_or([0.0; 2], left_of));
                // Along the bisector to the mitre, which is held short at a sharp corner.
                let point = offset(
                    here,
                    offset(a, b, 1.0),
                    outwards / (1.0 + dot(a, b)).max(0.25),
                );
                moved.extend(corner.iter().map(|_| point));
            }
            moved.resize(moved.len() + repeats, moved[0]);
            *points = moved;
        }
    }

    pub fn to_path(&self, transform: Matrix) -> Path {
        let mut path = Path::default();
        let mut pen = path.pen(transform);
        for contour in &self.0 {
            pen.move_to(contour.points[0]);
            let mut rest = &contour.points[1..];
            for &count in &contour.segments {
                match rest.split_off(..count) {
                    Some(&[end]) => pen.line_to(end),
                    Some(&[control, end]) => pen.quadratic_to(control, end),
                    Some(&[first, second, end]) => pen.cubic_to(first, second, end),
                    _ => {}
                }
            }
            pen.close();
        }
        path
    }
}

impl PathSink for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(Contour {
            points: vec![[x.into(), y.into()]],
            segments: Vec::new(),
        });
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(&[[x, y]]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.push(&[[cx, cy], [x, y]]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.push(&[[cx0, cy0], [cx1, cy1], [x, y]]);
    }

    fn close(&mut self) {}
}
