//! Elements: their names, their attributes, and the state that scripts and input give them.

use html5ever::{LocalName, QualName, ns};

use super::{Change, NodeId, Tree};

/// Something true of an element that is no attribute, and that selectors can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The pointer is over it.
    Hover,
    /// A button went down on it.
    Active,
    /// It has the keyboard.
    Focus,
    /// It or something in it has the keyboard.
    FocusWithin,
    /// A ticked box, or a chosen option.
    Checked,
    /// A dialog that covers the page.
    Modal,
    /// A popover that is showing.
    PopoverOpen,
    /// A field that holds text.
    Filled,
    /// It fills the screen.
    Fullscreen,
}

impl State {
    /// The state of that name, as in `focus-within`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "hover" => Self::Hover,
            "active" => Self::Active,
            "focus" => Self::Focus,
            "focus-within" => Self::FocusWithin,
            "checked" => Self::Checked,
            "modal" => Self::Modal,
            "popover-open" => Self::PopoverOpen,
            "filled" => Self::Filled,
            "fullscreen" | "-webkit-full-screen" => Self::Fullscreen,
            _ => return None,
        })
    }

    pub(crate) fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// An element.
#[derive(Clone, Debug)]
pub struct Element {
    pub(crate) name: QualName,
    pub(super) attributes: Vec<(LocalName, String)>,
    /// What a template holds.
    pub(super) content: Option<NodeId>,
    pub(super) states: u16,
    /// The size of a loaded image.
    pub(crate) natural_size: Option<[f32; 2]>,
}

impl Element {
    /// An element with no attributes.
    pub fn new(namespace: &str, name: &str) -> Self {
        Self::named(QualName::new(None, namespace.into(), name.into()))
    }

    pub(super) fn named(name: QualName) -> Self {
        Self {
            name,
            attributes: Vec::new(),
            content: None,
            states: 0,
            natural_size: None,
        }
    }

    /// Its tag.
    pub fn name(&self) -> &str {
        &self.name.local
    }

    /// Its namespace; empty if it has none.
    pub fn namespace(&self) -> &str {
        &self.name.ns
    }

    /// Whether it is HTML, whose names ignore case.
    pub fn is_html(&self) -> bool {
        self.name.ns == ns!(html)
    }

    /// Whether it is the HTML element `name`.
    pub fn is(&self, name: &str) -> bool {
        self.name() == name && self.is_html()
    }

    /// Its attributes' names and values.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes
            .iter()
            .map(|(name, value)| (&**name, &**value))
    }

    /// The value of an attribute.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.position(name).map(|at| &*self.attributes[at].1)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.attributes().position(|(its, _)| match self.is_html() {
            true => its.eq_ignore_ascii_case(name),
            false => its == name,
        })
    }

    /// The number that an attribute starts with.
    pub(crate) fn number(&self, name: &str) -> Option<f32> {
        let text = self.attribute(name)?.trim_start().trim_start_matches('+');
        let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<u32>().ok().map(|number| number as f32)
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class")
            .unwrap_or("")
            .split_ascii_whitespace()
    }

    pub(crate) fn has(&self, state: State) -> bool {
        self.states & state.bit() != 0
    }

    /// A selector by which the user will know it.
    pub fn describe(&self) -> String {
        match (
            self.attribute("id").filter(|id| !id.is_empty()),
            self.classes().next(),
        ) {
            (Some(id), _) => format!("{}#{id}", self.name()),
            (None, Some(class)) => format!("{}.{class}", self.name()),
            (None, None) => self.name().to_owned(),
        }
    }
}

impl Tree {
    /// The value of an element's attribute.
    pub fn attribute(&self, id: NodeId, name: &str) -> Option<&str> {
        self[id].element()?.attribute(name)
    }

    /// What a template holds.
    pub fn content(&self, id: NodeId) -> Option<NodeId> {
        self[id].element()?.content
    }

    /// Sets an attribute or removes it, and returns its name as it is stored.
    pub fn set_attribute(&mut self, id: NodeId, name: &str, value: Option<String>) -> String {
        let Some(element) = self[id].element() else {
            return name.to_owned();
        };
        let name = match element.is_html() {
            true => name.to_ascii_lowercase(),
            false => name.to_owned(),
        };
        if element.attribute(&name) == value.as_deref() {
            return name;
        }
        let is_listed = name == "id" && self[id].connected;
        if is_listed {
            self.list_id(id, false);
        }
        self.bytes -= self[id].data.bytes();
        let (element, atom) = (
            self.element_mut(id).expect("an element"),
            LocalName::from(&*name),
        );
        match (element.position(&name), value) {
            (Some(at), Some(value)) => element.attributes[at].1 = value,
            (Some(at), None) => drop(element.attributes.remove(at)),
            (None, value) => element
                .attributes
                .extend(value.map(|value| (atom.clone(), value))),
        }
        self.bytes += self[id].data.bytes();
        if is_listed {
            self.list_id(id, true);
        }
        self.note(id, Change::Attribute(id, atom));
        name
    }

    /// Turns one of an element's states on or off.
    pub fn set_state(&mut self, id: NodeId, state: State, on: bool) {
        if let Some(element) = self
            .element_mut(id)
            .filter(|element| element.has(state) != on)
        {
            element.states ^= state.bit();
            self.note(id, Change::State(id));
        }
    }

    /// Gives an image the size of the picture that it has loaded.
    pub fn set_natural_size(&mut self, id: NodeId, size: Option<[f32; 2]>) {
        if let Some(element) = self
            .element_mut(id)
            .filter(|element| element.natural_size != size)
        {
            element.natural_size = size;
            self.note(id, Change::Content(id));
        }
    }
}
