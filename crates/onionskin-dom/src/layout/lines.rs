//! Breaks a run into lines.

use taffy::{
    AvailableSpace, Baselines, BlockContext, Clear, ContainingBlockClaims, LayoutInput,
    LayoutOutput, LayoutPartialTree, OofCandidates, OofPositioningArea, Point, RequestedAxis,
    RunMode, Size,
};

use super::engine::{Engine, laying_out, measuring};
use super::guess::SHAKE;
use super::line_box::Open;
use super::run::{Break, Item, Piece};
use super::{Key, Kind};
use crate::css::Property as P;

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
            // A float that was written below the first line does not belong above it.
            if self.boxes.is_shaken
                && y > 0.0
                && pieces[start..end]
                    .iter()
                    .any(|piece| piece.item == Item::Float)
            {
                (left, y) = (left + SHAKE, y + SHAKE);
            }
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
            Item::Positioned(_) | Item::Float | Item::Break => 0.0,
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
            engine
                .compute(
                    atom,
                    measuring(
                        Size {
                            width: None,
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
