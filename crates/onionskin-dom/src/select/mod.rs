//! Selectors, which the `selectors` crate parses and matches.

mod subject;

use std::fmt;

use cssparser::{CowRcStr, ParseError, Parser, ToCss};
use html5ever::LocalName;
use precomputed_hash::PrecomputedHash;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::matches_selector_list;
use selectors::parser::{self, Component, ParseRelative, SelectorList, SelectorParseErrorKind};

pub(crate) use subject::Subject;

use crate::{DOCUMENT, Data, NodeId, Tree};

/// A list of selectors.
#[derive(Clone, Debug)]
pub struct Selectors(pub(crate) SelectorList<Dialect>);

impl Selectors {
    /// `None` for text that is not a valid list.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_within(text, None)
    }

    /// Parses the selectors of a rule that may be nested in `parent`.
    pub(crate) fn parse_within(text: &str, parent: Option<&Self>) -> Option<Self> {
        // The matcher recurses on each combinator.
        const MOST_PARTS: usize = 256;
        let relative = parent.map_or(ParseRelative::No, |_| ParseRelative::ForNesting);
        let list = SelectorList::parse(&Dialect, &mut Parser::new(text), relative).ok()?;
        let list = match parent {
            Some(parent) => list.replace_parent_selector(&parent.0),
            None => list,
        };
        list.slice()
            .iter()
            .all(|one| one.len() <= MOST_PARTS)
            .then_some(Self(list))
    }

    /// The id, if the list is nothing but `#id`.
    fn only_id(&self) -> Option<&str> {
        let [only] = self.0.slice() else { return None };
        match only.iter_raw_match_order().as_slice() {
            [Component::ID(id)] => Some(&id.0),
            _ => None,
        }
    }
}

impl Tree {
    /// The first `most` elements under `top` that match.
    pub fn select(&self, top: NodeId, selectors: &Selectors, most: usize) -> Vec<NodeId> {
        let is_exact = |_: &&str| most == 1 && !self.ignores_case(top);
        if let Some(id) = selectors.only_id().filter(is_exact) {
            return Vec::from_iter(self.element_by_id(top, id));
        }
        self.matching(top, self.subtree(top).skip(1), selectors, most)
    }

    /// The nearest element that matches, among the node and up to `most` of its ancestors.
    pub fn closest(&self, id: NodeId, selectors: &Selectors, most: usize) -> Option<NodeId> {
        let lineage = self.lineage(id).take(most.saturating_add(1));
        self.matching(id, lineage, selectors, 1).pop()
    }

    /// Whether classes and ids match in any case at a node: in a page with no doctype, but not in a document that it parsed.
    fn ignores_case(&self, id: NodeId) -> bool {
        let is_other_document = |id| id != DOCUMENT && matches!(self[id].data, Data::Document);
        self.has_quirks() && (self[id].connected || !self.lineage(id).any(is_other_document))
    }

    fn matching(
        &self,
        scope: NodeId,
        nodes: impl Iterator<Item = NodeId>,
        selectors: &Selectors,
        most: usize,
    ) -> Vec<NodeId> {
        let mut caches = SelectorCaches::default();
        let mut context = context(&mut caches, MatchingMode::Normal, self.ignores_case(scope));
        context.scope_element =
            Subject::new(self, scope).map(|scope| selectors::Element::opaque(&scope));
        let mut matches = |subject| matches_selector_list(&selectors.0, &subject, &mut context);
        nodes
            .filter(|&id| Subject::new(self, id).is_some_and(&mut matches))
            .take(most)
            .collect()
    }
}

pub(crate) fn context(
    caches: &mut SelectorCaches,
    mode: MatchingMode,
    ignores_case: bool,
) -> MatchingContext<'_, Dialect> {
    MatchingContext::new(
        mode,
        None,
        caches,
        if ignores_case {
            QuirksMode::Quirks
        } else {
            QuirksMode::NoQuirks
        },
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    )
}

/// Any name or string in a selector.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Atom(pub LocalName);

impl From<&str> for Atom {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Atom {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Atom {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

impl PrecomputedHash for Atom {
    fn precomputed_hash(&self) -> u32 {
        self.0.precomputed_hash()
    }
}

impl parser::NonTSPseudoClass for Atom {
    fn is_active_or_hover(&self) -> bool {
        matches!(&*self.0, "active" | "hover")
    }

    fn is_user_action_state(&self) -> bool {
        self.is_active_or_hover() || self.0.starts_with("focus")
    }
}

impl parser::PseudoElement for Atom {
    fn accepts_state_pseudo_classes(&self) -> bool {
        true
    }
}

/// Chromium's. A list with any other is invalid as a whole, which pages rely on to tell browsers apart.
const PSEUDO_CLASSES: &str = "active any-link autofill checked default defined disabled enabled focus focus-visible \
    focus-within fullscreen hover in-range indeterminate invalid link modal open optional out-of-range \
    picture-in-picture placeholder-shown popover-open read-only read-write required target user-invalid user-valid \
    valid visited -webkit-any-link -webkit-autofill -webkit-full-screen";
const PSEUDO_ELEMENTS: &str = "after backdrop before cue details-content file-selector-button first-letter \
    first-line marker placeholder selection target-text view-transition";

#[derive(Clone, Debug)]
pub(crate) struct Dialect;

impl parser::SelectorImpl for Dialect {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Atom;
    type Identifier = Atom;
    type LocalName = Atom;
    type NamespaceUrl = Atom;
    type NamespacePrefix = Atom;
    type BorrowedNamespaceUrl = Atom;
    type BorrowedLocalName = Atom;
    type NonTSPseudoClass = Atom;
    type PseudoElement = Atom;
}

type Parsed = Result<Atom, ParseError<SelectorParseErrorKind>>;

fn one_of(names: &str, name: &str) -> Parsed {
    let found = names
        .split(' ')
        .find(|known| known.eq_ignore_ascii_case(name));
    found
        .map(Atom::from)
        .ok_or_else(ParseError::unexpected_token)
}

impl<'i> parser::Parser<'i> for Dialect {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_host(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: CowRcStr<'i>) -> Parsed {
        one_of(PSEUDO_CLASSES, &name)
    }

    /// `:lang(en)` becomes `lang=en`.
    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: CowRcStr<'i>,
        parser: &mut Parser<'i>,
        _: bool,
    ) -> Parsed {
        let name = one_of("dir lang", &name)?;
        Ok(Atom(
            format!("{}={}", name.0, parser.expect_ident_or_string()?).into(),
        ))
    }

    fn parse_pseudo_element(&self, name: CowRcStr<'i>) -> Parsed {
        match name.starts_with("-webkit-") {
            true => Ok(Atom::from(&*name)),
            false => one_of(PSEUDO_ELEMENTS, &name),
        }
    }
}
