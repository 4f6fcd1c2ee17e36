//! Aseprite's slices: named rectangles of a sprite, which may have a pivot.

use super::{Frame, Json, Sprite};

/// A slice as it is from one frame until its next key.
struct Key {
    frame: usize,
    /// The x, y, width and height, in the untrimmed frame.
    bounds: [f64; 4],
    /// From the corner of the bounds.
    pivot: Option<[f64; 2]>,
}

fn keys(slice: &Json) -> impl Iterator<Item = Key> {
    slice.get("keys").values().filter_map(|key| {
        Some(Key {
            frame: key.get("frame").whole()? as usize,
            bounds: key.get("bounds").each(["x", "y", "w", "h"], Json::number)?,
            pivot: key.get("pivot").each(["x", "y"], Json::number),
        })
    })
}

/// Takes pivots from the first slice that has any.
pub(super) fn set_pivots(frames: &mut [Frame<'_>], slices: &Json) {
    let pivot = |key: Key| {
        let ([x, y], [left, top, ..]) = (key.pivot?, key.bounds);
        Some((key.frame, [left + x, top + y]))
    };
    let mut slices = slices
        .values()
        .map(|it| keys(it).filter_map(pivot).collect());
    let pivots: Vec<_> = (slices.find(|it: &Vec<_>| !it.is_empty())).unwrap_or_default();
    for (index, Frame { sprite, .. }) in frames.iter_mut().enumerate() {
        let begun = &pivots[..pivots.partition_point(|&(from, _)| from <= index)];
        sprite.pivot = begun.last().map(|&(_, pivot)| pivot).or(sprite.pivot);
    }
}

/// Each slice by its name, cut from the frame of its first key.
pub(super) fn regions(
    frames: &[Frame<'_>],
    slices: &Json,
) -> impl Iterator<Item = (String, Sprite)> {
    slices.values().filter_map(|slice| {
        let key = keys(slice).next()?;
        let part = cut(frames.get(key.frame)?.sprite, &key);
        Some((slice.get("name").text()?.to_owned(), part))
    })
}

/// The bounds may reach past the frame's pixels, and then the part counts as trimmed.
fn cut(frame: Sprite, key: &Key) -> Sprite {
    let mut part = Sprite {
        pivot: key.pivot,
        ..frame
    };
    for axis in 0..2 {
        let (start, side) = (key.bounds[axis], key.bounds[axis + 2]);
        let pixels = f64::from(frame.trimmed[axis]);
        let first = start.max(pixels);
        let end = (start + side).min(pixels + f64::from(frame.stored[axis + 2]));
        part.stored[axis] = frame.stored[axis].saturating_add((first - pixels) as u32);
        part.stored[axis + 2] = (end - first) as u32;
        (part.trimmed[axis], part.size[axis]) = ((first - start) as u32, side as u32);
    }
    part
}
