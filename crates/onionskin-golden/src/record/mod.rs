//! Records a golden, touching only the files whose pixels changed.
//!
//! A first run hashes the frames and looks for errors. Only if something must be written does a
//! second run keep the calls, which also shows that the scene is repeatable. (Finished
//! pictures come only once, and are kept as they come.) The golden is then locked,
//! read again and changed, so shares that are recorded together all count.

mod develop;
mod film;
mod merge;

use onionskin::PIXEL_REVISION;
use onionskin::internal::Shot;
use onionskin::run::{Monitor, Selection};

use crate::compare::{matches, same_settings};
use crate::job::{Job, Verdict};
use crate::store::{self, Holdings, Manifest, Pictures, Print, Stored};
use crate::wording::{abridged, notify};
use crate::{Error, FORMAT, orphans};
use film::Camera;

/// How many key frames a golden has unless told otherwise: the first, the middle and the last.
const KEY_FRAMES: u32 = 3;
const DEFAULT_BUDGET_KB: u32 = 16 << 10;

/// What a recording is to store: what was asked for now, or else when the golden was last recorded.
struct Plan {
    budget_kb: Option<u32>,
    chosen_keys: Option<Selection>,
    /// The key frames among those of this run.
    keys: Selection,
    all_are_keys: bool,
}

pub(crate) fn record(job: &Job<'_>, monitor: &mut dyn Monitor) -> Result<Verdict, Error> {
    let old = read_old(job)?;
    let plan = Plan::new(job, old.as_ref());
    let mut camera = Camera::new(job, &plan);
    let (mut prints, passes) = survey(job, old.as_ref(), monitor, |shot| match job.animation() {
        Some(_) => Ok(()),
        None => camera.add_pixels(shot),
    })?;
    let (mut written, mut removed) = Default::default();
    let golden = match old.filter(|old| passes && plan.is_met_by(job, old)) {
        Some(old) => old,
        None => {
            if let Some(animation) = job.animation() {
                camera.run_again(animation, &mut prints, monitor)?;
            }
            let film = camera.finish(prints, monitor);
            let turn = store::take_turn(&job.folder)?;
            let holdings = Holdings::of(&job.folder);
            let changes = merge::merge(job, &plan, read_old(job)?, film, &holdings)?;
            let names = changes.written.iter().map(|(name, _)| name.as_str());
            holdings.make_way(&job.folder, names.clone())?;
            if !changes.is_empty() {
                changes.commit(&turn)?;
            }
            (written, removed) = (names.map(str::to_owned).collect(), changes.removed);
            Stored::read(&job.folder)?.ok_or_else(|| Error::NoGolden(job.folder.clone()))?
        }
    };
    warn_of_missing_pictures(job, &golden.manifest, monitor);
    let strays = orphans::tend_strays(&golden, job.prune, monitor)?;
    Ok(job.verdict(written, [removed, strays].concat()))
}

/// The golden that is there, unless it is damaged and this run replaces all of it.
fn read_old(job: &Job<'_>) -> Result<Option<Stored>, Error> {
    let is_partial = job.settings.only.is_some();
    let old = Stored::read(&job.folder);
    Holdings::of(&job.folder).make_way(&job.folder, [].into_iter())?;
    match old {
        Err(error) if error.is_damage() && !is_partial => Ok(None),
        // A partial run keeps the other frames, which must belong to the same run.
        Ok(Some(old)) if is_partial => same_settings(job, &old.manifest).map(|()| Some(old)),
        read => read,
    }
}

