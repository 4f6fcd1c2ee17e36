//! A computed style in taffy's terms.

use std::str::FromStr;

use rustc_hash::FxHashMap;
use taffy::style_helpers::TaffyAuto;
use taffy::{
    AlignSelf, CalcHandle, Dimension, LengthPercentage, LengthPercentageAuto, Line, Overflow,
    Point, Rect, Size, TextAlign,
};

use super::snap;
use crate::css::{Amount, Property as P, Style, Value};

/// The `calc()` values that taffy holds handles to.
#[derive(Default)]
pub(super) struct Calcs {
    amounts: Vec<Amount>,
    by_text: FxHashMap<String, usize>,
}

/// Marks a handle that is itself a sum: its pixels in the upper half, and its share in the rest.
/// Pages animate such values, so a table of them would grow without end.
const SUM: u64 = 8;

impl Calcs {
    fn handle(&mut self, amount: &Amount) -> CalcHandle {
        CalcHandle::from_bits(match *amount {
            Amount::Sum(fixed, share) => {
                u64::from(fixed.to_bits()) << 32
                    | u64::from(share.unwrap_or(0.0).to_bits().wrapping_add(15) & !15)
                    | SUM
            }
            _ => {
                let at = *self.by_text.entry(amount.to_string()).or_insert_with(|| {
                    self.amounts.push(amount.clone());
                    self.amounts.len()
                });
                at as u64 * 16
            }
        })
    }

    pub fn resolve(&self, handle: CalcHandle, whole: f32) -> f32 {
        let bits = handle.to_bits();
        snap(match bits & SUM {
            0 => self.amounts[(bits / 16 - 1) as usize].of(whole),
            _ => f32::from_bits((bits >> 32) as u32) + f32::from_bits(bits as u32 & !15) * whole,
        })
    }

    pub fn length(&mut self, value: &Value) -> Option<LengthPercentage> {
        Some(match value.length()? {
            Amount::Sum(fixed, None) => LengthPercentage::length(snap(*fixed)),
            Amount::Sum(0.0, Some(share)) => LengthPercentage::percent(*share),
            other => LengthPercentage::calc(self.handle(other)),
        })
    }

    /// A percentage is given as a `calc()` too, so that what it comes to is snapped.
    fn or_zero(&mut self, value: &Value) -> LengthPercentage {
        match value.length() {
            Some(share @ Amount::Sum(_, Some(_))) => LengthPercentage::calc(self.handle(share)),
            _ => self.length(value).unwrap_or(LengthPercentage::length(0.0)),
        }
    }

    fn or_auto(&mut self, value: &Value) -> LengthPercentageAuto {
        match value.word() {
            "stretch" | "-webkit-fill-available" => LengthPercentageAuto::percent(1.0),
            _ => self
                .length(value)
                .map_or(LengthPercentageAuto::AUTO, Into::into),
        }
    }

    pub fn dimension(&mut self, value: &Value) -> Dimension {
        match value.word().trim_start_matches("-webkit-") {
            "min-content" => Dimension::min_content(),
            "max-content" => Dimension::max_content(),
            "fit-content" => Dimension::fit_content(),
            "stretch" | "fill-available" => Dimension::stretch(),
            "content" => Dimension::content(),
            _ => self.length(value).map_or(Dimension::AUTO, Into::into),
        }
    }

