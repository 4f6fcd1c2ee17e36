//! The contact sheet: numbered thumbnails of frames spread over the run.

use std::path::{Path, PathBuf};

use tiny_skia::Pixmap;

use super::Sink;
use crate::run::{RunError, Selection, Shot};
use crate::{Context, Error, Image, SmoothingQuality};

const MOST_FRAMES: u32 = 48;
const LONGEST_SIDE: f64 = 256.0;
const GAP: f64 = 8.0;
const LABEL_HEIGHT: f64 = 18.0;
const LABEL_WIDTH: f64 = 48.0;

pub(super) struct ContactSheet {
    path: PathBuf,
    frames: Selection,
    thumbnails: Vec<(u32, Image)>,
}

impl ContactSheet {
    pub fn new(path: &Path, selection: &Selection) -> Self {
        Self {
            path: path.to_owned(),
            frames: selection.spread(MOST_FRAMES),
            thumbnails: Vec::new(),
        }
    }

    fn draw(&self) -> Result<Context, Error> {
        let largest = |side: fn(&Image) -> u32| {
            f64::from(
                self.thumbnails
                    .iter()
                    .map(|(_, image)| side(image))
                    .max()
                    .unwrap_or(0),
            )
        };
        let cell_width = largest(Image::width).max(LABEL_WIDTH) + GAP;
        let cell_height = largest(Image::height) + LABEL_HEIGHT + GAP;
        let count = self.thumbnails.len().max(1);
        let columns = (count - 1).isqrt() + 1;
        let width = columns as f64 * cell_width + GAP;
        let height = count.div_ceil(columns) as f64 * cell_height + GAP;

        let mut ctx = Context::new(width as u32, height as u32)?;
        ctx.set_fill_style("#20242b");
        ctx.fill_rect(0.0, 0.0, width, height);
        ctx.set_fill_style("#d5dae2");
        ctx.set_font("12px monospace");
        for (cell, (frame, image)) in self.thumbnails.iter().enumerate() {
            let x = GAP + (cell % columns) as f64 * cell_width;
            let y = GAP + (cell / columns) as f64 * cell_height + LABEL_HEIGHT;
            ctx.fill_text(&frame.to_string(), x, y - 5.0);
            ctx.draw_image(image, (x, y));
        }
        Ok(ctx)
    }

    fn failed(&self, error: Error) -> RunError {
        RunError::writing(&self.path)(std::io::Error::other(error))
    }
}

fn thumbnail(picture: &Pixmap) -> Result<Image, Error> {
    let scale = (LONGEST_SIDE / f64::from(picture.width().max(picture.height()))).min(1.0);
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (f64::from(side) * scale).round().max(1.0));
    let mut ctx = Context::new(width as u32, height as u32)?;
    ctx.set_fill_style("white");
    ctx.fill_rect(0.0, 0.0, width, height);
    ctx.set_image_smoothing_quality(SmoothingQuality::Medium);
    ctx.draw_image(
        &Context::from_pixmap(picture.clone())?,
        (0.0, 0.0, width, height),
    );
    Ok(ctx.to_image())
}

impl Sink for ContactSheet {
    fn add(&mut self, Shot { frame, picture, .. }: Shot<'_>) -> Result<(), RunError> {
        if self.frames.contains(frame) {
            let image = thumbnail(picture).map_err(|error| self.failed(error))?;
            self.thumbnails.push((frame, image));
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<(), RunError> {
        let sheet = self.draw().map_err(|error| self.failed(error))?;
        Ok(sheet.save_png(&self.path)?)
    }
}
