//! Records a golden, touching only the files whose pixels changed.
//!
//! A first run hashes the frames and looks for errors. Only if something must be written does a
//! second run encode it, which also shows that the scene is repeatable.

use std::collections::BTreeMap;

use onionskin::output::frame_file_name;
use onionskin::run::{Monitor, Selection};
use onionskin::tiny_skia::Pixmap;

use crate::check::{matches, same_settings, strays};
use crate::job::{Job, Verdict};
use crate::store::{
    self, Changes, Holdings, MANIFEST, Manifest, Pictures, Print, SEQUENCE, Sequence,
    SequenceWriter, Turn,
};
use crate::{Error, report};

/// How many key frames a golden has unless told otherwise: the first, the middle and the last.
const KEY_FRAMES: u32 = 3;
const DEFAULT_BUDGET: u64 = 512 << 10;

pub(crate) fn record(job: &Job<'_>, monitor: &mut dyn Monitor) -> Result<Verdict, Error> {
    let partial = job.settings.only.is_some();
    let turn = store::take_turn(&job.folder)?;
    let holdings = Holdings::of(&job.folder);
    holdings.make_way(&job.folder, [].into_iter())?;
    let old = match store::read_manifest(&job.folder) {
        Err(error) if error.is_damage() && !partial => None,
        read => read?,
    };
    // A partial run keeps the other frames, which must belong to the same run.
    let base = old.as_ref().filter(|_| partial);
    base.map_or(Ok(()), |base| same_settings(job, base))?;

    let (prints, passes) = survey(job, old.as_ref(), monitor)?;
    let mut new = plan(job, old.as_ref(), base, prints);
    let mut changes = Changes::default();
    match old
        .as_ref()
        .filter(|old| passes && is_complete(job, old, &new))
    {
        Some(old) => {
            new = Manifest {
                revision: new.revision,
                ..old.clone()
            }
        }
        None => encode(job, old.as_ref(), &mut new, &mut changes, monitor)?,
    }

    if old.as_ref() != Some(&new) {
        changes
            .written
            .push((MANIFEST.to_owned(), new.to_string().into_bytes()));
    }
    let outdated =
        |file: &String| old.as_ref().is_some_and(|old| old.lists(file)) && !new.lists(file);
    changes.removed = holdings
        .own
        .iter()
        .filter(|file| outdated(file))
        .cloned()
        .collect();
    changes
        .removed
        .extend(strays(job, &new, &changes.removed, monitor));
    let names = changes.written.iter().map(|(name, _)| name.as_str());
    holdings.make_way(&job.folder, names)?;
    let verdict = commit(job, changes, &turn)?;
    report::withdraw(job);
    Ok(verdict)
}

pub(crate) fn commit(job: &Job<'_>, changes: Changes, turn: &Turn) -> Result<Verdict, Error> {
    if changes.is_empty() {
        return Ok(Verdict::Matches {
            frames: job.settings.selection().count(),
        });
    }
    changes.commit(turn)?;
    let written = changes.written.into_iter().map(|(name, _)| name).collect();
    Ok(Verdict::Recorded {
        written,
        removed: changes.removed,
    })
}

/// The first run: every kept frame's print, and whether they all pass against `old`.
fn survey(
    job: &Job<'_>,
    old: Option<&Manifest>,
    monitor: &mut dyn Monitor,
) -> Result<(Vec<Print>, bool), Error> {
    let mut passing = old
        .filter(|old| old.changes(&job.settings).is_empty())
        .map(|old| (old, Pictures::new(&job.folder, old)));
    let mut prints = Vec::new();
    let outcome = job.play(monitor, |frame, picture| {
        let print = Print::of(frame, picture);
        passing.take_if(|(old, pictures)| {
            !matches(job, old, pictures, print, picture).unwrap_or(false)
        });
        prints.push(print);
        Ok(())
    })?;
    if outcome.blank && !job.allow_blank {
        return Err(Error::Blank);
    }
    Ok((prints, passing.is_some()))
}

/// The manifest to be, but for its sequence.
fn plan(
    job: &Job<'_>,
    old: Option<&Manifest>,
    base: Option<&Manifest>,
    prints: Vec<Print>,
) -> Manifest {
    let run = job.settings.selection();
    let kept = base.iter().flat_map(|base| &base.prints).copied();
    let prints: BTreeMap<u32, Print> = kept
        .chain(prints)
        .map(|print| (print.frame, print))
        .collect();

    let same_length = old.filter(|old| base.is_some() || old.prints.len() == prints.len());
    let chosen = match (job.keys, same_length) {
        (Some(keys), _) => keys.clone(),
        (None, Some(old)) => old.keys.iter().copied().collect(),
        (None, None) => run.spread(KEY_FRAMES),
    };
    let is_key = |&frame: &u32| {
        if run.contains(frame) {
            chosen.contains(frame)
        } else {
            base.is_some_and(|base| base.is_key(frame))
        }
    };
    let mut keys: Vec<u32> = prints.keys().copied().filter(is_key).collect();
    if prints.len() == 1 {
        keys = prints.keys().copied().collect();
    }
    Manifest::new(&job.settings, prints.into_values().collect(), keys)
}

