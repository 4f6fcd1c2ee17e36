//! Compares two goldens, without the games that made them.

use std::path::Path;

use image::RgbaImage;
use onionskin::Image;
use onionskin::run::{Monitor, frame_hash};

use crate::difference::Leeway;
use crate::explain::{Actual, Case};
use crate::report::{self, Listing};
use crate::store::{self, Pictures, Print, Stored};
use crate::trace::Stacks;
use crate::wording::abridged;
use crate::{Error, Mismatch, places};

/// How two goldens differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// How many frames they both have.
    pub frames: u32,
    /// Each setting that differs, the length among them.
    pub changes: Vec<String>,
    /// The frames that differ, if any do.
    pub mismatch: Option<Mismatch>,
}

/// Compares the goldens in two folders, such as one before and after it was recorded again, and
/// writes the pictures and the report into `reports` as a failed check would.
pub fn diff(
    old: &Path,
    new: &Path,
    reports: &Path,
    monitor: &mut dyn Monitor,
) -> Result<Comparison, Error> {
    let (old, new) = (Stored::open(old)?, Stored::open(new)?);
    let changes = old.manifest.changes_to(&new.manifest);
    let (mut prints, mut differing) = (Vec::new(), Vec::new());
    let (mut old_pictures, mut new_pictures) = (Pictures::new(&old), Pictures::new(&new));
    for &now in &new.manifest.prints {
        let Some(then) = old.manifest.print(now.frame) else {
            continue;
        };
        let Some(now) = hashed_like(then, now, &mut old_pictures, &mut new_pictures)? else {
            continue;
        };
        differing.extend((now != then).then_some(now.frame));
        prints.push(now);
    }
    drop((old_pictures, new_pictures));
    let listing = Listing {
        name: &places::name_of(&new.folder),
        folder: &new.folder,
        reports,
        checked: prints.iter().map(|print| print.frame).collect(),
        is_partial: false,
        fps: new.manifest.fps,
        leeway: &Leeway::default(),
        labels: ["old", "new"],
    };
    let mismatch = if differing.is_empty() {
        report::withdraw(&listing);
        None
    } else {
        let mut case = Case::new(&listing, &old, &prints, &differing, None);
        changes
            .iter()
            .for_each(|change| case.note(format!("In the settings, {change}.")));
        present(&new, &mut case, monitor)?;
        Some(case.close())
    };
    Ok(Comparison {
        frames: prints.len() as u32,
        changes,
        mismatch,
    })
}

/// The new frame's print, hashed as the old frame's is. The two formats hash differently, so that
/// takes a picture of one of them; `None` if there is neither.
fn hashed_like(
    then: Print,
    now: Print,
    old: &mut Pictures<'_>,
    new: &mut Pictures<'_>,
) -> Result<Option<Print>, Error> {
    if then.is_whole == now.is_whole {
        return Ok(Some(now));
    }
    let rehash = |picture: RgbaImage, is_whole| {
        let image = Image::from_rgba(&picture).ok()?;
        Some(match is_whole {
            true => Print::whole(now.frame, image.pixmap()),
            false => Print::new(now.frame, image.pixmap(), frame_hash(image.pixmap())),
        })
    };
    if let Some(picture) = new.expected(now.frame)? {
        return Ok(rehash(picture, then.is_whole));
    }
    let converted = old
        .expected(now.frame)?
        .and_then(|picture| rehash(picture, now.is_whole));
    Ok(converted.map(|converted| if converted == now { then } else { now }))
}

/// Shows `case` the frames of `new` that it wants.
fn present(new: &Stored, case: &mut Case<'_>, monitor: &mut dyn Monitor) -> Result<(), Error> {
    let (mut pictures, stacks, mut missing) =
        (Pictures::with_calls(new), Stacks::default(), Vec::new());
    for frame in new.manifest.frames().iter() {
        if !case.wants(frame) {
            continue;
        }
        let redrawn = pictures
            .redraw(frame)?
            .filter(|redrawn| redrawn.is_expected);
        let picture = match redrawn.map(|redrawn| redrawn.picture.to_rgba_image()) {
            None if new.manifest.is_key(frame) => Some(store::read_key(&new.folder, frame)?),
            picture => picture,
        };
        match picture {
            Some(picture) => case.examine(&Actual {
                frame,
                picture: &picture,
                calls: pictures.fold(frame).map(|fold| (fold, &stacks)),
                history: None,
            }),
            None => missing.push(frame),
        }
        monitor.progress(frame + 1, case.end().max(frame + 1))?;
    }
    if !missing.is_empty() {
        let frames = abridged(&missing.into_iter().collect());
        case.note(format!(
            "The new golden cannot give the pictures of frames {frames}."
        ));
    }
    Ok(())
}
