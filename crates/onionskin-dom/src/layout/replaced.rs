//! Boxes that keep a shape: canvases and other replaced elements, and what they share with `shaped`.

use taffy::{
    AvailableSpace, Baselines, BoxSizing, LayoutInput, LayoutOutput, LayoutPartialTree,
    MaybeResolve, RequestedAxis, RunMode, Size, SizingMode,
};

use super::engine::Engine;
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
    pub most: [f32; 2],
    /// Its padding and borders.
    pub edges: [f32; 2],
}

impl Bounds {
    pub fn clamp(&self, axis: usize, length: f32) -> f32 {
        length.min(self.most[axis]).max(self.least[axis])
    }

    /// The width nearest to `width` that keeps both sides within their limits, as far as one can.
    pub fn fit(&self, width: f32, ratio: f32) -> f32 {
        self.clamp(0, self.clamp(1, width / ratio) * ratio)
    }

    /// The outer width that a height asks for. A percentage does not limit it, as it may be of that very width.
    pub fn width_at(&self, height: f32, ratio: f32, style: &Style) -> f32 {
        let width = match style.is_share(P::MaxWidth) {
            true => (height * ratio).max(self.least[0]),
            false => self.clamp(0, height * ratio),
        };
        self.outer([width, height]).width
    }

    /// Counts this much of its edges as inside.
    pub fn grow(&mut self, inside: [f32; 2]) {
        for (axis, inside) in inside.into_iter().enumerate() {
            self.size[axis] = self.size[axis].map(|length| length + inside);
            self.least[axis] += inside;
            self.most[axis] += inside;
            self.edges[axis] -= inside;
        }
    }

    pub fn outer(&self, [width, height]: [f32; 2]) -> Size<f32> {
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
        // A side that it may yet be stretched to, on a line of a flex container that wraps, does not give it the other.
        let it = &self.boxes[key];
        let wrapping = (it.holder.map(|holder| &self.boxes[holder].style))
            .filter(|flex| it.style.item_of == Some("flex") && !flex.is(P::FlexWrap, "nowrap"));
        match (wrapping.map(|flex| flex.is_column()), inputs.axis) {
            (Some(_), RequestedAxis::Horizontal)
                if !inputs.known_dimensions_are_definite.height =>
            {
                inputs.known_dimensions.height = None
            }
            (Some(true), RequestedAxis::Vertical) if it.style.is(P::Width, "auto") => {
                inputs.known_dimensions.width = None
            }
            _ => {}
        }
        // A picture that is a percentage of its parent does not hold that parent open.
        let is_least = inputs.available_space.width == AvailableSpace::MinContent
            && inputs.axis == RequestedAxis::Horizontal;
        let is_share = |property| self.boxes[key].style.is_share(property);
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
        let ratio = ratio(style, natural.ratio);
        let size = match (bounds.size, ratio) {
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
        let shaped = bounds.size[1]
            .zip(ratio)
            .map(|(height, ratio)| bounds.width_at(height, ratio, style));
        let has_share = style.is_share(P::Height);
        let known = &mut self.boxes[key].width_from_height;
        match (inputs.run_mode, bounds.size[0]) {
            // A flex item is told both sides in the end, so what it was measured at is kept if it held.
            (RunMode::PerformLayout, Some(_)) if !has_share => {
                *known = known.filter(|&width| width == outer.width)
            }
            (RunMode::PerformLayout, _) => *known = shaped,
            (_, None) => *known = shaped.or(*known),
            _ => {}
        }
        LayoutOutput {
            baselines: Baselines::from_first(baseline),
            ..LayoutOutput::from_outer_size(outer)
        }
    }
}
