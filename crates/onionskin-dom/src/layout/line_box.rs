//! One line: stands its text and its boxes on a baseline.

use html5ever::tree_builder::QuirksMode;
use taffy::{
    AxisStaticEdge, AxisStaticPosition, LayoutPartialTree, OofCandidate, OofCandidates, Point, Size,
};

use super::engine::Engine;
use super::run::{Item, Piece};
use super::{Key, Kind, snap};
use crate::css::{Property as P, Style};

/// How far an inline box's own line reaches above and below its baseline.
fn reach(style: &Style) -> [f32; 2] {
    let (heights, line) = (style.font.heights(), style.line_height());
    let above = heights.ascent + ((line - heights.ascent - heights.descent) / 2.0).floor();
    [above, line - above]
}

/// How far below its parent's baseline a box has its own.
fn lowering(style: &Style, [above, below]: [f32; 2], parent: &Style) -> f32 {
    let heights = parent.font.heights();
    snap(match style.word(P::VerticalAlign) {
        "sub" => parent.font.size / 5.0 + 1.0,
        "super" => -parent.font.size / 3.0 - 1.0,
        "middle" => (above - below - heights.x_height) / 2.0,
        "text-top" => above - heights.ascent,
        "text-bottom" => heights.descent - below,
        _ => -style.length(P::VerticalAlign, style.line_height()),
    })
}

/// An inline element that has started and not ended, or the block itself.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub key: Key,
    pub left: f32,
    pub lowered: f32,
}

/// One line while it is put together. Heights are from its baseline.
pub(super) struct LineBox {
    pub above: f32,
    pub below: f32,
    pub has_content: bool,
    /// Each box on it, with its left and right and how far it is lowered.
    pub spans: Vec<(Key, [f32; 2], f32)>,
}

impl LineBox {
    fn include(&mut self, [above, below]: [f32; 2], lowered: f32) {
        (self.above, self.below) = (
            self.above.max(above - lowered),
            self.below.max(below + lowered),
        );
    }
}

