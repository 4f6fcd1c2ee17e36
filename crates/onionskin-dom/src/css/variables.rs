//! Custom properties, and the `var()` and `env()` that stand for them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cascade::Cascade;
use super::device::has_substitution;
use super::sheet::Declaration;
use super::syntax::{function, rewrite};

/// An element's custom properties: those that it declares, over those of its parent.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Variables {
    /// `None` for one that is invalid.
    own: FxHashMap<String, Option<String>>,
    outer: Option<Rc<Variables>>,
}

/// Each reference can double a value's length.
const LONGEST: usize = 1 << 16;

impl Variables {
    /// `declarations` go from the weakest to the strongest.
    pub fn new(
        declarations: &[&Declaration],
        outer: Option<&Rc<Self>>,
        cascade: &Cascade,
    ) -> Rc<Self> {
        let custom = declarations.iter().filter(|one| one.name.starts_with("--"));
        let mut waiting: FxHashMap<&str, &str> = custom
            .clone()
            .map(|one| (&*one.name, &*one.value))
            .collect();
        let is_private =
            |name: &String| cascade.registered.get(name).is_some_and(|it| !it.inherits);
        if let Some(outer) =
            outer.filter(|outer| waiting.is_empty() && !outer.own.keys().any(is_private))
        {
            return outer.clone();
        }
        let mut variables = Self {
            own: FxHashMap::default(),
            outer: outer.cloned(),
        };
        custom.for_each(|one| variables.resolve(&one.name, &mut waiting, cascade, 0));
        Rc::new(variables)
    }

    fn resolve(
        &mut self,
        name: &str,
        waiting: &mut FxHashMap<&str, &str>,
        cascade: &Cascade,
        depth: u32,
    ) {
        const DEEPEST: u32 = 32;
        let Some(text) = waiting
            .remove(name)
            .filter(|text| !matches!(*text, "inherit" | "unset"))
        else {
            return;
        };
        // Meeting it again before it is resolved is a cycle.
        self.own.insert(name.to_owned(), None);
        if text != "initial" && depth < DEEPEST {
            let value = substitute(text, 0, &mut |other| {
                self.resolve(other, waiting, cascade, depth + 1);
                self.get(other, cascade).map(str::to_owned)
            });
            self.own.insert(name.to_owned(), value);
        }
    }

    pub fn get<'a>(&'a self, name: &str, cascade: &'a Cascade) -> Option<&'a str> {
        let registered = cascade.registered.get(name);
        let most = if registered.is_some_and(|it| !it.inherits) {
            1
        } else {
            usize::MAX
        };
        let mut scopes =
            std::iter::successors(Some(self), |scope| scope.outer.as_deref()).take(most);
        let declared = scopes
            .find_map(|scope| scope.own.get(name))
            .and_then(Option::as_deref);
        declared.or_else(|| registered?.initial.as_deref())
    }

    /// `text` with its references replaced; `None` if one has no value.
    pub fn substitute(&self, text: &str, cascade: &Cascade) -> Option<String> {
        substitute(text, 0, &mut |name| {
            self.get(name, cascade).map(str::to_owned)
        })
    }
}

fn substitute(
    text: &str,
    depth: u32,
    value: &mut dyn FnMut(&str) -> Option<String>,
) -> Option<String> {
    const DEEPEST: u32 = 16;
    if !has_substitution(text) {
        return Some(text.to_owned());
    }
    let mut length = 0;
    rewrite(text, &mut |word| {
        let (kind, inside) = function(word).filter(|(kind, _)| kind == "var" || kind == "env")?;
        let (name, fallback) = inside
            .split_once(',')
            .map_or((inside, None), |(name, fallback)| {
                (name.trim(), Some(fallback.trim()))
            });
        let own = if kind == "var" {
            value(name)
        } else {
            name.starts_with("safe-area-").then(|| "0px".to_owned())
        };
        let found =
            own.or_else(|| substitute(fallback.filter(|_| depth < DEEPEST)?, depth + 1, value));
        length += found.as_ref().map_or(0, String::len);
        Some(found.filter(|_| length <= LONGEST))
    })
}
