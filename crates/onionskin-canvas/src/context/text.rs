//! Drawing and measuring text, and the attributes that style it.

use std::sync::{Arc, PoisonError};

use super::Context;
use crate::call::{Method, Operand};
use crate::css::font::{Font, Spacing};
use crate::figure::Form;
use crate::number::{Number, as_f64};
use crate::text::{Lettering, Typesetter};
use crate::{
    Direction, FontKerning, FontStretch, FontVariantCaps, Fonts, InheritedText, Matrix, Mistake,
    TextAlign, TextBaseline, TextMetrics, TextRendering,
};

/// # Text
///
/// A string is one line: tabs and line breaks are drawn as spaces.
///
/// ```
/// # let mut ctx = onionskin::Context::new(200, 50)?;
/// ctx.set_font("bold 20px sans-serif");
/// ctx.set_text_align(onionskin::TextAlign::Center);
/// ctx.fill_text("Hello World!", 100.0, 30.0);
/// # Ok::<(), onionskin::Error>(())
/// ```
impl Context {
    /// Fills `text` at `x`, `y`.
    #[track_caller]
    pub fn fill_text(&mut self, text: &str, x: impl Number, y: impl Number) {
        as_f64!(x, y);
        if self.accept_with(Method::FillText, [x, y], || Operand::text(text)) {
            self.draw_text(text, [x, y], None, false);
        }
    }

    /// Fills `text`, squeezed if it would be wider than `max_width`.
    #[track_caller]
    pub fn fill_text_within(
        &mut self,
        text: &str,
        x: impl Number,
        y: impl Number,
        max_width: impl Number,
    ) {
        as_f64!(x, y, max_width);
        if self.accept_with(Method::FillTextWithin, [x, y, max_width], || {
            Operand::text(text)
        }) {
            self.draw_text(text, [x, y], Some(max_width), false);
        }
    }

    /// Strokes the outlines of `text` at `x`, `y`.
    #[track_caller]
    pub fn stroke_text(&mut self, text: &str, x: impl Number, y: impl Number) {
        as_f64!(x, y);
        if self.accept_with(Method::StrokeText, [x, y], || Operand::text(text)) {
            self.draw_text(text, [x, y], None, true);
        }
    }

    /// Strokes `text`, squeezed if it would be wider than `max_width`.
    #[track_caller]
    pub fn stroke_text_within(
        &mut self,
        text: &str,
        x: impl Number,
        y: impl Number,
        max_width: impl Number,
    ) {
        as_f64!(x, y, max_width);
        if self.accept_with(Method::StrokeTextWithin, [x, y, max_width], || {
            Operand::text(text)
        }) {
            self.draw_text(text, [x, y], Some(max_width), true);
        }
    }

    /// Measures `text` as it would be drawn, before the transform.
    pub fn measure_text(&self, text: &str) -> TextMetrics {
        let mut typesetter = self
            .typesetter
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        typesetter
            .line(&self.fonts, self.lettering(), text)
            .measure(&self.state.styles.text)
    }

    /// The fonts that text is drawn in, to add to or to share with another canvas.
    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    /// Draws text in `fonts` from now on. Resetting the canvas does not undo this.
    pub fn set_fonts(&mut self, fonts: &Fonts) {
        self.fonts = fonts.clone();
        self.typesetter().clear();
    }

    /// Says what the canvas would inherit from a document. Resetting it does not undo this.
    #[track_caller]
    pub fn set_inherited_text(&mut self, inherited: InheritedText) {
        let numbers = [
            inherited.font_size,
            (inherited.direction == Direction::Rtl).into(),
        ];
        let lang = || Operand::text(&inherited.lang);
        if self.accept_with(Method::SetInheritedText, numbers, lang) {
            *self.typesetter() = Typesetter::new(inherited);
        }
    }

    #[track_caller]
    fn draw_text(&mut self, text: &str, [x, y]: [f64; 2], max_width: Option<f64>, stroked: bool) {
        let most = max_width.unwrap_or(f64::MAX);
        if most <= 0.0 {
            return;
        }
        let typesetter = self
            .typesetter
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let line = typesetter.line(&self.fonts, &self.state.styles.text.lettering, text);
        while let Some(mistake) = self.typesetter().take_mistake() {
            self.warn(mistake);
        }
        let squeeze = if line.width > most {
            most / line.width
        } else {
            1.0
        };
        let [right, above] = line.anchor(&self.state.styles.text);
        let origin = [x / squeeze - right, y + above];
        // As in Chromium, the paint and the pen are squeezed with the letters.
        let unsqueezed = self.state.transform;
        if squeeze < 1.0 {
            self.state.transform = unsqueezed * Matrix::scaling(squeeze, 1.0);
        }
        self.draw(
            |_, _, _| false,
            |state| {
                let style = if stroked {
                    &state.styles.stroke
                } else {
                    &state.styles.fill
                };
                Form::Text(
                    Arc::clone(&line),
                    origin,
                    style.ink(),
                    stroked.then(|| state.styles.line.clone()),
                )
            },
        );
        self.state.transform = unsqueezed;
    }

