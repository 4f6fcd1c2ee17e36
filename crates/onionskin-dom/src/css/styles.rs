//! Each element's style, computed when it is first asked for and kept until something could change it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use selectors::context::SelectorCaches;

use super::cascade::{Cascade, Part};
use super::device::Device;
use super::hints::hints;
use super::motion::{Motion, motions, remains};
use super::sheet::{Declaration, declarations};
use super::style::{Sources, Style};
use crate::{NodeId, Tree};

#[derive(Default)]
pub(super) struct Slot {
    /// The last one computed, which is out of date unless `is_current`.
    style: Option<Rc<Style>>,
    pub is_current: bool,
    /// Changes whenever anything in the node's subtree does.
    pub stamp: u64,
    /// The stamp under which the whole subtree was last put out of date, and the time.
    pub outdated: (u64, f64),
    /// How often it has been restyled since its style was last asked for.
    pub unasked: u8,
    motions: Vec<Motion>,
}

/// All that a style depends on. Elements that agree on it share one.
#[derive(PartialEq, Eq, Hash)]
struct Recipe {
    /// The address of the parent's style, which the table keeps alive.
    parent: usize,
    rules: Vec<u32>,
    hints: String,
    inline: String,
    /// The bits of the size that container units are shares of.
    container: [u32; 2],
}

pub(crate) struct Styles {
    pub device: Device,
    pub cascade: Cascade,
    pub initial: Rc<Style>,
    /// Milliseconds since the page started.
    pub now: f64,
    slots: Vec<Slot>,
    pub(super) stamp: u64,
    shared: FxHashMap<Recipe, (Rc<Style>, Option<Rc<Style>>)>,
    pub(super) caches: SelectorCaches,
    /// When to look again at each element whose animation will leave something behind.
    pub(super) alarms: FxHashMap<NodeId, f64>,
    /// Whether one of those times has come.
    pub has_rung: bool,
    /// The elements that may have an animation which has not ended.
    pub(super) animated: FxHashSet<NodeId>,
    /// The size that each container's descendants are styled for.
    pub container_sizes: FxHashMap<NodeId, [f32; 2]>,
}

impl Styles {
    pub fn new(device: Device) -> Self {
        Self {
            cascade: Cascade::new(&device),
            initial: Rc::new(Style::initial(&device)),
            device,
            now: 0.0,
            slots: Vec::new(),
            stamp: 0,
            shared: FxHashMap::default(),
            caches: SelectorCaches::default(),
            alarms: FxHashMap::default(),
            has_rung: false,
            animated: FxHashSet::default(),
            container_sizes: FxHashMap::default(),
        }
    }

    /// Starts again from the browser's own rules.
    pub fn reset(&mut self, device: Device) {
        let slots = std::mem::take(&mut self.slots);
        *self = Self {
            slots,
            stamp: self.stamp,
            now: self.now,
            animated: std::mem::take(&mut self.animated),
            ..Self::new(device)
        };
    }

    pub(super) fn slot(&mut self, id: NodeId) -> &mut Slot {
        if self.slots.len() <= id as usize {
            self.slots.resize_with(id as usize + 1, Slot::default);
        }
        &mut self.slots[id as usize]
    }

    /// Most styles are shared, so each element is counted a part of one.
    pub fn bytes(&self) -> usize {
        self.slots.len() * (size_of::<Slot>() + 256)
    }

    pub fn stamp(&self, id: NodeId) -> u64 {
        self.slots.get(id as usize).map_or(0, |slot| slot.stamp)
    }

    pub fn motions(&self, id: NodeId) -> &[Motion] {
        self.slots
            .get(id as usize)
            .map_or(&[], |slot| &slot.motions)
    }

    pub(super) fn current(&self, id: NodeId) -> Option<&Rc<Style>> {
        self.slots
            .get(id as usize)
            .filter(|slot| slot.is_current)?
            .style
            .as_ref()
    }

    /// The style of an element of the page's document.
    pub fn of(&mut self, tree: &Tree, id: NodeId) -> Rc<Style> {
        let is_missing = |&id: &NodeId| tree[id].element().is_some() && self.current(id).is_none();
        let missing: Vec<_> = tree.lineage(id).take_while(is_missing).collect();
        missing
            .into_iter()
            .rev()
            .for_each(|id| self.restyle(tree, id));
        self.slot(id).unasked = 0;
        self.current(id).unwrap_or(&self.initial).clone()
    }

