//! Straight edges, in 256ths of a pixel.

/// One side of a polygon. A level one covers nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub top: [i32; 2],
    pub bottom: [i32; 2],
    /// What crossing it from the left adds to the winding number.
    pub winding: i32,
}

impl Edge {
    /// Appends the edges of `polygon`, with `downwards` as the winding of those that run down.
    #[inline]
    pub fn around(polygon: &[[i32; 2]], downwards: i32, edges: &mut Vec<Self>) {
        let mut from = polygon[polygon.len() - 1];
        edges.extend(polygon.iter().map(|&to| {
            let from = std::mem::replace(&mut from, to);
            let (top, bottom) =
                std::hint::select_unpredictable(from[1] < to[1], (from, to), (to, from));
            Self {
                top,
                bottom,
                winding: if from[1] < to[1] {
                    downwards
                } else {
                    -downwards
                },
            }
        }));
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