    fn typesetter(&mut self) -> &mut Typesetter {
        self.typesetter
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// # Text styles
impl Context {
    /// The font, as a CSS shorthand; `10px sans-serif` at first.
    pub fn font(&self) -> String {
        let Lettering { font, caps, .. } = &**self.lettering();
        Font {
            small_caps: *caps == FontVariantCaps::SmallCaps,
            ..Font::clone(font)
        }
        .to_string()
    }

    /// Sets the font from a CSS shorthand such as `"italic bold 16px Arial, sans-serif"`, and with
    /// it the stretch and the capitals. Invalid text changes nothing, and is a warning.
    #[track_caller]
    pub fn set_font(&mut self, text: &str) {
        self.keep_text(Method::SetFont, text);
        let Some(font) = self.typesetter().parse_font(text) else {
            return self.warn(Mistake::Font(text.to_owned()));
        };
        let caps = if font.small_caps {
            FontVariantCaps::SmallCaps
        } else {
            FontVariantCaps::Normal
        };
        let old = self.lettering();
        if !Arc::ptr_eq(&old.font, &font) || (old.stretch, old.caps) != (font.stretch, caps) {
            let new = self.lettering_mut();
            (new.stretch, new.caps, new.font) = (font.stretch, caps, font);
        }
    }

    /// Which part of a string is at its `x`.
    pub fn text_align(&self) -> TextAlign {
        self.state.styles.text.align
    }

    /// Sets which part of a string is at its `x`.
    #[track_caller]
    pub fn set_text_align(&mut self, align: TextAlign) {
        self.keep_text(Method::SetTextAlign, align.as_str());
        self.state.styles.text.align = align;
    }

    /// Which line of the font is at a string's `y`.
    pub fn text_baseline(&self) -> TextBaseline {
        self.state.styles.text.baseline
    }

    /// Sets which line of the font is at a string's `y`.
    #[track_caller]
    pub fn set_text_baseline(&mut self, baseline: TextBaseline) {
        self.keep_text(Method::SetTextBaseline, baseline.as_str());
        self.state.styles.text.baseline = baseline;
    }

    /// The direction of a string as a whole.
    pub fn direction(&self) -> Direction {
        self.lettering().direction
    }

    /// Sets the direction that orders a string's runs and says which side is its start.
    #[track_caller]
    pub fn set_direction(&mut self, direction: Direction) {
        self.keep_text(Method::SetDirection, direction.as_str());
        self.lettering_mut().direction = direction;
    }

    /// The room added after each letter; `0px` at first.
    pub fn letter_spacing(&self) -> String {
        self.lettering().letter_spacing.to_string()
    }

    /// Sets the room added after each letter, as a CSS length such as `"2px"` or `"0.1em"`.
    #[track_caller]
    pub fn set_letter_spacing(&mut self, length: &str) {
        self.keep_text(Method::SetLetterSpacing, length);
        self.set_spacing(length, |lettering| &mut lettering.letter_spacing);
    }

    /// The room added to each space; `0px` at first.
    pub fn word_spacing(&self) -> String {
        self.lettering().word_spacing.to_string()
    }

    /// Sets the room added to each space, as a CSS length.
    #[track_caller]
    pub fn set_word_spacing(&mut self, length: &str) {
        self.keep_text(Method::SetWordSpacing, length);
        self.set_spacing(length, |lettering| &mut lettering.word_spacing);
    }

    /// Whether the font's kerning is used.
    pub fn font_kerning(&self) -> FontKerning {
        self.lettering().kerning
    }

    /// Sets whether the font's kerning is used.
    #[track_caller]
    pub fn set_font_kerning(&mut self, kerning: FontKerning) {
        self.keep_text(Method::SetFontKerning, kerning.as_str());
        self.lettering_mut().kerning = kerning;
    }

    /// The width of face that is chosen within a family.
    pub fn font_stretch(&self) -> FontStretch {
        self.lettering().stretch
    }

    /// Sets the width of face to choose. The embedded families have only one.
    #[track_caller]
    pub fn set_font_stretch(&mut self, stretch: FontStretch) {
        self.keep_text(Method::SetFontStretch, stretch.as_str());
        self.lettering_mut().stretch = stretch;
    }

    /// The kind of capitals.
    pub fn font_variant_caps(&self) -> FontVariantCaps {
        self.lettering().caps
    }

    /// Sets the kind of capitals.
    #[track_caller]
    pub fn set_font_variant_caps(&mut self, caps: FontVariantCaps) {
        self.keep_text(Method::SetFontVariantCaps, caps.as_str());
        self.lettering_mut().caps = caps;
    }

    /// The rendering hint.
    pub fn text_rendering(&self) -> TextRendering {
        self.state.styles.text.rendering
    }

    /// Sets the rendering hint, which does not change the pixels.
    #[track_caller]
    pub fn set_text_rendering(&mut self, rendering: TextRendering) {
        self.keep_text(Method::SetTextRendering, rendering.as_str());
        self.state.styles.text.rendering = rendering;
    }

    /// The language of text; `inherit` at first.
    pub fn lang(&self) -> &str {
        self.lettering().lang.as_deref().unwrap_or("inherit")
    }

    /// Sets the language, such as `"tr"`, for fonts that shape some languages their own way.
    #[track_caller]
    pub fn set_lang(&mut self, lang: &str) {
        self.keep_text(Method::SetLang, lang);
        self.lettering_mut().lang = (lang != "inherit").then(|| lang.into());
    }

    #[track_caller]
    fn set_spacing(&mut self, length: &str, field: fn(&mut Lettering) -> &mut Spacing) {
        match Spacing::parse(length) {
            Some(spacing) => *field(self.lettering_mut()) = spacing,
            None => self.warn(Mistake::Spacing(length.to_owned())),
        }
    }

    fn lettering(&self) -> &Arc<Lettering> {
        &self.state.styles.text.lettering
    }

    fn lettering_mut(&mut self) -> &mut Lettering {
        Arc::make_mut(&mut self.state.styles.text.lettering)
    }
}