/// Whether `old` already stores all that `new` would.
fn is_complete(job: &Job<'_>, old: &Manifest, new: &Manifest) -> bool {
    old.keys == new.keys
        && match old.sequence {
            Sequence::Stored => sequence_is_sound(job, old),
            Sequence::Over(budget) => budget >= budget_of(job, Some(old)),
            Sequence::None => old.keys.len() == old.prints.len() || job.settings.only.is_some(),
        }
}

/// The budget that was asked for, or else one that keeps what the golden has.
fn budget_of(job: &Job<'_>, old: Option<&Manifest>) -> u64 {
    job.budget.unwrap_or(match old.map(|old| old.sequence) {
        Some(Sequence::Stored) => u64::MAX,
        Some(Sequence::Over(budget)) => budget,
        Some(Sequence::None) | None => DEFAULT_BUDGET,
    })
}

fn sequence_is_sound(job: &Job<'_>, manifest: &Manifest) -> bool {
    Pictures::new(&job.folder, manifest).verify().is_ok()
}

/// A PNG holds straight alpha, from which only valid premultiplied colours come back.
fn check_premultiplied(frame: u32, picture: &Pixmap) -> Result<(), Error> {
    let is_wrong = |&[r, g, b, a]: &[u8; 4]| r.max(g).max(b) > a;
    let rows = picture
        .data()
        .as_chunks()
        .0
        .chunks(picture.width() as usize);
    for (row, y) in rows.zip(0..) {
        // With no way out part of the way along, the test of a row is vectorised.
        if row.iter().fold(false, |any, pixel| any | is_wrong(pixel))
            && let Some((&pixel, x)) = row.iter().zip(0..).find(|(pixel, _)| is_wrong(pixel))
        {
            return Err(Error::NotPremultiplied { frame, x, y, pixel });
        }
    }
    Ok(())
}

/// The second run: encodes the key frames that changed, and the sequence if it did.
fn encode(
    job: &Job<'_>,
    old: Option<&Manifest>,
    new: &mut Manifest,
    changes: &mut Changes,
    monitor: &mut dyn Monitor,
) -> Result<(), Error> {
    let run = job.settings.selection();
    let others: Selection = new
        .prints
        .iter()
        .map(|print| print.frame)
        .filter(|&frame| !run.contains(frame))
        .collect();
    let stored = old.filter(|old| old.sequence == Sequence::Stored);
    let mut writer = None;
    if stored.is_some_and(|old| {
        (&old.prints, old.fps) == (&new.prints, new.fps) && sequence_is_sound(job, old)
    }) {
        new.sequence = Sequence::Stored;
    } else if others.count() > 0 && stored.is_some() {
        // Whatever it comes to, a partial run must not drop the other frames' pictures.
        writer = Some(SequenceWriter::new(&new.prints, new.fps, u64::MAX));
    } else if others.count() > 0 && !others.iter().all(|frame| new.is_key(frame)) {
        new.sequence = old.map_or(Sequence::None, |old| old.sequence);
    } else if new.keys.len() < new.prints.len() {
        writer = Some(SequenceWriter::new(
            &new.prints,
            new.fps,
            budget_of(job, old),
        ));
    }

    let mut old_pictures = old.map(|old| Pictures::new(&job.folder, old));
    let mut others = others.iter().peekable();
    let mut carry_over = |writer: &mut SequenceWriter, before: u32| {
        while let (Some(frame), Some(pictures)) =
            (others.next_if(|&frame| frame < before), &mut old_pictures)
        {
            let picture = pictures
                .expected(frame)?
                .and_then(|picture| onionskin::Image::from_rgba(&picture).ok());
            let picture = picture.ok_or_else(|| {
                Error::damaged(job.folder.join(SEQUENCE), format!("it lacks frame {frame}"))
            })?;
            writer.add(picture.pixmap());
        }
        Ok::<(), Error>(())
    };
    job.replay(run.end(), false, monitor, |frame, _, picture| {
        let (Some(picture), Some(place)) = (picture, new.place(frame)) else {
            return Ok(());
        };
        check_premultiplied(frame, picture)?;
        let print = Print::of(frame, picture);
        if std::mem::replace(&mut new.prints[place], print) != print && job.leeway.is_exact() {
            return Err(Error::NotRepeatable(frame));
        }
        if new.is_key(frame)
            && !store::read_key(&job.folder, frame).is_ok_and(|stored| stored == job.rgba(picture))
        {
            changes
                .written
                .push((frame_file_name(frame), job.png(picture)));
        }
        if let Some(writer) = &mut writer {
            carry_over(writer, frame)?;
            writer.add(picture);
        }
        Ok(())
    })?;

    if let Some(mut writer) = writer {
        carry_over(&mut writer, u32::MAX)?;
        let file = writer.finish();
        new.sequence = if file.is_some() {
            Sequence::Stored
        } else {
            Sequence::Over(budget_of(job, old))
        };
        changes
            .written
            .extend(file.map(|file| (SEQUENCE.to_owned(), file)));
    }
    Ok(())
}
