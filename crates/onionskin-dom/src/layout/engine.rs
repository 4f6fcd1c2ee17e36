//! Runs layout: hands each box to the algorithm for its kind, and is the tree that taffy sees.

use html5ever::tree_builder::QuirksMode;
use taffy::{
    AvailableSpace, BlockContext, CalcHandle, ContainingBlockClaims, DetailedGridInfo,
    DetailedLayoutInfo, Layout, LayoutBlockContainer, LayoutContainingBlock,
    LayoutFlexboxContainer, LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree,
    Line, NodeId, OofCandidates, OofPositioningArea, RequestedAxis, ResolveOrZero, RunMode, Size,
    SizingMode, TraversePartialTree,
};

use super::{Boxes, Key, Kind, LayoutBox, deeper, replaced, snap};
use crate::css::Property as P;

pub(super) struct Engine<'a> {
    pub boxes: &'a mut Boxes,
    pub quirks: QuirksMode,
    /// The height that percentages find by looking past a parent that has none.
    passed_height: Option<f32>,
}

pub(super) fn lay_out(boxes: &mut Boxes, quirks: QuirksMode, [width, height]: [f32; 2]) {
    let (size, mut engine) = (
        Size { width, height },
        Engine {
            boxes,
            quirks,
            passed_height: None,
        },
    );
    engine.compute(
        Key::WINDOW,
        laying_out(size.map(Some), size.map(Some), width.into()),
        None,
    );
    engine.boxes[Key::WINDOW].layout.size = size;
}

/// The request to lay a box out in `room`.
pub(super) fn laying_out(
    known: Size<Option<f32>>,
    parent: Size<Option<f32>>,
    room: AvailableSpace,
) -> LayoutInput {
    LayoutInput {
        run_mode: RunMode::PerformLayout,
        sizing_mode: SizingMode::InherentSize,
        axis: RequestedAxis::Both,
        known_dimensions: known,
        known_dimensions_are_definite: Size {
            width: true,
            height: true,
        },
        parent_size: parent,
        available_space: Size {
            width: room,
            height: AvailableSpace::MaxContent,
        },
        vertical_margins_are_collapsible: Line::FALSE,
    }
}

/// The request for a box's width alone.
pub(super) fn measuring(parent: Size<Option<f32>>, room: AvailableSpace) -> LayoutInput {
    LayoutInput {
        run_mode: RunMode::ComputeSize,
        axis: RequestedAxis::Horizontal,
        ..laying_out(Size::NONE, parent, room)
    }
}

impl LayoutBox {
    pub fn is_lines(&self) -> bool {
        matches!(self.kind, Kind::Lines(_))
    }
}

