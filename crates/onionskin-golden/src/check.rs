//! Holds a run against its golden.

use onionskin::PIXEL_REVISION;
use onionskin::output::frame_file_name;
use onionskin::run::{Monitor, Selection};
use onionskin::tiny_skia::Pixmap;

use crate::job::{Job, Verdict, notify};
use crate::store::{self, Changes, Holdings, MANIFEST, Manifest, Pictures, Print};
use crate::{Error, explain, report};

/// What a run that was held against its golden found.
#[derive(Default)]
pub(crate) struct Findings {
    /// The run's own frames, in order.
    pub prints: Vec<Print>,
    /// The frames that differ, in order.
    pub differing: Vec<u32>,
    /// The picture of the first of them, which a scene that is not repeatable would not give again.
    pub first: Option<Pixmap>,
}

pub(crate) fn check(job: &Job<'_>, monitor: &mut dyn Monitor) -> Result<Verdict, Error> {
    let (folder, command) = (job.folder.clone(), job.command.clone());
    let Some(manifest) = store::read_manifest(&folder)? else {
        return Err(Error::Missing { folder, command });
    };
    same_settings(job, &manifest)?;
    let selection = job.settings.selection();
    let frames: Selection = selection
        .iter()
        .filter(|&frame| manifest.place(frame).is_none())
        .collect();
    if frames.count() > 0 {
        return Err(Error::Unrecorded {
            folder,
            frames,
            command,
        });
    }

    let mut findings = Findings::default();
    let mut pictures = Pictures::new(&folder, &manifest);
    job.play(monitor, |frame, picture| {
        let print = Print::of(frame, picture);
        if !matches(job, &manifest, &mut pictures, print, picture)? {
            findings.first.get_or_insert_with(|| picture.clone());
            findings.differing.push(frame);
        }
        findings.prints.push(print);
        Ok(())
    })?;
    if !findings.differing.is_empty() {
        return Err(Error::Differs(Box::new(explain::explain(
            job, &manifest, &findings, monitor,
        )?)));
    }

    if manifest.revision != PIXEL_REVISION {
        let (folder, recorded) = (folder.display(), manifest.revision);
        notify(
            monitor,
            format!(
                "{folder} was recorded with pixel revision {recorded} and this onionskin draws revision {PIXEL_REVISION}; its frames still match"
            ),
        );
    }
    report::withdraw(job);
    if let Err(error) = Pictures::new(&folder, &manifest).verify() {
        notify(monitor, error.to_string());
    }
    let removed = strays(job, &manifest, &[], monitor);
    if removed.is_empty() {
        return Ok(Verdict::Matches {
            frames: selection.count(),
        });
    }
    // Another run may have recorded since this one read the manifest.
    let turn = store::take_turn(&folder)?;
    let manifest = store::read_manifest(&folder)?.unwrap_or(manifest);
    let changes = Changes {
        written: Vec::new(),
        removed: strays(job, &manifest, &[], monitor),
    };
    crate::record::commit(job, changes, &turn)
}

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

/// Whether `picture` passes for its recorded frame. Its hash decides, unless it is a key frame or
/// there is leeway and a stored picture to apply it to.
pub(crate) fn matches(
    job: &Job<'_>,
    manifest: &Manifest,
    pictures: &mut Pictures<'_>,
    print: Print,
    picture: &Pixmap,
) -> Result<bool, Error> {
    let same_hash = manifest.print(print.frame) == Some(print);
    if !manifest.is_key(print.frame) && (same_hash || job.leeway.is_exact()) {
        return Ok(same_hash);
    }
    let Some(expected) = pictures.expected(print.frame)? else {
        return Ok(false);
    };
    let accepted = job.leeway.accepts(&expected, &job.rgba(picture));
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

/// Finds pictures in the folder that `manifest` does not list and that are not `going` anyway.
/// Returns them if the job prunes, and otherwise names them to the user.
pub(crate) fn strays(
    job: &Job<'_>,
    manifest: &Manifest,
    going: &[String],
    monitor: &mut dyn Monitor,
) -> Vec<String> {
    let mut strays = Vec::from_iter(Holdings::of(&job.folder).own);
    strays.retain(|file| !manifest.lists(file) && !going.contains(file));
    if job.prune || strays.is_empty() {
        return strays;
    }
    let (folder, strays) = (job.folder.display(), strays.join(", "));
    notify(
        monitor,
        format!(
            "{folder} holds orphans that {MANIFEST} does not list: {strays}; --prune or ONIONSKIN_PRUNE=1 removes them"
        ),
    );
    Vec::new()
}
