//! The orders of text that a page has asked for.

use std::cmp::Ordering;
use std::collections::HashMap;

use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::preferences::{CollationCaseFirst, CollationNumericOrdering};
use icu_collator::{CollatorBorrowed, CollatorPreferences};
use icu_locale_core::Locale;

/// The arguments of `Intl.Collator`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Order {
    pub locale: String,
    pub sensitivity: String,
    pub case_first: Option<String>,
    pub numeric: Option<bool>,
    pub ignores_punctuation: Option<bool>,
}

/// The shim knows each by a number.
#[derive(Default)]
pub(crate) struct Collators {
    numbers: HashMap<Order, usize>,
    made: Vec<CollatorBorrowed<'static>>,
}

impl Collators {
    /// None for a locale that is not valid.
    pub fn number_of(&mut self, order: &Order) -> Option<usize> {
        if !self.numbers.contains_key(order) {
            self.made.push(order.collator()?);
            self.numbers.insert(order.clone(), self.made.len() - 1);
        }
        Some(self.numbers[order])
    }

    pub fn compare(&self, number: usize, left: &str, right: &str) -> Ordering {
        self.made[number].compare(left, right)
    }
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
