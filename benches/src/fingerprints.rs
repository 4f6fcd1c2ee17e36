//! Lines of a name and a hash, for `cargo xtask determinism` to compare.

use onionskin::run::{Animation, RunError, frame_hash, play};
use tiny_skia::Pixmap;

use crate::{Ours, Player, rows};

/// The line of one picture.
pub fn line(name: &str, picture: &Pixmap) -> String {
    format!("{name}\t{:016x}\n", frame_hash(picture))
}

/// A line for each of the first `most` frames.
pub fn of_frames(name: &str, animation: &dyn Animation, most: u32) -> Result<String, RunError> {
    let mut settings = animation.settings()?;
    settings.frames = settings.frames.min(most);
    let mut lines = String::new();
    play(animation, &settings, &mut (), |frame, picture| {
        lines += &line(&format!("{name}, frame {frame}"), picture);
        Ok(())
    })?;
    Ok(lines)
}

/// These reach every drawing feature, and include frames heavy enough to be split among threads.
pub fn of_workloads() -> String {
    let workloads = [rows::headline, rows::features, rows::threaded].map(|rows| rows());
    let lines = workloads.iter().flatten().map(|work| {
        let mut player = Ours::new(work);
        player.play(&work.batches[0]);
        let mut picture = Pixmap::new(work.size[0], work.size[1]).expect("a workload has pixels");
        picture.data_mut().copy_from_slice(&player.picture());
        line(&format!("workload {}", work.name), &picture)
    });
    lines.collect()
}
