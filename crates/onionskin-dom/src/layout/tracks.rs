//! A grid's tracks and areas in taffy's terms. Taffy's own parser knows no `calc()`.

use taffy::{
    GridTemplateArea, GridTemplateAreas, GridTemplateComponent, GridTemplateRepetition,
    MaxTrackSizingFunction, RepetitionCount, TrackSizingFunction,
};

use super::convert::Calcs;
use crate::css::{Property as P, Style, Value, function, split, unquote, words};

/// Tracks, and the names of the lines before, between and after them.
type Listed<T> = (Vec<T>, Vec<Vec<String>>);

fn listed<T>(text: &str, mut track: impl FnMut(&str) -> Option<T>) -> Option<Listed<T>> {
    let (mut tracks, mut names) = (Vec::new(), vec![Vec::new()]);
    for word in words(text) {
        if let Some(inside) = word.strip_prefix('[') {
            names.last_mut()?.extend(
                inside
                    .trim_end_matches(']')
                    .split_whitespace()
                    .map(String::from),
            );
        } else {
            tracks.push(track(word)?);
            names.push(Vec::new());
        }
    }
    (!tracks.is_empty()).then_some((tracks, names))
}

impl Calcs {
    fn breadth(&mut self, text: &str, style: &Style) -> Option<MaxTrackSizingFunction> {
        let length = style
            .amount(text)
            .and_then(|amount| self.length(&Value::Length(amount)));
        length.map(Into::into).or_else(|| text.parse().ok())
    }

    fn track(&mut self, word: &str, style: &Style) -> Option<TrackSizingFunction> {
        let ends = function(word)
            .filter(|(name, _)| name == "minmax")
            .map(|(_, inside)| split(inside, ","));
        let [min, max] = match ends.as_deref() {
            Some([min, max]) => [min.as_str(), max],
            _ => [word; 2],
        };
        Some(TrackSizingFunction {
            min: self.breadth(min, style)?.into(),
            max: self.breadth(max, style)?,
        })
    }

    fn template(
        &mut self,
        text: &str,
        style: &Style,
    ) -> Option<Listed<GridTemplateComponent<String>>> {
        if text == "none" {
            return Some(Listed::default());
        }
        listed(text, |word| {
            match function(word).filter(|(name, _)| name == "repeat") {
                None => self.track(word, style).map(GridTemplateComponent::Single),
                Some((_, inside)) => {
                    let (count, repeated) = inside.split_once(',')?;
                    let count = match count.trim() {
                        "auto-fit" => RepetitionCount::AutoFit,
                        "auto-fill" => RepetitionCount::AutoFill,
                        number => {
                            RepetitionCount::Count(number.parse().ok().filter(|&count| count > 0)?)
                        }
                    };
                    let (tracks, line_names) = listed(repeated, |word| self.track(word, style))?;
                    Some(GridTemplateComponent::Repeat(GridTemplateRepetition {
                        count,
                        tracks,
                        line_names,
                    }))
                }
            }
        })
    }

    /// Gives `grid` the tracks of `style`. A list that cannot be read is left out, as a browser leaves out one that is invalid.
    pub(super) fn add_grid(&mut self, grid: &mut taffy::Style, style: &Style) {
        let mut automatic = |property| {
            listed(style.word(property), |word| self.track(word, style))
                .unwrap_or_default()
                .0
        };
        (grid.grid_auto_rows, grid.grid_auto_columns) =
            (automatic(P::GridAutoRows), automatic(P::GridAutoColumns));
        let mut template = |property| {
            self.template(style.word(property), style)
                .unwrap_or_default()
        };
        (grid.grid_template_columns, grid.grid_template_column_names) =
            template(P::GridTemplateColumns);
        (grid.grid_template_rows, grid.grid_template_row_names) = template(P::GridTemplateRows);
        grid.grid_auto_flow = style.word(P::GridAutoFlow).parse().unwrap_or_default();
        grid.grid_template_areas = areas(style.word(P::GridTemplateAreas));
    }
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
