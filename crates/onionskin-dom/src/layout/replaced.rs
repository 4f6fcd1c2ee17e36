//! Boxes that keep a shape: canvases and other replaced elements, and those with `aspect-ratio`.

use taffy::{
    AvailableSpace, Baselines, BoxSizing, CollapsibleMarginSet, LayoutInput, LayoutOutput,
    LayoutPartialTree, MaybeResolve, RequestedAxis, RunMode, Size, SizingMode,
};

use super::engine::{Engine, measuring};
use super::{Key, snap};
use crate::css::{Property as P, Style};

/// Where a replaced element stands on a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Baseline {
    /// On the bottom of its margin.
    Margin,
    Border,
    Content,
    /// On one line of text, in its middle.
    Text,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Natural {
    pub size: [Option<f32>; 2],
    pub ratio: Option<f32>,
    pub baseline: Baseline,
}

impl Natural {
    pub fn fixed(width: f32, height: f32, baseline: Baseline) -> Self {
        Self {
            size: [Some(width), Some(height)],
            ratio: None,
            baseline,
        }
    }
}

/// The ratio that `aspect-ratio` gives a box that has `natural` of itself.
pub(super) fn ratio(style: &Style, natural: Option<f32>) -> Option<f32> {
    let text = style.word(P::AspectRatio);
    if text == "auto" {
        return natural;
    }
    let mut numbers = text
        .split([' ', '/'])
        .filter_map(|number| number.parse::<f32>().ok());
    let declared = numbers
        .next()
        .map(|across| across / numbers.next().unwrap_or(1.0))
        .filter(|ratio| ratio.is_normal() && *ratio > 0.0);
    if text.contains("auto") {
        natural.or(declared)
    } else {
        declared.or(natural)
    }
}

/// What a box's style and its parent settle, by axis, inside its padding.
pub(super) struct Bounds {
    pub size: [Option<f32>; 2],
    least: [f32; 2],
    most: [f32; 2],
    /// Its padding and borders.
    pub edges: [f32; 2],
}

impl Bounds {
    pub fn clamp(&self, axis: usize, length: f32) -> f32 {
        length.min(self.most[axis]).max(self.least[axis])
    }

    /// The width nearest to `width` that keeps both sides within their limits, as far as one can.
    fn fit(&self, width: f32, ratio: f32) -> f32 {
        self.clamp(0, self.clamp(1, width / ratio) * ratio)
    }

    fn outer(&self, [width, height]: [f32; 2]) -> Size<f32> {
        Size {
            width: snap(width) + self.edges[0],
            height: snap(height) + self.edges[1],
        }
    }
}

fn pair<T>(size: Size<T>) -> [T; 2] {
    [size.width, size.height]
}

