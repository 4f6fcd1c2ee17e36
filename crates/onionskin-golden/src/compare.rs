//! What checking and recording both ask: whether a run's settings and frames are the golden's.

use onionskin::Image;
use onionskin::internal::Shot;
use onionskin::output::frame_file_name;
use onionskin::run::frame_hash;

use crate::Error;
use crate::job::Job;
use crate::store::{MANIFEST, Manifest, Pictures, Print};

pub(crate) fn same_settings(job: &Job<'_>, manifest: &Manifest) -> Result<(), Error> {
    let changes = manifest.changes(&job.settings);
    if changes.is_empty() {
        return Ok(());
    }
    Err(Error::Settings {
        folder: job.folder.clone(),
        changes,
        command: job.command.clone(),
    })
}

/// Whether the hashes that the job came with show that every frame is as recorded, and that every key
/// frame's file still holds it.
pub(crate) fn is_known(job: &Job<'_>, manifest: &Manifest, pictures: &mut Pictures<'_>) -> bool {
    let mut hash_of_key = |frame| {
        let key = Image::from_rgba(&pictures.expected(frame).ok()??).ok()?;
        Some(frame_hash(key.pixmap()))
    };
    job.settings.selection().iter().all(|frame| {
        let hash = job.hashes.get(frame as usize).copied();
        (manifest.print(frame)).is_some_and(|print| !print.is_whole && hash == Some(print.hash))
            && (!manifest.is_key(frame) || hash_of_key(frame) == hash)
    })
}

/// Whether `shot`, whose print is `print`, passes for its recorded frame. The hash decides, unless
/// it is a key frame or there is leeway and an expected picture to apply it to.
pub(crate) fn matches(
    job: &Job<'_>,
    manifest: &Manifest,
    pictures: &mut Pictures<'_>,
    print: Print,
    shot: Shot<'_>,
) -> Result<bool, Error> {
    let same_hash = manifest.print(print.frame) == Some(print);
    if !manifest.is_key(print.frame) && (same_hash || job.leeway.is_exact()) {
        return Ok(same_hash);
    }
    let Some(expected) = pictures.expected(print.frame)? else {
        return Ok(false);
    };
    let accepted = job.leeway.accepts(&expected, &job.rgba(shot.picture));
    if accepted && !same_hash && job.leeway.is_exact() {
        let reason = format!(
            "its hash of frame {} is not that of {}",
            print.frame,
            frame_file_name(print.frame)
        );
        return Err(Error::damaged(job.folder.join(MANIFEST), reason));
    }
    Ok(accepted)
}
