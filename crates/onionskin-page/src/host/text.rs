//! What `Intl` and `TextDecoder` need tables for: collation, graphemes and encodings.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8};
use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::preferences::{CollationCaseFirst, CollationNumericOrdering};
use icu_collator::{CollatorBorrowed, CollatorPreferences};
use icu_locale_core::Locale;
use unicode_segmentation::UnicodeSegmentation;

use crate::engine::{Answer, Call, Function, Reply};

/// The arguments of `Intl.Collator`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Order {
    locale: String,
    sensitivity: String,
    case_first: Option<String>,
    numeric: Option<bool>,
    ignores_punctuation: Option<bool>,
}

/// The shim knows each by a number.
#[derive(Default)]
pub(crate) struct Collators {
    numbers: HashMap<Order, usize>,
    made: Vec<CollatorBorrowed<'static>>,
}

impl Order {
    fn collator(&self) -> Option<CollatorBorrowed<'static>> {
        let mut preferences = CollatorPreferences::from(self.locale.parse::<Locale>().ok()?);
        preferences.case_first = match self.case_first.as_deref() {
            Some("upper") => Some(CollationCaseFirst::Upper),
            Some("lower") => Some(CollationCaseFirst::Lower),
            Some(_) => Some(CollationCaseFirst::False),
            None => preferences.case_first,
        };
        preferences.numeric_ordering = match self.numeric {
            Some(true) => Some(CollationNumericOrdering::True),
            Some(false) => Some(CollationNumericOrdering::False),
            None => preferences.numeric_ordering,
        };
        let mut options = CollatorOptions::default();
        options.strength = Some(match self.sensitivity.as_str() {
            "base" | "case" => Strength::Primary,
            "accent" => Strength::Secondary,
            _ => Strength::Tertiary,
        });
        options.case_level = (self.sensitivity == "case").then_some(CaseLevel::On);
        options.alternate_handling = self.ignores_punctuation.map(|ignores| {
            if ignores {
                AlternateHandling::Shifted
            } else {
                AlternateHandling::NonIgnorable
            }
        });
        CollatorBorrowed::try_new(preferences, options).ok()
    }
}

/// `collator(locale, sensitivity, caseFirst, numeric, ignorePunctuation)` returns its number.
fn collator(call: &Call<'_>) -> Answer {
    let order = Order {
        locale: call.text(0)?,
        sensitivity: call.text(1)?,
        case_first: call.optional_text(2)?,
        numeric: call.get(3)?,
        ignores_punctuation: call.get(4)?,
    };
    let Collators { numbers, made } = &mut *call.host.collators.borrow_mut();
    if !numbers.contains_key(&order) {
        let unknown = || call.type_error(&format!("cannot sort in the locale {}", order.locale));
        made.push(order.collator().ok_or_else(unknown)?);
        numbers.insert(order.clone(), made.len() - 1);
    }
    Ok(Reply::number(numbers[&order] as f64))
}

fn encoding_at(call: &Call<'_>, index: usize) -> rquickjs::Result<Option<&'static Encoding>> {
    let label = call.optional_text(index)?;
    Ok(label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes())))
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("collator", 5, collator),
    ("collate", 3, |call| {
        let (number, left, right) = (call.number(0)?, call.text(1)?, call.text(2)?);
        let order = call.host.collators.borrow().made[number as usize].compare(&left, &right);
        Ok(Reply::number((order as i8).into()))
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
        call.reply(call.buffer(call.text(0)?.as_bytes())?)
    }),
];
