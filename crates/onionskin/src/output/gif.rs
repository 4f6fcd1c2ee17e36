//! Animated GIFs: on white, in at most 256 colours a frame, and at most 50 frames a second.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use gif::{DisposalMethod, Encoder, Extension, Frame, Repeat};
use tiny_skia::Pixmap;

use super::Pixel;
use super::mark::SIGNATURE_IN_GIF;
use super::patch::Patch;
use super::workers::Workers;

/// Browsers slow any shorter delay down to a tenth of a second.
const LEAST_HUNDREDTHS: f64 = 2.0;
/// The quantiser learns from one pixel in this many.
const SAMPLING: i32 = 10;

pub(super) struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    workers: Workers<Frame<'static>>,
    previous: Option<Arc<Pixmap>>,
    /// Hundredths of a second that rounding has left for later frames to make up.
    owed: f64,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, (width, height): (u32, u32)) -> io::Result<Self> {
        let side = |side| {
            u16::try_from(side).map_err(|_| io::Error::other("a GIF's sides end at 65,535 pixels"))
        };
        let mut encoder = Encoder::new(out, side(width)?, side(height)?, &[]).map_err(plain)?;
        encoder
            .write_raw_extension(Extension::Comment.into(), &[SIGNATURE_IN_GIF])
            .map_err(plain)?;
        encoder.set_repeat(Repeat::Infinite).map_err(plain)?;
        Ok(Self {
            encoder,
            workers: Workers::new(),
            previous: None,
            owed: 0.0,
        })
    }

    pub fn add(&mut self, picture: &Pixmap, seconds: f64) -> io::Result<()> {
        self.owed += (seconds * 100.0).max(LEAST_HUNDREDTHS);
        let delay = self.owed.round();
        self.owed -= delay;
        let current = Arc::new(on_white(picture));
        let previous = self.previous.replace(current.clone());
        let done = self.workers.push(picture, move || {
            encode(previous.as_deref(), &current, delay as u16)
        });
        done.map_or(Ok(()), |frame| {
            self.encoder
                .write_lzw_pre_encoded_frame(&frame)
                .map_err(plain)
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        while let Some(frame) = self.workers.pop() {
            self.encoder
                .write_lzw_pre_encoded_frame(&frame)
                .map_err(plain)?;
        }
        self.encoder.into_inner().map_err(plain)?.flush()
    }
}

fn on_white(picture: &Pixmap) -> Pixmap {
    let mut flat = picture.clone();
    for pixel in flat.data_mut().as_chunks_mut::<4>().0 {
        let uncovered = 255 - pixel[3];
        *pixel = pixel.map(|channel| channel.saturating_add(uncovered));
    }
    flat
}

fn encode(before: Option<&Pixmap>, after: &Pixmap, delay: u16) -> Frame<'static> {
    let patch = Patch::between(before, after);
    // The library keeps the colours exactly when they fit a palette, and quantises when they do not.
    let mut pixels = patch.pixels;
    drop_rare_colors(&mut pixels);
    let mut frame = Frame::from_rgba_speed(
        patch.width as u16,
        patch.height as u16,
        pixels.as_flattened_mut(),
        SAMPLING,
    );
    (frame.left, frame.top) = (patch.left as u16, patch.top as u16);
    (frame.delay, frame.dispose) = (delay, DisposalMethod::Keep);
    frame.make_lzw_pre_encoded();
    frame
}

/// Sprites with a little anti-aliased text have a few too many colours, and quantising would make
/// them all flicker. If the commonest 256 cover nearly everything, the rest become the nearest of those.
fn drop_rare_colors(pixels: &mut [Pixel]) {
    let mut counts = BTreeMap::<Pixel, usize>::new();
    for run in pixels.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut colors: Vec<_> = counts.into_iter().collect();
    colors.sort_by_key(|&(_, count)| Reverse(count));
    let Some((common, rare)) = colors.split_at_checked(256) else {
        return;
    };
    if rare.iter().map(|(_, count)| count).sum::<usize>() * 50 > pixels.len() {
        return;
    }
    let nearest = |color: Pixel| {
        let distance = |other: &Pixel| {
            (0..3)
                .map(|c| u32::from(color[c].abs_diff(other[c])).pow(2))
                .sum::<u32>()
        };
        common
            .iter()
            .map(|&(other, _)| other)
            .min_by_key(distance)
            .unwrap_or(color)
    };
    let stand_ins: BTreeMap<_, _> = rare
        .iter()
        .map(|&(color, _)| (color, nearest(color)))
        .collect();
    for run in pixels.chunk_by_mut(|a, b| a == b) {
        if let Some(&stand_in) = stand_ins.get(&run[0]) {
            run.fill(stand_in);
        }
    }
}

fn plain(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

#[test]
fn rare_colours_give_way_to_the_nearest_common_one() {
    let common: Vec<Pixel> = (0..512).map(|i| [(i / 2) as u8, 0, 0, 255]).collect();
    let mut pixels = [&common[..], &[[7, 3, 0, 255]]].concat();
    drop_rare_colors(&mut pixels);
    assert_eq!(pixels, [&common[..], &[[7, 0, 0, 255]]].concat());
}
