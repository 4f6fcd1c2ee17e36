//! Hashes every frame of every scene, page and benchmark workload, for
//! `cargo xtask determinism` to compare. It is an example so that `cargo test` builds it.

use std::fs;
use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::Parser;
use onionskin::run::Animation;
use onionskin_benches::fingerprints;
use onionskin_page::Page;

/// The folders of `fixtures/` that hold pages, and how many frames to make of each page.
const PAGES: [(&str, u32); 2] = [("scenes", 180), ("cases", 3)];

/// Prints the instruction set, then a name and a hash for each frame
#[derive(Parser)]
struct Args {
    /// Make at most this many frames of each
    #[arg(long, default_value_t = u32::MAX)]
    frames: u32,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut out = io::stdout().lock();
    writeln!(out, "{}", onionskin::simd_level()?)?;
    for (name, scene) in scenes::all() {
        out.write_all(hash_frames(&format!("scene {name}"), &*scene, args.frames)?.as_bytes())?;
    }
    for (folder, frames) in PAGES {
        for entry in fs::read_dir(scenes::fixtures().join(folder))? {
            let (path, file) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            if path
                .extension()
                .is_some_and(|extension| extension == "html")
            {
                let name = format!("page {folder}/{}", file.display());
                let lines = hash_frames(&name, &Page::new(path), frames.min(args.frames))?;
                out.write_all(lines.as_bytes())?;
            }
        }
    }
    // Chromium drops a font's VARC table, so no page shows one.
    let mut ctx = onionskin::Context::new(200, 200)?;
    ctx.fonts().open(
        "Composites",
        scenes::fixtures().join("cases/fonts/composites.ttf"),
    )?;
    ctx.set_font("180px Composites");
    ctx.fill_text("B", 0, 170);
    out.write_all(fingerprints::line("a VARC glyph", ctx.pixmap()).as_bytes())?;
    Ok(out.write_all(fingerprints::of_workloads().as_bytes())?)
}

fn hash_frames(name: &str, animation: &dyn Animation, most: u32) -> Result<String> {
    fingerprints::of_frames(name, animation, most).with_context(|| format!("cannot run {name}"))
}
