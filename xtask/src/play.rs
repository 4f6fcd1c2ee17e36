//! `play`: plays a scene in a window.

use clap::builder::PossibleValuesParser;
use onionskin::cli::{PlayArgs, Status, play};

use crate::scene_names;

/// Play a scene in a window, and record what you do. F8 pauses, and F10 makes one frame
#[derive(clap::Args)]
pub struct Args {
    /// Which scene
    #[arg(value_parser = PossibleValuesParser::new(scene_names::all()))]
    scene: String,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: &Args) -> Status {
    let scene = scenes::find(&args.scene).expect("only a scene's name is parsed");
    play(&args.scene, &*scene, &args.play)
}
