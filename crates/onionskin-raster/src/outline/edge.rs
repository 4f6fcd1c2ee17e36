//! Straight edges, in 256ths of a pixel.

/// An edge that is not level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub top: [i32; 2],
    pub bottom: [i32; 2],
    /// What crossing it from the left adds to the winding number.
    pub winding: i32,
}

impl Edge {
    /// The edges of `polygon`.
    #[inline]
    pub fn around(polygon: &[[i32; 2]], edges: &mut Vec<Self>) {
        let mut from = polygon[polygon.len() - 1];
        edges.reserve(polygon.len());
        for &to in polygon {
            let (top, bottom, winding) = if from[1] < to[1] {
                (from, to, 1)
            } else {
                (to, from, -1)
            };
            if top[1] != bottom[1] {
                edges.push(Self {
                    top,
                    bottom,
                    winding,
                });
            }
            from = to;
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    x: i32,
    y: i32,
    slope: f64,
}

impl Line {
    /// The line through `top` and `bottom`, which is lower.
    #[inline(always)]
    pub fn new([x, y]: [i32; 2], bottom: [i32; 2]) -> Self {
        Self {
            x,
            y,
            slope: f64::from(bottom[0] - x) / f64::from(bottom[1] - y),
        }
    }

    #[inline(always)]
    pub fn x_at(self, y: i32) -> i32 {
        // Adding this rounds to a whole number and leaves it in the low word.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        self.x + (self.slope * f64::from(y - self.y) + ROUNDER).to_bits() as i32
    }
}
