//! What bears on a failure besides its calls, and may be its whole cause.

use onionskin::PIXEL_REVISION;

use crate::Finding;
use crate::store::{Manifest, Print, Stored};
use crate::wording::counted;

/// A run is taken to be early or late by at most this many frames, if this many in a row are.
const MOST_LAG: i32 = 120;
const LAG_WITNESSES: usize = 4;

/// What the hashes alone tell.
pub(super) fn background(golden: &Stored, prints: &[Print], differing: &[u32]) -> Vec<String> {
    let (manifest, first) = (&golden.manifest, differing[0]);
    let now = |frame| {
        prints
            .binary_search_by_key(&frame, |it| it.frame)
            .ok()
            .map(|at| prints[at])
    };
    let mut notes = Vec::new();
    if let Some((then, now)) = manifest
        .print(first)
        .zip(now(first))
        .filter(|(then, now)| then.size != now.size)
    {
        let ((old_width, old_height), (width, height)) = (then.size, now.size);
        notes.push(format!("The size changed: frame {first} was {old_width}x{old_height} and is now {width}x{height}."));
    }
    let witnesses: Vec<_> = differing
        .iter()
        .take(LAG_WITNESSES)
        .filter_map(|&frame| now(frame))
        .collect();
    notes.extend(lag(manifest, &witnesses));
    if manifest.revision != PIXEL_REVISION {
        notes.push(format!(
            "The golden was recorded with pixel revision {} and this onionskin draws revision {PIXEL_REVISION}, \
             so the renderer may be what changed. Look the frames over and record them again.",
            manifest.revision
        ));
    }
    notes.extend(golden.damage.iter().map(|damage| format!("{damage}.")));
    notes
}

/// Says so if the frames are the golden's own, at other times.
fn lag(manifest: &Manifest, witnesses: &[Print]) -> Option<String> {
    let golden_at = |print: &Print, lag: i32| manifest.print(print.frame.checked_add_signed(-lag)?);
    let is_behind_by =
        |print: &Print, lag| golden_at(print, lag).is_some_and(|it| it.hash == print.hash);
    // In a picture that holds still, a late change is first the frame before, then the one before that.
    let lags = (1..=MOST_LAG).flat_map(|frames| [frames, -frames]);
    let fits = |&lag: &i32| witnesses.iter().all(|print| is_behind_by(print, lag));
    // One frame may be stalled on its way to the lag that the others show.
    let fits_later = |&lag: &i32| {
        witnesses.len() == LAG_WITNESSES && witnesses[1..].iter().all(|it| is_behind_by(it, lag))
    };
    let (lag, print) = match lags.clone().find(fits) {
        Some(lag) => (lag, witnesses.first()?),
        None => (lags.clone().find(fits_later)?, witnesses.get(1)?),
    };
    let frames = match lag.unsigned_abs() {
        1 => "one frame".to_owned(),
        frames => counted(frames as usize, "frame"),
    };
    Some(format!(
        "Frame {}: this is the golden's frame {}, {frames} {}.",
        print.frame,
        golden_at(print, lag)?.frame,
        if lag > 0 { "late" } else { "early" }
    ))
}

/// For a frame whose stored calls no longer draw what was recorded.
pub(super) fn other_renderer(
    golden: &Stored,
    frame: u32,
    is_same: bool,
    findings: &[Finding],
) -> String {
    let unless = match golden.damage {
        Some(_) => ", unless the golden's files do not belong together",
        None => "",
    };
    if is_same {
        return format!(
            "Same calls, other renderer: the golden's own calls now draw frame {frame} just as this run does, \
             so it is onionskin that changed and not the game{unless}."
        );
    }
    let findings: String = findings
        .iter()
        .map(|finding| format!("\n  {finding}"))
        .collect();
    format!(
        "The golden's own calls no longer draw frame {frame} as it was recorded, so the renderer has changed{unless}. \
         The calls have changed too{}{findings}",
        if findings.is_empty() { "." } else { ":" }
    )
}

/// For a frame with no expected picture. `key` is the key frame that is explained instead.
pub(super) fn no_picture(
    manifest: &Manifest,
    frame: u32,
    key: Option<u32>,
    is_exact: bool,
) -> String {
    let instead = key.map_or("no later key frame differs".to_owned(), |key| {
        format!("frame {key} is the nearest key frame that differs")
    });
    let remedy = match manifest.format {
        _ if manifest.pictures.contains(frame) => "",
        1 => {
            "\nThis golden is in format 1. Record the last good version again, and it will hold every frame."
        }
        _ => {
            "\nIt did not fit the budget. Record the last good version with a larger one (--budget KB, Golden::budget_kb)."
        }
    };
    let leeway = if is_exact {
        ""
    } else {
        "\nTolerance and ignored regions apply only to stored pictures."
    };
    format!("There is no expected picture of frame {frame}; {instead}.{leeway}{remedy}")
}
