//! Gives layout the fonts and the colours that canvases have.

use std::cell::{RefCell, RefMut};

use onionskin::{Color, Context, Fonts};
use onionskin_dom::{Heights, Platform};

pub(super) struct Canvas {
    fonts: Fonts,
    /// Made when text is first measured.
    context: RefCell<Option<Context>>,
}

impl Canvas {
    pub fn new(fonts: &Fonts) -> Self {
        Self {
            fonts: fonts.clone(),
            context: RefCell::default(),
        }
    }

    fn in_font(&self, font: &str) -> RefMut<'_, Context> {
        RefMut::map(self.context.borrow_mut(), |context| {
            let context = context.get_or_insert_with(|| {
                let mut context = Context::new(1, 1).expect("a size within the limits");
                context.set_fonts(&self.fonts);
                context
            });
            context.set_font(font);
            context
        })
    }
}

impl Platform for Canvas {
    fn width(&self, font: &str, text: &str) -> f32 {
        self.in_font(font).measure_text(text).width as f32
    }

    fn heights(&self, font: &str) -> Heights {
        let metrics = self.in_font(font).measure_text("x");
        Heights {
            ascent: metrics.font_bounding_box_ascent as f32,
            descent: metrics.font_bounding_box_descent as f32,
            line_gap: metrics.line_gap as f32,
            x_height: metrics.actual_bounding_box_ascent as f32,
        }
    }

    fn color(&self, text: &str) -> Option<String> {
        let color: Color = text.parse().ok()?;
        // A canvas writes an opaque colour in hex, and a style with `rgb()`.
        let [red, green, blue, _] = color.components().map(|share| (share * 255.0).round());
        Some(
            Some(color.to_string())
                .filter(|written| !written.starts_with('#'))
                .unwrap_or_else(|| format!("rgb({red}, {green}, {blue})")),
        )
    }
}
