//! Gathers the evidence of one failure, frame by frame, whether the new frames come from a run or
//! from another golden.

use image::RgbaImage;
use onionskin::output::encode_rgba_png;
use onionskin::run::Selection;

use super::notes;
use crate::blame::{self, History, PaintMap};
use crate::diff::{self, Diff, Fold};
use crate::difference::{Errors, diff_picture};
use crate::report::{self, Listing, Paint, Reel, View};
use crate::store::{self, Pictures, Print, Stored};
use crate::trace::Stacks;
use crate::{Difference, Error, Explanation, Mismatch};

/// Which calls painted each pixel is worked out until it has been for this many. After that a
/// pixel's calls are those whose boxes hold it.
const TRACED_PIXELS: usize = 12_000_000;

/// A frame as it is now.
pub(crate) struct Actual<'a> {
    pub frame: u32,
    pub picture: &'a RgbaImage,
    pub calls: Option<(&'a Fold, &'a Stacks)>,
    pub history: Option<&'a History>,
}

pub(crate) struct Case<'a> {
    pub(super) golden: &'a Stored,
    /// Frames in which the explained frame's cause was drawn, and whose lines were not traced.
    pub(super) untraced: Vec<u32>,
    listing: &'a Listing<'a>,
    prints: &'a [Print],
    /// `None` once they have proved unreadable.
    pictures: Option<Pictures<'a>>,
    /// The frame to explain in the terminal: the first that differs, or else a key frame.
    subject: u32,
    last_good: Option<u32>,
    traced_pixels: usize,
    reel: Reel,
    files: Vec<(String, Vec<u8>)>,
    mismatch: Mismatch,
}

impl<'a> Case<'a> {
    /// `prints` are the new frames', and `differing`, which is not empty, those that differ.
    pub fn new(
        listing: &'a Listing<'a>,
        golden: &'a Stored,
        prints: &'a [Print],
        differing: &[u32],
        command: Option<&str>,
    ) -> Self {
        let (frames, first): (Selection, _) = (differing.iter().copied().collect(), differing[0]);
        Self {
            golden,
            untraced: Vec::new(),
            listing,
            prints,
            pictures: Some(Pictures::with_calls(golden)),
            subject: first,
            last_good: listing
                .checked
                .iter()
                .take_while(|&frame| frame < first)
                .last(),
            traced_pixels: 0,
            reel: Reel::new(&frames),
            files: Vec::new(),
            mismatch: Mismatch {
                frames,
                first,
                explanation: None,
                notes: notes::background(golden, prints, differing),
                pictures: Vec::new(),
                report: None,
                checked: listing.checked.count(),
                command: command.map(str::to_owned),
            },
        }
    }

    /// Whether the report has `frame` however little room there is.
    pub(super) fn needs(&self, frame: u32) -> bool {
        [
            Some(self.mismatch.first),
            Some(self.subject),
            self.last_good,
        ]
        .contains(&Some(frame))
    }

    pub fn wants(&self, frame: u32) -> bool {
        self.needs(frame) || self.reel.wants(frame)
    }

    /// One more than the last frame that may yet be wanted.
    pub fn end(&self) -> u32 {
        self.reel.end().max(self.subject + 1)
    }

    pub fn note(&mut self, note: String) {
        self.mismatch.notes.push(note);
    }