impl Engine<'_> {
    fn last_baseline(&self, key: Key) -> Option<f32> {
        let it = &self.boxes[key];
        match it.kind {
            Kind::Lines(_) => it.baselines.last,
            Kind::Block
                if it.taffy.overflow.y.is_scroll_container()
                    && it.taffy.align_content == taffy::AlignContent::NORMAL =>
            {
                None
            }
            Kind::Block => it.children.iter().rev().find_map(|&child| {
                let taffy::Style {
                    position, float, ..
                } = self.boxes[child].taffy;
                let flows = !position.is_out_of_flow() && float == taffy::Float::None;
                Some(
                    self.last_baseline(child).filter(|_| flows)?
                        + self.boxes[child].layout.location.y,
                )
            }),
            _ => it.baselines.first,
        }
    }

    /// How far an atom reaches above and below its baseline, with its margins.
    fn atom_reach(&self, key: Key) -> [f32; 2] {
        let (it, layout) = (&self.boxes[key], &self.boxes[key].layout);
        let is_button =
            it.taffy.item_is_table && it.taffy.align_content != taffy::AlignContent::NORMAL;
        let empty_button =
            is_button.then_some(layout.size.height - layout.padding.bottom - layout.border.bottom);
        let height = layout.size.height + layout.margin.vertical_axis_sum();
        let above = self
            .last_baseline(key)
            .or(empty_button)
            .map_or(height, |baseline| layout.margin.top + baseline);
        [above, height - above]
    }

    pub(super) fn compose(
        &self,
        pieces: &[Piece],
        widths: &[f32],
        left: f32,
        used: f32,
        open: &mut Vec<Open>,
    ) -> LineBox {
        let mut line = LineBox {
            above: f32::MIN,
            below: f32::MIN,
            has_content: false,
            spans: Vec::new(),
        };
        // In the old modes an element adds to a line's height only where it has text.
        let always_counts = self.quirks == QuirksMode::NoQuirks;
        let style = |key: Key| &*self.boxes[key].style;
        for it in open.iter_mut() {
            it.left = left;
            if always_counts {
                line.include(reach(style(it.key)), it.lowered);
            }
        }
        let (mut x, right) = (left, left + used);
        for (piece, &width) in pieces.iter().zip(widths) {
            let parent = open[open.len() - 1];
            match piece.item {
                Item::Text { width: 0.0, .. } if x >= right || !line.has_content => {}
                Item::Float => {}
                Item::Break if line.has_content && !always_counts => {}
                Item::Text { .. } | Item::Break => {
                    line.has_content = true;
                    line.include(reach(style(parent.key)), parent.lowered);
                }
                Item::Open(key) => {
                    let lowered =
                        parent.lowered + lowering(style(key), reach(style(key)), style(parent.key));
                    open.push(Open {
                        key,
                        left: x + self.boxes[key].layout.margin.left,
                        lowered,
                    });
                    line.has_content |= width != 0.0;
                    if always_counts || width != 0.0 {
                        line.include(reach(style(key)), lowered);
                    }
                }
                Item::Close(key) => {
                    line.has_content |= width != 0.0;
                    line.spans.push((
                        key,
                        [
                            parent.left.min(right),
                            (x + width).min(right) - self.boxes[key].layout.margin.right,
                        ],
                        parent.lowered,
                    ));
                    open.pop();
                }
                Item::Atom(key) => {
                    let lowered = parent.lowered
                        + lowering(style(key), self.atom_reach(key), style(parent.key));
                    if !matches!(style(key).word(P::VerticalAlign), "top" | "bottom") {
                        line.include(self.atom_reach(key), lowered);
                    }
                    line.has_content = true;
                    line.spans.push((key, [x, x + width], lowered));
                }
                Item::Positioned(key) => {
                    line.spans
                        .push((key, [x.min(right); 2], f32::from(line.has_content)))
                }
            }
            x += width;
        }
        line.spans.extend(
            open[1..]
                .iter()
                .map(|it| (it.key, [it.left, right], it.lowered)),
        );
        if line.above == f32::MIN || !line.has_content {
            (line.above, line.below) = (0.0, 0.0);
        }
        for piece in pieces {
            if let Item::Atom(key) = piece.item {
                let height: f32 = self.atom_reach(key).iter().sum();
                match style(key).word(P::VerticalAlign) {
                    "top" => line.below = line.below.max(height - line.above),
                    "bottom" => line.above = line.above.max(height - line.below),
                    _ => {}
                }
            }
        }
        line
    }

    pub(super) fn place(
        &mut self,
        line: &LineBox,
        top: f32,
        parent: Size<Option<f32>>,
        positioned: &mut OofCandidates,
    ) {
        let (baseline, bottom) = (top + line.above, top + line.above + line.below);
        for &(key, [left, right], lowered) in &line.spans {
            let (style, mut layout) = (self.boxes[key].style.clone(), self.boxes[key].layout);
            if style.is_out_of_flow() {
                // A block would have started a line of its own: the next, if this one had begun.
                let at = if style.was_inline {
                    [left, top]
                } else {
                    [0.0, if lowered > 0.0 { bottom } else { top }]
                };
                let [x, y] = at.map(|at| AxisStaticPosition::from_edge(at, AxisStaticEdge::Start));
                positioned.push(OofCandidate {
                    node: key.into(),
                    order: 0,
                    position: self.boxes[key].taffy.position,
                    static_position: Point { x, y },
                });
                continue;
            }
            let shift = |start, end, whole: Option<f32>| match style.is(P::Position, "relative") {
                true if style.is(start, "auto") => -style.length(end, whole.unwrap_or(0.0)),
                true => style.length(start, whole.unwrap_or(0.0)),
                false => 0.0,
            };
            let (x, down) = (
                left + shift(P::Left, P::Right, parent.width),
                shift(P::Top, P::Bottom, parent.height),
            );
            if let Kind::Inline = self.boxes[key].kind {
                let (heights, edges) = (style.font.heights(), layout.border + layout.padding);
                let (y, height) = match line.has_content {
                    true => (
                        baseline + lowered - heights.ascent - edges.top,
                        heights.ascent + heights.descent + edges.vertical_axis_sum(),
                    ),
                    false => (top, 0.0),
                };
                let (first, y) = (self.boxes[key].fragments.is_empty(), y + down);
                let near = if first {
                    Point { x, y }
                } else {
                    Point {
                        x: layout.location.x.min(x),
                        y: layout.location.y,
                    }
                };
                let far = if first {
                    x + right - left
                } else {
                    (layout.location.x + layout.size.width).max(x + right - left)
                };
                (layout.location, layout.size) = (
                    near,
                    Size {
                        width: far - near.x,
                        height: y + height - near.y,
                    },
                );
                self.boxes[key].fragments.push([x, y, right - left, height]);
            } else {
                let [above, below] = self.atom_reach(key);
                let y = match style.word(P::VerticalAlign) {
                    "top" => top,
                    "bottom" => bottom - above - below,
                    _ => baseline + lowered - above,
                };
                layout.location = Point {
                    x: x + layout.margin.left,
                    y: y + down + layout.margin.top,
                };
            }
            self.set_unrounded_layout(key.into(), &layout);
        }
    }
}