impl Engine<'_> {
    pub fn compute(
        &mut self,
        key: Key,
        mut inputs: LayoutInput,
        floats: Option<&mut BlockContext>,
    ) -> LayoutOutput {
        inputs.parent_size.height = inputs.parent_size.height.or(self.passed_height);
        let (it, is_final) = (&self.boxes[key], inputs.run_mode == RunMode::PerformLayout);
        // Floats reach from one block into another, which the cache cannot know.
        let is_alone = floats
            .as_ref()
            .is_none_or(|floats| !floats.has_floats() && !it.has_floats);
        // Nor does it tell measurements apart by the parent's height.
        let is_keyed = is_final || inputs.parent_size.height.is_none() || !it.needs_height();
        if let Some(known) = it
            .cache
            .get(&inputs)
            .filter(|_| is_alone && is_keyed && !(is_final && it.is_disturbed))
        {
            return known;
        }
        let frame = self.frame(key, inputs.parent_size.width);
        let is_outermost = it.style.is(P::Display, "block")
            && it.holder.is_none_or(|holder| {
                holder == Key::WINDOW || self.boxes[holder].holder == Some(Key::WINDOW)
            });
        let edges = if is_outermost {
            (frame.margin + frame.border + frame.padding).vertical_axis_sum()
        } else {
            0.0
        };
        let passed = inputs
            .parent_size
            .height
            .filter(|_| it.passes_height)
            .map(|height| height - edges);
        let outer = std::mem::replace(&mut self.passed_height, passed);
        let mut output = deeper(|| self.compute_afresh(key, inputs, floats));
        self.passed_height = None;
        if let Some(area) = output
            .oof_positioning_area
            .filter(|_| is_final && !output.oof_candidates.is_empty())
        {
            let (style, is_window) = (&self.boxes[key].style, key == Key::WINDOW);
            let claims = ContainingBlockClaims {
                absolute: is_window || style.is_positioned(),
                fixed: is_window || style.holds_fixed(),
            };
            output.oof_candidates = self.place_positioned(key, output.oof_candidates, area, claims);
        }
        self.passed_height = outer;
        let it = &mut self.boxes[key];
        it.is_disturbed = !is_final;
        it.baselines = if is_final {
            output.baselines
        } else {
            it.baselines
        };
        match is_alone {
            true if is_keyed => it.cache.store(&inputs, output.clone()),
            true => {}
            false => drop(it.cache.clear()),
        }
        output
    }

    fn compute_afresh(
        &mut self,
        key: Key,
        inputs: LayoutInput,
        floats: Option<&mut BlockContext>,
    ) -> LayoutOutput {
        match (
            self.boxes[key].kind.clone(),
            replaced::ratio(&self.boxes[key].style, None),
        ) {
            (Kind::Replaced(natural), _) => self.replaced(key, natural, inputs),
            (Kind::Lines(pieces), _) => self.lines(key, &pieces, inputs, floats.as_deref()),
            (Kind::Table(table), _) => self.table(key, &table, inputs),
            (_, Some(ratio)) if !self.boxes[key].stands_in => self.shaped(key, ratio, inputs),
            _ => {
                let inputs = self.within_content_limits(key, inputs);
                self.contents(key, inputs, floats)
            }
        }
    }

    /// Applies a `min-width` or `max-width` that is a keyword such as `fit-content`, which taffy lacks.
    fn within_content_limits(&mut self, key: Key, mut inputs: LayoutInput) -> LayoutInput {
        let style = self.boxes[key].style.clone();
        for (property, limit) in [
            (P::MaxWidth, f32::min as fn(f32, f32) -> f32),
            (P::MinWidth, f32::max),
        ] {
            let room = match style.word(property) {
                "min-content" => AvailableSpace::MinContent,
                "max-content" => AvailableSpace::MaxContent,
                "fit-content" => inputs.available_space.width,
                _ => continue,
            };
            if let Some(width) = inputs.known_dimensions.width {
                let request = LayoutInput {
                    sizing_mode: SizingMode::ContentSize,
                    ..measuring(inputs.parent_size, room)
                };
                inputs.known_dimensions.width =
                    Some(limit(width, self.contents(key, request, None).size.width));
            }
        }
        inputs
    }

    /// Runs taffy's algorithm for a container.
    pub fn contents(
        &mut self,
        key: Key,
        inputs: LayoutInput,
        floats: Option<&mut BlockContext>,
    ) -> LayoutOutput {
        match self.boxes[key].kind {
            Kind::Flex => taffy::compute_flexbox_layout(self, key.into(), inputs),
            Kind::Grid => taffy::compute_grid_layout(self, key.into(), inputs),
            _ => taffy::compute_block_layout(self, key.into(), inputs, floats),
        }
    }

    /// Lays out the positioned boxes that `key` claims, and returns the rest.
    pub fn place_positioned(
        &mut self,
        key: Key,
        boxes: OofCandidates,
        area: OofPositioningArea,
        claims: ContainingBlockClaims,
    ) -> OofCandidates {
        let direction = self.boxes[key].taffy.direction;
        let placed = taffy::compute_oof_layout_for_area(
            self,
            key.into(),
            boxes.as_slice(),
            area,
            direction,
            claims,
        );
        self.add_hoisted_children(key.into(), &placed.hoisted);
        placed.unclaimed
    }

    /// A layout with only the box's margins, borders and padding, in a parent `width` wide.
    pub fn frame(&self, key: Key, width: Option<f32>) -> Layout {
        let (style, calc) = (&self.boxes[key].taffy, |handle, whole| {
            self.resolve_calc_value(handle, whole)
        });
        Layout {
            margin: style.margin.resolve_or_zero(width, calc),
            border: style.border.resolve_or_zero(width, calc),
            padding: style.padding.resolve_or_zero(width, calc),
            ..Layout::new()
        }
    }

    fn style(&self, id: NodeId) -> &taffy::Style {
        &self.boxes[id.into()].taffy
    }
}

