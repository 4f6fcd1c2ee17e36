//! The widths of a table's columns and the heights of its rows.

use std::ops::Range;

use taffy::{
    AvailableSpace, Baselines, Layout, LayoutInput, LayoutOutput, LayoutPartialTree,
    OofPositioningArea, Point, RequestedAxis, RunMode, Size, SizingMode,
};

use super::Table;
use crate::css::{Amount, Property as P};
use crate::layout::Key;
use crate::layout::engine::{Engine, laying_out, measuring};

#[derive(Clone, Copy, Default)]
struct Column {
    least: f32,
    most: f32,
    is_fixed: bool,
    share: f32,
}

/// Adds `extra` to `lengths` in proportion to `weights`, or evenly if those are all zero.
fn spread(lengths: &mut [f32], extra: f32, weights: &[f32]) {
    let total: f32 = weights.iter().sum();
    for (length, weight) in lengths.iter_mut().zip(weights) {
        *length += extra.max(0.0)
            * if total > 0.0 {
                weight / total
            } else {
                1.0 / weights.len() as f32
            };
    }
}

/// Shares out `whole` as CSS Tables says: first to percentages, then to lengths, then to the rest.
fn column_widths(columns: &[Column], whole: f32) -> Vec<f32> {
    let at_stage = |stage: u8| {
        let width = |column: &Column| match stage {
            1.. if column.share > 0.0 => column.least.max(column.share * whole),
            2 if column.is_fixed => column.most,
            3 => column.most,
            _ => column.least,
        };
        columns.iter().map(width).collect::<Vec<_>>()
    };
    let mut widths = at_stage(0);
    for next in (1..4).map(at_stage) {
        if next.iter().sum::<f32>() >= whole {
            let growth: Vec<_> = next
                .iter()
                .zip(&widths)
                .map(|(next, width)| next - width)
                .collect();
            let extra = whole - widths.iter().sum::<f32>();
            spread(&mut widths, extra, &growth);
            return widths;
        }
        widths = next;
    }
    let rank = |column: &Column| {
        if column.share > 0.0 {
            2
        } else {
            u8::from(column.is_fixed)
        }
    };
    let taker = columns.iter().map(rank).min();
    let weights: Vec<_> = columns
        .iter()
        .zip(&widths)
        .map(|(column, width)| {
            if Some(rank(column)) == taker {
                width.max(1e-6)
            } else {
                0.0
            }
        })
        .collect();
    let extra = whole - widths.iter().sum::<f32>();
    spread(&mut widths, extra, &weights);
    widths
}

