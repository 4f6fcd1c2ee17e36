//! Decides when comparing is worth its cost. It is not for a scroller, or a canvas that is never covered.

use super::Work;
use crate::cells::Grid;
use crate::{DrawList, Remembering};

/// Comparing may waste one part in this many of the work of painting.
const ALLOWANCE: i64 = 50;

/// What comparing has saved can pay for this many lists in which it saves nothing.
const PATIENCE: i64 = 8;

/// A small canvas with a few draws is always compared: it is likely a sprite, and whatever draws it
/// can then tell that it is the same as last time.
const FEW_CELLS: usize = 64;
const FEW_DRAWS: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Thrift {
    /// What comparing has saved and been allowed, less what it has cost.
    credit: i64,
    /// How many lists have been compared since it last rested. The first can match nothing.
    streak: u32,
}

impl Thrift {
    #[inline]
    pub fn wants(&self, remembering: Remembering, grid: Grid, list: &DrawList) -> bool {
        match remembering {
            Remembering::Never => false,
            Remembering::Always => true,
            Remembering::WhenItPays => {
                self.credit >= 0
                    || self.streak == 1
                    || grid.len() <= FEW_CELLS && list.draws.len() <= FEW_DRAWS
            }
        }
    }

    /// Notes that comparing, at `cost`, brought a list's work down from `all` to `left`.
    pub fn compared(&mut self, cost: Work, all: Work, left: Work) {
        let [cost, all, left] = [cost, all, left].map(|work| work as i64);
        let credit = self.credit + (all - left) + all / ALLOWANCE - cost;
        self.credit = credit.clamp(-2 * cost, PATIENCE * cost);
        self.streak = self.streak.saturating_add(1);
    }

    /// Notes that a list of this much work was not compared.
    #[inline]
    pub fn rested(&mut self, work: Work) {
        self.credit = (self.credit + work as i64 / ALLOWANCE).min(0);
        self.streak = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Area;

    /// How many of `lists` are compared, at a fifth of their work, if each that follows another
    /// leaves `left` of 1,000.
    fn compared(thrift: &mut Thrift, lists: usize, left: Work) -> usize {
        let (grid, list) = (Grid::new(Area::of_size(800, 600)), DrawList::default());
        let mut step = || {
            let wanted = thrift.wants(Remembering::WhenItPays, grid, &list);
            match wanted {
                true => thrift.compared(200, 1000, if thrift.streak == 0 { 1000 } else { left }),
                false => thrift.rested(1000),
            }
            wanted
        };
        (0..lists).filter(|_| step()).count()
    }

    #[test]
    fn comparing_rests_while_everything_moves_and_returns_when_it_stops() {
        let mut thrift = Thrift::default();
        assert_eq!(compared(&mut thrift, 100, 100), 100);
        assert!(compared(&mut thrift, 1000, 1000) <= 110);
        assert!(compared(&mut thrift, 100, 100) >= 80);
    }
}
