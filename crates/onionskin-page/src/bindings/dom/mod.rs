//! The page's document, which onionskin-dom holds, as `host.*` functions. The shim knows each node
//! by a number, which is nearly always the first argument.

mod styles;
mod tree;

use std::cell::RefMut;

use onionskin_dom::{Dom, NodeId, Selectors};

use super::call::{Call, Function};
use crate::script::Result;

pub(super) const FUNCTIONS: &[&[Function]] = &[tree::FUNCTIONS, styles::FUNCTIONS];

impl Call<'_> {
    /// The document, at the page's time. Convert the arguments first, as that can run script.
    fn dom(&self) -> RefMut<'_, Dom> {
        let mut dom = self.host.document.dom.borrow_mut();
        dom.set_time(self.host.timers.borrow().now());
        dom
    }

    fn node(&self, index: usize) -> Result<NodeId> {
        let id = self
            .get(index)
            .ok()
            .filter(|&id| self.dom().tree.get(id).is_some());
        id.ok_or_else(|| self.type_error("not a Node"))
    }

    fn selectors(&self, index: usize) -> Result<Selectors> {
        const MOST_KEPT: usize = 8192;
        let text = self.text(index)?;
        let mut known = self.host.document.selectors.borrow_mut();
        if known.len() >= MOST_KEPT {
            known.clear();
        }
        let parsed = known
            .entry(text.clone())
            .or_insert_with(|| Selectors::parse(&text))
            .clone();
        drop(known);
        parsed.ok_or_else(|| {
            self.dom_error("SyntaxError", &format!("{text} is not a valid selector"))
        })
    }

    /// Runs `change`, and counts what the document then takes against the page's memory.
    fn change_dom<T>(&self, change: impl FnOnce(&mut Dom) -> T) -> Result<T> {
        let result = change(&mut self.dom());
        let bytes = self.dom().bytes();
        self.host
            .charge(&self.ctx, &self.host.document.charge, bytes)?;
        Ok(result)
    }
}
