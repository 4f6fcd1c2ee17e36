//! The project's own commands.

mod bless;
mod render_frames;
mod scene_names;
mod wpt;

use std::process::ExitCode;

use clap::Parser;

/// The project's own commands. Exit status: 0 fine, 1 frames differ, 2 anything else.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    RenderFrames(render_frames::Args),
    Bless(bless::Args),
    Wpt(wpt::Args),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::RenderFrames(args) => render_frames::run(&args).into(),
        Command::Bless(args) => bless::run(&args).into(),
        Command::Wpt(args) => wpt::run(&args).into(),
    }
}
