//! Makes boxes from the styled tree, keeping those under which nothing has changed.

use std::rc::Rc;

use taffy::{Baselines, Cache, DetailedLayoutInfo, Layout, Overflow, Point, Size};

use super::guess::Extent;
use super::run::{Item, Run};
use super::{Boxes, Guess, Key, Kind, LayoutBox, controls, deeper, replaced};
use crate::css::{Part, Property as P, Style, Styles, function, unquote, words};
use crate::{Data, NodeId, Tree};

/// Something that makes boxes or text.
#[derive(Clone)]
pub(super) enum Child {
    Styled(Key, Rc<Style>),
    /// With the style of the element that it is in.
    Text(Key, String, Rc<Style>),
}

pub(super) struct Builder<'a> {
    pub boxes: &'a mut Boxes,
    pub tree: &'a Tree,
    pub styles: &'a mut Styles,
    depth: u32,
}

/// The children of one block so far.
struct Flow {
    style: Rc<Style>,
    children: Vec<Key>,
    run: Run,
    /// The boxes that stand in the run.
    in_run: Vec<Key>,
}

/// As deep as Chromium's parser nests elements.
const DEEPEST: u32 = 512;

pub(super) fn build(boxes: &mut Boxes, tree: &Tree, styles: &mut Styles) {
    let mut builder = Builder {
        boxes,
        tree,
        styles,
        depth: 0,
    };
    let root = tree
        .root()
        .map(|root| (Key::of(root), builder.styles.of(tree, root)))
        .filter(|(_, style)| !style.is_hidden);
    let children = Vec::from_iter(root.as_ref().map(|(key, style)| builder.boxed(*key, style)));
    let mut window = builder.plain(Key::WINDOW, Kind::Block, &builder.styles.initial.clone());
    let [width, height] = builder.styles.device.window.size;
    window.taffy.size = Size::from_lengths(width, height);
    window.taffy.direction = children.first().map_or(taffy::Direction::Ltr, |&root| {
        builder.boxes[root].taffy.direction
    });
    builder.store(Key::WINDOW, window, children);
}

