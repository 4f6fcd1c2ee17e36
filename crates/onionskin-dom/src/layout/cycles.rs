//! Boxes in a grid whose width follows a height that is settled only after they are measured.
//!
//! Chromium measures such a box again, by rules that taffy has only in part. So in the shaken boxes
//! it is measured at the width that its height gave it, and an answer that then differs is a guess.

use taffy::{AvailableSpace, LayoutInput, RunMode};

use super::build::Builder;
use super::guess::Extent;
use super::{Boxes, Guess, Key, Kind, LayoutBox, deeper, replaced};
use crate::css::Property as P;

impl Builder<'_> {
    /// The guess of a box that can be in such a cycle.
    pub(super) fn guess_of_cycle(&mut self, key: Key, new: &LayoutBox) -> Option<Guess> {
        let (tree, style) = (self.tree, &new.style);
        let (what, natural) = match new.kind {
            Kind::Replaced(natural) => {
                ("a width that follows a height inside a grid", natural.ratio)
            }
            _ => ("`aspect-ratio` inside a grid", None),
        };
        let is_loose = |property| style.is(property, "auto") || style.is_share(property);
        let is_given = style.is_share(P::Height) || style.item_of.is_some() && is_loose(P::Height);
        let is_cyclic = replaced::ratio(style, natural).is_some()
            && is_loose(P::Width)
            && is_given
            && (tree.lineage(key.node()).skip(1))
                .any(|id| self.styles.of(tree, id).word(P::Display).ends_with("grid"));
        let extent = Extent::Cycle;
        is_cyclic.then_some(Guess { what, extent })
    }
}

impl LayoutBox {
    /// In the shaken boxes, the width that it gives in answer to `inputs`, in place of its `own`.
    pub(super) fn shaken_width(&self, inputs: &LayoutInput, own: f32) -> Option<f32> {
        let is_picture = matches!(self.kind, Kind::Replaced(_));
        let width = self.measured_as?.max(if is_picture { 0.0 } else { own });
        // A picture that is a percentage of its parent does not hold that parent open.
        let gives_way = is_picture
            && inputs.available_space.width == AvailableSpace::MinContent
            && (self.style.is_share(P::Width) || self.style.is_share(P::MaxWidth));
        let is_intrinsic = inputs.run_mode == RunMode::ComputeSize
            && inputs.known_dimensions.width.is_none()
            && !inputs.available_space.width.is_definite();
        (is_intrinsic && !gives_way).then_some(width)
    }
}

impl Boxes {
    /// Gives the boxes under `key` the widths that their heights gave them in `plain`. Whether any is new.
    pub(super) fn take_widths(&mut self, plain: &Self, key: Key) -> bool {
        if self[key].first_guess.is_none() {
            return false;
        }
        let is_cyclic = self[key].guess.is_some_and(|it| it.extent == Extent::Cycle);
        let width = plain[key].width_from_height.filter(|_| is_cyclic);
        let mut has_changed = std::mem::replace(&mut self[key].measured_as, width) != width;
        for child in self[key].children.clone() {
            has_changed |= deeper(|| self.take_widths(plain, child));
        }
        if has_changed {
            self[key].cache.clear();
        }
        has_changed
    }
}
