//! Boxes: `build` makes them from the styled tree, and `engine` sizes and places them.
//!
//! They are kept between layouts, and only those above a change are made and laid out again.

mod adapt;
mod build;
mod controls;
mod convert;
mod cycles;
mod engine;
mod flex;
mod floats;
mod geometry;
mod guess;
mod line_box;
mod lines;
mod replaced;
mod run;
mod shaped;
mod table;
mod taffy_tree;
mod tracks;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use taffy::{Baselines, Cache, DetailedLayoutInfo, Layout, LengthPercentageAuto};

pub(crate) use guess::Guess;

use crate::css::{Part, Property as P, Style, Styles, snap};
use crate::{DOCUMENT, NodeId, Tree};

/// Names a box by its node, the part of that node, and whether it is the lines that start there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(usize);

impl Key {
    /// The window's box.
    pub const WINDOW: Self = Self::of(DOCUMENT);

    pub const fn of(node: NodeId) -> Self {
        Self::of_part(node, Part::Own)
    }

    pub const fn of_part(node: NodeId, part: Part) -> Self {
        Self(node as usize * 16 + part as usize)
    }

    fn lines(self) -> Self {
        Self(self.0 | 4)
    }

    /// What has no node: the text in a `::before` or `::after`, or the gap below a legend.
    fn generated(self) -> Self {
        Self(self.0 | 8)
    }

    pub fn node(self) -> NodeId {
        (self.0 / 16) as NodeId
    }
}

impl From<Key> for taffy::NodeId {
    fn from(key: Key) -> Self {
        key.0.into()
    }
}

impl From<taffy::NodeId> for Key {
    fn from(id: taffy::NodeId) -> Self {
        Self(id.into())
    }
}

#[derive(Clone)]
pub(crate) enum Kind {
    Block,
    Flex,
    Grid,
    Replaced(replaced::Natural),
    /// A run of text and inline boxes.
    Lines(Rc<[run::Piece]>),
    Table(Rc<table::Table>),
    /// An inline element, which its lines place.
    Inline,
    /// A row, a column or a group of them, which its table places.
    Rows,
}

pub(crate) struct LayoutBox {
    pub kind: Kind,
    pub style: Rc<Style>,
    pub taffy: taffy::Style,
    pub children: Vec<Key>,
    /// The box that its location is measured from: its parent or, if positioned, its containing block.
    pub holder: Option<Key>,
    pub layout: Layout,
    /// Left, top, width and height of an inline element on each of its lines, as its holder sees them.
    pub fragments: Vec<[f32; 4]>,
    /// What its own layout had to guess.
    pub guess: Option<Guess>,
    /// The first box in its subtree that has a guess.
    pub first_guess: Option<Key>,
    /// Whether it is an inline element that holds blocks, and so is laid out as one.
    pub stands_in: bool,
    /// The top margin that it would have, were it not at the top of an old page's body or cell.
    trimmed_margin: Option<LengthPercentageAuto>,
    /// Whether percentages inside it look past it for a height.
    passes_height: bool,
    /// Whether it has floats that reach out of it.
    has_floats: bool,
    /// The width that its height gives it, if it keeps a shape and was given a height.
    width_from_height: Option<f32>,
    /// In the shaken boxes, the width that it gives when it is measured.
    measured_as: Option<f32>,
    baselines: Baselines,
    detail: DetailedLayoutInfo,
    cache: Cache,
    /// Whether measuring has moved its descendants since it was last laid out.
    is_disturbed: bool,
    /// That of its node when it was built.
    stamp: u64,
}

pub(crate) struct Boxes {
    slots: Vec<Option<Box<LayoutBox>>>,
    is_shaken: bool,
    calcs: convert::Calcs,
    /// How far each scrolled element, or the document, was asked to scroll.
    pub scrolls: FxHashMap<NodeId, [f32; 2]>,
}

impl Index<Key> for Boxes {
    type Output = LayoutBox;

    fn index(&self, key: Key) -> &LayoutBox {
        self.slots[key.0].as_ref().expect("a built box")
    }
}

impl IndexMut<Key> for Boxes {
    fn index_mut(&mut self, key: Key) -> &mut LayoutBox {
        self.slots[key.0].as_mut().expect("a built box")
    }
}

impl Boxes {
    pub fn new(is_shaken: bool) -> Self {
        Self {
            slots: Vec::new(),
            is_shaken,
            calcs: convert::Calcs::default(),
            scrolls: FxHashMap::default(),
        }
    }

    /// About one node in two has a box.
    pub fn bytes(&self) -> usize {
        self.slots.len() * size_of::<usize>() + self.slots.len() / 32 * size_of::<LayoutBox>()
    }

    /// The box of that key, if the node as it now stands has one.
    pub fn current(&self, key: Key, styles: &Styles) -> Option<&LayoutBox> {
        self.slots
            .get(key.0)?
            .as_deref()
            .filter(|it| it.stamp == styles.stamp(key.node()))
    }

    fn first_in_flow(&self, key: Key) -> Option<Key> {
        let flows = |&child: &Key| {
            self[child].is_lines()
                || !(self[child].style.is_out_of_flow() || self[child].style.floats())
        };
        self[key]
            .children
            .iter()
            .copied()
            .find(flows)
            .filter(|_| matches!(self[key].kind, Kind::Block))
    }

    /// Takes away, or gives back, the browser's own margins that meet at the top of a box.
    fn trim_margins(&mut self, top: Key, trims: bool) {
        let mut next = Some(top);
        while let Some(key) =
            next.filter(|&key| self[key].trimmed_margin.is_some() != trims && !self[key].is_lines())
        {
            let it = &mut self[key];
            let margin = it.trimmed_margin.take().unwrap_or(it.taffy.margin.top);
            it.trimmed_margin = trims.then_some(margin);
            it.taffy.margin.top = if trims && it.style.has_browser_margin {
                LengthPercentageAuto::length(0.0)
            } else {
                margin
            };
            it.cache.clear();
            let is_open = it.taffy.display == taffy::Display::Block
                && [P::PaddingTop, P::BorderTopWidth]
                    .iter()
                    .all(|&edge| it.style.length(edge, 1.0) == 0.0);
            next = self.first_in_flow(key).filter(|_| is_open);
        }
    }

    /// Lays out whatever has changed. Whether anything had. Shaken boxes are given the `plain` ones.
    pub fn update(&mut self, tree: &Tree, styles: &mut Styles, plain: Option<&Self>) -> bool {
        let has_changed = self.current(Key::WINDOW, styles).is_none();
        if has_changed {
            build::build(self, tree, styles);
            if let Some(plain) = plain {
                self.take_widths(plain, Key::WINDOW);
            }
            engine::lay_out(self, tree.quirks, styles.device.window.size);
        }
        has_changed
    }
}

/// Runs one level of a recursion over boxes, on more stack if this runs short.
fn deeper<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, work)
}
