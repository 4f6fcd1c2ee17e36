//! Where laid-out boxes are in the window, once transforms and scrolling have moved them.

use std::iter::successors;

use taffy::{Overflow, Position};

use super::{Boxes, Key, Kind, LayoutBox};
use crate::css::Matrix;

impl LayoutBox {
    pub fn size(&self) -> [f32; 2] {
        [self.layout.size.width, self.layout.size.height]
    }

    pub fn location(&self) -> [f32; 2] {
        [self.layout.location.x, self.layout.location.y]
    }

    /// The size inside its borders.
    pub fn client_size(&self) -> [f32; 2] {
        let size = self.layout.size - self.layout.border.sum_axes();
        [size.width, size.height]
    }

    /// Whether it is an inline element, which has no size of its own to give and takes no transform.
    pub fn is_inline(&self) -> bool {
        matches!(self.kind, Kind::Inline) || self.stands_in
    }

    /// `None` for one that cannot be worked out.
    pub fn transform(&self) -> Option<Matrix> {
        if self.is_inline() || self.is_lines() {
            Some(Matrix::IDENTITY)
        } else {
            self.style.transform(self.size())
        }
    }

    /// The sizes of a grid's rows or columns.
    pub fn tracks(&self, rows: bool) -> Option<Vec<f32>> {
        let taffy::DetailedLayoutInfo::Grid(grid) = &self.detail else {
            return None;
        };
        let tracks = if rows { &grid.rows } else { &grid.columns };
        Some(
            tracks
                .positions
                .iter()
                .map(|track| track.end - track.start)
                .collect(),
        )
    }

    fn clips(&self) -> [bool; 2] {
        [self.taffy.overflow.x, self.taffy.overflow.y]
            .map(|overflow| overflow != Overflow::Visible && !self.is_inline())
    }
}

/// Left, top, right and bottom of a box of `size` once `matrix` has moved it.
fn bounds(matrix: Matrix, size: [f32; 2]) -> [f64; 4] {
    let [width, height] = size.map(f64::from);
    let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]]
        .map(|corner| matrix.apply(corner));
    let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
        corners
            .iter()
            .fold(corners[0][axis], |found, corner| pick(found, corner[axis]))
    };
    [
        extreme(0, f64::min),
        extreme(1, f64::min),
        extreme(0, f64::max),
        extreme(1, f64::max),
    ]
}

impl Boxes {
    /// A box and those that it is placed against, from the inside out.
    pub fn holders(&self, key: Key) -> impl Iterator<Item = Key> {
        successors(Some(key), |&key| self[key].holder)
    }

    /// Where its corner is in the document, before any transform or scrolling.
    pub fn origin(&self, key: Key) -> [f32; 2] {
        [0, 1].map(|axis| {
            self.holders(key)
                .map(|key| self[key].location()[axis])
                .sum()
        })
    }

    /// Takes a box's own coordinates to its holder's.
    fn placement(&self, key: Key) -> Matrix {
        Matrix::shift(self[key].location()) * self[key].transform().unwrap_or(Matrix::IDENTITY)
    }

    /// Takes a box's own coordinates to the window's.
    pub fn to_window(&self, key: Key) -> Matrix {
        self.holders(key).fold(Matrix::IDENTITY, |inner, key| {
            let scrolls = |&holder: &Key| {
                holder != Key::WINDOW || self[key].taffy.position != Position::Fixed
            };
            let scroll = self[key]
                .holder
                .filter(scrolls)
                .map_or([0.0; 2], |holder| self.scroll(holder));
            Matrix::shift(scroll.map(|length| -length)) * self.placement(key) * inner
        })
    }

    /// Left, top, right and bottom in the window.
    pub fn rectangle(&self, key: Key) -> [f64; 4] {
        bounds(self.to_window(key), self[key].size())
    }

    /// How far a box is scrolled.
    pub fn scroll(&self, key: Key) -> [f32; 2] {
        let can_scroll = key == Key::WINDOW
            || (self[key].taffy.overflow.y.is_scroll_container() && key == Key::of(key.node()));
        let Some(asked) = self.scrolls.get(&key.node()).filter(|_| can_scroll) else {
            return [0.0; 2];
        };
        let (whole, shown) = (self.scroll_size(key), self[key].client_size());
        [0, 1].map(|axis| asked[axis].min(whole[axis] - shown[axis]).max(0.0).round())
    }

