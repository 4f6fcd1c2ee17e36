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
    /// The edge between two corners, with `downwards` as its winding if it runs down.
    #[inline(always)]
    pub fn new(from: [i32; 2], to: [i32; 2], downwards: i32) -> Self {
        let (top, bottom, winding) = std::hint::select_unpredictable(
            from[1] < to[1],
            (from, to, downwards),
            (to, from, -downwards),
        );
        Self {
            top,
            bottom,
            winding,
        }
    }

    /// Appends the edges of `polygon`, with `downwards` as the winding of those that run down.
    #[inline]
    pub fn around(polygon: &[[i32; 2]], downwards: i32, edges: &mut Vec<Self>) {
        let mut from = polygon[polygon.len() - 1];
        edges.extend(
            polygon
                .iter()
                .map(|&to| Self::new(std::mem::replace(&mut from, to), to, downwards)),
        );
    }
}
