//! Single pictures, played as animations of one frame so that one path checks and records both.

use std::mem;

use image::RgbaImage;
use onionskin::run::{Animation, AnyError, Frame, Playback, Problem, RunError, Severity};
use onionskin::tiny_skia::Pixmap;
use onionskin::{Context, Image, LoggedCall, Settings};

/// A finished picture, borrowed from whichever renderer drew it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Still<'a> {
    /// An onionskin canvas. Its warnings fail the check, as a scene's do.
    Context(&'a Context),
    /// Premultiplied pixels.
    Pixmap(&'a Pixmap),
    /// Pixels with straight alpha, compared without rounding.
    Rgba(&'a RgbaImage),
}

impl<'a> From<&'a Context> for Still<'a> {
    fn from(context: &'a Context) -> Self {
        Self::Context(context)
    }
}

impl<'a> From<&'a Pixmap> for Still<'a> {
    fn from(pixmap: &'a Pixmap) -> Self {
        Self::Pixmap(pixmap)
    }
}

impl<'a> From<&'a RgbaImage> for Still<'a> {
    fn from(image: &'a RgbaImage) -> Self {
        Self::Rgba(image)
    }
}

impl<'a> Still<'a> {
    pub(crate) fn straight(self) -> Option<&'a RgbaImage> {
        if let Self::Rgba(image) = self {
            Some(image)
        } else {
            None
        }
    }

    pub(crate) fn canvas(self) -> Result<Context, onionskin::Error> {
        match self {
            Self::Pixmap(pixmap) => Context::from_pixmap(pixmap.clone()),
            Self::Rgba(image) => Context::from_pixmap(Image::from_rgba(image)?.pixmap().clone()),
            Self::Context(original) => {
                // Drawing a canvas hands its warnings on, which a shared borrow cannot otherwise reach.
                let picture = original.pixmap();
                let mut copy = Context::new(picture.width(), picture.height())?;
                copy.draw_image(original, (0.0, 0.0));
                Ok(copy)
            }
        }
    }
}

/// Makes a canvas, logging or not, and shows it for one frame.
pub(crate) struct OneFrame<F>(pub F);

impl<F: Fn(bool) -> Result<Context, onionskin::Error>> Animation for OneFrame<F> {
    fn settings(&self) -> Result<Settings, RunError> {
        Ok(Settings::default().with_frames(1))
    }

    fn start(&self, _: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError> {
        let mut canvas = self.0(logging)?;
        let mistake = |message| Problem {
            severity: Severity::Mistake,
            message,
            frame: None,
        };
        let problems = canvas
            .take_warnings()
            .iter()
            .map(ToString::to_string)
            .map(mistake)
            .collect();
        Ok(Box::new(Shown { canvas, problems }))
    }
}

struct Shown {
    canvas: Context,
    problems: Vec<Problem>,
}

impl Playback for Shown {
    fn advance(&mut self, _: Frame<'_>) -> Result<(), AnyError> {
        Ok(())
    }

    fn picture(&mut self) -> Result<&Pixmap, AnyError> {
        Ok(self.canvas.pixmap())
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        mem::take(&mut self.problems)
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        self.canvas.take_log()
    }
}
