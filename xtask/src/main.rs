//! The project's own commands.

mod bless;
mod chromium;
mod determinism;
mod npm;
mod package;
mod peers;
mod play;
mod render_frames;
mod scene_names;
mod shell;
mod web;
mod wpt;

use std::process::ExitCode;

use clap::Parser;

/// The project's own commands. Exit status: 0 fine, 1 frames differ, 2 anything else.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    RenderFrames(render_frames::Args),
    Play(play::Args),
    /// Build the platformer for a browser, in target/site
    Web,
    Bless(bless::Args),
    Wpt(wpt::Args),
    Chromium(chromium::Args),
    Peers(peers::Args),
    Determinism(determinism::Args),
    Npm(npm::Args),
    /// Packs the published crates and tries them outside the checkout
    Package(npm::Args),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::RenderFrames(args) => render_frames::run(&args).into(),
        Command::Play(args) => play::run(&args).into(),
        Command::Web => shell::exit(web::run()),
        Command::Bless(args) => bless::run(&args).into(),
        Command::Wpt(args) => wpt::run(&args).into(),
        Command::Chromium(args) => shell::exit(chromium::run(&args)),
        Command::Peers(args) => shell::exit(peers::run(&args)),
        Command::Determinism(args) => shell::exit(determinism::run(&args)),
        Command::Npm(args) => shell::exit(npm::run(&args)),
        Command::Package(args) => shell::exit(package::run(&args)),
    }
}
