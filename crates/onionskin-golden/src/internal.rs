//! What onionskin's other crates need of this one, and users do not. It may change in any release.

use std::path::Path;

use onionskin::call::{Call, Operand};
use onionskin::run::{Animation, Monitor};

use crate::calls::{CALLS, Decoder, Event};
#[cfg(feature = "cli")]
pub use crate::cli::{DiffArgs, ShowArgs, TestArgs, diff, run_golden, show, test};
use crate::store::Stored;
use crate::{Error, Golden, Verdict};

/// As [`Golden::check_scene`], for a scene that has already run once, with no error and with these
/// [hashes](onionskin::run::frame_hash). If they are the golden's, it is not run again.
pub fn check_hashed(
    golden: &Golden,
    scene: &dyn Animation,
    hashes: &[u64],
    monitor: &mut dyn Monitor,
) -> Result<Verdict, Error> {
    Ok(golden.summarize(scene, hashes, monitor)?.verdict)
}

/// For each frame of the golden in `folder`, its calls and what it then shows. Benchmarks play them.
pub fn calls(folder: &Path) -> Result<Vec<(Vec<Call>, Operand)>, Error> {
    let (golden, mut frames, mut calls) = (Stored::open(folder)?, Vec::new(), Vec::new());
    if let Some(take) = golden.takes.first() {
        let mut decoder = Decoder::new(take, &golden.files);
        while frames.len() < take.marks.len() {
            let event = decoder.next();
            match event.map_err(|fault| Error::damaged(folder.join(CALLS), fault))? {
                Event::Call(call) => calls.push(call),
                Event::Frame(shows) => frames.push((std::mem::take(&mut calls), shows)),
            }
        }
    }
    Ok(frames)
}
