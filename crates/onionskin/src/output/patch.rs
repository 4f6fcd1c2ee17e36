//! The part of a frame that differs from the frame before, which is all that an animated file stores.

use onionskin_canvas::internal::straight_pixels;
use tiny_skia::{IntRect, Pixmap};

use super::Pixel;
use crate::Area;

/// The smallest rectangle round the changed pixels, with straight alpha. Never empty.
pub(super) struct Patch {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<Pixel>,
    /// Which of `pixels` differ from the frame before.
    pub changed: Vec<bool>,
}

impl Patch {
    /// What turns `before` into `after`, which has the same size. With no `before`, all of `after`.
    pub fn between(before: Option<&Pixmap>, after: &Pixmap) -> Self {
        let Some(before) = before else {
            let pixels = straight_pixels(after).into_owned();
            let changed = vec![true; pixels.len()];
            return Self {
                left: 0,
                top: 0,
                width: after.width(),
                height: after.height(),
                pixels,
                changed,
            };
        };
        let area = changed_area(before, after);
        let crop = |picture: &Pixmap| {
            picture
                .clone_rect(area)
                .expect("the area lies inside both pictures")
        };
        let (before, after) = (crop(before), crop(after));
        Self {
            left: area.x() as u32,
            top: area.y() as u32,
            width: area.width(),
            height: area.height(),
            pixels: straight_pixels(&after).into_owned(),
            changed: before
                .pixels()
                .iter()
                .zip(after.pixels())
                .map(|(old, new)| old != new)
                .collect(),
        }
    }

    /// The pixels with the unchanged ones made clear, to be blended over the frame before.
    /// `None` if that would not give the frame exactly.
    pub fn overlay(&self) -> Option<Vec<Pixel>> {
        let keep = |(&pixel, &changed): (&Pixel, &bool)| {
            if changed {
                (pixel[3] == 255).then_some(pixel)
            } else {
                Some([0; 4])
            }
        };
        self.pixels.iter().zip(&self.changed).map(keep).collect()
    }
}

/// The last frame, kept up to date by copying only what may have changed.
#[derive(Default)]
pub(super) struct Previous(Option<Pixmap>);

impl Previous {
    /// Moves on to `picture`, which is as the last one outside `changed`. Gives the work of making its
    /// patch, which holds only that part of each.
    pub fn step(
        &mut self,
        picture: &Pixmap,
        changed: Area,
    ) -> impl FnOnce() -> Patch + Send + use<> {
        let area = if changed.is_empty() {
            Area::of_size(1, 1)
        } else {
            changed
        };
        let crop = |picture: &Pixmap, area: Area| {
            let rectangle = IntRect::from_ltrb(area.left, area.top, area.right, area.bottom);
            rectangle
                .and_then(|it| picture.clone_rect(it))
                .expect("the area lies inside the picture")
        };
        let (before, after, corner) = match &mut self.0 {
            None => (None, self.0.insert(picture.clone()).clone(), [0, 0]),
            Some(last) => {
                let (before, after, stride) =
                    (crop(last, area), crop(picture, area), last.width() as usize);
                let rows = last.pixels_mut().chunks_mut(stride).skip(area.top as usize);
                for (row, new) in rows.zip(after.pixels().chunks(area.width())) {
                    row[area.left as usize..][..new.len()].copy_from_slice(new);
                }
                (Some(before), after, [area.left as u32, area.top as u32])
            }
        };
        let first_pixel = crop(picture, Area::of_size(1, 1));
        move || {
            // Where no pixel changed, the file must not depend on which cells were painted.
            if before.as_ref() == Some(&after) {
                return Patch::between(Some(&first_pixel), &first_pixel);
            }
            let mut patch = Patch::between(before.as_ref(), &after);
            (patch.left, patch.top) = (patch.left + corner[0], patch.top + corner[1]);
            patch
        }
    }
}

/// The top left pixel stands for no change, as neither format has empty frames.
fn changed_area(before: &Pixmap, after: &Pixmap) -> IntRect {
    let width = after.width() as usize;
    let rows = before
        .data()
        .as_chunks::<4>()
        .0
        .chunks(width)
        .zip(after.data().as_chunks().0.chunks(width));
    let spans = rows
        .enumerate()
        .filter(|(_, (old, new))| old != new)
        .filter_map(|(y, (old, new))| {
            let differs = |x: &usize| old[*x] != new[*x];
            Some([
                (0..width).find(differs)?,
                y,
                (0..width).rfind(differs)? + 1,
                y + 1,
            ])
        });
    let bounds = spans.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]]);
    let [left, top, right, bottom] = bounds.unwrap_or([0, 0, 1, 1]).map(|edge| edge as i32);
    IntRect::from_ltrb(left, top, right, bottom).expect("the bounds hold a pixel")
}
