//! `web`: builds the platformer for a browser.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use onionskin::cli::Status;
use onionskin::window::PLAYER_JS;
use scenes::project;

use crate::shell::{self, cargo};

pub const WASM: &str = "wasm32-unknown-unknown";

/// Builds an example of `package` as WebAssembly, and gives the file.
pub fn build(package: &str, example: &str) -> Result<PathBuf> {
    ensure!(shell::has_target(WASM), "needs `rustup target add {WASM}`");
    let folder = project().join("target");
    let mut build = cargo(&["build", "--quiet", "--profile", "web", "--target", WASM]);
    build.args(["--package", package, "--example", example]);
    shell::run(build.arg("--target-dir").arg(&folder))?;
    Ok(folder.join(format!("{WASM}/web/examples/{example}.wasm")))
}

pub fn run() -> Result<Status> {
    let (wasm, site) = (
        fs::read(build("scenes", "play")?)?,
        project().join("target/site"),
    );
    let page = fs::read(project().join("crates/scenes/examples/play.html"))?;
    shell::write(&site.join("index.html"), page)?;
    shell::write(&site.join("player.js"), PLAYER_JS)?;
    shell::write(&site.join("play.wasm"), &wasm)?;
    println!(
        "play.wasm is {} KB. To try it: python3 -m http.server --bind 127.0.0.1 --directory {}",
        wasm.len().div_ceil(1000),
        site.display()
    );
    Ok(Status::Fine)
}
