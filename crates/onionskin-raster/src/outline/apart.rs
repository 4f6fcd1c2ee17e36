//! Finds the polygons that touch no other, such as dashes and particles, which need no untangling.

use crate::Area;

/// The search gives up after this many comparisons for each box, on average.
const MOST_COMPARISONS: usize = 48;

/// Working memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Apart {
    /// Each box's top and index, from the highest.
    order: Vec<i64>,
    /// Their tops, lefts and rights in that order, and whether each has met another.
    columns: [Vec<i32>; 4],
    touching: Vec<bool>,
}

impl Apart {
    /// Whether each of `boxes`, none of which is empty, may overlap another.
    pub fn touching(&mut self, boxes: &[Area]) -> &[bool] {
        self.touching.clear();
        self.touching.resize(boxes.len(), boxes.len() > 1);
        if boxes.len() > 1 {
            self.clear_the_lonely(boxes);
        }
        &self.touching
    }

    fn clear_the_lonely(&mut self, boxes: &[Area]) {
        self.order.clear();
        let keys = (0..)
            .zip(boxes)
            .map(|(index, own)| i64::from(own.top) << 32 | index);
        self.order.extend(keys);
        self.order.sort_unstable();
        let sorted = || self.order.iter().map(|&key| boxes[key as u32 as usize]);
        self.columns.iter_mut().for_each(Vec::clear);
        let [tops, lefts, rights, met] = &mut self.columns;
        tops.extend(sorted().map(|own| own.top));
        lefts.extend(sorted().map(|own| own.left));
        rights.extend(sorted().map(|own| own.right));
        met.resize(boxes.len(), 0);
        let (mut budget, mut end) = (MOST_COMPARISONS * boxes.len(), 0);
        for (place, own) in sorted().enumerate() {
            // Boxes tend to be alike, so those level with this end near where the last one's did.
            end = end.max(place + 1);
            while tops[end - 1] >= own.bottom {
                end -= 1;
            }
            end += tops[end..]
                .iter()
                .take_while(|&&top| top < own.bottom)
                .count();
            let level = place + 1..end;
            let Some(left) = budget.checked_sub(level.len()) else {
                return;
            };
            let (sides, mut any) = (lefts[level.clone()].iter().zip(&rights[level.clone()]), 0);
            for ((&left, &right), met) in sides.zip(&mut met[level]) {
                let overlaps = i32::from((left < own.right) & (right > own.left));
                (*met, any) = (*met | overlaps, any | overlaps);
            }
            (met[place], budget) = (met[place] | any, left);
        }
        for (&key, &met) in self.order.iter().zip(&*met) {
            self.touching[key as u32 as usize] = met != 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_touches_if_any_other_overlaps_it() {
        let mut apart = Apart::default();
        for count in 0..40 {
            let place = |n: i32| Area::of_size(3 + n as u32 % 5, 1 + n as u32 * 7 % 23);
            let boxes: Vec<_> = (0..count)
                .map(|n| place(n).moved(n * 37 % 61, n * n % 53))
                .collect();
            let meets = |own: &Area| {
                boxes
                    .iter()
                    .filter(|it| !it.intersect(*own).is_empty())
                    .count()
                    > 1
            };
            assert_eq!(
                apart.touching(&boxes),
                boxes.iter().map(meets).collect::<Vec<_>>()
            );
        }
    }
}
