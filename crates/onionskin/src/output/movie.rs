//! The forms that put every frame into one stream: APNG, GIF and raw pixels.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use onionskin_canvas::internal::{Draft, straight_pixels};
use tiny_skia::Pixmap;

use super::Sink;
use super::apng::ApngWriter;
use crate::run::{RunError, Selection, Settings, Shot};

type Out = BufWriter<File>;

/// An animated file format.
pub(super) trait Codec: Sized {
    fn begin(out: Out, size: (u32, u32), frames: u32) -> io::Result<Self>;
    fn add_frame(&mut self, shot: Shot<'_>, seconds: f64) -> io::Result<()>;
    fn end(self) -> io::Result<()>;
}

pub(super) type Apng = ApngWriter<Out>;

impl Codec for Apng {
    fn begin(out: Out, size: (u32, u32), frames: u32) -> io::Result<Self> {
        Self::new(out, size, frames)
    }

    fn add_frame(&mut self, shot: Shot<'_>, seconds: f64) -> io::Result<()> {
        self.add(shot.picture, shot.changed, seconds)
    }

    fn end(self) -> io::Result<()> {
        self.finish()
    }
}

#[cfg(feature = "gif-output")]
pub(super) type Gif = super::gif::GifWriter<Out>;

#[cfg(feature = "gif-output")]
impl Codec for Gif {
    fn begin(out: Out, size: (u32, u32), _frames: u32) -> io::Result<Self> {
        Self::new(out, size)
    }

    fn add_frame(&mut self, shot: Shot<'_>, seconds: f64) -> io::Result<()> {
        self.add(shot.picture, seconds)
    }

    fn end(self) -> io::Result<()> {
        self.finish()
    }
}

/// An animated file. A frame shows until the next kept one is due, so a partial run keeps its pace.
pub(super) struct Movie<C> {
    path: PathBuf,
    selection: Selection,
    fps: f64,
    size: OneSize,
    open: Option<(C, Draft)>,
}

impl<C> Movie<C> {
    pub fn new(path: &Path, settings: &Settings) -> Self {
        Self {
            path: path.to_owned(),
            selection: settings.selection(),
            fps: settings.fps,
            size: OneSize::default(),
            open: None,
        }
    }
}

impl<C: Codec> Sink for Movie<C> {
    fn add(&mut self, shot: Shot<'_>) -> Result<(), RunError> {
        let Shot { frame, picture, .. } = shot;
        let size = self.size.check(frame, picture)?;
        let (codec, draft) = match &mut self.open {
            Some(open) => open,
            None => {
                let (draft, out) = Draft::create(&self.path)?;
                let codec = C::begin(out, size, self.selection.count()).map_err(draft.failed())?;
                self.open.insert((codec, draft))
            }
        };
        let shown = self.selection.after(frame).map_or(1, |next| next - frame);
        codec
            .add_frame(shot, f64::from(shown) / self.fps)
            .map_err(|cause| draft.failed()(cause).into())
    }

    fn finish(self: Box<Self>) -> Result<(), RunError> {
        let Some((codec, draft)) = self.open else {
            return Ok(());
        };
        codec.end().map_err(draft.failed())?;
        Ok(draft.publish()?)
    }
}

/// Straight RGBA bytes on standard output, one frame after another.
#[derive(Default)]
pub(super) struct Raw(OneSize);

impl Sink for Raw {
    fn add(&mut self, Shot { frame, picture, .. }: Shot<'_>) -> Result<(), RunError> {
        self.0.check(frame, picture)?;
        let mut out = io::stdout().lock();
        let written = out
            .write_all(straight_pixels(picture).as_flattened())
            .and_then(|()| out.flush());
        written.map_err(RunError::writing(Path::new("to standard output")))
    }

    fn finish(self: Box<Self>) -> Result<(), RunError> {
        Ok(())
    }
}

/// Holds the frames of a run to the size of the first.
#[derive(Default)]
pub(super) struct OneSize(Option<(u32, u32)>);

impl OneSize {
    pub fn check(&mut self, frame: u32, picture: &Pixmap) -> Result<(u32, u32), RunError> {
        let (width, height) = (picture.width(), picture.height());
        match *self.0.get_or_insert((width, height)) {
            size if size == (width, height) => Ok(size),
            (first_width, first_height) => Err(RunError::Stopped {
                frame,
                cause: format!(
                    "the canvas went from {first_width}x{first_height} to {width}x{height}, and this format holds one size; \
                     write PNGs, or keep frames of one size with --only"
                )
                .into(),
            }),
        }
    }
}