    pub fn examine(&mut self, actual: &Actual<'_>) {
        let frame = actual.frame;
        let expected = self.expected(actual);
        let errors = expected
            .as_ref()
            .map(|it| self.listing.leeway.errors(it, actual.picture));
        let compared = expected.as_ref().zip(errors.as_ref());
        let is_traced = self.needs(frame) || self.traced_pixels < TRACED_PIXELS;
        self.traced_pixels += actual.picture.len() / 4;
        let history = actual.history.filter(|_| is_traced);
        let map = history.and_then(|it| PaintMap::trace(it, actual.picture.dimensions()));
        let explanation = compared.and_then(|(expected, errors)| {
            let difference = Difference::of(errors, expected, actual.picture)?;
            let diff = self.diff(actual, errors);
            let blamable = map
                .as_ref()
                .filter(|_| expected.dimensions() == actual.picture.dimensions());
            if frame == self.subject {
                self.untraced = diff.untraced;
            }
            Some(Explanation {
                frame,
                difference,
                findings: diff.findings,
                omitted: diff.omitted,
                suspects: blamable.map_or(Vec::new(), |map| blame::suspects(map, &errors.levels)),
            })
        });

        let mut keep = |kind: &str, picture: &RgbaImage| {
            let file = encode_rgba_png(picture);
            self.files
                .extend(file.map(|file| (format!("{frame:05}.{kind}.png"), file)));
        };
        if [self.mismatch.first, self.subject].contains(&frame) {
            keep("actual", actual.picture);
        }
        if let Some((expected, errors)) = compared.filter(|_| frame == self.subject) {
            keep("expected", expected);
            keep("diff", &diff_picture(errors, expected));
            self.mismatch.explanation = explanation.clone();
        }
        let boxes = || actual.history?.latest(frame).map(Paint::Boxes);
        let is_essential = self.needs(frame);
        self.reel.add(View {
            frame,
            is_essential,
            expected,
            actual: actual.picture,
            explanation: explanation.as_ref(),
            paint: map.as_ref().map(Paint::Map).or_else(boxes),
        });
    }

    /// Writes the pictures and the report.
    pub fn close(mut self) -> Mismatch {
        if let Err(error) =
            report::publish(self.listing, &mut self.mismatch, &self.reel, &self.files)
        {
            self.note(format!("The pictures and report are incomplete: {error}"));
        }
        self.mismatch
    }

    fn diff(&self, actual: &Actual<'_>, errors: &Errors) -> Diff {
        let old = self.pictures.as_ref().and_then(|it| it.fold(actual.frame));
        let both = old.zip(actual.calls);
        both.and_then(|(old, (new, stacks))| diff::compare(old, new, actual.frame, errors, stacks))
            .unwrap_or_default()
    }

    /// The golden's picture of the frame. For the first that differs, it notes why if there is none.
    fn expected(&mut self, actual: &Actual<'_>) -> Option<RgbaImage> {
        let (frame, manifest) = (actual.frame, &self.golden.manifest);
        if self.listing.leeway.is_exact() && !self.mismatch.frames.contains(frame) {
            return Some(actual.picture.clone());
        }
        let redrawn = self.pictures.as_mut().map_or(Ok(None), |pictures| {
            let redrawn = pictures.redraw(frame)?;
            Ok(redrawn.map(|it| (it.picture.to_rgba_image(), it.print, it.is_expected)))
        });
        let redrawn = redrawn.unwrap_or_else(|error: Error| {
            self.pictures = None;
            self.note(format!("Expected pictures are missing: {error}."));
            None
        });
        if let Some((picture, print, false)) = &redrawn
            && frame == self.mismatch.first
            && manifest.format > 1
        {
            let errors = self.listing.leeway.errors(picture, actual.picture);
            let is_same = self.prints.contains(print);
            let findings = if is_same {
                Vec::new()
            } else {
                self.diff(actual, &errors).findings
            };
            self.note(notes::other_renderer(
                self.golden,
                frame,
                is_same,
                &findings,
            ));
        }
        let key = manifest
            .is_key(frame)
            .then(|| store::read_key(&self.golden.folder, frame).ok());
        let expected = key.flatten().or(redrawn.filter(|it| it.2).map(|it| it.0));
        if expected.is_none() && frame == self.mismatch.first {
            let key = self
                .mismatch
                .frames
                .iter()
                .find(|&other| other > frame && manifest.is_key(other));
            self.subject = key.unwrap_or(frame);
            self.note(notes::no_picture(
                manifest,
                frame,
                key,
                self.listing.leeway.is_exact(),
            ));
        }
        expected
    }
}
