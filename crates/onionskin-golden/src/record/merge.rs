//! Works out which files change when a run is laid over what the golden holds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use onionskin::call::Operand;
use onionskin::output::{frame_file_name, frame_of_file_name};
use onionskin::run::{Selection, frame_hash};

use super::Plan;
use super::film::Film;
use crate::Error;
use crate::calls::{self, CALLS, Encoder, Source, Take};
use crate::job::Job;
use crate::store::{self, Changes, Holdings, MANIFEST, Manifest, Pictures, Print, Stored};

pub(super) fn merge(
    job: &Job<'_>,
    plan: &Plan,
    old: Option<Stored>,
    film: Film,
    holdings: &Holdings,
) -> Result<Changes, Error> {
    // A manifest that cannot be read no longer says which key frames are its own, so those stay.
    let was_listed = |file: &&String| {
        let old = old.as_ref();
        old.map_or(frame_of_file_name(file).is_none(), |old| old.lists(file))
    };
    let mut outdated: BTreeSet<String> = holdings.own.iter().filter(was_listed).cloned().collect();
    let old_manifest = old.as_ref().map(|old| old.manifest.clone());

    let run = job.settings.selection();
    let (mut prints, mut keys) = (BTreeMap::new(), BTreeSet::new());
    let (mut takes, mut files) = (vec![film.take], film.files);
    if let Some(mut base) = old.filter(|_| job.settings.only.is_some()) {
        match base.damage.take() {
            // Each share mends its own frames; those of the others have no picture until they do.
            Some(Error::Stale { .. }) | None => {}
            Some(damage) => return Err(damage),
        }
        if base.manifest.format == 1 {
            convert_sequence(&mut base)?;
        }
        prints.extend(
            base.manifest
                .prints
                .iter()
                .map(|print| (print.frame, *print)),
        );
        keys.extend(
            base.manifest
                .keys
                .iter()
                .filter(|&&frame| !run.contains(frame)),
        );
        takes.extend(base.takes);
        files = base.files.into_iter().chain(files).collect();
    }
    prints.extend(film.prints.iter().map(|print| (print.frame, *print)));
    keys.extend(plan.keys.iter());

    let prints: Vec<Print> = prints.into_values().collect();
    let (takes, pictures) = fewest_takes(&takes, &prints);
    let manifest = Manifest {
        budget_kb: plan.budget_kb,
        chosen_keys: plan.chosen_keys.clone(),
        pictures,
        ..Manifest::new(&job.settings, prints, keys.into_iter().collect())
    };

    let on_disk = |name: &str| store::read(&job.folder.join(name)).ok().flatten();
    let mut written = Vec::new();
    for (frame, png) in film.keys {
        let name = frame_file_name(frame);
        let is_same = |old: Vec<u8>| {
            old == png || store::decode_png(&old).ok() == store::decode_png(&png).ok()
        };
        if !(holdings.own.contains(&name) && on_disk(&name).is_some_and(is_same)) {
            written.push((name, png));
        }
    }
    let sources = takes.iter().flat_map(|take| &take.sources);
    let sources: BTreeSet<String> = sources.map(Source::name).collect();
    files.retain(|name, _| sources.contains(name));
    let calls = (!takes.is_empty()).then(|| (CALLS.to_owned(), calls::write_takes(&takes).into()));
    for (name, bytes) in files.into_iter().chain(calls) {
        outdated.remove(&name);
        if on_disk(&name).as_deref() != Some(&*bytes) {
            written.push((name, bytes.to_vec()));
        }
    }
    if old_manifest.as_ref() != Some(&manifest) {
        written.push((MANIFEST.to_owned(), manifest.to_string().into_bytes()));
    }
    outdated.retain(|file| !frame_of_file_name(file).is_some_and(|frame| manifest.is_key(frame)));
    Ok(Changes {
        written,
        removed: outdated.into_iter().collect(),
    })
}

/// The takes that are needed to draw `prints`, and the frames that they draw. Each share of a run
/// has the calls from the start, so the last makes the others needless.
fn fewest_takes<'a>(takes: &'a [Take], prints: &[Print]) -> (Vec<&'a Take>, Selection) {
    let frames_of = |take: &Take| -> Vec<u32> {
        let drawn = prints
            .iter()
            .filter(|print| take.has(print.frame, print.hash));
        drawn.map(|print| print.frame).collect()
    };
    let mut offers: Vec<_> = takes.iter().map(|take| (take, frames_of(take))).collect();
    offers.sort_by_key(|(_, frames)| Reverse(frames.len()));
    let (mut needed, mut drawn) = (Vec::new(), BTreeSet::new());
    for (take, frames) in offers {
        if frames.iter().any(|frame| !drawn.contains(frame)) {
            needed.push(take);
            drawn.extend(frames);
        }
    }
    (needed, drawn.into_iter().collect())
}

/// Turns format 1's sequence into a take of pictures, whatever that comes to: a partial run must
/// not drop the other frames'. A frame with no picture keeps its old hash.
fn convert_sequence(golden: &mut Stored) -> Result<(), Error> {
    let (mut encoder, mut prints) = (Encoder::new(u64::MAX), golden.manifest.prints.clone());
    let mut pictures = Pictures::new(golden);
    for frame in 0..golden.manifest.pictures.end() {
        let redrawn = pictures
            .redraw(frame)?
            .filter(|redrawn| redrawn.is_expected);
        let image = redrawn.map(|redrawn| redrawn.picture.clone());
        let (shows, hash) = match image.zip(golden.manifest.place(frame)) {
            Some((image, place)) => {
                prints[place] = Print::new(frame, image.pixmap(), frame_hash(image.pixmap()));
                (Operand::Image(image), prints[place].hash)
            }
            None => (Operand::None, 0),
        };
        let added = encoder.add_frame(&[], &shows, hash);
        added.map_err(|fault| Error::damaged(&golden.folder, fault))?;
    }
    drop(pictures);
    golden.manifest.prints = prints;
    golden.takes.push(encoder.finish().0);
    Ok(())
}