    /// The size of all that a box holds, from inside its borders.
    pub fn scroll_size(&self, top: Key) -> [f32; 2] {
        let it = &self[top];
        let (border, padding) = (it.layout.border, it.layout.padding);
        let (mut size, mut waiting) = (it.client_size(), it.children.clone());
        while let Some(key) = waiting.pop() {
            let child = &self[key];
            waiting.extend(&child.children);
            let between = || self.holders(key).take_while(|&holder| holder != top);
            let is_fixed = |key: Key| {
                self[key].taffy.position == Position::Fixed && self[key].holder == Some(Key::WINDOW)
            };
            if between().any(|holder| holder == Key::WINDOW || is_fixed(holder)) {
                continue;
            }
            let [.., right, bottom] = bounds(
                between().fold(Matrix::IDENTITY, |inner, key| self.placement(key) * inner),
                child.size(),
            );
            // A box that scrolls keeps its padding, and its children's margins, after its content.
            let is_padded = child.holder == Some(top)
                && !child.taffy.position.is_out_of_flow()
                && (top == Key::WINDOW || it.clips()[1]);
            let after = if is_padded {
                [padding.right, padding.bottom + child.layout.margin.bottom]
            } else {
                [0.0; 2]
            };
            for (axis, far) in [right as f32 - border.left, bottom as f32 - border.top]
                .into_iter()
                .enumerate()
            {
                if !between().skip(1).any(|holder| self[holder].clips()[axis]) {
                    size[axis] = size[axis].max(far + after[axis]);
                }
            }
        }
        size
    }

    /// Whether a point of the window is on a part of the box that nothing clips away.
    pub fn covers(&self, key: Key, point: [f64; 2]) -> bool {
        // As in Chromium, the point is the corner of a whole pixel, any of which may touch.
        let spans = |at: f64, start: f32, length: f32| {
            length > 0.0 && at > f64::from(start) - 1.0 && at < f64::from(start + length)
        };
        let (it, [x, y]) = (&self[key], self.to_window(key).undo(point));
        let is_on = match it.kind {
            Kind::Inline => it.fragments.iter().any(|[left, top, width, height]| {
                spans(x, left - it.location()[0], *width)
                    && spans(y, top - it.location()[1], *height)
            }),
            Kind::Rows => false,
            _ => {
                spans(x, 0.0, it.size()[0])
                    && spans(y, 0.0, it.size()[1])
                    && !it.rounds_off([x as f32, y as f32])
            }
        };
        is_on
            && self
                .holders(key)
                .skip(1)
                .filter(|&holder| self[holder].clips() != [false; 2])
                .all(|holder| {
                    let (outer, at) = (&self[holder], self.to_window(holder).undo(point));
                    let start = [outer.layout.border.left, outer.layout.border.top];
                    (0..2).all(|axis| {
                        !outer.clips()[axis]
                            || spans(at[axis], start[axis], outer.client_size()[axis])
                    })
                })
    }
}

impl LayoutBox {
    /// Whether a point of its rectangle lies outside a rounded corner.
    fn rounds_off(&self, point: [f32; 2]) -> bool {
        let size = self.size();
        let far = [0, 1].map(|axis| point[axis] > size[axis] / 2.0);
        let corner = crate::css::Property::BorderTopLeftRadius.sides()
            [[[0, 3], [1, 2]][usize::from(far[0])][usize::from(far[1])]];
        let radii = size.map(|length| self.style.length(corner, length));
        let scale = (size[0] / 2.0 / radii[0])
            .min(size[1] / 2.0 / radii[1])
            .min(1.0);
        let [x, y] = [0, 1]
            .map(|axis| 1.0 - point[axis].min(size[axis] - point[axis]) / (radii[axis] * scale));
        radii[0] > 0.0 && x > 0.0 && y > 0.0 && x * x + y * y > 1.0
    }
}