/// The first run: every kept frame's print, and whether they all pass against `old`.
fn survey(
    job: &Job<'_>,
    old: Option<&Stored>,
    monitor: &mut dyn Monitor,
    mut each: impl FnMut(Shot<'_>) -> Result<(), Error>,
) -> Result<(Vec<Print>, bool), Error> {
    let mut passing = old
        .filter(|old| {
            old.manifest.format == FORMAT && old.manifest.changes(&job.settings).is_empty()
        })
        .map(|old| (&old.manifest, Pictures::new(old)));
    let mut prints = Vec::new();
    let outcome = job.play(monitor, |shot| {
        let print = Print::of(shot);
        passing
            .take_if(|(old, pictures)| !matches(job, old, pictures, print, shot).unwrap_or(false));
        prints.push(print);
        each(shot)
    })?;
    if outcome.blank && !job.allow_blank {
        return Err(Error::Blank);
    }
    Ok((prints, passing.is_some()))
}

impl Plan {
    fn new(job: &Job<'_>, old: Option<&Stored>) -> Self {
        let (run, is_partial) = (job.settings.selection(), job.settings.only.is_some());
        let (old_budget, old_keys) = old.map(choices_of).unwrap_or_default();
        let chosen_keys = match (job.keys, &old_keys) {
            (Some(keys), Some(old)) if is_partial => {
                let others = old.iter().filter(|&frame| !run.contains(frame));
                Some(
                    others
                        .chain(keys.iter().filter(|&frame| run.contains(frame)))
                        .collect(),
                )
            }
            (Some(keys), _) => Some(keys.clone()),
            (None, _) => old_keys,
        };
        let same_length = old.filter(|old| is_partial || old.manifest.length == run.end());
        let keys = match (&chosen_keys, same_length) {
            _ if old.is_none() && run.count() == 1 || run.end() == 1 && !is_partial => run.clone(),
            (Some(chosen), _) => chosen.clone(),
            (None, Some(old)) => old.manifest.keys.iter().copied().collect(),
            (None, None) => run.spread(KEY_FRAMES),
        };
        let keys: Selection = run.iter().filter(|&frame| keys.contains(frame)).collect();
        Self {
            budget_kb: job.budget_kb.or(old_budget),
            all_are_keys: keys == run,
            keys,
            chosen_keys,
        }
    }

    fn budget(&self) -> u64 {
        u64::from(self.budget_kb.unwrap_or(DEFAULT_BUDGET_KB)) * 1024
    }

    /// Whether `old`, whose frames pass, already stores all that this would.
    fn is_met_by(&self, job: &Job<'_>, old: &Stored) -> bool {
        let (manifest, run) = (&old.manifest, job.settings.selection());
        let old_keys = manifest
            .keys
            .iter()
            .copied()
            .filter(|&frame| run.contains(frame));
        old.damage.is_none()
            && manifest.revision == PIXEL_REVISION
            && (manifest.budget_kb, &manifest.chosen_keys) == (self.budget_kb, &self.chosen_keys)
            && old_keys.eq(self.keys.iter())
    }
}

/// The budget and the key frames that `old` was recorded with. Format 1 shows them only by what it holds.
fn choices_of(old: &Stored) -> (Option<u32>, Option<Selection>) {
    let manifest = &old.manifest;
    if manifest.format == FORMAT {
        return (manifest.budget_kb, manifest.chosen_keys.clone());
    }
    let budget = manifest
        .budget_kb
        .unwrap_or((old.sequence_bytes() / 1024 * 2) as u32);
    let keys: Selection = manifest.keys.iter().copied().collect();
    (
        Some(budget).filter(|&budget| budget > DEFAULT_BUDGET_KB),
        Some(keys).filter(|keys| *keys != manifest.frames().spread(KEY_FRAMES)),
    )
}

fn warn_of_missing_pictures(job: &Job<'_>, manifest: &Manifest, monitor: &mut dyn Monitor) {
    let is_missing = |&frame: &u32| !manifest.pictures.contains(frame) && !manifest.is_key(frame);
    let missing: Selection = job.settings.selection().iter().filter(is_missing).collect();
    if missing.count() > 0 {
        let message = format!(
            "frames {} have a hash and no picture, as the run does not fit in {} KB: a change to them will be caught but not shown, and no tolerance applies. Record with a larger --budget KB (in Rust, Golden::budget_kb)",
            abridged(&missing),
            manifest.budget_kb.unwrap_or(DEFAULT_BUDGET_KB)
        );
        notify(monitor, message);
    }
}
