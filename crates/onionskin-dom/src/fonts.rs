//! Text measured as Chromium on Linux measures it in a page: at a whole size, each advance a whole pixel.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// What layout needs from whoever has the fonts and knows the colours.
pub trait Platform {
    /// How far `text` advances in `font`, a CSS shorthand.
    fn width(&self, font: &str, text: &str) -> f32;

    /// The heights of `font`.
    fn heights(&self, font: &str) -> Heights;

    /// A colour as a computed style writes it, if `text` is one.
    fn color(&self, text: &str) -> Option<String>;
}

/// A font's vertical measures in pixels, all positive.
#[derive(Clone, Copy, Debug)]
pub struct Heights {
    /// Above the baseline.
    pub ascent: f32,
    /// Below it.
    pub descent: f32,
    /// Between one line and the next.
    pub line_gap: f32,
    /// Of a small letter.
    pub x_height: f32,
}

impl Heights {
    /// What `line-height: normal` means.
    pub(crate) fn line(self) -> f32 {
        self.ascent + self.descent + self.line_gap
    }
}

/// Fonts are measured at this size, so that the platform's own rounding is lost in the scaling.
const MEASURED_SIZE: f32 = 2048.0;

/// One family list, weight and style, at any size. Nothing is loaded until it is measured.
pub(crate) struct Face {
    platform: Rc<dyn Platform>,
    shorthand: String,
    heights: OnceCell<Heights>,
    /// A character's advance, or its kerning after another.
    widths: RefCell<FxHashMap<(Option<char>, char), f32>>,
}

impl Face {
    pub fn new(platform: Rc<dyn Platform>, slant: &str, weight: f32, families: &str) -> Self {
        Self {
            platform,
            shorthand: format!("{slant} {weight} {MEASURED_SIZE}px {families}"),
            heights: OnceCell::new(),
            widths: RefCell::default(),
        }
    }

    fn width(&self, previous: Option<char>, letter: char) -> f32 {
        if let Some(&known) = self.widths.borrow().get(&(previous, letter)) {
            return known;
        }
        let text: String = previous.into_iter().chain([letter]).collect();
        let apart = previous.map_or(0.0, |previous| {
            self.width(None, previous) + self.width(None, letter)
        });
        let width = self.platform.width(&self.shorthand, &text) - apart;
        self.widths.borrow_mut().insert((previous, letter), width);
        width
    }
}

#[derive(Clone)]
pub(crate) struct Font {
    pub face: Rc<Face>,
    pub size: f32,
}

impl Font {
    pub fn heights(&self) -> Heights {
        let Face {
            platform,
            shorthand,
            heights,
            ..
        } = &*self.face;
        let heights = heights.get_or_init(|| platform.heights(shorthand));
        let scale = self.size / MEASURED_SIZE;
        Heights {
            ascent: (heights.ascent * scale).round(),
            descent: (heights.descent * scale).round(),
            line_gap: (heights.line_gap * scale).round(),
            x_height: heights.x_height * scale,
        }
    }

    /// How far `letter` advances, with its kerning after `previous`.
    pub fn advance(&self, previous: Option<char>, letter: char) -> f32 {
        let scaled = |previous| {
            ((self.face.width(previous, letter) * self.size.round() / MEASURED_SIZE * 64.0).round()
                / 64.0)
                .round()
        };
        scaled(None) + previous.map_or(0.0, |_| scaled(previous))
    }

    pub fn width(&self, text: &str) -> f32 {
        let previous = std::iter::once(None).chain(text.chars().map(Some));
        previous
            .zip(text.chars())
            .map(|(previous, letter)| self.advance(previous, letter))
            .sum()
    }

    /// The widths of its average and its widest letter, if it is one of the fonts that are built in.
    /// Those are told apart by the width of a digit.
    pub fn letter_widths(&self) -> Option<[f32; 2]> {
        const KNOWN: [(f32, [f32; 2]); 3] = [
            (1139.0, [0.5796, 1.845]),
            (1024.0, [0.5498, 1.822]),
            (1229.0, [0.6001, 1.224]),
        ];
        let (_, shares) = KNOWN
            .iter()
            .find(|(digit, _)| (self.face.width(None, '0') - digit).abs() < 0.5)?;
        let [average, widest] = shares.map(|share| share * self.size);
        Some([average.max(average.round()), widest.round()])
    }
}
