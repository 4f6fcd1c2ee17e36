//! The onion skin: what moves, from several frames at once, the earlier the fainter.

use std::path::{Path, PathBuf};

use tiny_skia::Pixmap;

use super::movie::OneSize;
use super::{Pixel, Sink, encode_png, write_file};
use crate::run::{RunError, Selection, Shot};

const MOST_FRAMES: u32 = 12;
/// The weight, out of 255, of the earliest frame and of the last but one. The last is solid.
const FAINTEST: usize = 56;
const STRONGEST: usize = 160;

pub(super) struct OnionSkin {
    path: PathBuf,
    frames: Selection,
    size: OneSize,
    pictures: Vec<Pixmap>,
}

impl OnionSkin {
    pub fn new(path: &Path, selection: &Selection) -> Self {
        Self {
            path: path.to_owned(),
            frames: selection.spread(MOST_FRAMES),
            size: OneSize::default(),
            pictures: Vec::new(),
        }
    }
}

/// Merges the values that one pixel takes. Its commonest value counts as the background, over which
/// the others are laid; a plain average would fade a moving sprite to nothing.
fn merge(history: &[Pixel]) -> Pixel {
    let times = |value: &&Pixel| history.iter().filter(|other| other == value).count();
    let last = history[history.len() - 1];
    if times(&&last) == history.len() {
        return last;
    }
    let background = *history.iter().max_by_key(times).unwrap_or(&last);
    if last != background {
        return last;
    }
    let ghosts = history
        .iter()
        .enumerate()
        .filter(|(_, value)| **value != background);
    ghosts.fold(background, |below, (age, ghost)| {
        let weight = FAINTEST + (STRONGEST - FAINTEST) * (age + 1) / (history.len() - 1);
        std::array::from_fn(|c| {
            ((usize::from(ghost[c]) * weight + usize::from(below[c]) * (255 - weight)) / 255) as u8
        })
    })
}

impl Sink for OnionSkin {
    fn add(&mut self, Shot { frame, picture, .. }: Shot<'_>) -> Result<(), RunError> {
        if self.frames.contains(frame) {
            self.size.check(frame, picture)?;
            self.pictures.push(picture.clone());
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<(), RunError> {
        let Some(mut merged) = self.pictures.last().cloned() else {
            return Ok(());
        };
        let mut history = Vec::new();
        for (index, pixel) in merged.data_mut().as_chunks_mut().0.iter_mut().enumerate() {
            history.clear();
            history.extend(
                self.pictures
                    .iter()
                    .map(|picture| picture.data().as_chunks().0[index]),
            );
            *pixel = merge(&history);
        }
        write_file(&self.path, &encode_png(&merged))
    }
}
