//! `cargo xtask peers`: builds `benches/peers` with the peers that are installed, and runs it.

use std::env;
use std::path::Path;

use anyhow::Result;
use onionskin::cli::Status;

use crate::shell::{self, cargo, works};

/// Times onionskin beside other rasterizers; takes --help
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let installed = [
        ("blend2d", env::var_os("BLEND2D_DIR").is_some()),
        ("cairo", works("pkg-config", &["cairo"])),
        ("pixman", works("pkg-config", &["pixman-1"])),
        ("sdl2", works("pkg-config", &["sdl2"])),
    ];
    let features: Vec<_> = installed
        .iter()
        .filter(|peer| peer.1)
        .map(|peer| peer.0)
        .collect();
    let needs_program = |word: &String| {
        ["job", "pages", "all"].contains(&word.as_str()) || Path::new(word).is_file()
    };
    if args.arguments.iter().any(needs_program) {
        shell::run(&mut cargo(&[
            "build",
            "--release",
            "--package",
            "onionskin-cli",
        ]))?;
    }
    let mut peers = cargo(&[
        "run",
        "--release",
        "--manifest-path",
        "benches/peers/Cargo.toml",
    ]);
    peers.args([
        "--target-dir",
        "target/peers",
        "--features",
        &features.join(","),
        "--",
    ]);
    shell::run(peers.args(&args.arguments))?;
    Ok(Status::Fine)
}
