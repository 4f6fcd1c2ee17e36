//! Breaks a run into lines, and stands its text and boxes on each line's baseline.

use html5ever::tree_builder::QuirksMode;
use taffy::{
    AvailableSpace, AxisStaticEdge, AxisStaticPosition, Baselines, BlockContext, Clear,
    ContainingBlockClaims, LayoutInput, LayoutOutput, LayoutPartialTree, OofCandidate,
    OofCandidates, OofPositioningArea, Point, RequestedAxis, RunMode, Size,
};

use super::engine::{Engine, laying_out, measuring};
use super::run::{Break, Item, Piece};
use super::{Key, Kind, snap};
use crate::css::{Property as P, Style};

/// The end of the line that starts at `start`, and its width.
fn fill(pieces: &[Piece], widths: &[f32], start: usize, room: f32) -> (usize, f32) {
    let (mut x, mut hanging, mut last_break) = (0.0, 0.0, None);
    for (at, piece) in pieces.iter().enumerate().skip(start) {
        let here = (at, x - hanging);
        if at > start && piece.before == Break::Freely {
            last_break = Some(here);
        }
        x += widths[at];
        match piece.item {
            Item::Text { spaces, width: 0.0 } => hanging += spaces,
            Item::Text { spaces, .. } => hanging = spaces,
            Item::Atom(_) => hanging = 0.0,
            Item::Break => {
                let closing = pieces[at + 1..]
                    .iter()
                    .take_while(|next| matches!(next.item, Item::Close(_)))
                    .count();
                return (
                    at + 1 + closing,
                    x - hanging + widths[at + 1..][..closing].iter().sum::<f32>(),
                );
            }
            _ => {}
        }
        let if_stuck = (at > start && piece.before == Break::IfStuck && room > 0.0).then_some(here);
        if let Some(end) = last_break
            .or(if_stuck)
            .filter(|_| x - hanging > room + 1.0 / 64.0)
        {
            return end;
        }
    }
    (pieces.len(), x - hanging)
}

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
struct Open {
    key: Key,
    left: f32,
    lowered: f32,
}

/// One line while it is put together. Heights are from its baseline.
struct LineBox {
    above: f32,
    below: f32,
    has_content: bool,
    /// Each box on it, with its left and right and how far it is lowered.
    spans: Vec<(Key, [f32; 2], f32)>,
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
    pub(super) fn lines(
        &mut self,
        key: Key,
        pieces: &[Piece],
        inputs: LayoutInput,
        floats: Option<&BlockContext>,
    ) -> LayoutOutput {
        let width = inputs.known_dimensions.width.unwrap_or_else(|| {
            let mut widest = |room| self.widest(key, pieces, room, inputs.parent_size.height);
            match inputs.available_space.width {
                AvailableSpace::Definite(room) => widest(AvailableSpace::MaxContent)
                    .min(room)
                    .max(widest(AvailableSpace::MinContent)),
                room => widest(room),
            }
        });
        if inputs.run_mode == RunMode::ComputeSize && inputs.axis == RequestedAxis::Horizontal {
            return LayoutOutput::from_outer_size(Size { width, height: 0.0 });
        }
        let (style, parent) = (
            self.boxes[key].style.clone(),
            Size {
                width: Some(width),
                height: inputs.parent_size.height,
            },
        );
        let mut inner = Vec::new();
        let widths = self.widths(pieces, Some(width), |engine, atom| {
            inner.push((atom, engine.atom(atom, parent)));
            engine.boxes[atom].layout.size.width
        });
        let mut output = LayoutOutput::DEFAULT;
        let (mut start, mut y, mut open) = (
            0,
            0.0,
            vec![Open {
                key,
                left: 0.0,
                lowered: 0.0,
            }],
        );
        while start < pieces.len() {
            let indent = if start == 0 {
                style.length(P::TextIndent, width)
            } else {
                0.0
            };
            let (mut left, mut room, mut after) = (0.0, width, None);
            let (end, used) = loop {
                if let Some(floats) = floats.filter(|floats| floats.has_floats()) {
                    let slot = floats.find_content_slot(y, style.line_height(), Clear::None, after);
                    (left, y, room, after) = (slot.x, slot.y, slot.width, slot.segment_id);
                }
                let (end, used) = fill(pieces, &widths, start, room - indent);
                if after.is_none() || used <= room || room >= width {
                    break (end, used);
                }
            };
            let (spare, rtl) = (
                (room - indent - used).max(0.0),
                style.is(P::Direction, "rtl"),
            );
            let offset = match style.word(P::TextAlign).trim_start_matches("-webkit-") {
                "center" => spare / 2.0,
                side if side == "end" || side == if rtl { "left" } else { "right" } => spare,
                _ => 0.0,
            };
            let mut line = self.compose(
                &pieces[start..end],
                &widths[start..end],
                indent + offset,
                used,
                &mut open,
            );
            for (_, ends, _) in &mut line.spans {
                *ends = if rtl {
                    [left + room - ends[1], left + room - ends[0]]
                } else {
                    ends.map(|x| left + x)
                };
            }
            self.place(&line, y, parent, &mut output.oof_candidates);
            if line.has_content {
                output.baselines = Baselines {
                    first: output.baselines.first.or(Some(y + line.above)),
                    last: Some(y + line.above),
                };
            }
            (start, y) = (end, y + line.above + line.below);
        }
        for (atom, mut positioned) in inner {
            positioned.translate(self.boxes[atom].layout.location);
            output.oof_candidates.append(&mut positioned);
        }
        if !output.oof_candidates.is_empty() {
            output.oof_candidates = self.place_in_inlines(key, pieces, output.oof_candidates);
        }
        output.size = Size {
            width,
            height: inputs.known_dimensions.height.unwrap_or(y),
        };
        output.margins_can_collapse_through = output.baselines.first.is_none();
        output
    }