    pub fn convert(&mut self, style: &Style) -> taffy::Style {
        let rtl = style.is(P::Direction, "rtl");
        let (start, end) = if rtl {
            ("right", "left")
        } else {
            ("left", "right")
        };
        let side = |property| match style.word(property) {
            "inline-start" => start,
            "inline-end" => end,
            other => other,
        };
        let alignment = |property| match style.word(property) {
            word if word == start => "start",
            word if word == end => "end",
            other => other,
        };
        let overflow = |property| style.word(property).parse().unwrap_or(Overflow::Scroll);
        let number = |property: P| style[property].number().unwrap_or(0.0).max(0.0);
        let mut converted = taffy::Style {
            display: taffy::Display::Block,
            box_sizing: keyword(style.word(P::BoxSizing)),
            direction: keyword(style.word(P::Direction)),
            overflow: Point {
                x: overflow(P::OverflowX),
                y: overflow(P::OverflowY),
            },
            contain: keyword(&style.word(P::Contain).replace("strict", "content")),
            float: keyword(if style.floats() {
                side(P::Float)
            } else {
                "none"
            }),
            clear: keyword(side(P::Clear)),
            position: keyword(style.word(P::Position)),
            inset: sides(P::Top, |property| self.or_auto(&style[property])),
            size: Size {
                width: self.dimension(&style[P::Width]),
                height: self.dimension(&style[P::Height]),
            },
            min_size: Size {
                width: self.or_auto(&style[P::MinWidth]),
                height: self.or_auto(&style[P::MinHeight]),
            },
            max_size: Size {
                width: self.or_auto(&style[P::MaxWidth]),
                height: self.or_auto(&style[P::MaxHeight]),
            },
            margin: sides(P::MarginTop, |property| self.or_auto(&style[property])),
            padding: sides(P::PaddingTop, |property| self.or_zero(&style[property])),
            border: sides(P::BorderTopWidth, |property| self.or_zero(&style[property])),
            align_items: alignment(P::AlignItems)
                .parse()
                .unwrap_or(taffy::AlignItems::NORMAL),
            align_self: alignment(P::AlignSelf).parse().ok(),
            justify_items: alignment(P::JustifyItems)
                .parse()
                .unwrap_or(taffy::AlignItems::NORMAL),
            justify_self: alignment(P::JustifySelf).parse().ok(),
            align_content: alignment(P::AlignContent)
                .parse()
                .unwrap_or(taffy::AlignContent::NORMAL),
            justify_content: alignment(P::JustifyContent)
                .parse()
                .unwrap_or(taffy::AlignContent::NORMAL),
            gap: Size {
                width: self.or_zero(&style[P::ColumnGap]),
                height: self.or_zero(&style[P::RowGap]),
            },
            text_align: match style.word(P::TextAlign) {
                "-webkit-left" => TextAlign::LegacyLeft,
                "-webkit-right" => TextAlign::LegacyRight,
                "-webkit-center" => TextAlign::LegacyCenter,
                _ => TextAlign::Auto,
            },
            flex_direction: keyword(style.word(P::FlexDirection)),
            flex_wrap: keyword(style.word(P::FlexWrap)),
            flex_basis: self.dimension(&style[P::FlexBasis]),
            flex_grow: number(P::FlexGrow),
            flex_shrink: number(P::FlexShrink),
            ..taffy::Style::DEFAULT
        };
        if style.item_of == Some("grid") {
            let line = |start, end| Line {
                start: keyword(style.word(start)),
                end: keyword(style.word(end)),
            };
            converted.grid_row = line(P::GridRowStart, P::GridRowEnd);
            converted.grid_column = line(P::GridColumnStart, P::GridColumnEnd);
            // An item with an automatic margin ignores its alignment even where it does not fit.
            let is_auto = |start: P, end: P| {
                (style.is(start, "auto") || style.is(end, "auto")) && !style.is_out_of_flow()
            };
            converted.justify_self = is_auto(P::MarginLeft, P::MarginRight)
                .then_some(AlignSelf::START)
                .or(converted.justify_self);
            converted.align_self = is_auto(P::MarginTop, P::MarginBottom)
                .then_some(AlignSelf::START)
                .or(converted.align_self);
        }
        if style.word(P::Display).ends_with("grid") {
            self.add_grid(&mut converted, style);
        }
        converted
    }
}

fn keyword<T: FromStr + Default>(word: &str) -> T {
    word.parse().unwrap_or_default()
}

fn sides<T>(top: P, read: impl FnMut(P) -> T) -> Rect<T> {
    let [top, right, bottom, left] = top.sides().map(read);
    Rect {
        left,
        right,
        top,
        bottom,
    }
}
