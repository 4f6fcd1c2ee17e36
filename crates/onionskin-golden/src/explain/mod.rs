//! Explains a failed check by running the scene again with the draw log on.

mod blame;
mod mismatch;
mod paint;

use image::RgbaImage;
use onionskin::PIXEL_REVISION;
use onionskin::output::encode_rgba_png;
use onionskin::run::{Monitor, RunError, Selection};
use onionskin::tiny_skia::Pixmap;

use crate::check::Findings;
use crate::difference::diff_picture;
use crate::job::Job;
use crate::report::{self, Reel, View};
use crate::store::{Manifest, Pictures, Print, Sequence};
use crate::{Difference, Error};
pub use blame::{Involvement, Suspect};
pub use mismatch::{Explanation, Mismatch};
use paint::History;
pub(crate) use paint::PaintMap;

pub(crate) fn explain(
    job: &Job<'_>,
    manifest: &Manifest,
    findings: &Findings,
    monitor: &mut dyn Monitor,
) -> Result<Mismatch, Error> {
    let mut inquiry = Inquiry::new(job, manifest, findings);
    let last = findings.differing.last().map_or(0, |last| last + 1);
    let end = (last + 1).min(job.settings.selection().end());
    let replayed = job.replay(end, true, monitor, |frame, calls, picture| {
        inquiry.history.push(frame, calls);
        if let Some(picture) =
            picture.filter(|_| inquiry.essential.contains(frame) || inquiry.reel.wants(frame))
        {
            inquiry.examine(frame, picture);
        }
        Ok(())
    });
    let Inquiry {
        mut mismatch,
        reel,
        files,
        ..
    } = inquiry;
    match replayed {
        Err(Error::Run(RunError::Interrupted)) => return Err(RunError::Interrupted.into()),
        Err(error) => mismatch.notes.push(format!(
            "The second run, which finds the draw calls, stopped early: {error}"
        )),
        Ok(()) => {}
    }
    if let Err(error) = report::publish(job, &mut mismatch, &reel, &files) {
        mismatch
            .notes
            .push(format!("The pictures and report are incomplete: {error}"));
    }
    Ok(mismatch)
}

/// Gathers the evidence as the second run goes by.
struct Inquiry<'a> {
    job: &'a Job<'a>,
    findings: &'a Findings,
    /// `None` once the sequence has proved unreadable.
    pictures: Option<Pictures<'a>>,
    manifest: &'a Manifest,
    history: History,
    /// The frame to explain in the terminal.
    subject: Option<u32>,
    /// The frames that are written out as files.
    essential: Selection,
    reel: Reel,
    files: Vec<(String, Vec<u8>)>,
    repeatable: bool,
    mismatch: Mismatch,
}

impl<'a> Inquiry<'a> {
    fn new(job: &'a Job<'a>, manifest: &'a Manifest, findings: &'a Findings) -> Self {
        let frames: Selection = findings.differing.iter().copied().collect();
        let first = findings.differing[0];
        let mut notes = background_notes(manifest, findings, first);

        let stored = Pictures::new(&job.folder, manifest).expected(first);
        let mut subject = Some(first);
        let mut essential = vec![first];
        if !matches!(stored, Ok(Some(_))) {
            subject = frames.iter().find(|&frame| manifest.is_key(frame));
            essential.extend(
                [first.saturating_sub(1), first + 1]
                    .into_iter()
                    .chain(subject),
            );
            notes.push(unstored_note(
                job,
                manifest,
                first,
                subject,
                stored.as_ref().err(),
            ));
        }
        let checked = job.settings.selection().count();
        Self {
            job,
            findings,
            pictures: stored.is_ok().then(|| Pictures::new(&job.folder, manifest)),
            manifest,
            history: History::default(),
            subject,
            essential: essential.into_iter().collect(),
            reel: Reel::new(frames.clone()),
            files: Vec::new(),
            repeatable: true,
            mismatch: Mismatch {
                frames,
                first,
                explanation: None,
                notes,
                pictures: Vec::new(),
                report: None,
                checked,
                command: job.command.clone(),
            },
        }
    }