    /// How far each piece advances. `atom` gives the width of a box without its margins.
    fn widths(
        &mut self,
        pieces: &[Piece],
        whole: Option<f32>,
        mut atom: impl FnMut(&mut Self, Key) -> f32,
    ) -> Vec<f32> {
        let mut width = |piece: &Piece| match piece.item {
            Item::Text { width, spaces } => width + spaces,
            Item::Atom(key) => {
                atom(self, key) + self.frame(key, whole).margin.horizontal_axis_sum()
            }
            Item::Open(key) | Item::Close(key) => {
                let frame = self.frame(key, whole);
                let edges = frame.margin + frame.border + frame.padding;
                if whole.is_some() {
                    (self.boxes[key].layout, self.boxes[key].fragments) = (frame, Vec::new());
                }
                if piece.item == Item::Open(key) {
                    edges.left
                } else {
                    edges.right
                }
            }
            Item::Positioned(_) | Item::Break => 0.0,
        };
        pieces.iter().map(&mut width).collect()
    }

    /// The width of the longest line, with as many breaks as may be or as few.
    fn widest(
        &mut self,
        key: Key,
        pieces: &[Piece],
        room: AvailableSpace,
        height: Option<f32>,
    ) -> f32 {
        let is_narrowest = room == AvailableSpace::MinContent;
        let widths = self.widths(pieces, None, |engine, atom| {
            // A picture that is a percentage of its parent does not hold that parent open.
            let squeezes = is_narrowest && matches!(engine.boxes[atom].kind, Kind::Replaced(_));
            engine
                .compute(
                    atom,
                    measuring(
                        Size {
                            width: squeezes.then_some(0.0),
                            height,
                        },
                        room,
                    ),
                    None,
                )
                .size
                .width
        });
        let (mut start, mut widest, mut indent) =
            (0, 0.0_f32, self.boxes[key].style.length(P::TextIndent, 0.0));
        while start < pieces.len() {
            let (end, used) = fill(
                pieces,
                &widths,
                start,
                if is_narrowest { -1.0 } else { f32::INFINITY },
            );
            (start, widest, indent) = (end, widest.max(used + indent), 0.0);
        }
        (widest * 64.0 - 0.01).ceil() / 64.0
    }

    /// Lays out a box that stands on a line, and returns the positioned boxes that it leaves over.
    fn atom(&mut self, key: Key, parent: Size<Option<f32>>) -> OofCandidates {
        let mut layout = self.frame(key, parent.width);
        let room = (parent.width.unwrap_or(0.0) - layout.margin.horizontal_axis_sum()).max(0.0);
        let mut inputs = laying_out(Size::NONE, parent, room.into());
        let (it, bounds) = (&self.boxes[key], self.bounds(key, &inputs));
        if bounds.size[0].is_none()
            && !matches!(it.kind, Kind::Replaced(_))
            && it.style.is(P::AspectRatio, "auto")
        {
            let wanted = match it.style.word(P::Width) {
                "min-content" => 0.0,
                "max-content" => f32::INFINITY,
                _ => room,
            };
            let [least, most] = [AvailableSpace::MinContent, AvailableSpace::MaxContent]
                .map(|room| self.compute(key, measuring(parent, room), None).size.width);
            inputs.known_dimensions.width = Some(wanted.min(most).max(least));
        }
        let output = self.compute(key, inputs, None);
        layout.size = output.size;
        self.set_unrounded_layout(key.into(), &layout);
        output.oof_candidates
    }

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

    fn compose(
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

    fn place(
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

    /// Lays out the positioned boxes whose containing block is an inline element, and returns the rest.
    fn place_in_inlines(
        &mut self,
        key: Key,
        pieces: &[Piece],
        mut positioned: OofCandidates,
    ) -> OofCandidates {
        let mut holders = Vec::new();
        for piece in pieces {
            match piece.item {
                Item::Open(inline) if self.boxes[inline].style.is_positioned() => {
                    holders.push(inline)
                }
                Item::Close(inline) if holders.last() == Some(&inline) => drop(holders.pop()),
                Item::Positioned(child) if !holders.is_empty() => {
                    let (mut own, mut others) = (OofCandidates::new(), OofCandidates::new());
                    positioned.iter().for_each(|one| {
                        if Key::from(one.node) == child {
                            own.push(*one)
                        } else {
                            others.push(*one)
                        }
                    });
                    let holder = self.boxes[holders[holders.len() - 1]].layout;
                    let offset = Point {
                        x: holder.location.x + holder.border.left,
                        y: holder.location.y + holder.border.top,
                    };
                    let area = OofPositioningArea {
                        size: holder.size - holder.border.sum_axes(),
                        offset,
                    };
                    others.append(&mut self.place_positioned(
                        key,
                        own,
                        area,
                        ContainingBlockClaims {
                            absolute: true,
                            fixed: false,
                        },
                    ));
                    positioned = others;
                }
                _ => {}
            }
        }
        positioned
    }
}
