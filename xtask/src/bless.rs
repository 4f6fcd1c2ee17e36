//! `bless`: records the scenes' goldens, and lists or prunes those of scenes that are gone.

use onionskin::cli::Status;
use onionskin::internal::{announce, say};
use onionskin_golden::internal::run_golden;

use crate::scene_names::{self, SceneNames};

/// Rewrite the scenes' goldens that changed
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenes: SceneNames,
    /// Remove goldens that belong to no scene, and pictures that no golden lists
    #[arg(long)]
    prune: bool,
}

pub fn run(args: &Args) -> Status {
    let status = args.scenes.for_each(|name, scene| {
        run_golden(
            name,
            scene,
            &scenes::golden(name).update(true).prune(args.prune),
        )
    });
    match tend_orphans(args.prune && status == Status::Fine) {
        Ok(()) => status,
        Err(error) => {
            say(format_args!("error: {error}"));
            Status::Failed
        }
    }
}

fn tend_orphans(prune: bool) -> Result<(), onionskin_golden::Error> {
    for orphan in onionskin_golden::orphans(&scenes::goldens(), &scene_names::all())? {
        if prune {
            onionskin_golden::prune(&orphan)?;
            announce(format_args!("removed the orphan {}", orphan.display()));
        } else {
            say(format_args!(
                "warning: {} is an orphan: no scene has that name; --prune removes it",
                orphan.display()
            ));
        }
    }
    Ok(())
}
