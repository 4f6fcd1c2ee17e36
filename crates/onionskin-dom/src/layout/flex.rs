//! Percentages in a flex layout whose height is not settled. Taffy resolves more of them than Chromium.

use taffy::{Dimension, LayoutInput, RequestedAxis, RunMode, SizingMode};

use super::engine::Engine;
use super::{Key, Kind};
use crate::css::Property as P;

impl Engine<'_> {
    /// Lets a flex item find its height itself, if that is the one that it is told. Taffy would take
    /// percentages inside it as shares of a height that they have helped to make.
    pub(super) fn at_own_height(&mut self, key: Key, inputs: LayoutInput) -> LayoutInput {
        let it = &self.boxes[key];
        let is_loose = match it.kind {
            Kind::Flex => !inputs.known_dimensions_are_definite.height,
            Kind::Block => !it.style.is(P::AspectRatio, "auto"),
            _ => false,
        };
        let is_asked = is_loose
            && inputs.run_mode == RunMode::PerformLayout
            && it.style.item_of == Some("flex")
            && it.style.is(P::Height, "auto");
        let Some(told) = inputs.known_dimensions.height.filter(|_| is_asked) else {
            return inputs;
        };
        let mut own = inputs;
        own.known_dimensions.height = None;
        let request = LayoutInput {
            run_mode: RunMode::ComputeSize,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Vertical,
            ..own
        };
        match (self.compute(key, request, None).size.height - told).abs() < 0.01 {
            true => LayoutInput {
                sizing_mode: SizingMode::InherentSize,
                ..own
            },
            false => inputs,
        }
    }

    /// In a column of automatic height, a basis that is a percentage, as that of `flex: 1` is, means
    /// the item's content. Taffy would take the item's `height`.
    pub(super) fn settle_bases(&mut self, key: Key, inputs: &LayoutInput) {
        if !self.boxes[key].style.is_column() {
            return;
        }
        let is_settled = self.bounds(key, inputs).size[1].is_some()
            && (inputs.known_dimensions_are_definite.height
                || inputs.known_dimensions.height.is_none());
        for at in 0..self.boxes[key].children.len() {
            let child = self.boxes[key].children[at];
            let style = self.boxes[child].style.clone();
            if !self.boxes[child].is_lines()
                && !style.is_out_of_flow()
                && !matches!(self.boxes[child].kind, Kind::Replaced(_))
                && style.is_share(P::FlexBasis)
                && style[P::Height].pixels().is_some()
            {
                self.boxes[child].taffy.size.height = match is_settled {
                    true => self.boxes.calcs.dimension(&style[P::Height]),
                    false => Dimension::auto(),
                };
            }
        }
    }
}
