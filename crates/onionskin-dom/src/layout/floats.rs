//! The width that a block wants for its floats and what stands beside them. Taffy does not add the two.

use taffy::{AvailableSpace, Clear, Display, Float, LayoutInput, Size};

use super::Key;
use super::engine::{Engine, measuring};

impl Engine<'_> {
    /// With its padding and borders; 0 if its content does not decide its width.
    pub(super) fn width_with_floats(&mut self, key: Key, inputs: &LayoutInput) -> f32 {
        let bounds = self.bounds(key, inputs);
        let room = match (bounds.size[0], inputs.available_space.width) {
            (None, AvailableSpace::Definite(room)) => room - bounds.edges[0],
            (None, AvailableSpace::MaxContent) => f32::INFINITY,
            _ => return 0.0,
        };
        let (mut floats, mut widest) = (0.0, 0.0_f32);
        for child in self.boxes[key].children.clone() {
            let it = &self.boxes[child];
            if it.taffy.position.is_out_of_flow() {
                continue;
            }
            let is_float = it.taffy.float != Float::None;
            // Floats overlap a plain block, and push aside anything else.
            let is_plain = it.taffy.display == Display::Block
                && !it.is_lines()
                && !it.taffy.overflow.x.is_scroll_container();
            let beside = if it.taffy.clear == Clear::None && (is_float || !is_plain) {
                floats
            } else {
                0.0
            };
            let own = self
                .compute(
                    child,
                    measuring(Size::NONE, AvailableSpace::MaxContent),
                    None,
                )
                .size
                .width;
            let width = beside + own + self.frame(child, None).margin.horizontal_axis_sum();
            (floats, widest) = (if is_float { width } else { 0.0 }, widest.max(width));
        }
        bounds.clamp(0, widest.min(room)) + bounds.edges[0]
    }
}
