//! `render-frames`: writes the scenes' frames.

use std::path::PathBuf;

use onionskin::cli::{OutputArgs, RunArgs, Status, render};
use onionskin::output::Format;

use crate::scene_names::SceneNames;

/// Write the scenes' frames as DIR/SCENE/00000.png, or in another format
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenes: SceneNames,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Where to write [default: target/frames]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Status {
    let out = args
        .out
        .clone()
        .unwrap_or_else(|| scenes::project().join("target").join("frames"));
    if args.output.is_one_stream(&out) && !args.scenes.is_one() {
        eprintln!("error: one file or stream holds one scene; name the scene");
        return Status::Failed;
    }
    args.scenes.for_each(|name, scene| {
        let out = if args.output.format == Format::Png {
            out.join(name)
        } else {
            out.clone()
        };
        render(name, scene, &args.run, &args.output, Some(&out))
    })
}
