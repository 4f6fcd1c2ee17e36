//! Parallelograms as the overlap of two slabs.
//!
//! A pixel's share of a slab is taken to rise evenly across the pixel-wide band along each edge.
//! That is within 5% of its true area, and far cheaper than an outline for a turned sprite.

use super::{DrawList, Shape, append};
use crate::{Area, FineRect, Point};

/// A parallelogram.
#[derive(Clone, Copy, Debug)]
pub struct Tilted {
    /// It is where these overlap.
    pub slabs: [Slab; 2],
}

/// The space between two parallel lines. Distances are in 65,536ths of a pixel; arithmetic wraps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slab {
    /// How far the centre of the pixel at 0, 0 is from the middle of the slab, with a sign.
    pub origin: i32,
    /// The change of that for each column.
    pub per_x: i32,
    /// The change for each row.
    pub per_y: i32,
    /// The distance at which a pixel has no share left.
    pub reach: i32,
}

impl Slab {
    /// The distance of the pixel at `x`, `y`.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i32 {
        self.origin
            .wrapping_add(self.per_x.wrapping_mul(x))
            .wrapping_add(self.per_y.wrapping_mul(y))
    }

    /// The slab that has one edge along `side`, the other `across` from it, and `centre` in the
    /// middle. It is most exact at the pixel `near`. `None` if it is too thin to treat so.
    #[inline]
    fn new(centre: Point, side: Point, across: Point, near: [i32; 2]) -> Option<Self> {
        let scale = 65536.0 / (side[0] * side[0] + side[1] * side[1]).sqrt();
        let normal = [side[1] * scale, -side[0] * scale];
        let along_normal = |[x, y]: Point| normal[0] * x + normal[1] * y;
        let width = along_normal(across).abs();
        let slab = Self {
            origin: along_normal([0, 1].map(|axis| f64::from(near[axis]) + 0.5 - centre[axis]))
                as i32,
            per_x: normal[0] as i32,
            per_y: normal[1] as i32,
            reach: (width / 2.0 + 32768.0) as i32,
        };
        (width >= 2.0 * 65536.0).then(|| Self {
            origin: slab.at(-near[0], -near[1]),
            ..slab
        })
    }
}

impl DrawList {
    /// The area and shape of the parallelogram with these corners, in order, within `bounds`.
    /// `None` if it is too thin, too slanted or too large for slabs; then it needs an outline.
    #[inline]
    pub fn parallelogram(
        &mut self,
        [a, b, c, d]: [Point; 4],
        bounds: Area,
    ) -> Option<(Area, Shape)> {
        const LARGEST: f64 = 2048.0;
        let centre = [0, 1].map(|axis| a[axis].midpoint(c[axis]));
        let [side, other] = [b, d].map(|corner| [corner[0] - a[0], corner[1] - a[1]]);
        let [half_width, half_height] =
            [0, 1].map(|axis| side[axis].abs().midpoint(other[axis].abs()));
        let square_enough = (side[0] * other[0] + side[1] * other[1]).abs()
            < (side[0] * other[1] - side[1] * other[0]).abs();
        if !(half_width + half_height < LARGEST && square_enough) {
            return None;
        }
        let edges = [
            centre[0] - half_width,
            centre[1] - half_height,
            centre[0] + half_width,
            centre[1] + half_height,
        ];
        let area = FineRect::new(edges, bounds).touched();
        let near = [area.left, area.top];
        let slabs = [
            Slab::new(centre, side, other, near)?,
            Slab::new(centre, other, side, near)?,
        ];
        let tilted = Tilted { slabs };
        Some((area, Shape::Tilted(append(&mut self.tilted, tilted))))
    }
}
