//! The size of an SVG image, by the rules of CSS for one that does not state all of it.

use std::fmt::Write;

use svgtypes::{Length, LengthUnit, ViewBox};
use usvg::roxmltree::Document;

/// A browser's size for an image that gives no hint of one.
const DEFAULT: [f64; 2] = [300.0, 150.0];
/// A `viewBox` may be in any unit, so one that stands for a size is scaled to have no side past this.
const LONGEST_GUESS: f64 = 2048.0;

/// What the `<svg>` element says, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Stated {
    sides: [Option<f64>; 2],
    view_box: Option<[f64; 2]>,
}

impl Stated {
    pub fn of(document: &Document) -> Self {
        let root = document.root_element();
        let view_box = root
            .attribute("viewBox")
            .and_then(|text| text.parse::<ViewBox>().ok());
        Self {
            sides: ["width", "height"]
                .map(|name| pixels(root.attribute(name)?.trim().parse().ok()?)),
            view_box: view_box.map(|rect| [rect.w, rect.h]),
        }
    }

    pub fn has_view_box(self) -> bool {
        self.view_box.is_some()
    }

    /// Its size with no box to fit in.
    pub fn own_size(self) -> (u32, u32) {
        let guess = self
            .view_box
            .map(|sides| sides.map(|side| side.min(LONGEST_GUESS)));
        self.size(guess.unwrap_or(DEFAULT))
    }

    /// Its size within `room`, if that has a say.
    pub fn size_within(self, room: [f64; 2]) -> Option<(u32, u32)> {
        let known = self.sides.iter().flatten().count() + usize::from(self.has_view_box());
        (known < 2).then(|| self.size(room))
    }

    fn size(self, room: [f64; 2]) -> (u32, u32) {
        let [width, height] = match (self.sides, self.view_box) {
            ([Some(width), None], Some([w, h])) => [width, width * h / w],
            ([None, Some(height)], Some([w, h])) => [height * w / h, height],
            ([None, None], Some([w, h])) => {
                [w, h].map(|side| side * (room[0] / w).min(room[1] / h))
            }
            ([width, height], _) => [width.unwrap_or(room[0]), height.unwrap_or(room[1])],
        }
        .map(|side| side.round().max(1.0) as u32);
        (width, height)
    }

    /// The text of `document`, stating that its size is `width` by `height`.
    pub fn rewrite(self, document: &Document, (width, height): (u32, u32)) -> String {
        let (text, root) = (document.input_text(), document.root_element());
        let mut replaced = vec![("width", width.to_string()), ("height", height.to_string())];
        // A size that came from the view box has its shape, but for the rounding.
        if self.has_view_box() && self.sides.contains(&None) {
            replaced.push(("preserveAspectRatio", "none".into()));
        }
        let start = root.range().start;
        let mut done = start
            + text[start..]
                .find([' ', '\t', '\r', '\n', '/', '>'])
                .unwrap_or(0);
        let mut rewritten = text[..done].to_owned();
        for (name, value) in &replaced {
            let _ = write!(rewritten, " {name}=\"{value}\"");
        }
        for attribute in root.attributes() {
            if attribute.namespace().is_none()
                && replaced.iter().any(|(name, _)| *name == attribute.name())
            {
                rewritten += &text[done..attribute.range().start];
                done = attribute.range().end;
            }
        }
        rewritten + &text[done..]
    }
}

fn pixels(Length { number, unit }: Length) -> Option<f64> {
    let each = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em | LengthUnit::Pc => 16.0,
        LengthUnit::Ex => 8.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        _ => return None,
    };
    (number >= 0.0).then_some(number * each)
}
