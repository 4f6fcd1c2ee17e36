//! What a function draws, played as an animation of one frame.

use onionskin::internal::mistakes;
use onionskin::run::{Animation, AnyError, Frame, Playback, Problem, RunError};
use onionskin::{Context, Image, ImageSource, LoggedCall, Settings};

pub(crate) struct Drawing<F> {
    pub size: (u32, u32),
    pub draw: F,
}

impl<F: Fn(&mut Context)> Animation for Drawing<F> {
    fn settings(&self) -> Result<Settings, RunError> {
        Ok(Settings::default().with_frames(1))
    }

    fn start(&self, _: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError> {
        let mut canvas = Context::new(self.size.0, self.size.1)?;
        if logging {
            canvas.start_log();
        }
        (self.draw)(&mut canvas);
        Ok(Box::new(Drawn(canvas)))
    }
}

struct Drawn(Context);

impl Playback for Drawn {
    fn advance(&mut self, _: Frame<'_>) -> Result<(), AnyError> {
        Ok(())
    }

    fn picture(&mut self) -> Result<&Image, AnyError> {
        Ok(self
            .0
            .image()
            .ok_or("the canvas has a width or height of 0")?)
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        mistakes(&self.0.take_warnings(), None)
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        self.0.take_log()
    }
}