    pub(super) fn restyle(&mut self, tree: &Tree, id: NodeId) {
        let parent = tree
            .parent_element(id)
            .and_then(|parent| self.current(parent))
            .cloned();
        let element = tree[id].element().expect("only elements have styles");
        let rules = self.cascade.matching(tree, id, Part::Own, &mut self.caches);
        let recipe = Recipe {
            hints: hints(tree, id, element),
            inline: element.attribute("style").unwrap_or("").to_owned(),
            ..self.recipe(tree, tree.parent_element(id), rules)
        };
        let mut style = match self.shared.get(&recipe) {
            Some((style, _)) => style.clone(),
            None => self.compute(&recipe, parent.as_deref(), &[]),
        };
        let mut slot = std::mem::take(self.slot(id));
        if style.queried_axes()[0] {
            self.container_sizes.entry(id).or_default();
        }
        slot.motions = motions(
            slot.style.as_deref(),
            &style,
            &slot.motions,
            slot.outdated.1,
            &self.cascade,
        );
        if slot.motions.iter().any(|motion| !motion.is_transition) {
            self.animated.insert(id);
        }
        let plain = style.clone();
        let (left, pending): (Vec<_>, Vec<_>) = remains(&plain, &slot.motions, &self.cascade)
            .into_iter()
            .partition(|(time, _)| *time <= self.now);
        if !left.is_empty() {
            style = self.compute(
                &recipe,
                parent.as_deref(),
                &left
                    .iter()
                    .flat_map(|(_, block)| *block)
                    .collect::<Vec<_>>(),
            );
        }
        self.alarms.extend(
            pending
                .iter()
                .map(|(time, _)| *time)
                .reduce(f64::min)
                .map(|time| (id, time)),
        );
        *self.slot(id) = Slot {
            style: Some(style),
            is_current: true,
            ..slot
        };
        self.share(recipe, plain, parent);
    }

    /// For a child of `parent` that those rules match.
    fn recipe(&self, tree: &Tree, parent: Option<NodeId>, mut rules: Vec<u32>) -> Recipe {
        let (style, containers) = (
            parent.and_then(|parent| self.current(parent)),
            self.containers(tree, parent),
        );
        let holds = |query: &String| self.holds_in(query, style.map(|style| &**style), &containers);
        rules.retain(|&number| {
            self.cascade.rules[number as usize]
                .queries
                .iter()
                .all(holds)
        });
        Recipe {
            parent: style.map_or(0, |style| Rc::as_ptr(style).addr()),
            rules,
            hints: String::new(),
            inline: String::new(),
            container: self.container_units(&containers).map(f32::to_bits),
        }
    }

    fn share(&mut self, recipe: Recipe, style: Rc<Style>, parent: Option<Rc<Style>>) {
        const MOST_SHARED: usize = 2048;
        if self.shared.len() >= MOST_SHARED {
            self.shared.clear();
        }
        self.shared.insert(recipe, (style, parent));
    }

    /// The style of an element's `::before` or `::after`, if any rule gives it content.
    pub fn of_part(&mut self, tree: &Tree, id: NodeId, part: Part) -> Option<Rc<Style>> {
        let rules = self.cascade.matching(tree, id, part, &mut self.caches);
        let mut declared = rules
            .iter()
            .flat_map(|&number| &self.cascade.rules[number as usize].declarations);
        declared.find(|one| one.name == "content")?;
        let parent = self.of(tree, id);
        let recipe = self.recipe(tree, Some(id), rules);
        let style = self.shared.get(&recipe).map_or_else(
            || self.compute(&recipe, Some(&parent), &[]),
            |(style, _)| style.clone(),
        );
        self.share(recipe, style.clone(), Some(parent));
        Some(style)
    }

    fn compute(
        &self,
        recipe: &Recipe,
        parent: Option<&Style>,
        animated: &[&Declaration],
    ) -> Rc<Style> {
        let (hints, inline) = (declarations(&recipe.hints), declarations(&recipe.inline));
        let mut rules: Vec<_> = recipe
            .rules
            .iter()
            .map(|&number| &self.cascade.rules[number as usize])
            .collect();
        let browsers = rules.partition_point(|rule| rule.layer.is_empty());
        let mut ordered: Vec<_> = rules[..browsers]
            .iter()
            .flat_map(|rule| &rule.declarations)
            .collect();
        let browsers_declarations = ordered.len();
        let pages = hints
            .iter()
            .chain(rules[browsers..].iter().flat_map(|rule| &rule.declarations))
            .chain(&inline);
        ordered.extend(
            pages
                .filter(|one| !one.important)
                .chain(animated.iter().copied()),
        );
        // Among important declarations, the order of layers is reversed.
        rules.sort_by(|a, b| b.layer.cmp(&a.layer));
        let (pages, browsers) = rules.split_at(rules.len() - browsers);
        let important = pages
            .iter()
            .flat_map(|rule| &rule.declarations)
            .chain(&inline)
            .chain(browsers.iter().flat_map(|rule| &rule.declarations));
        ordered.extend(important.filter(|one| one.important));
        let sources = Sources {
            device: &self.device,
            cascade: &self.cascade,
            initial: &self.initial,
            container: recipe.container.map(f32::from_bits),
        };
        Rc::new(Style::compute(
            &ordered,
            browsers_declarations,
            parent,
            &sources,
        ))
    }
}