    fn expected(&mut self, frame: u32, actual: &RgbaImage) -> Option<RgbaImage> {
        if self.job.leeway.is_exact() && !self.mismatch.frames.contains(frame) {
            return Some(actual.clone());
        }
        let expected = match &mut self.pictures {
            Some(pictures) => pictures.expected(frame),
            None if self.manifest.is_key(frame) => {
                crate::store::read_key(&self.job.folder, frame).map(Some)
            }
            None => Ok(None),
        };
        expected.unwrap_or_else(|error| {
            self.pictures = None;
            self.mismatch
                .notes
                .push(format!("Some expected pictures are missing: {error}."));
            None
        })
    }

    fn examine(&mut self, frame: u32, picture: &Pixmap) {
        if self.repeatable && !self.findings.prints.contains(&Print::of(frame, picture)) {
            self.repeatable = false;
            self.mismatch.notes.push(format!(
                "Frame {frame} came out differently on a second run: the scene depends on something other than its settings."
            ));
        }
        let picture = self
            .findings
            .first
            .as_ref()
            .filter(|_| frame == self.mismatch.first)
            .unwrap_or(picture);
        let actual = self.job.rgba(picture);
        let expected = self.expected(frame, &actual);
        let comparable = expected
            .as_ref()
            .filter(|expected| expected.dimensions() == actual.dimensions());
        let errors = comparable.map(|expected| self.job.leeway.errors(expected, &actual));
        let compared = comparable.zip(errors.as_deref());
        let paint = PaintMap::trace(&self.history, actual.dimensions());
        let explanation = compared.and_then(|(expected, errors)| {
            let difference = Difference::of(errors, expected, &actual)?;
            let suspects = paint
                .as_ref()
                .map(|paint| blame::suspects(paint, errors))
                .unwrap_or_default();
            Some(Explanation {
                frame,
                difference,
                suspects,
            })
        });

        if self.essential.contains(frame) {
            let mut keep = |kind: &str, png: Option<Vec<u8>>| {
                self.files
                    .extend(png.map(|png| (format!("{frame:05}.{kind}.png"), png)))
            };
            keep("actual", Some(self.job.png(picture)));
            if self.subject == Some(frame) {
                keep("expected", expected.as_ref().and_then(encode_rgba_png));
                keep(
                    "diff",
                    compared.and_then(|(expected, errors)| {
                        encode_rgba_png(&diff_picture(errors, expected))
                    }),
                );
                self.mismatch.explanation = explanation.clone();
            }
        }
        self.reel.add(&View {
            frame,
            expected: expected.as_ref(),
            actual: &actual,
            explanation: explanation.as_ref(),
            paint: paint.as_ref(),
        });
    }
}

/// Changes that are not the scene's drawing, and may be the whole cause.
fn background_notes(manifest: &Manifest, findings: &Findings, first: u32) -> Vec<String> {
    let mut notes = Vec::new();
    let now = findings.prints.iter().find(|print| print.frame == first);
    if let Some((then, now)) = manifest
        .print(first)
        .zip(now)
        .filter(|(then, now)| then.size != now.size)
    {
        let ((old_width, old_height), (width, height)) = (then.size, now.size);
        notes.push(format!("The size changed: frame {first} was {old_width}x{old_height} and is now {width}x{height}."));
    }
    if manifest.revision != PIXEL_REVISION {
        notes.push(format!(
            "The golden was recorded with pixel revision {} and this onionskin draws revision {PIXEL_REVISION}, \
             so the renderer may be what changed. Look the frames over and record them again.",
            manifest.revision
        ));
    }
    notes
}

fn unstored_note(
    job: &Job<'_>,
    manifest: &Manifest,
    first: u32,
    key: Option<u32>,
    damage: Option<&Error>,
) -> String {
    let cause = match (damage, manifest.sequence) {
        (Some(error), _) => format!("cannot be read: {error}"),
        (None, Sequence::Over(budget)) => format!(
            "is not stored, as the whole sequence came to over {} KB",
            budget / 1024
        ),
        (None, _) => "is not stored".to_owned(),
    };
    let instead = key.map_or("no key frame differs".to_owned(), |key| {
        format!("frame {key} is the nearest key frame that differs")
    });
    let leeway = if job.leeway.is_exact() {
        ""
    } else {
        "\nTolerance and ignored regions apply only to stored pictures."
    };
    format!(
        "The expected picture of frame {first} {cause}.\nThe actual frame and its neighbours are listed below; {instead}.{leeway}\n\
         To store more, record the last good version with a larger budget (--budget KB, Golden::budget_kb) \
         or more key frames (--key-frames, Golden::key_frames)."
    )
}
