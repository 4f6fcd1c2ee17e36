//! Tables: cells in rows and columns that take their sizes from them.

mod size;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::build::{Builder, Child};
use super::{Guess, Key, Kind, LayoutBox};
use crate::css::{Property as P, Style};

struct Cell {
    key: Key,
    columns: Range<usize>,
    rows: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Table {
    cells: Vec<Cell>,
    /// The boxes of rows and of groups of them.
    bands: Vec<(Key, Range<usize>)>,
    /// Those of `<col>` and `<colgroup>`.
    strips: Vec<(Key, Range<usize>)>,
    rows: usize,
    /// For each column, the first row that no cell above reaches into.
    free_from: Vec<usize>,
    spacing: [f32; 2],
    guess: Option<Guess>,
}

fn display(child: &Child) -> &str {
    match child {
        Child::Styled(_, style) => style.word(P::Display),
        Child::Text(_, text, _) if text.trim_ascii().is_empty() => "none",
        Child::Text(..) => "inline",
    }
}

impl Builder<'_> {
    /// Without any, a table is only a block that fits its content.
    pub(super) fn has_rows(children: &[Child]) -> bool {
        children
            .iter()
            .any(|child| display(child).starts_with("table-"))
    }

    pub(super) fn table(&mut self, key: Key, mut new: LayoutBox, mut children: Vec<Child>) -> Key {
        let mut table = Table::default();
        children.sort_by_key(|child| {
            [
                "table-caption",
                "table-header-group",
                "",
                "table-footer-group",
            ]
            .iter()
            .position(|&it| it == display(child))
            .unwrap_or(2)
        });
        self.add_rows(&mut table, &children);
        if new.style.is(P::BorderCollapse, "collapse") {
            self.collapse_borders(&table, &mut new);
            new.taffy.padding = taffy::Rect::zero();
        } else {
            let mut lengths = new
                .style
                .word(P::BorderSpacing)
                .split(' ')
                .map(|length| length.trim_end_matches("px").parse().unwrap_or(0.0));
            let across = lengths.next().unwrap_or(0.0);
            table.spacing = [across, lengths.next().unwrap_or(across)];
        }
        let children = table
            .bands
            .iter()
            .chain(&table.strips)
            .map(|band| band.0)
            .chain(table.cells.iter().map(|cell| cell.key))
            .collect();
        (new.taffy.item_is_table, new.taffy.display) = (true, taffy::Display::FlowRoot);
        new.guess = new.guess.or(table.guess);
        new.kind = Kind::Table(Rc::new(table));
        self.store(key, new, children)
    }

    fn span(&self, key: Key, attribute: &str) -> usize {
        let asked = self.tree[key.node()]
            .element()
            .and_then(|element| element.number(attribute));
        asked.map_or(1, |span| (span as usize).clamp(1, 1000))
    }

    fn add_strip(&mut self, table: &mut Table, key: Key, style: &Rc<Style>) {
        let end = |table: &Table| table.strips.last().map_or(0, |strip| strip.1.end);
        let first = end(table);
        for child in self.children(key, style).iter().filter(|child| {
            style.is(P::Display, "table-column-group") && display(child) == "table-column"
        }) {
            if let Child::Styled(key, style) = child {
                self.add_strip(table, *key, style);
            }
        }
        let last = if end(table) > first {
            end(table)
        } else {
            first + self.span(key, "span")
        };
        let strip = self.styled(key, Kind::Rows, style);
        table
            .strips
            .push((self.store(key, strip, Vec::new()), first..last));
    }

    /// Where borders meet the widest wins, and the box on each side has half of it.
    fn collapse_borders(&mut self, table: &Table, whole: &mut LayoutBox) {
        let (columns, rows) = (0..table.free_from.len(), 0..table.rows);
        // The stretches of line on each side: whether it is upright, which line, and where along it.
        let sides = |columns: &Range<usize>, rows: &Range<usize>| {
            let lines = [
                (false, rows.start, columns),
                (true, columns.end, rows),
                (false, rows.end.min(table.rows), columns),
                (true, columns.start, rows),
            ];
            lines.map(|(is_upright, line, along)| {
                along.clone().map(move |at| (is_upright, line, at))
            })
        };
        let cells = table
            .cells
            .iter()
            .map(|cell| (&self.boxes[cell.key].style, &cell.columns, &cell.rows));
        let bands = table
            .bands
            .iter()
            .map(|(key, rows)| (&self.boxes[*key].style, &columns, rows));
        let mut widths = FxHashMap::default();
        for (style, columns, rows) in cells.chain(bands).chain([(&whole.style, &columns, &rows)]) {
            for (side, border) in sides(columns, rows)
                .into_iter()
                .zip(P::BorderTopWidth.sides())
            {
                for stretch in side {
                    let width = widths.entry(stretch).or_insert(0.0);
                    *width = style.length(border, 0.0).max(*width);
                }
            }
        }
        let halves = |columns, rows| {
            let widest = sides(columns, rows)
                .map(|side| side.map(|stretch| widths[&stretch]).fold(0.0, f32::max));
            let [top, right, bottom, left] =
                widest.map(|width| taffy::LengthPercentage::length(width / 2.0));
            taffy::Rect {
                left,
                right,
                top,
                bottom,
            }
        };
        whole.taffy.border = halves(&columns, &rows);
        for cell in &table.cells {
            let it = &mut self.boxes[cell.key];
            it.taffy.border = halves(&cell.columns, &cell.rows);
            it.cache.clear();
        }
    }

    fn add_rows(&mut self, table: &mut Table, children: &[Child]) {
        let mut column = 0;
        for child in children.iter().filter(|child| display(child) != "none") {
            let Child::Styled(key, style) = child else {
                table.guess = Some(Guess::contents("text that is loose in a table"));
                continue;
            };
            match display(child) {
                "table-column" | "table-column-group" => self.add_strip(table, *key, style),
                kind @ ("table-row" | "table-row-group" | "table-header-group"
                | "table-footer-group") => {
                    table.rows += usize::from(std::mem::take(&mut column) > 0);
                    let (first, inner) = (table.rows, self.children(*key, style));
                    super::deeper(|| self.add_rows(table, &inner));
                    table.rows = table.rows.max(first + usize::from(kind == "table-row"));
                    let band = self.styled(*key, Kind::Rows, style);
                    table
                        .bands
                        .push((self.store(*key, band, Vec::new()), first..table.rows));
                }
                kind => {
                    if kind != "table-cell" {
                        table.guess = Some(Guess::contents(
                            "a table's caption, or a box that is loose in one",
                        ));
                    }
                    let span = |name| self.span(*key, name);
                    column += table
                        .free_from
                        .iter()
                        .skip(column)
                        .take_while(|&&row| row > table.rows)
                        .count();
                    let (columns, rows) = (
                        column..column + span("colspan"),
                        table.rows..table.rows + span("rowspan"),
                    );
                    table
                        .free_from
                        .resize(table.free_from.len().max(columns.end), 0);
                    table.free_from[columns.clone()].fill(rows.end);
                    column = columns.end;
                    table.cells.push(Cell {
                        key: self.boxed(*key, style),
                        columns,
                        rows,
                    });
                }
            }
        }
        table.rows += usize::from(column > 0);
    }
}
