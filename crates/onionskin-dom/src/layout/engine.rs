//! Runs layout: hands each box to the algorithm for its kind.

use html5ever::tree_builder::QuirksMode;
use taffy::{
    AvailableSpace, BlockContext, ContainingBlockClaims, Layout, LayoutContainingBlock,
    LayoutInput, LayoutOutput, LayoutPartialTree, Line, OofCandidates, OofPositioningArea,
    RequestedAxis, ResolveOrZero, RunMode, Size, SizingMode,
};

use super::{Boxes, Key, Kind, LayoutBox, deeper, replaced};
use crate::css::Property as P;

pub(super) struct Engine<'a> {
    pub boxes: &'a mut Boxes,
    pub quirks: QuirksMode,
    /// What percentages are of, where taffy does not say or a parent has no height of its own.
    passed: Size<Option<f32>>,
    /// Whether the parent of the box at hand is being measured for the least width that it can have.
    pub is_squeezed: bool,
}

pub(super) fn lay_out(boxes: &mut Boxes, quirks: QuirksMode, [width, height]: [f32; 2]) {
    let (size, mut engine) = (
        Size { width, height },
        Engine {
            boxes,
            quirks,
            passed: Size::NONE,
            is_squeezed: false,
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
        inputs.parent_size = inputs.parent_size.or(self.passed);
        let inputs = self.at_own_height(key, inputs);
        let (it, is_final) = (&self.boxes[key], inputs.run_mode == RunMode::PerformLayout);

        // Floats reach from one block into another, which the cache cannot know.
        let is_alone = floats
            .as_ref()
            .is_none_or(|floats| !floats.has_floats() && !it.has_floats);
        // Nor does it tell measurements apart by the parent's height.
        let is_keyed = is_final
            || !matches!(it.kind, Kind::Replaced(_))
                && (inputs.parent_size.height.is_none() || !it.needs_height(inputs.axis));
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
        // Taffy measures a block's children with no height, but a picture's width can follow it.
        let own = matches!(it.kind, Kind::Block)
            .then(|| self.bounds(key, &inputs).size[1])
            .flatten();
        let own = own.filter(|_| {
            inputs.known_dimensions_are_definite.height || inputs.known_dimensions.height.is_none()
        });
        let squeezes = match it.kind {
            Kind::Replaced(_) => self.is_squeezed,
            _ => {
                inputs.known_dimensions.width.is_none()
                    && inputs.available_space.width == AvailableSpace::MinContent
            }
        };
        let outer = (self.passed, self.is_squeezed);
        // And a row's items with no width, but their padding can follow that.
        let width = inputs
            .known_dimensions
            .width
            .filter(|_| matches!(it.kind, Kind::Flex))
            .map(|width| width - (frame.border + frame.padding).horizontal_axis_sum());
        (self.passed, self.is_squeezed) = (
            Size {
                width,
                height: own.or(passed),
            },
            squeezes,
        );
        let mut output = deeper(|| self.compute_afresh(key, inputs, floats));
        self.passed = Size::NONE;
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
        (self.passed, self.is_squeezed) = outer;
        let it = &mut self.boxes[key];
        output.size.width = it
            .shaken_width(&inputs, output.size.width)
            .unwrap_or(output.size.width);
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
                let inputs = self.fitted(key, self.contained(key, inputs));
                let inputs = self.within_content_limits(key, inputs);
                self.contents(key, inputs, floats)
            }
        }
    }

    /// Settles the size of a box along the axes where what it holds does not count.
    fn contained(&self, key: Key, mut inputs: LayoutInput) -> LayoutInput {
        let axes = self.boxes[key].style.contained_axes();
        if axes[0] {
            let bounds = self.bounds(key, &inputs);
            let known = [
                &mut inputs.known_dimensions.width,
                &mut inputs.known_dimensions.height,
            ];
            for (axis, known) in known
                .into_iter()
                .enumerate()
                .filter(|(axis, _)| axes[*axis])
            {
                *known = Some(
                    bounds.size[axis].unwrap_or_else(|| bounds.clamp(axis, 0.0))
                        + bounds.edges[axis],
                );
            }
        }
        inputs
    }

    /// Settles the width of a container that shrinks to fit. Taffy would size its children before it knew that.
    fn fitted(&mut self, key: Key, mut inputs: LayoutInput) -> LayoutInput {
        let it = &self.boxes[key];
        let shrinks = (inputs.axis != RequestedAxis::Horizontal || !matches!(it.kind, Kind::Block))
            && it.taffy.size.width.is_auto()
            && inputs.known_dimensions.width.is_none();
        if let Some(room) = inputs
            .available_space
            .width
            .into_option()
            .filter(|_| shrinks)
        {
            let mut width = |width| {
                let available_space = Size {
                    width,
                    ..inputs.available_space
                };
                self.compute(
                    key,
                    LayoutInput {
                        run_mode: RunMode::ComputeSize,
                        axis: RequestedAxis::Horizontal,
                        available_space,
                        ..inputs
                    },
                    None,
                )
                .size
                .width
            };
            let most = width(AvailableSpace::MaxContent);
            inputs.known_dimensions.width = Some(if most > room {
                room.max(width(AvailableSpace::MinContent))
            } else {
                most
            });
        }
        inputs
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
        mut inputs: LayoutInput,
        floats: Option<&mut BlockContext>,
    ) -> LayoutOutput {
        // Its height is that of its content, however much room there is.
        if inputs.available_space.height.is_definite() && inputs.known_dimensions.height.is_none() {
            inputs.available_space.height = AvailableSpace::MaxContent;
        }
        let mut output = match self.boxes[key].kind {
            Kind::Flex => {
                self.settle_bases(key, &inputs);
                taffy::compute_flexbox_layout(self, key.into(), inputs)
            }
            Kind::Grid => taffy::compute_grid_layout(self, key.into(), inputs),
            _ => taffy::compute_block_layout(self, key.into(), inputs, floats),
        };
        if self.boxes[key].has_floats
            && inputs.run_mode == RunMode::ComputeSize
            && inputs.axis == RequestedAxis::Horizontal
        {
            output.size.width = output.size.width.max(self.width_with_floats(key, &inputs));
        }
        output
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
}

impl LayoutBox {
    /// Whether its size can follow its parent's height.
    fn needs_height(&self, axis: RequestedAxis) -> bool {
        self.passes_height
            || !self.style.is(P::AspectRatio, "auto")
            || self.is_lines() && !self.children.is_empty()
            || [P::Height, P::MinHeight, P::MaxHeight]
                .into_iter()
                .any(|property| self.style.is_share(property))
                && matches!(self.kind, Kind::Block)
                && axis == RequestedAxis::Horizontal
    }
}
