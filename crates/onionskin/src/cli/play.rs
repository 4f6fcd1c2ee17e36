//! The command that plays in a window.

use std::num::NonZeroU32;
use std::path::PathBuf;

use super::Status;
use super::terminal::{announce, say};
use crate::InputScript;
use crate::run::{Animation, RunError};
use crate::window::Window;

/// How a scene or page is played in a window.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Play")]
pub struct PlayArgs {
    /// Write what is played as an input script; only an earlier recording is replaced
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play this input script along with yours; it may be the file that is recorded
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Pixels of the screen to one of the canvas [default: what suits the screen]
    #[arg(long, value_name = "N")]
    scale: Option<NonZeroU32>,
    /// Frames a second [default: the scene's own; 60 for a page]
    #[arg(long, value_name = "F")]
    fps: Option<f64>,
    /// Seed of the random numbers [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

/// Plays `animation` until its window is closed, and says how to replay what was recorded.
pub fn play(name: &str, animation: &dyn Animation, args: &PlayArgs) -> Status {
    match try_play(name, animation, args) {
        Ok(()) => Status::Fine,
        Err(error) => {
            say(format_args!("error: {error}"));
            Status::Failed
        }
    }
}

fn try_play(name: &str, animation: &dyn Animation, args: &PlayArgs) -> Result<(), RunError> {
    let mut settings = animation.settings()?;
    let input = args.input.as_ref().map(InputScript::open).transpose()?;
    settings.input = input.unwrap_or_default();
    settings.fps = args.fps.unwrap_or(settings.fps);
    settings.seed = args.seed.unwrap_or(settings.seed);
    let mut window = Window::new().title(name).settings(settings);
    if let Some(scale) = args.scale {
        window = window.scale(scale.get());
    }
    let Some(path) = &args.record else {
        return window.play(animation).map(drop);
    };
    let frames = window.record(path).play(animation)?;
    let fps = args.fps.map(|fps| format!(" --fps {fps}"));
    let seed = args.seed.map(|seed| format!(" --seed {seed}"));
    announce(format_args!(
        "{name}: recorded; replay it with --input {} --frames {frames}{}{}",
        path.display(),
        fps.unwrap_or_default(),
        seed.unwrap_or_default()
    ));
    Ok(())
}
