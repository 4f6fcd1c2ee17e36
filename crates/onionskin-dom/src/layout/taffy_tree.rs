//! The boxes as the tree that taffy's algorithms walk.

use taffy::{
    BlockContext, CalcHandle, DetailedGridInfo, DetailedLayoutInfo, Layout, LayoutBlockContainer,
    LayoutContainingBlock, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput, LayoutOutput,
    LayoutPartialTree, NodeId, TraversePartialTree,
};

use super::engine::Engine;
use super::{Key, snap};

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
        let (it, mut layout) = (&mut self.boxes[id.into()], *layout);
        // Taffy lets the automatic margins of a flex item that does not fit go negative.
        if it.style.item_of == Some("flex") && !it.is_lines() && !it.style.is_out_of_flow() {
            let starts = [
                (
                    it.taffy.margin.left,
                    &mut layout.margin.left,
                    &mut layout.location.x,
                ),
                (
                    it.taffy.margin.top,
                    &mut layout.margin.top,
                    &mut layout.location.y,
                ),
            ];
            for (_, margin, at) in starts
                .into_iter()
                .filter(|(asked, margin, _)| asked.is_auto() && **margin < 0.0)
            {
                *at -= std::mem::take(margin);
            }
        }
        it.layout = Layout {
            location: layout.location.map(snap),
            size: layout.size.map(snap),
            ..layout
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

impl Engine<'_> {
    fn style(&self, id: NodeId) -> &taffy::Style {
        &self.boxes[id.into()].taffy
    }
}