impl Builder<'_> {
    /// A box that takes nothing from `style` but its font and its text's alignment.
    pub fn plain(&self, key: Key, kind: Kind, style: &Rc<Style>) -> LayoutBox {
        LayoutBox {
            kind,
            style: style.clone(),
            taffy: taffy::Style {
                display: taffy::Display::Block,
                ..taffy::Style::DEFAULT
            },
            children: Vec::new(),
            holder: None,
            layout: Layout::new(),
            fragments: Vec::new(),
            guess: None,
            first_guess: None,
            stands_in: false,
            trimmed_margin: None,
            passes_height: false,
            has_floats: false,
            width_from_height: None,
            measured_as: None,
            baselines: Baselines::NONE,
            detail: DetailedLayoutInfo::None,
            cache: Cache::new(),
            is_disturbed: false,
            stamp: self.styles.stamp(key.node()),
        }
    }

    pub fn styled(&mut self, key: Key, kind: Kind, style: &Rc<Style>) -> LayoutBox {
        let (taffy, guess) = (self.boxes.calcs.convert(style), Guess::of(style));
        LayoutBox {
            taffy,
            guess,
            ..self.plain(key, kind, style)
        }
    }

    pub fn store(&mut self, key: Key, mut new: LayoutBox, children: Vec<Key>) -> Key {
        new.first_guess = new.guess.map(|_| key);
        for &child in &children {
            self.boxes.trim_margins(child, false);
            let child = &mut self.boxes[child];
            child.holder = Some(key);
            new.first_guess = new.first_guess.or(child.first_guess);
            new.has_floats |= matches!(new.kind, Kind::Block)
                && (child.has_floats || child.taffy.float != taffy::Float::None);
        }
        new.children = children;
        if let Some(guess) = new.guess.filter(|_| self.boxes.is_shaken) {
            new.shake(guess.extent);
        }
        if self.boxes.slots.len() <= key.0 {
            self.boxes.slots.resize_with(key.0 + 1, || None);
        }
        self.boxes.slots[key.0] = Some(Box::new(new));
        key
    }

    /// What is directly inside a box, looking through `display: contents`.
    pub fn children(&mut self, key: Key, style: &Rc<Style>) -> Vec<Child> {
        let (tree, id) = (self.tree, key.node());
        if key != Key::of(id) {
            return vec![Child::Text(
                key.generated(),
                self.generated(id, style),
                style.clone(),
            )];
        }
        let part = |builder: &mut Self, part| {
            let style = builder.styles.of_part(tree, id, part)?;
            let shows = !style.is_hidden && !matches!(style.word(P::Content), "none" | "normal");
            shows.then(|| Child::Styled(Key::of_part(id, part), style))
        };
        let mut children = Vec::from_iter(part(self, Part::Before));
        let is_closed = tree.is(id, "details") && tree.attribute(id, "open").is_none();
        for child in tree
            .children(id)
            .filter(|&child| !is_closed || tree.is(child, "summary"))
        {
            match &tree[child].data {
                Data::Text(text) => {
                    children.push(Child::Text(Key::of(child), text.clone(), style.clone()))
                }
                Data::Element(_) => match self.styles.of(tree, child) {
                    style if style.is_hidden => {}
                    style if style.is(P::Display, "contents") => {
                        children.extend(deeper(|| self.children(Key::of(child), &style)))
                    }
                    style => children.push(Child::Styled(Key::of(child), style)),
                },
                _ => {}
            }
        }
        children.extend(part(self, Part::After));
        children
    }

    /// The text of `content`. A counter is taken to have one digit.
    fn generated(&self, id: NodeId, style: &Style) -> String {
        let text = |word: &str| match function(word) {
            Some((name, attribute)) if name == "attr" => {
                self.tree.attribute(id, attribute).map(str::to_owned)
            }
            Some((name, _)) if name.starts_with("counter") => Some("1".to_owned()),
            _ => unquote(word).filter(|_| !word.starts_with("url")),
        };
        words(style.word(P::Content))
            .into_iter()
            .filter_map(text)
            .collect()
    }

    pub fn is_element(&self, key: Key, name: &str) -> bool {
        key == Key::of(key.node()) && self.tree.is(key.node(), name)
    }

    fn natural(&self, key: Key, style: &Style) -> Option<(replaced::Natural, Option<Guess>)> {
        controls::natural(self.tree, key.node(), style).filter(|_| key == Key::of(key.node()))
    }

    /// Whether it is an inline element whose content joins the lines around it.
    fn flows(&self, key: Key, style: &Style) -> bool {
        style.is(P::Display, "inline")
            && !self.is_element(key, "button")
            && self.natural(key, style).is_none()
    }

    fn holds_block(&mut self, key: Key, style: &Rc<Style>) -> bool {
        self.children(key, style).iter().any(|child| match child {
            Child::Styled(key, style) if self.flows(*key, style) => {
                deeper(|| self.holds_block(*key, style))
            }
            Child::Styled(_, style) => {
                !style.was_inline && !style.is_out_of_flow() && !style.floats()
            }
            Child::Text(..) => false,
        })
    }

    /// The box of anything but an inline element.
    pub fn boxed(&mut self, key: Key, style: &Rc<Style>) -> Key {
        if self.boxes.current(key, self.styles).is_none() {
            self.depth += 1;
            deeper(|| self.rebuild(key, style));
            self.depth -= 1;
        }
        key
    }

    fn rebuild(&mut self, key: Key, style: &Rc<Style>) -> Key {
        let mut new = self.styled(key, Kind::Block, style);
        if let Some((natural, guess)) = self.natural(key, style) {
            (new.kind, new.guess) = (Kind::Replaced(natural), new.guess.or(guess));
            new.taffy.display = taffy::Display::FlowRoot;
            let is_replaced = !["input", "select", "textarea"]
                .iter()
                .any(|tag| self.is_element(key, tag));
            match style.item_of == Some("grid") && !style.is_out_of_flow() {
                true if is_replaced => self.keep_shape_in_grid(key, &mut new.taffy),
                true => {}
                false => {
                    (
                        new.taffy.item_is_compressible_replaced,
                        new.taffy.item_is_replaced,
                    ) = (true, is_replaced)
                }
            }
            new.guess = new.guess.or_else(|| self.guess_of_cycle(key, &new));
            if natural.ratio.is_some() {
                new.taffy.overflow = Point {
                    x: Overflow::Clip,
                    y: Overflow::Clip,
                };
            }
            return self.store(key, new, Vec::new());
        }
        if self.depth > DEEPEST {
            new.guess = Some(Guess::contents("elements nested over 512 deep"));
            return self.store(key, new, Vec::new());
        }
        let (mut children, display) = (self.children(key, style), style.word(P::Display));
        new.kind = match display {
            "flex" | "inline-flex" => Kind::Flex,
            "grid" | "inline-grid" => Kind::Grid,
            "table" | "inline-table" if Self::has_rows(&children) => {
                return self.table(key, new, children);
            }
            _ => Kind::Block,
        };
        self.adapt(key, &mut new);
        new.guess = new.guess.or_else(|| self.guess_of_cycle(key, &new));
        if style.word(P::Display).ends_with("flex") || style.word(P::Display).ends_with("grid") {
            let order = |child: &Child| match child {
                Child::Styled(_, style) if !style.is_out_of_flow() => {
                    style[P::Order].number().unwrap_or(0.0) as i32
                }
                _ => 0,
            };
            children.sort_by_key(order);
        }
        let mut flow = Flow {
            style: style.clone(),
            children: Vec::new(),
            run: Run::default(),
            in_run: Vec::new(),
        };
        children
            .iter()
            .for_each(|child| self.add(&mut flow, child, style));
        self.end_run(&mut flow);
        self.raise_legend(key, &mut new, &mut flow.children);
        self.store(key, new, flow.children);
        let trims = self.tree.has_quirks()
            && ["body", "td", "th"]
                .iter()
                .any(|tag| self.is_element(key, tag));
        if let Some(first) = self.boxes.first_in_flow(key).filter(|_| trims) {
            self.boxes.trim_margins(first, true);
        }
        key
    }

    fn add(&mut self, flow: &mut Flow, child: &Child, around: &Style) {
        let (key, style) = match child {
            Child::Text(key, text, style) => return flow.run.add_text(*key, text, style),
            Child::Styled(key, style) => (*key, style),
        };
        let in_lines = style.item_of.is_none();
        let item = if self.is_element(key, "br") && in_lines {
            return flow.run.add(key, Item::Break, around);
        } else if self.flows(key, style) && self.depth < DEEPEST && !self.holds_block(key, style) {
            let inline = self.styled(key, Kind::Inline, style);
            flow.in_run.push(self.store(key, inline, Vec::new()));
            flow.run.add(key, Item::Open(key), around);
            self.depth += 1;
            self.children(key, style)
                .iter()
                .for_each(|child| deeper(|| self.add(flow, child, style)));
            self.depth -= 1;
            return flow.run.add(key, Item::Close(key), around);
        } else if style.is_out_of_flow()
            && in_lines
            && (style.was_inline || flow.run.start.is_some())
        {
            Item::Positioned(key)
        } else if style.word(P::Display).starts_with("inline") && !self.flows(key, style) {
            Item::Atom(key)
        } else {
            // A float goes before the lines that it is among, so that they flow around it.
            if !style.floats() {
                self.end_run(flow);
            } else if flow.run.start.is_some() {
                flow.run.add(key, Item::Float, around);
            }
            return flow.children.push(self.boxed(key, style));
        };
        flow.in_run.push(self.boxed(key, style));
        flow.run.add(key, item, around);
    }

    fn end_run(&mut self, flow: &mut Flow) {
        let run = std::mem::take(&mut flow.run);
        if let Some(key) = run.start.map(Key::lines) {
            let pieces = run.finish();
            let guess = pieces
                .iter()
                .any(|piece| piece.item == Item::Float)
                .then_some(Guess {
                    what: "a float in the middle of a line",
                    extent: Extent::Floats,
                });
            let mut lines = LayoutBox {
                guess,
                ..self.plain(key, Kind::Lines(pieces), &flow.style)
            };
            // A block's `justify-items` moves its blocks, and not its lines.
            if !flow.style.word(P::Display).ends_with("grid") {
                lines.taffy.justify_self = Some(taffy::AlignSelf::NORMAL);
            }
            flow.children
                .push(self.store(key, lines, std::mem::take(&mut flow.in_run)));
        }
    }
}
