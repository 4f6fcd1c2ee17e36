//! A page's document: its tree, its CSS and the boxes that they make, with Chromium's numbers.
//! Nothing is painted, and no script engine is known here.
//!
//! html5ever parses, cssparser and selectors read style sheets, and taffy lays out blocks, floats,
//! flex and grid. Lines of text, replaced elements and tables are laid out here. An answer that
//! rests on layout which is lacking comes with a [`doubt`](Dom::doubt).

mod css;
mod fonts;
mod layout;
mod query;
mod select;
mod tree;

use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use css::{
    Block, Declaration, Motion, Rule, Window, declarations, is_property, rules, split, unquote,
};
pub use fonts::{Heights, Platform};
pub use query::Metric;
pub use select::Selectors;
pub use tree::{DOCUMENT, Data, Element, Misplaced, Node, NodeId, State, Tree};

use css::{Device, Styles};
use layout::Boxes;
use tree::Change;

/// A tree, with the styles and boxes of its document. They are brought up to date when asked for.
pub struct Dom {
    /// The nodes.
    pub tree: Tree,
    styles: Styles,
    sheets: Vec<String>,
    boxes: Boxes,
    /// The same boxes with each guess made otherwise, to show which answers rest on one.
    shaken: Boxes,
    /// Blocks of declarations that [`edit_block`](Self::edit_block) has written.
    edited: FxHashSet<String>,
}

impl Dom {
    /// An empty document in `window`.
    pub fn new(window: Window, platform: Rc<dyn Platform>) -> Self {
        Self {
            tree: Tree::default(),
            styles: Styles::new(Device::new(window, false, platform)),
            sheets: Vec::new(),
            boxes: Boxes::new(false),
            shaken: Boxes::new(true),
            edited: FxHashSet::default(),
        }
    }

    /// The window.
    pub fn window(&self) -> Window {
        self.styles.device.window
    }

    /// Changes the window. Call it too when a font has been added.
    pub fn set_window(&mut self, window: Window) {
        let platform = self.styles.device.platform.clone();
        self.styles
            .reset(Device::new(window, self.tree.has_quirks(), platform));
        self.tree.changes.push(Change::Everything);
        let sheets = std::mem::take(&mut self.sheets);
        self.set_sheets(sheets);
    }

    /// Sets the text of the page's style sheets, in order. Their imports are not followed.
    pub fn set_sheets(&mut self, sheets: Vec<String>) {
        self.device();
        if !sheets.starts_with(&self.sheets) {
            self.sheets = sheets;
            return self.set_window(self.window());
        }
        for css in &sheets[self.sheets.len()..] {
            self.styles.cascade.add_sheet(css, &self.styles.device);
            self.tree.changes.push(Change::Everything);
        }
        self.sheets = sheets;
    }

    /// Says how many milliseconds the page has run, which decides whether its animations have ended.
    pub fn set_time(&mut self, now: f64) {
        if now != self.styles.now {
            // What has changed so far changed at the old time.
            self.catch_up();
            self.styles.follow_animations(&self.tree);
            self.styles.now = now;
        }
    }

    /// Whether time alone has changed a style or a box since this was last asked, as the end of an animation can.
    pub fn changes_with_time(&mut self) -> bool {
        self.catch_up();
        std::mem::take(&mut self.styles.has_rung)
    }

    /// About how much memory the nodes, their styles and their boxes take.
    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.styles.bytes() + self.boxes.bytes() + self.shaken.bytes()
    }

    /// Whether a list of media queries holds.
    pub fn matches_media(&mut self, list: &str) -> bool {
        self.device().matches_media(list)
    }

    /// Whether the condition of an `@supports` holds.
    pub fn supports(&mut self, condition: &str) -> bool {
        self.device().supports(condition)
    }

    /// Reads a block of declarations.
    pub fn block(&mut self, text: &str) -> Block<'_> {
        Block::parse(self.device(), text)
    }

    /// The text of a block once a property is set in it, or removed if `value` is empty.
    pub fn edit_block(&mut self, text: &str, name: &str, value: &str, important: bool) -> String {
        const MOST_EDITED: usize = 4096;
        // What a script has edited before is valid already, and it edits the same block again and again.
        let mut block = match self.edited.contains(text) {
            true => Block::trusting(self.device(), text),
            false => self.block(text),
        };
        block.set(name, value, important);
        let text = block.text();
        if self.edited.len() >= MOST_EDITED {
            self.edited.clear();
        }
        self.edited.insert(text.clone());
        text
    }

    fn device(&mut self) -> &Device {
        if self.styles.device.quirks != self.tree.has_quirks() {
            self.set_window(self.window());
        }
        &self.styles.device
    }

    fn catch_up(&mut self) {
        self.device();
        self.styles.catch_up(&mut self.tree);
    }
}
