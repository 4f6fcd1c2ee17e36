//! A computed style in taffy's terms.

use std::str::FromStr;

use rustc_hash::FxHashMap;
use taffy::style_helpers::TaffyAuto;
use taffy::{
    CalcHandle, Dimension, GridAutoTracks, GridTemplateArea, GridTemplateAreas,
    GridTemplateComponent, GridTemplateTracks, LengthPercentage, LengthPercentageAuto, Line,
    Overflow, Point, Rect, Size, TextAlign,
};

use super::snap;
use crate::css::{Amount, Property as P, Style, Value, unquote, words};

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

    fn or_zero(&mut self, value: &Value) -> LengthPercentage {
        self.length(value).unwrap_or(LengthPercentage::length(0.0))
    }

    fn or_auto(&mut self, value: &Value) -> LengthPercentageAuto {
        match value.word() {
            "stretch" | "-webkit-fill-available" => LengthPercentageAuto::percent(1.0),
            _ => self
                .length(value)
                .map_or(LengthPercentageAuto::AUTO, Into::into),
        }
    }

    fn dimension(&mut self, value: &Value) -> Dimension {
        match value.word().trim_start_matches("-webkit-") {
            "min-content" => Dimension::min_content(),
            "max-content" => Dimension::max_content(),
            "fit-content" => Dimension::fit_content(),
            "stretch" | "fill-available" => Dimension::stretch(),
            "content" => Dimension::content(),
            _ => self.length(value).map_or(Dimension::AUTO, Into::into),
        }
    }

    /// Beside the style, whether all of its grid could be read.
    pub fn convert(&mut self, style: &Style) -> (taffy::Style, bool) {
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
        }
        let is_whole =
            !style.word(P::Display).ends_with("grid") || add_grid(&mut converted, style).is_some();
        (converted, is_whole)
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

/// Taffy reads only pixels and percentages. A bare zero gains its unit, and `min(100%, 300px)`,
/// the usual guard against a narrow window, is taken as its length.
fn for_taffy(tracks: &str) -> String {
    let word = |word: &str| match crate::css::function(word) {
        Some((name, inside)) if name == "min" && inside.contains("100%") => {
            inside.replace("100%", "").replace(',', "")
        }
        Some((name, inside)) => format!("{name}({})", for_taffy(inside)),
        None if word == "0" => "0px".to_owned(),
        None => word.to_owned(),
    };
    words(tracks)
        .into_iter()
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
}

fn add_grid(converted: &mut taffy::Style, style: &Style) -> Option<()> {
    let template = |property| match style.word(property) {
        "none" => Some((Vec::new(), Vec::new())),
        tracks => for_taffy(tracks).parse().ok().map(
            |it: GridTemplateTracks<String, GridTemplateComponent<String>>| {
                (it.tracks, it.line_names)
            },
        ),
    };
    let automatic = |property| {
        for_taffy(style.word(property))
            .parse()
            .ok()
            .map(|it: GridAutoTracks| it.0)
    };
    converted.grid_auto_flow = keyword(style.word(P::GridAutoFlow));
    converted.grid_template_areas = areas(style.word(P::GridTemplateAreas));
    (
        converted.grid_template_columns,
        converted.grid_template_column_names,
    ) = template(P::GridTemplateColumns)?;
    (
        converted.grid_template_rows,
        converted.grid_template_row_names,
    ) = template(P::GridTemplateRows)?;
    converted.grid_auto_rows = automatic(P::GridAutoRows)?;
    converted.grid_auto_columns = automatic(P::GridAutoColumns)?;
    Some(())
}

fn areas(text: &str) -> Option<GridTemplateAreas<String>> {
    let mut all = GridTemplateAreas {
        areas: Vec::new(),
        row_count: 0,
        column_count: 0,
    };
    for (names, row) in words(text).into_iter().zip(1..10_000) {
        for (name, column) in unquote(names)?.split_whitespace().zip(1..10_000) {
            (all.row_count, all.column_count) = (row, all.column_count.max(column));
            match all
                .areas
                .iter_mut()
                .find(|area: &&mut GridTemplateArea<String>| area.name == name)
            {
                _ if name.starts_with('.') => {}
                Some(area) => (area.row_end, area.column_end) = (row + 1, column + 1),
                None => all.areas.push(GridTemplateArea {
                    name: name.to_owned(),
                    row_start: row,
                    row_end: row + 1,
                    column_start: column,
                    column_end: column + 1,
                }),
            }
        }
    }
    Some(all)
}
