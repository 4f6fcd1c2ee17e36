//! The page's document, and what it costs the page.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use onionskin::{Fonts, Settings};
use onionskin_dom::{Dom, Selectors, Window};

use super::platform;
use crate::Page;
use crate::budget::{Budget, Charge};

pub(crate) struct Document {
    pub dom: RefCell<Dom>,
    /// Parsed selectors; `None` for text that is not valid.
    pub selectors: RefCell<HashMap<String, Option<Selectors>>>,
    pub charge: Charge,
}

impl Document {
    pub fn new(page: &Page, settings: &Settings, fonts: &Fonts, budget: &Rc<Budget>) -> Self {
        let window = Window {
            size: [page.window.0 as f32, page.window.1 as f32],
            pixel_ratio: page.pixel_ratio as f32,
            touch: page.touch || settings.input.iter().any(|(_, event)| event.is_touch()),
        };
        Self {
            dom: RefCell::new(Dom::new(window, Rc::new(platform::Canvas::new(fonts)))),
            selectors: RefCell::default(),
            charge: Charge::new(budget),
        }
    }

    pub fn window(&self) -> Window {
        self.dom.borrow().window()
    }
}
