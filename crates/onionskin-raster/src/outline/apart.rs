//! Finds the polygons that touch no other, such as dashes and particles, which need no untangling.

use crate::Area;

/// The search gives up after this many comparisons for each box, on average.
const MOST_COMPARISONS: usize = 48;

/// Sets `touching` to whether each of `boxes` may overlap another. `order` is working memory.
pub(super) fn find_touching(boxes: &[Area], order: &mut Vec<u32>, touching: &mut Vec<bool>) {
    touching.clear();
    touching.resize(boxes.len(), false);
    order.clear();
    order.extend(0..boxes.len() as u32);
    order.sort_unstable_by_key(|&index| boxes[index as usize].top);
    let mut budget = MOST_COMPARISONS * boxes.len();
    for (place, &index) in order.iter().enumerate() {
        let own = boxes[index as usize];
        for &other in order[place + 1..]
            .iter()
            .take_while(|&&other| boxes[other as usize].top < own.bottom)
        {
            if !own.intersect(boxes[other as usize]).is_empty() {
                (touching[index as usize], touching[other as usize]) = (true, true);
            }
            if budget == 0 {
                return touching.fill(true);
            }
            budget -= 1;
        }
    }
}
