//! The rows of each table, and the builder that lays their draws out.

mod features;
mod frames;
mod headline;

use tiny_skia::Pixmap;

pub use crate::art::Alpha;
use crate::art::{self, Random};
use crate::{Op, Point, Shape, Source, State, Workload};
pub use features::{GROWN, features};
pub use frames::{moving, threaded};
pub use headline::{Placing, headline, images};

const CANVAS: [u32; 2] = [816, 624];
const BATCHES: usize = 8;
const NEW_ROUNDS: usize = 24;
const MOST_DRAWS: usize = 500;
/// Room for a draw to move in its slot: enough to meet every alignment of a 64-byte vector.
const JITTER: f64 = 16.0;
/// The least ratio to the fastest peer for a row with no target of its own.
pub const FLOOR: f64 = 0.7;

impl Workload {
    fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            target: FLOOR,
            size: CANVAS,
            state: State::default(),
            sheet: Pixmap::new(1, 1).expect("one pixel"),
            source: Source::Atlas,
            cells: Vec::new(),
            shapes: Vec::new(),
            texts: Vec::new(),
            file: Vec::new(),
            batches: Vec::new(),
            units: 0,
            rounds: 1,
        }
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Gives every round batches of its own, the first of which is to warm up with.
    fn always_new(self) -> Self {
        Self {
            rounds: NEW_ROUNDS,
            ..self
        }
    }

    fn target(self, target: f64) -> Self {
        Self { target, ..self }
    }

    fn art(mut self, cell: [u32; 2], alphas: &[Alpha]) -> Self {
        (self.sheet, self.cells) = art::sheet(cell, alphas);
        self
    }

    /// Makes batches of draws in random order and places, none of which overlaps another of
    /// its batch. `draw` is given the top left corner of a free area of size `extent`.
    fn spread<Ops: IntoIterator<Item = Op>>(
        mut self,
        extent: Point,
        mut draw: impl FnMut(Point, &mut Random) -> Ops,
    ) -> Self {
        let size = self.size.map(f64::from);
        let counts = [0, 1].map(|i| (size[i] / (extent[i] + JITTER)).floor().max(1.0));
        let pitch = [0, 1].map(|i| (size[i] / counts[i]).floor());
        let [columns, rows] = counts.map(|count| count as usize);
        let mut random = Random::new();
        let batches = if self.rounds > 1 {
            self.rounds * (BATCHES + 1)
        } else {
            BATCHES
        };
        for _ in 0..batches {
            let mut free: Vec<usize> = (0..columns * rows).collect();
            let mut batch = Vec::new();
            for _ in 0..free.len().min(MOST_DRAWS) {
                let slot = free.swap_remove(random.below(free.len()));
                let slot = [slot % columns, slot / columns].map(|index| index as f64);
                let corner =
                    [0, 1].map(|i| slot[i] * pitch[i] + random.unit() * (pitch[i] - extent[i]));
                batch.extend(draw(corner, &mut random));
            }
            self.batches.push(batch);
        }
        self.units = BATCHES * (columns * rows).min(MOST_DRAWS);
        self
    }

    /// Makes batches that each count as one unit.
    fn frames(
        mut self,
        count: usize,
        mut frame: impl FnMut(usize, &mut Random) -> Vec<Op>,
    ) -> Self {
        let mut random = Random::new();
        self.batches = (0..count).map(|index| frame(index, &mut random)).collect();
        self.units = count;
        self
    }

    /// Spreads `op` of one shape over fractional positions.
    fn shape(mut self, shape: Shape, extent: Point, op: fn(usize, Point) -> Op) -> Self {
        self.shapes = vec![shape];
        let [w, h] = extent;
        self.spread(extent, |[x, y], _| [op(0, [x + w / 2.0, y + h / 2.0])])
    }

    /// Spreads filled squares over whole pixels, with `margin` free all round.
    fn squares(self, side: f64, margin: f64) -> Self {
        self.spread([side + 2.0 * margin; 2], |corner, _| {
            let [x, y] = corner.map(|edge| edge.floor() + margin);
            [Op::FillRect([x, y, side, side])]
        })
    }

    /// Spreads the texts, one after another, over whole pixels.
    fn text(mut self, size: f64, texts: Vec<String>) -> Self {
        let width = texts[0].len() as f64 * size * 0.6;
        let mut order = (0..texts.len()).cycle();
        (self.state.font_size, self.texts) = (size, texts);
        self.spread([width, size * 1.3], |[x, y], _| {
            let text = order.next();
            text.map(|text| Op::Text(text, [x.floor(), (y + size).floor()]))
        })
    }
}

fn pixel(point: Point) -> [i32; 2] {
    point.map(|value| value as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spread_draws_stay_on_the_canvas_and_hide_none_of_their_batch() {
        for side in [8, 32, 128] {
            for batch in images("row", side, Alpha::Opaque, Placing::Whole).batches {
                let mut covered = vec![false; 816 * 624];
                for op in &batch {
                    let Op::Blit(_, [left, top]) = *op else {
                        panic!("{op:?} is not a blit");
                    };
                    for y in top..top + side as i32 {
                        covered[(y * 816 + left) as usize..][..side as usize].fill(true);
                    }
                }
                let area = covered.iter().filter(|&&pixel| pixel).count();
                assert_eq!(area, batch.len() * (side * side) as usize);
            }
        }
    }
}