impl LayoutBox {
    /// Whether its size can follow its parent's height.
    fn needs_height(&self) -> bool {
        let is_relative = |property| {
            self.style[property]
                .length()
                .is_some_and(|amount| amount.fixed().is_none())
        };
        self.passes_height
            || self.is_lines() && !self.children.is_empty()
            || [P::Height, P::MinHeight, P::MaxHeight]
                .into_iter()
                .any(is_relative)
                && matches!(self.kind, Kind::Replaced(_))
    }
}

impl TraversePartialTree for Engine<'_> {
    type ChildIter<'a>
        = std::iter::Map<std::iter::Copied<std::slice::Iter<'a, Key>>, fn(Key) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, id: NodeId) -> Self::ChildIter<'_> {
        self.boxes[id.into()]
            .children
            .iter()
            .copied()
            .map(NodeId::from)
    }

    fn child_count(&self, id: NodeId) -> usize {
        self.boxes[id.into()].children.len()
    }

    fn get_child_id(&self, id: NodeId, index: usize) -> NodeId {
        self.boxes[id.into()].children[index].into()
    }
}

impl LayoutPartialTree for Engine<'_> {
    type CoreContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn resolve_calc_value(&self, handle: CalcHandle, whole: f32) -> f32 {
        self.boxes.calcs.resolve(handle, whole)
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &Layout) {
        self.boxes[id.into()].layout = Layout {
            location: layout.location.map(snap),
            size: layout.size.map(snap),
            ..*layout
        };
    }

    fn compute_child_layout(&mut self, id: NodeId, inputs: LayoutInput) -> LayoutOutput {
        self.compute(id.into(), inputs, None)
    }
}

impl LayoutContainingBlock for Engine<'_> {
    type OofItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_oof_item_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    /// No list is kept: each box knows its holder.
    fn clear_hoisted_children(&mut self, _: NodeId) {}

    fn add_hoisted_children(&mut self, id: NodeId, hoisted: &[NodeId]) {
        hoisted
            .iter()
            .for_each(|&child| self.boxes[child.into()].holder = Some(id.into()));
    }

    fn get_detailed_layout_info(&self, id: NodeId) -> &DetailedLayoutInfo {
        &self.boxes[id.into()].detail
    }
}

impl LayoutBlockContainer for Engine<'_> {
    type BlockContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type BlockItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_block_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn get_block_child_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn compute_block_child_layout(
        &mut self,
        id: NodeId,
        inputs: LayoutInput,
        floats: Option<&mut BlockContext<'_>>,
    ) -> LayoutOutput {
        self.compute(id.into(), inputs, floats)
    }
}

impl LayoutFlexboxContainer for Engine<'_> {
    type FlexboxContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }
}

impl LayoutGridContainer for Engine<'_> {
    type GridContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_grid_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn get_grid_child_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn set_detailed_grid_info(&mut self, id: NodeId, detail: DetailedGridInfo<String>) {
        self.boxes[id.into()].detail = DetailedLayoutInfo::Grid(Box::new(detail));
    }
}
