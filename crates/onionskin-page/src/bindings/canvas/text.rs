//! Text: drawing, measuring, its attributes, and the page's own fonts.

use onionskin::{Context, Direction, FontDescriptors, Fonts, InheritedText};
use onionskin_canvas::internal::{FontsInternals, kept_descriptors};

use super::attributes::{Attribute, attribute};
use crate::bindings::call::{Answer, Call, Function};
use crate::problems::Level;
use crate::script::{Result, Value};

fn draw_text(
    call: &Call<'_>,
    plain: fn(&mut Context, &str, f64, f64),
    within: fn(&mut Context, &str, f64, f64, f64),
) -> Answer {
    let (text, [x, y]) = (call.text(0)?, call.numbers(1)?);
    if call.host.problems.borrow().has_skipped_fonts() {
        let font = call.with_context(|context| context.font().to_string())?;
        call.host.problems.borrow_mut().use_font(&font);
    }
    if call.is_undefined(3) {
        return call.change(|context| plain(context, &text, x, y));
    }
    let max_width = call.number(3)?;
    call.change(|context| within(context, &text, x, y, max_width))
}

/// `measureText(text)` returns the numbers that `js/canvas/context.js` names.
fn measure(call: &Call<'_>) -> Answer {
    let text = call.text(0)?;
    let metrics = call.with_context(|context| context.measure_text(&text))?;
    call.reply([
        metrics.width,
        metrics.actual_bounding_box_left,
        metrics.actual_bounding_box_right,
        metrics.actual_bounding_box_ascent,
        metrics.actual_bounding_box_descent,
        metrics.font_bounding_box_ascent,
        metrics.font_bounding_box_descent,
        metrics.em_height_ascent,
        metrics.em_height_descent,
        metrics.hanging_baseline,
        metrics.alphabetic_baseline,
        metrics.ideographic_baseline,
    ])
}

pub(super) const METHODS: &[Function] = &[
    ("fillText", 3, |call| {
        draw_text(
            call,
            |context, text, x, y| context.fill_text(text, x, y),
            |context, text, x, y, width| context.fill_text_within(text, x, y, width),
        )
    }),
    ("strokeText", 3, |call| {
        draw_text(
            call,
            |context, text, x, y| context.stroke_text(text, x, y),
            |context, text, x, y, width| context.stroke_text_within(text, x, y, width),
        )
    }),
];

pub(super) const ATTRIBUTES: &[Attribute] = &[
    attribute!(text "font", font, set_font),
    attribute!(text "lang", lang, set_lang),
    attribute!(text "letterSpacing", letter_spacing, set_letter_spacing),
    attribute!(text "wordSpacing", word_spacing, set_word_spacing),
    attribute!(keyword "textAlign", text_align, set_text_align),
    attribute!(keyword "textBaseline", text_baseline, set_text_baseline),
    attribute!(keyword "direction", direction, set_direction),
    attribute!(keyword "fontKerning", font_kerning, set_font_kerning),
    attribute!(keyword "fontStretch", font_stretch, set_font_stretch),
    attribute!(keyword "fontVariantCaps", font_variant_caps, set_font_variant_caps),
    attribute!(keyword "textRendering", text_rendering, set_text_rendering),
];

/// `addFont(family, source, ...descriptors)`, from bytes or a built-in family's name. The descriptors
/// are in the order of the fields of `FontDescriptors`.
fn add_font(call: &Call<'_>) -> Answer {
    let (family, host) = (call.text(0)?, call.host);
    let texts = (2..call.count()).map(|index| call.text(index));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let descriptors = kept_descriptors(&texts);
    let added = if call.is_text(1) {
        // Beyond the weight, style and stretch.
        let mut adjustments = texts.iter().skip(3).map(String::as_str);
        if adjustments.all(|text| matches!(text, "" | "normal" | "100%" | "U+0-10FFFF")) {
            host.fonts.alias(&family, &call.text(1)?);
            return Ok(Value::Undefined);
        }
        host.fonts.add_local(&family, &call.text(1)?, descriptors)
    } else {
        let bytes = call.with_bytes(1, |bytes| bytes.to_vec())?;
        let total = host.font_charge.bytes() + bytes.len();
        host.charge(&call.ctx, &host.font_charge, total)?;
        host.fonts.add(&family, bytes, descriptors)
    };
    if let Err(error) = added {
        host.report_here(&call.ctx, Level::Warning, &error.to_string());
    }
    Ok(Value::Undefined)
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("measureText", 1, measure),
    ("addFont", 6, add_font),
    ("clearFonts", 0, |call| {
        call.host.fonts.clear();
        call.reply(call.host.font_charge.set(0))
    }),
    ("fontFamily", 1, |call| {
        call.reply(call.with_bytes(0, |bytes| Fonts::family_in(bytes))?)
    }),
    ("isBuiltInFont", 1, |call| {
        call.reply(call.host.fonts.has_installed(&call.text(0)?))
    }),
    // `checkFont(bytes, family)` says what is wrong with the file, if anything.
    ("checkFont", 2, |call| {
        let added = Fonts::default().add(
            &call.text(1)?,
            call.with_bytes(0, |bytes| bytes.to_vec())?,
            FontDescriptors::default(),
        );
        call.reply(added.err().map(|error| error.to_string()))
    }),
    ("inheritText", 3, |call| {
        let direction = if call.truthy(1) {
            Direction::Rtl
        } else {
            Direction::Ltr
        };
        let inherited = InheritedText {
            font_size: call.number(0)?,
            direction,
            lang: call.text(2)?,
        };
        call.change(|context| context.set_inherited_text(inherited))
    }),
];