impl Engine<'_> {
    fn columns(&mut self, table: &Table, is_fixed_layout: bool) -> Vec<Column> {
        let mut columns = vec![Column::default(); table.free_from.len()];
        let mut cells: Vec<_> = table
            .cells
            .iter()
            .filter(|cell| !is_fixed_layout || cell.rows.start == 0)
            .collect();
        cells.sort_by_key(|cell| cell.columns.len());
        for (strip, spanned) in table.strips.iter().rev() {
            for column in columns.iter_mut().take(spanned.end).skip(spanned.start) {
                match self.boxes[*strip].style[P::Width].length() {
                    Some(&Amount::Sum(most, None)) => {
                        *column = Column {
                            least: if is_fixed_layout { most } else { 0.0 },
                            most,
                            is_fixed: true,
                            share: 0.0,
                        }
                    }
                    Some(&Amount::Sum(_, Some(share))) => column.share = share,
                    _ => {}
                }
            }
        }
        for cell in cells {
            let [least, mut most] =
                [AvailableSpace::MinContent, AvailableSpace::MaxContent].map(|room| {
                    let request = LayoutInput {
                        sizing_mode: SizingMode::ContentSize,
                        ..measuring(Size::NONE, room)
                    };
                    if is_fixed_layout {
                        0.0
                    } else {
                        self.compute(cell.key, request, None).size.width
                    }
                });
            let bounds = self.bounds(cell.key, &measuring(Size::NONE, AvailableSpace::MaxContent));
            let asked = bounds.size[0].map(|width| width + bounds.edges[0]);
            most = asked.unwrap_or(most).max(least);
            if let [column] = &mut columns[cell.columns.clone()] {
                column.least = column.least.max(if is_fixed_layout { most } else { least });
                column.most = match (column.is_fixed, asked.is_some()) {
                    (true, false) => column.most,
                    (false, true) => most,
                    _ => column.most.max(most),
                }
                .max(column.least);
                column.is_fixed |= asked.is_some();
                if let Some(&Amount::Sum(_, Some(share))) =
                    self.boxes[cell.key].style[P::Width].length()
                {
                    column.share = column.share.max(share);
                }
                continue;
            }
            let (spanned, gaps) = (
                &mut columns[cell.columns.clone()],
                table.spacing[0] * (cell.columns.len() - 1) as f32,
            );
            let (leasts, mosts) = (
                column_widths(spanned, least - gaps),
                column_widths(spanned, most - gaps),
            );
            for ((column, least), most) in spanned.iter_mut().zip(leasts).zip(mosts) {
                (column.least, column.most) = (least, column.most.max(most));
            }
        }
        columns
    }

    pub fn table(&mut self, key: Key, table: &Table, inputs: LayoutInput) -> LayoutOutput {
        let (bounds, frame) = (
            self.bounds(key, &inputs),
            self.frame(key, inputs.parent_size.width),
        );
        let columns = self.columns(
            table,
            bounds.size[0].is_some() && self.boxes[key].style.is(P::TableLayout, "fixed"),
        );
        let gaps = [
            table.spacing[0] * (columns.len() + 1) as f32,
            table.spacing[1] * (table.rows + 1) as f32,
        ];
        let total = |width: fn(&Column) -> f32| columns.iter().map(width).sum::<f32>();
        let (least, shared) = (
            total(|it| it.least) + gaps[0],
            total(|it| it.share).min(1.0),
        );
        let unshared = total(|it| if it.share > 0.0 { 0.0 } else { it.most });
        let for_shares = columns
            .iter()
            .filter(|it| it.share > 0.0)
            .map(|it| it.most / it.share)
            .fold(unshared / (1.0 - shared).max(1e-4), f32::max);
        let most = total(|it| it.most).max(for_shares) + gaps[0];
        let width = bounds.size[0]
            .unwrap_or_else(|| {
                bounds.clamp(
                    0,
                    match inputs.available_space.width {
                        AvailableSpace::MinContent => least,
                        AvailableSpace::MaxContent => most,
                        AvailableSpace::Definite(room) => most.min(room - bounds.edges[0]),
                    },
                )
            })
            .max(least);
        if inputs.run_mode == RunMode::ComputeSize && inputs.axis == RequestedAxis::Horizontal {
            return LayoutOutput::from_outer_size(Size {
                width: width + bounds.edges[0],
                height: 0.0,
            });
        }
        let lengths = [column_widths(&columns, width - gaps[0]), Vec::new()];
        let span = |lengths: &[f32], range: &Range<usize>, axis: usize| {
            let spanned = &lengths[range.start.min(lengths.len())..range.end.min(lengths.len())];
            spanned.iter().sum::<f32>()
                + table.spacing[axis] * spanned.len().saturating_sub(1) as f32
        };
        let [widths, mut heights] = lengths;
        heights.resize(table.rows, 0.0);
        let parent = Size {
            width: Some(width),
            height: None,
        };
        let mut needs: Vec<_> = table
            .bands
            .iter()
            .map(|(band, rows)| {
                (
                    rows.clone(),
                    self.boxes[*band]
                        .style
                        .length(P::Height, bounds.size[1].unwrap_or(0.0)),
                )
            })
            .collect();
        for cell in &table.cells {
            let known = Size {
                width: Some(span(&widths, &cell.columns, 0)),
                height: None,
            };
            let request = LayoutInput {
                run_mode: RunMode::ComputeSize,
                ..laying_out(known, parent, width.into())
            };
            let own = self.bounds(cell.key, &request);
            let content = self
                .compute(
                    cell.key,
                    LayoutInput {
                        sizing_mode: SizingMode::ContentSize,
                        ..request
                    },
                    None,
                )
                .size
                .height;
            needs.push((
                cell.rows.start..cell.rows.end.min(table.rows),
                content.max(own.size[1].map_or(0.0, |height| height + own.edges[1])),
            ));
        }
        needs.push((
            0..table.rows,
            bounds.clamp(1, bounds.size[1].unwrap_or(0.0)) - 2.0 * table.spacing[1],
        ));
        needs.sort_by_key(|(rows, _)| rows.len());
        for (rows, height) in needs {
            let (extra, weights) = (
                height - span(&heights, &rows, 1),
                heights[rows.clone()].to_vec(),
            );
            spread(&mut heights[rows], extra, &weights);
        }
        let size = Size {
            width: width + bounds.edges[0],
            height: heights.iter().sum::<f32>() + gaps[1] + bounds.edges[1],
        };
        let mut output = LayoutOutput::from_outer_size(size);
        if inputs.run_mode == RunMode::ComputeSize {
            return output;
        }
        let starts = |lengths: &[f32], first: f32, gap: f32| {
            let later = lengths.iter().scan(first + gap, |at, length| {
                Some(*at + length + gap).inspect(|next| *at = *next)
            });
            [first + gap].into_iter().chain(later).collect::<Vec<_>>()
        };
        let corner = frame.border + frame.padding;
        let (lefts, tops) = (
            starts(&widths, corner.left, table.spacing[0]),
            starts(&heights, corner.top, table.spacing[1]),
        );
        let area = |columns: &Range<usize>, rows: &Range<usize>| {
            (
                Point {
                    x: lefts[columns.start],
                    y: tops[rows.start],
                },
                Size {
                    width: span(&widths, columns, 0),
                    height: span(&heights, rows, 1),
                },
            )
        };
        let bands = table
            .bands
            .iter()
            .map(|(band, rows)| (band, 0..columns.len(), rows.clone()));
        let strips = table.strips.iter().map(|(strip, spanned)| {
            (
                strip,
                spanned.start.min(columns.len())..spanned.end,
                0..table.rows,
            )
        });
        for (band, columns, rows) in bands.chain(strips) {
            let (location, size) = area(&columns, &rows);
            self.set_unrounded_layout(
                (*band).into(),
                &Layout {
                    location,
                    size,
                    ..Layout::new()
                },
            );
        }
        for cell in &table.cells {
            let (location, size) = area(&cell.columns, &cell.rows);
            let mut inner = self.compute(
                cell.key,
                laying_out(size.map(Some), parent, size.width.into()),
                None,
            );
            self.set_unrounded_layout(
                cell.key.into(),
                &Layout {
                    location,
                    size,
                    ..self.frame(cell.key, parent.width)
                },
            );
            inner.oof_candidates.translate(location);
            output.oof_candidates.append(&mut inner.oof_candidates);
            output.baselines = Baselines::from_first(output.baselines.first.or(Some(
                location.y + inner.baselines.first.unwrap_or(size.height),
            )));
        }
        output.oof_positioning_area = Some(OofPositioningArea {
            size: size - frame.border.sum_axes(),
            offset: Point {
                x: frame.border.left,
                y: frame.border.top,
            },
        });
        output
    }
}
