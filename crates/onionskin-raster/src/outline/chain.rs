//! Polygons cut into chains that only ever run downwards.

use super::{Edge, Line};

#[derive(Clone, Copy, Debug)]
pub(super) struct Chain {
    /// Its first and last entry in [`Chains::corners`].
    pub first: u32,
    pub last: u32,
    /// 1 if the polygon runs down it, -1 if up.
    pub winding: i32,
    /// The heights over which it has been found to be a boundary, not yet written out.
    bounding: [i32; 2],
    /// 1 if the inside is on its right there, -1 if on its left.
    side: i32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chains {
    pub corners: Vec<[i32; 2]>,
    pub chains: Vec<Chain>,
}

impl Chains {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.chains.clear();
    }

    /// Level edges stay in the chain that they follow, so that chains always meet at their ends.
    pub fn add(&mut self, polygon: &[[i32; 2]]) {
        // Start where the polygon leaves its top row, which is certain to begin a chain.
        let top = polygon
            .iter()
            .map(|corner| corner[1])
            .min()
            .unwrap_or_default();
        let leaves = |at: &usize| {
            polygon[*at][1] == top && polygon.get(at + 1).unwrap_or(&polygon[0])[1] > top
        };
        let Some(start) = (0..polygon.len()).find(leaves) else {
            return;
        };
        let (mut from, mut winding, mut first) = (polygon[start], 1, self.corners.len());
        self.corners.push(from);
        for &to in polygon[start + 1..].iter().chain(&polygon[..=start]) {
            if (to[1] - from[1]) * winding < 0 {
                self.end(first, winding);
                (winding, first) = (-winding, self.corners.len());
                self.corners.push(from);
            }
            self.corners.push(to);
            from = to;
        }
        self.end(first, winding);
    }

    fn end(&mut self, first: usize, winding: i32) {
        if winding < 0 {
            self.corners[first..].reverse();
        }
        self.chains.push(Chain {
            first: first as u32,
            last: self.corners.len() as u32 - 1,
            winding,
            bounding: [0; 2],
            side: 0,
        });
    }

    /// Notes that `chain` bounds the inside between two heights, below any noted before.
    /// Stretches that join up are kept whole, so a chain that nothing crosses keeps its own edges.
    #[inline]
    pub fn bound(&mut self, chain: u32, [top, bottom]: [i32; 2], side: i32, edges: &mut Vec<Edge>) {
        let chain = &mut self.chains[chain as usize];
        if (chain.side, chain.bounding[1]) != (side, top) {
            chain.write(&self.corners, edges);
            (chain.side, chain.bounding[0]) = (side, top);
        }
        chain.bounding[1] = bottom;
    }

    /// Writes out all that has been noted.
    pub fn finish(&mut self, edges: &mut Vec<Edge>) {
        self.chains
            .iter_mut()
            .for_each(|chain| chain.write(&self.corners, edges));
    }
}

impl Chain {
    fn write(&self, corners: &[[i32; 2]], edges: &mut Vec<Edge>) {
        if self.side == 0 {
            return;
        }
        let ([start, end], corners) = (
            self.bounding,
            &corners[self.first as usize..=self.last as usize],
        );
        let passed = corners[1..].partition_point(|corner| corner[1] <= start);
        for &[top, bottom] in corners[passed..]
            .array_windows()
            .take_while(|[top, _]| top[1] < end)
        {
            let cut = |y: i32| [Line::new(top, bottom).x_at(y), y];
            if top[1] < bottom[1] {
                let (top, bottom) = (
                    if top[1] < start { cut(start) } else { top },
                    if bottom[1] > end { cut(end) } else { bottom },
                );
                edges.push(Edge {
                    top,
                    bottom,
                    winding: self.side,
                });
            }
        }
    }
}
