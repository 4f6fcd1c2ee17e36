//! The trait that a Rust scene implements.

use super::Stage;
use crate::run::{AnyError, RunError};
use crate::{Context, InputEvent, Settings};

/// A moving picture: some state, how time changes it, and how it is drawn.
///
/// Each frame delivers [`input`](Self::input), fires the timers that are due, calls
/// [`update`](Self::update) and then [`draw`](Self::draw). The canvas keeps its pixels between frames.
///
/// ```
/// use onionskin::{Context, Scene, Stage, Stepper};
///
/// #[derive(Default)]
/// struct Slider {
///     x: f64,
/// }
///
/// impl Scene for Slider {
///     const SIZE: (u32, u32) = (320, 40);
///
///     fn update(&mut self, stage: &mut Stage<Self>) {
///         self.x += 120.0 * stage.elapsed();
///     }
///
///     fn draw(&self, ctx: &mut Context) {
///         ctx.clear_rect(0.0, 0.0, 320.0, 40.0);
///         ctx.fill_rect(self.x, 10.0, 20.0, 20.0);
///     }
/// }
///
/// let mut stepper = Stepper::new(Slider::default())?;
/// for _ in 0..30 {
///     stepper.step();
/// }
/// assert_eq!(stepper.scene().x.round(), 60.0);
/// # Ok::<(), onionskin::run::RunError>(())
/// ```
pub trait Scene: Sized + 'static {
    /// The canvas's width and height, unless [`size`](Self::size) chooses others. The default is
    /// that of a `<canvas>`.
    const SIZE: (u32, u32) = (300, 150);
    /// The frame rate, unless a run chooses another.
    const FPS: f64 = 60.0;
    /// The length in frames, unless a run chooses another.
    const FRAMES: u32 = 300;
    /// The text of an [`InputScript`](crate::InputScript), played unless a run chooses another.
    const INPUT: &'static str = "";

    /// The canvas's width and height, for a scene that learns them at run time.
    fn size(&self) -> (u32, u32) {
        Self::SIZE
    }

    /// Runs first, for what needs the stage and can fail, such as adding a font. An error ends the run.
    fn set_up(&mut self, _stage: &mut Stage<Self>) -> Result<(), AnyError> {
        Ok(())
    }

    /// Runs once before the first frame, at time 0: the place to set timers.
    fn start(&mut self, _stage: &mut Stage<Self>) {}

    /// Hears each input event. Held keys can also be polled with [`Stage::is_down`].
    fn input(&mut self, _event: InputEvent, _stage: &mut Stage<Self>) {}

    /// Runs once a frame, at the frame's end time, as a `requestAnimationFrame` callback does.
    fn update(&mut self, _stage: &mut Stage<Self>) {}

    /// Paints the state: after every update, or at the pace given to [`Stage::draw_every`].
    fn draw(&self, ctx: &mut Context);
}

/// The settings that `S` declares for itself.
pub(super) fn own_settings<S: Scene>() -> Result<Settings, RunError> {
    Ok(Settings {
        fps: S::FPS,
        frames: S::FRAMES,
        input: S::INPUT.parse()?,
        ..Settings::default()
    })
}
