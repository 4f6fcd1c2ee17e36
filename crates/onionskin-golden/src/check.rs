//! Holds a run against its golden.

use onionskin::PIXEL_REVISION;
use onionskin::run::{Monitor, Selection};

use crate::compare::{is_known, matches, same_settings};
use crate::explain::{self, FirstRun};
use crate::job::{Job, Verdict};
use crate::store::{Pictures, Stored};
use crate::wording::notify;
use crate::{Error, orphans};

pub(crate) fn check(job: &Job<'_>, monitor: &mut dyn Monitor) -> Result<Verdict, Error> {
    let (folder, command) = (job.folder.clone(), job.command.clone());
    let Some(mut golden) = Stored::read(&folder)? else {
        return Err(Error::Missing { folder, command });
    };
    let manifest = &golden.manifest;
    same_settings(job, manifest)?;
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

    let mut run = FirstRun::default();
    let mut pictures = Pictures::new(&golden);
    if !is_known(job, manifest, &mut pictures) {
        job.play(monitor, |shot| {
            let print = manifest.print_of(shot);
            let passes = matches(job, manifest, &mut pictures, print, shot)?;
            run.add(job, manifest, print, shot, passes);
            Ok(())
        })?;
    }
    drop(pictures);
    if !run.differing.is_empty() {
        let mismatch = explain::explain(job, &golden, &run, monitor)?;
        return Err(Error::Differs(Box::new(mismatch)));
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
    let damage = golden.damage.take();
    match damage.or_else(|| Pictures::new(&golden).verify_sequence().err()) {
        // Format 1 has always passed whatever the state of its sequence.
        Some(damage) if golden.manifest.format == 1 => notify(monitor, damage.to_string()),
        Some(damage) => return Err(damage),
        None => {}
    }
    let removed = orphans::tend_strays(&golden, job.prune, monitor)?;
    Ok(job.verdict(Vec::new(), removed))
}
