//! What `Intl` and `TextDecoder` need tables for: collation, graphemes and encodings.

use encoding_rs::{Encoding, UTF_8};
use icu_locale_core::Locale;
use unicode_segmentation::UnicodeSegmentation;

use super::call::{Answer, Call, Function};
use crate::host::Order;
use crate::script::{Result, Value};

/// `collator(locale, sensitivity, caseFirst, numeric, ignorePunctuation)` returns its number.
fn collator(call: &Call<'_>) -> Answer {
    let order = Order {
        locale: call.text(0)?,
        sensitivity: call.text(1)?,
        case_first: call.optional_text(2)?,
        numeric: call.get(3)?,
        ignores_punctuation: call.get(4)?,
    };
    let unknown = || call.type_error(&format!("cannot sort in the locale {}", order.locale));
    call.reply(
        call.host
            .collators
            .borrow_mut()
            .number_of(&order)
            .ok_or_else(unknown)?,
    )
}

fn encoding_at(call: &Call<'_>, index: usize) -> Result<Option<&'static Encoding>> {
    let label = call.optional_text(index)?;
    Ok(label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes())))
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("collator", 5, collator),
    ("collate", 3, |call| {
        let (number, left, right) = (call.number(0)?, call.text(1)?, call.text(2)?);
        let order = call
            .host
            .collators
            .borrow()
            .compare(number as usize, &left, &right);
        Ok(Value::Number((order as i8).into()))
    }),
    ("canonicalLocale", 1, |call| {
        // The standard keeps languages of five to eight letters in reserve; ICU4X refuses them.
        let canonical = |tag: &str| match tag {
            "default" => Some(tag.to_owned()),
            _ => Some(Locale::normalize(tag).ok()?.into_owned()),
        };
        call.reply(call.with_text(0, canonical)?)
    }),
    // In UTF-16 units.
    ("graphemeLengths", 1, |call| {
        let length = |grapheme: &str| grapheme.encode_utf16().count();
        call.reply(
            call.text(0)?
                .graphemes(true)
                .map(length)
                .collect::<Vec<_>>(),
        )
    }),
    ("encodingName", 1, |call| {
        call.reply(encoding_at(call, 0)?.map(Encoding::name))
    }),
    // `decodeText(bytes, label?)`: a byte order mark overrules the label.
    ("decodeText", 1, |call| {
        let encoding = encoding_at(call, 1)?.unwrap_or(UTF_8);
        call.reply(call.with_bytes(0, |bytes| encoding.decode(bytes).0.into_owned())?)
    }),
    // `decodeExactly(bytes, label, isFatal)` keeps a mark, and gives nothing for a fatal fault.
    ("decodeExactly", 3, |call| {
        let (encoding, is_fatal) = (encoding_at(call, 1)?.unwrap_or(UTF_8), call.truthy(2));
        call.reply(call.with_bytes(0, |bytes| {
            let (text, has_faults) = encoding.decode_without_bom_handling(bytes);
            (!(is_fatal && has_faults)).then(|| text.into_owned())
        })?)
    }),
    ("encodeText", 1, |call| {
        Ok(Value::Bytes(call.text(0)?.into_bytes()))
    }),
];
