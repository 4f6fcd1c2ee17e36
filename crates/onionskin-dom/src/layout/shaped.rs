//! Boxes that have children and `aspect-ratio`. Taffy would let a limit on one side shrink the
//! other even where that has a size of its own.

use taffy::{
    AvailableSpace, CollapsibleMarginSet, DetailedLayoutInfo, Layout, LayoutInput, LayoutOutput,
    RequestedAxis, RunMode, Size, SizingMode,
};

use super::engine::{Engine, measuring};
use super::replaced::Bounds;
use super::{Key, Kind, LayoutBox};
use crate::css::Property as P;

impl Engine<'_> {
    pub(super) fn shaped(&mut self, key: Key, ratio: f32, mut inputs: LayoutInput) -> LayoutOutput {
        let it = &self.boxes[key];
        // A block stretches its children, but this one's width may follow its height.
        if it.taffy.size.width.is_auto() && it.has_height() && it.is_in_block_flow() {
            inputs.known_dimensions.width = None;
        }
        let (mut bounds, style) = (self.bounds(key, &inputs), it.style.clone());
        let stretched = (inputs.available_space.height.into_option())
            .filter(|_| bounds.size[1].is_none() && self.fills_area(key, 1))
            .map(|room| bounds.clamp(1, room - bounds.edges[1]));
        // In a grid, the height of its row sets the width that it asks for, but not the one that it gets.
        let asked_height = bounds.size[1].or(stretched);
        if inputs.axis == RequestedAxis::Horizontal {
            bounds.size[1] = asked_height;
        }
        // From here on, lengths are those of the box that the ratio is of.
        let inside = match style.is(P::BoxSizing, "border-box") {
            true => bounds.edges,
            false => [0.0; 2],
        };
        bounds.grow(inside);
        if inputs.run_mode == RunMode::PerformLayout {
            self.boxes[key].width_from_height =
                asked_height.map(|height| bounds.width_at(height + inside[1], ratio, &style));
        }
        let width = self.shaped_width(key, ratio, &bounds, inputs);
        let height = bounds.size[1].unwrap_or_else(|| bounds.clamp(1, width / ratio));
        let mut size = bounds.outer([width, height]);

        let may_grow = bounds.size[1].is_none()
            && !style.is_share(P::Height)
            && style.is(P::MinHeight, "auto")
            && style.is(P::OverflowY, "visible");
        let most = bounds.most[1] + bounds.edges[1];
        let grows_first = may_grow && self.grows_unshaped(key);
        if grows_first {
            let request = LayoutInput {
                run_mode: RunMode::ComputeSize,
                axis: RequestedAxis::Vertical,
                known_dimensions: Size {
                    width: Some(size.width),
                    height: None,
                },
                ..inputs
            };
            let needed = self.contents(key, request, None).size.height;
            size.height = size.height.max(needed.min(most));
        }
        let grows_after = may_grow && !grows_first;
        let mut request = LayoutInput {
            run_mode: if grows_after {
                RunMode::PerformLayout
            } else {
                inputs.run_mode
            },
            known_dimensions: size.map(Some),
            known_dimensions_are_definite: Size {
                width: true,
                height: true,
            },
            ..inputs
        };
        let mut output = self.contents(key, request, None);
        if grows_after {
            let frame = self.frame(key, inputs.parent_size.width);
            let (top, edges) = (
                frame.padding.top + frame.border.top,
                (frame.padding + frame.border).vertical_axis_sum(),
            );
            let needed = (self.reach_of_children(key, top) + edges).min(most);
            // Its items are aligned in the height that it has grown to, but percentages are of the one that it had.
            if needed > size.height
                && matches!(self.boxes[key].kind, Kind::Flex)
                && !self.has_shares(key)
            {
                request.known_dimensions.height = Some(needed);
                output = self.contents(key, request, None);
            }
            output.size.height = size.height.max(needed);
        }
        output.bottom_margin = CollapsibleMarginSet::ZERO;
        output
    }

    fn shaped_width(&mut self, key: Key, ratio: f32, bounds: &Bounds, inputs: LayoutInput) -> f32 {
        let style = self.boxes[key].style.clone();
        let fills = match style.item_of {
            _ if style.is_out_of_flow() => {
                !style.is(P::Left, "auto") && !style.is(P::Right, "auto")
            }
            Some(_) => self.fills_area(key, 0),
            None => {
                !style.was_inline
                    && !style.floats()
                    && inputs.parent_size.width.is_some()
                    && self.is_stretched(key, 0)
            }
        };
        let room = inputs.available_space.width.into_option().filter(|_| fills);
        let mut content = |request| self.contents(key, request, None).size.width - bounds.edges[0];
        match (bounds.size, room) {
            ([Some(width), _], _) => width,
            ([None, Some(height)], _)
                if style.is(P::MinWidth, "auto") && style.is(P::OverflowX, "visible") =>
            {
                let least = content(LayoutInput {
                    sizing_mode: SizingMode::ContentSize,
                    ..measuring(inputs.parent_size, AvailableSpace::MinContent)
                });
                bounds.clamp(0, (height * ratio).max(least))
            }
            ([None, Some(height)], _) => bounds.clamp(0, height * ratio),
            (_, Some(room)) => bounds.fit(room - bounds.edges[0], ratio),
            _ => {
                let request = LayoutInput {
                    run_mode: RunMode::ComputeSize,
                    axis: RequestedAxis::Horizontal,
                    ..inputs
                };
                bounds.fit(content(request), ratio)
            }
        }
    }

    /// Whether it grows to what it would hold if it had no height, rather than to what it holds at its own.
    fn grows_unshaped(&self, key: Key) -> bool {
        let it = &self.boxes[key];
        let is_column = |flex: Key| self.boxes[flex].style.is_column();
        matches!(it.kind, Kind::Flex) && is_column(key) && !self.has_shares(key)
            || it.style.item_of == Some("flex") && it.holder.is_some_and(is_column)
    }

    /// Whether the height of any child is a percentage.
    fn has_shares(&self, key: Key) -> bool {
        let mut children = self.boxes[key]
            .children
            .iter()
            .map(|&child| &self.boxes[child]);
        children.any(|child| !child.is_lines() && child.style.is_share(P::Height))
    }

    /// The height that its rows or its children take, given where its content box starts.
    fn reach_of_children(&self, key: Key, top: f32) -> f32 {
        let it = &self.boxes[key];
        if let DetailedLayoutInfo::Grid(grid) = &it.detail {
            let rows = &grid.rows.positions;
            return rows
                .first()
                .zip(rows.last())
                .map_or(0.0, |(first, last)| last.end - first.start.min(top));
        }
        let (mut start, mut end) = (top, top);
        for child in it.children.iter().map(|&child| &self.boxes[child]) {
            if !child.style.is_out_of_flow() || child.is_lines() {
                let Layout {
                    location,
                    size,
                    margin,
                    ..
                } = child.layout;
                // Alignment can push an item out of the top.
                if matches!(it.kind, Kind::Flex) {
                    start = start.min(location.y - margin.top);
                }
                end = end.max(location.y + size.height + margin.bottom);
            }
        }
        end - start
    }

    /// Whether its alignment along an axis lets it stretch.
    fn is_stretched(&self, key: Key, axis: usize) -> bool {
        let [own, given] = [
            [P::JustifySelf, P::JustifyItems],
            [P::AlignSelf, P::AlignItems],
        ][axis];
        let it = &self.boxes[key];
        let alignment = match (it.style.word(own), it.holder) {
            ("auto", Some(parent)) => self.boxes[parent].style.word(given),
            (own, _) => own,
        };
        matches!(alignment, "normal" | "stretch" | "legacy")
    }

    /// Whether it is an item of a grid that is stretched over its area along an axis.
    fn fills_area(&self, key: Key, axis: usize) -> bool {
        let margins = [
            [P::MarginLeft, P::MarginRight],
            [P::MarginTop, P::MarginBottom],
        ][axis];
        let style = &self.boxes[key].style;
        style.item_of == Some("grid")
            && !style.is_out_of_flow()
            && self.is_stretched(key, axis)
            && !margins.iter().any(|&margin| style.is(margin, "auto"))
    }
}

impl LayoutBox {
    /// Whether its style sets or limits its height.
    fn has_height(&self) -> bool {
        let style = &self.style;
        !style.is(P::Height, "auto")
            || !style.is(P::MinHeight, "auto")
            || !style.is(P::MaxHeight, "none")
    }

    fn is_in_block_flow(&self) -> bool {
        let style = &self.style;
        matches!(
            style.word(P::Display),
            "block" | "flow-root" | "flex" | "grid"
        ) && style.item_of.is_none()
            && !style.is_out_of_flow()
            && !style.floats()
    }
}
