//! What an element, its `display` or an old page's quirks change in the style that taffy is given.

use taffy::{AlignContent, AlignSelf, Dimension, LengthPercentageAuto, Overflow, Point};

use super::build::Builder;
use super::{Guess, Key, Kind, LayoutBox, replaced, snap};
use crate::css::{Property as P, Style};

impl Builder<'_> {
    /// Keeps a grid from stretching a box that keeps a shape. Told that it is a picture, taffy would also squeeze its row, which Chromium does not.
    pub(super) fn keep_shape_in_grid(&mut self, key: Key, taffy: &mut taffy::Style) {
        let tree = self.tree;
        let mut around = tree
            .lineage(key.node())
            .skip(1)
            .map(|id| self.styles.of(tree, id));
        let grid = around.find(|style| !style.is(P::Display, "contents"));
        for (own, given) in [
            (&mut taffy.justify_self, P::JustifyItems),
            (&mut taffy.align_self, P::AlignItems),
        ] {
            if own.map_or(
                grid.as_ref().is_some_and(|grid| grid.is(given, "normal")),
                |own| own == AlignSelf::NORMAL,
            ) {
                *own = Some(AlignSelf::START);
            }
        }
    }

    /// Applies what is special about a container's element or its `display`.
    pub(super) fn adapt(&mut self, key: Key, new: &mut LayoutBox) {
        let (tree, style) = (self.tree, new.style.clone());
        let (display, taffy) = (style.word(P::Display), &mut new.taffy);
        let (is_root, is_body) = (
            Some(key) == tree.root().map(Key::of),
            self.is_element(key, "body"),
        );
        let is_button = self.is_element(key, "button");
        taffy.display = match new.kind {
            Kind::Flex => taffy::Display::Flex,
            Kind::Grid => taffy::Display::Grid,
            _ if matches!(display, "block" | "list-item" | "inline")
                && !is_root
                && !is_button
                && !style.queried_axes()[0]
                && !self.is_element(key, "fieldset") =>
            {
                taffy::Display::Block
            }
            _ => taffy::Display::FlowRoot,
        };
        taffy.item_is_table = display.contains("table") || (is_button && !style.is_out_of_flow());

        if replaced::ratio(&style, None).is_some()
            && (style.item_of.is_some() || style.is_out_of_flow())
        {
            // So that no parent stretches it: it does that itself.
            match style.item_of == Some("grid") && !style.is_out_of_flow() {
                true => self.keep_shape_in_grid(key, taffy),
                false => (taffy.item_is_table, taffy.item_is_replaced) = (true, true),
            }
        }
        if matches!(new.kind, Kind::Block) && taffy.align_content == AlignContent::NORMAL {
            taffy.align_content = match (display, style.word(P::VerticalAlign)) {
                ("table-cell", "middle") => AlignContent::CENTER,
                ("table-cell", "bottom") => AlignContent::END,
                _ if is_button => "safe center".parse().unwrap_or(AlignContent::CENTER),
                _ => AlignContent::NORMAL,
            };
        }
        if display.starts_with("table-") {
            taffy.margin = taffy::Rect::zero();
            new.guess = new.guess.or_else(|| self.guess_of_stray(key, &style));
        }
        new.stands_in = display == "inline" && !is_button;
        if new.stands_in {
            *taffy = taffy::Style {
                display: taffy::Display::Block,
                position: taffy.position,
                inset: taffy.inset,
                text_align: taffy.text_align,
                ..taffy::Style::DEFAULT
            };
        }
        let is_plain = matches!(new.kind, Kind::Block)
            && taffy.size.height == Dimension::auto()
            && !style.is_out_of_flow();
        new.passes_height = new.stands_in
            || (tree.has_quirks()
                && is_plain
                && style.item_of.is_none()
                && !display.contains("table"));
        let root = tree
            .root()
            .filter(|_| is_root || is_body)
            .map(|root| self.styles.of(tree, root));
        // The window takes the overflow of the root, or else of the body.
        if root
            .as_ref()
            .is_some_and(|root| is_root || root.is(P::OverflowY, "visible"))
        {
            taffy.overflow = Point {
                x: Overflow::Visible,
                y: Overflow::Visible,
            };
        }
        if let Some(root) = root
            .filter(|_| tree.has_quirks() && style.is(P::Height, "auto") && !style.is_out_of_flow())
        {
            let around = |style: &Style, edges: &[P]| {
                edges
                    .iter()
                    .map(|top| {
                        style.length(top.sides()[0], 0.0) + style.length(top.sides()[2], 0.0)
                    })
                    .sum::<f32>()
            };
            let all = [P::MarginTop, P::BorderTopWidth, P::PaddingTop];
            let own = around(
                &style,
                if style.is(P::BoxSizing, "border-box") {
                    &all[..1]
                } else {
                    &all
                },
            );
            let height = self.styles.device.window.size[1];
            let least = height - own - if is_body { around(&root, &all) } else { 0.0 };
            taffy.min_size.height =
                LengthPercentageAuto::length(least.max(style.length(P::MinHeight, height)));
        }
        if self.is_element(key, "marquee") {
            new.guess = Some(Guess::contents("a `<marquee>`"));
        }
    }

    /// A cell with no table around it is laid out as a block, which obeys more than a cell would.
    fn guess_of_stray(&mut self, key: Key, style: &Style) -> Option<Guess> {
        let is_unlike = style.is_share(P::Width)
            || !style.is(P::AspectRatio, "auto")
            || !style.is(P::JustifySelf, "auto");
        let tree = self.tree;
        let mut around = tree
            .lineage(key.node())
            .skip(1)
            .map(|id| self.styles.of(tree, id));
        let parent = around.find(|style| !style.is(P::Display, "contents"))?;
        (is_unlike && !parent.word(P::Display).contains("table"))
            .then(|| Guess::everything("the size of a cell that is in no table"))
    }

    /// Moves a fieldset's legend up into its top border, and the padding to below the legend.
    pub(super) fn raise_legend(
        &mut self,
        key: Key,
        fieldset: &mut LayoutBox,
        children: &mut Vec<Key>,
    ) {
        let is_legend = |&child: &Key| {
            self.is_element(child, "legend")
                && !self.boxes[child].style.floats()
                && !self.boxes[child].style.is_out_of_flow()
        };
        let Some(at) = children
            .iter()
            .position(is_legend)
            .filter(|_| self.is_element(key, "fieldset"))
        else {
            return;
        };
        if !matches!(fieldset.kind, Kind::Block) {
            fieldset.guess = Some(Guess::contents(
                "the `<legend>` of a flex or grid container",
            ));
            return;
        }
        let (legend, padding) = (
            children.remove(at),
            fieldset.style.length(P::PaddingTop, 0.0),
        );
        let rise = snap(padding) + fieldset.style.length(P::BorderTopWidth, 0.0);
        self.boxes[legend].taffy.margin.top = LengthPercentageAuto::length(-rise);
        let mut gap = self.plain(legend, Kind::Block, &self.styles.initial.clone());
        gap.taffy.display = taffy::Display::FlowRoot;
        gap.taffy.size.height = Dimension::length(snap(padding));
        let gap = self.store(legend.generated(), gap, Vec::new());
        children.splice(..0, [legend, gap]);
    }
}