impl Engine<'_> {
    pub(super) fn bounds(&self, key: Key, inputs: &LayoutInput) -> Bounds {
        let (style, parent) = (&self.boxes[key].taffy, inputs.parent_size);
        let calc = |handle, whole| self.resolve_calc_value(handle, whole);
        let frame = self.frame(key, parent.width);
        let edges = pair((frame.padding + frame.border).sum_axes());
        let inner = |size: Size<Option<f32>>| {
            let outside = if style.box_sizing == BoxSizing::BorderBox {
                edges
            } else {
                [0.0; 2]
            };
            // A flex container that measures the content asks it to ignore its style along that axis.
            let ignored = match (inputs.sizing_mode, inputs.axis) {
                (SizingMode::InherentSize, _) => [false; 2],
                (_, RequestedAxis::Both) if style.position.is_out_of_flow() => [false; 2],
                (_, axis) => [
                    axis != RequestedAxis::Vertical,
                    axis != RequestedAxis::Horizontal,
                ],
            };
            [0, 1].map(|axis| {
                pair(size)[axis]
                    .filter(|_| !ignored[axis])
                    .map(|length| (length - outside[axis]).max(0.0))
            })
        };
        let mut bounds = Bounds {
            size: inner(style.size.maybe_resolve(parent, calc)),
            least: inner(style.min_size.maybe_resolve(parent, calc))
                .map(|length| length.unwrap_or(0.0)),
            most: inner(style.max_size.maybe_resolve(parent, calc))
                .map(|length| length.unwrap_or(f32::INFINITY)),
            edges,
        };
        let known = pair(inputs.known_dimensions);
        let stretched = inputs
            .available_space
            .width
            .into_option()
            .filter(|_| style.size.width.is_stretch());
        bounds.size[0] = bounds.size[0].or(stretched.map(|width| width - edges[0]));
        bounds.size = [0, 1].map(|axis| {
            known[axis]
                .map(|length| (length - edges[axis]).max(0.0))
                .or(bounds.size[axis].map(|length| bounds.clamp(axis, length)))
        });
        bounds
    }

    pub(super) fn replaced(
        &mut self,
        key: Key,
        natural: Natural,
        mut inputs: LayoutInput,
    ) -> LayoutOutput {
        // A height that it may yet be stretched to, on a line of a flex container that wraps, gives it no width.
        if inputs.axis == RequestedAxis::Horizontal
            && !inputs.known_dimensions_are_definite.height
            && self.boxes[key]
                .holder
                .is_some_and(|holder| !self.boxes[holder].style.is(P::FlexWrap, "nowrap"))
        {
            inputs.known_dimensions.height = None;
        }
        // A picture that is a percentage of its parent does not hold that parent open.
        let is_least = inputs.available_space.width == AvailableSpace::MinContent
            && inputs.axis == RequestedAxis::Horizontal;
        let is_share = |property| {
            self.boxes[key].style[property]
                .length()
                .is_some_and(|amount| amount.fixed().is_none())
        };
        let is_asked = self.is_squeezed || inputs.sizing_mode == SizingMode::InherentSize;
        if is_least
            && is_asked
            && inputs.parent_size.width.is_none()
            && (is_share(P::Width) || is_share(P::MaxWidth))
        {
            (inputs.parent_size.width, inputs.sizing_mode) = (Some(0.0), SizingMode::InherentSize);
        }
        let (bounds, style) = (self.bounds(key, &inputs), &self.boxes[key].style);
        let room = match inputs.available_space.width {
            AvailableSpace::Definite(room) => (room - bounds.edges[0]).max(0.0),
            AvailableSpace::MinContent => 0.0,
            AvailableSpace::MaxContent => inputs.parent_size.width.unwrap_or(0.0),
        };
        let own = [
            natural.size[0].unwrap_or(room),
            natural.size[1].unwrap_or(0.0),
        ];
        let size = match (bounds.size, ratio(style, natural.ratio)) {
            ([Some(width), Some(height)], _) => [width, height],
            ([Some(width), None], Some(ratio)) => [width, bounds.clamp(1, width / ratio)],
            ([None, Some(height)], Some(ratio)) => [bounds.clamp(0, height * ratio), height],
            (_, Some(ratio)) => {
                let width = bounds.fit(own[0], ratio);
                [width, bounds.clamp(1, width / ratio)]
            }
            (asked, None) => {
                [0, 1].map(|axis| asked[axis].unwrap_or_else(|| bounds.clamp(axis, own[axis])))
            }
        };
        let (outer, frame) = (
            bounds.outer(size),
            self.frame(key, inputs.parent_size.width),
        );
        let top = frame.padding.top + frame.border.top;
        let baseline = match natural.baseline {
            Baseline::Margin => None,
            Baseline::Border => Some(outer.height),
            Baseline::Content => Some(top + size[1] - 4.0),
            Baseline::Text => {
                let heights = style.font.heights();
                Some(
                    top + ((size[1] - heights.ascent - heights.descent) / 2.0).floor()
                        + heights.ascent,
                )
            }
        };
        LayoutOutput {
            baselines: Baselines::from_first(baseline),
            ..LayoutOutput::from_outer_size(outer)
        }
    }

    /// Lays out a box that has children and `aspect-ratio`. Taffy would let a limit on one side
    /// shrink the other even where that has a size of its own.
    pub(super) fn shaped(&mut self, key: Key, ratio: f32, inputs: LayoutInput) -> LayoutOutput {
        let (mut bounds, style) = (self.bounds(key, &inputs), self.boxes[key].style.clone());
        let edges = bounds.edges;
        // From here on, lengths are those of the box that the ratio is of.
        let inside = if style.is(P::BoxSizing, "border-box") {
            edges
        } else {
            [0.0; 2]
        };
        for (axis, inside) in inside.into_iter().enumerate() {
            bounds.size[axis] = bounds.size[axis].map(|length| length + inside);
            bounds.least[axis] += inside;
            bounds.most[axis] += inside;
            bounds.edges[axis] -= inside;
        }
        let fills = match style.item_of {
            _ if style.is_out_of_flow() => {
                !style.is(P::Left, "auto") && !style.is(P::Right, "auto")
            }
            Some(container) => container == "grid" && self.stretches_in_grid(key),
            None => !style.was_inline && !style.floats() && inputs.parent_size.width.is_some(),
        };
        let room = inputs.available_space.width.into_option().filter(|_| fills);
        let width = match (bounds.size, room) {
            ([Some(width), _], _) => width,
            ([None, Some(height)], _)
                if style.is(P::MinWidth, "auto") && style.is(P::OverflowX, "visible") =>
            {
                let least = self.contents(
                    key,
                    LayoutInput {
                        sizing_mode: SizingMode::ContentSize,
                        ..measuring(inputs.parent_size, AvailableSpace::MinContent)
                    },
                    None,
                );
                bounds.clamp(0, (height * ratio).max(least.size.width - bounds.edges[0]))
            }
            ([None, Some(height)], _) => bounds.clamp(0, height * ratio),
            (_, Some(room)) => bounds.fit(room - bounds.edges[0], ratio),
            _ => {
                let measuring = LayoutInput {
                    run_mode: RunMode::ComputeSize,
                    axis: RequestedAxis::Horizontal,
                    ..inputs
                };
                bounds.fit(
                    self.contents(key, measuring, None).size.width - bounds.edges[0],
                    ratio,
                )
            }
        };
        let size = bounds.outer([
            width,
            bounds.size[1].unwrap_or_else(|| bounds.clamp(1, width / ratio)),
        ]);
        let may_grow = bounds.size[1].is_none()
            && style.is(P::MinHeight, "auto")
            && style.is(P::OverflowY, "visible");
        // An item of a flex or grid container grows to what it would hold if it had no height.
        let unshaped = (may_grow && style.item_of.is_some()).then(|| {
            let known_dimensions = Size {
                width: Some(size.width),
                height: None,
            };
            let request = LayoutInput {
                run_mode: RunMode::ComputeSize,
                axis: RequestedAxis::Vertical,
                known_dimensions,
                ..inputs
            };
            self.contents(key, request, None).size.height
        });
        let mut output = self.contents(
            key,
            LayoutInput {
                run_mode: if may_grow {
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
            },
            None,
        );
        output.bottom_margin = CollapsibleMarginSet::ZERO;
        if may_grow {
            let frame = self.frame(key, inputs.parent_size.width);
            let flowing = self.boxes[key]
                .children
                .iter()
                .map(|&child| &self.boxes[child])
                .filter(|child| !child.style.is_out_of_flow() || child.is_lines());
            let bottom = flowing
                .map(|child| {
                    child.layout.location.y + child.layout.size.height + child.layout.margin.bottom
                })
                .fold(0.0, f32::max);
            let needed = unshaped.unwrap_or(bottom + frame.padding.bottom + frame.border.bottom);
            output.size.height = size
                .height
                .max(needed.min(bounds.most[1] + bounds.edges[1]));
        }
        output
    }

    fn stretches_in_grid(&self, key: Key) -> bool {
        let it = &self.boxes[key];
        let inherited = it.holder.map_or("normal", |grid| {
            self.boxes[grid].style.word(P::JustifyItems)
        });
        let own = it.style.word(P::JustifySelf);
        matches!(
            if own == "auto" { inherited } else { own },
            "normal" | "stretch"
        ) && !it.style.is(P::MarginLeft, "auto")
    }
}
