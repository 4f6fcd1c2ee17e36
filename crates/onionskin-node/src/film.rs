//! Frames that a test draws for itself, and the clock that it draws them by.

use std::rc::Rc;

use napi::Result;
use napi_derive::napi;
use onionskin::cli::RunArgs;
use onionskin::internal::{DueTimer, Timers};
use onionskin::{Random, Settings, TimerId};
use onionskin_golden::Footage;

use crate::engine::{Handle, World};
use crate::failure;
use crate::golden::{self, Request, Verdict};

/// A still or an animation.
#[napi]
pub struct Film {
    world: Rc<World>,
    footage: Footage,
    settings: Settings,
    random: Random,
    /// Each holds the handle that the script knows it by.
    timers: Timers<u32>,
    /// The timer that is running.
    due: Option<DueTimer<u32>>,
}

impl Film {
    pub(crate) fn new(world: &Rc<World>, flags: &[String]) -> Result<Self> {
        let settings = crate::parse::<RunArgs>(flags)?.over(Settings::default());
        let settings = settings.map_err(failure)?;
        Ok(Self {
            footage: world.tape().unwrap_or_default().footage(),
            world: world.clone(),
            random: Random::new(settings.seed),
            timers: Timers::default(),
            due: None,
            settings,
        })
    }
}

#[napi]
impl Film {
    /// How many frames the run is to have.
    #[napi(getter)]
    pub fn length(&self) -> u32 {
        self.settings.frames
    }

    /// As `performance.now`.
    #[napi]
    pub fn now(&self) -> f64 {
        self.timers.now()
    }

    /// As `Math.random`.
    #[napi]
    pub fn random(&mut self) -> f64 {
        self.random.next_f64()
    }

    /// Returns the number that clears it.
    #[napi]
    pub fn set_timer(&mut self, handle: u32, delay: f64, repeats: bool) -> f64 {
        let set = if repeats {
            Timers::set_interval
        } else {
            Timers::set_timeout
        };
        set(&mut self.timers, delay, handle).0 as f64
    }

    /// Cancels a timer.
    #[napi]
    pub fn clear_timer(&mut self, id: f64) {
        self.timers.clear(TimerId(id as u64));
    }

    /// Moves the clock to the frame's next timer and gives its handle, or else to the frame's end.
    #[napi]
    pub fn next_timer(&mut self) -> Option<u32> {
        if let Some(timer) = self.due.take() {
            self.timers.finish(timer);
        }
        self.due = (self.timers).next_due(self.settings.frame(self.footage.frames()).end_ms);
        self.due.as_ref().map(|timer| timer.payload)
    }

    /// Ends a frame with the canvas as it is.
    #[napi(catch_unwind)]
    pub fn push(&mut self, canvas: Handle) -> Result<()> {
        let pushed = self
            .world
            .with_picture(canvas, |picture| self.footage.push(picture))?;
        pushed.ok_or_else(|| failure("the canvas has a width or height of 0"))
    }

    /// Whether both have the same frames.
    #[napi]
    pub fn is_same_as(&self, other: &Film) -> bool {
        self.footage.hashes() == other.footage.hashes()
    }

    /// Checks or records the frames.
    #[napi(catch_unwind)]
    pub fn check(&self, request: Request) -> Result<Verdict> {
        let golden = request
            .golden()?
            .fps(self.settings.fps)
            .seed(self.settings.seed);
        Ok(golden::hold(&golden, &self.footage, &self.footage.hashes()))
    }
}
