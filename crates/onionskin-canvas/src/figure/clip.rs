//! The clip as the state has it. A path's mask is made when a figure within it is first resolved.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use onionskin_raster::{Area, Clip, FineRect, Fingerprint, Rule};

use super::Workshops;
use super::estimate::{around, is_doubtful};
use super::fingerprint::with_matrix;
use crate::Matrix;
use crate::matrix::edges;
use crate::paint::Scratch;
use crate::path::{Path, Segment, fingerprint_of};

/// The most paths that wait on one another. The next is resolved at once and lets go of them, so
/// that a clip that is narrowed for ever keeps one mask.
const LONGEST_CHAIN: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// The rectangles that have been clipped to, within a box around the paths.
    pub rect: Clip,
    /// The latest path.
    pub path: Option<Arc<PathClip>>,
}

#[derive(Debug)]
pub(crate) struct PathClip {
    pub(super) fingerprint: Fingerprint,
    /// The memory that it will hold, apart from the clips before it.
    bytes: usize,
    /// `None` if it was resolved at once.
    waiting: Option<Waiting>,
    resolved: OnceLock<Clip>,
}

#[derive(Debug)]
struct Waiting {
    before: Region,
    segments: Box<[Segment]>,
    to_device: Matrix,
    rule: Rule,
}

impl Region {
    /// All of `canvas`.
    pub fn new(canvas: Area) -> Self {
        Self {
            rect: Clip::new(canvas),
            path: None,
        }
    }

    /// Narrows it to `path`, which `to_device` places. False if that comes to too many pieces.
    pub fn narrow(
        &mut self,
        (path, to_device): (&Path, Matrix),
        rule: Rule,
        workshops: &Workshops,
    ) -> bool {
        if let Some(rect) = path.as_rect(to_device) {
            self.rect
                .intersect_rect(FineRect::new(rect, self.rect.area()));
            return true;
        }
        let extent = path.extent().through(to_device);
        let area = around(extent.bounds, self.rect.area());
        let print = self
            .path
            .as_ref()
            .map_or(Fingerprint::START, |path| path.fingerprint);
        let print = with_matrix(self.rect.after(print), to_device).and([rule as u64, 0]);
        let mut clip = PathClip {
            fingerprint: print.with(fingerprint_of(path.segments())),
            bytes: area.len() + path.bytes(),
            waiting: Some(Waiting {
                before: self.clone(),
                segments: path.segments().into(),
                to_device,
                rule,
            }),
            resolved: OnceLock::new(),
        };
        let mut fits = true;
        if is_doubtful(extent.pieces()) || self.chain().count() >= LONGEST_CHAIN {
            fits = workshops.with(|scratch| {
                scratch.polygons.overflowed = false;
                clip.resolve(scratch);
                !scratch.polygons.overflowed
            });
            clip.waiting = None;
        }
        self.rect.intersect_rect(area.into());
        self.path = Some(Arc::new(clip));
        fits
    }

    /// The memory that this keeps alive and `other` does not.
    #[inline]
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let own = self
            .chain()
            .take_while(|path| !other.is_some_and(|other| other.has_path(path)));
        own.map(|path| path.bytes).sum()
    }

    #[inline]
    pub(super) fn has_path(&self, path: &Arc<PathClip>) -> bool {
        self.path.as_ref().is_some_and(|own| Arc::ptr_eq(own, path))
    }

    #[inline]
    pub(super) fn resolve(&self, scratch: &mut Scratch) -> Cow<'_, Clip> {
        let Some(path) = &self.path else {
            return Cow::Borrowed(&self.rect);
        };
        let mut clip = path.resolve(scratch).clone();
        clip.intersect_rect(self.rect.rect());
        Cow::Owned(clip)
    }

    /// Its paths, latest first.
    #[inline]
    fn chain(&self) -> impl Iterator<Item = &Arc<PathClip>> {
        std::iter::successors(self.path.as_ref(), |path| {
            path.waiting.as_ref()?.before.path.as_ref()
        })
    }
}

impl PathClip {
    fn resolve(&self, scratch: &mut Scratch) -> &Clip {
        self.resolved.get_or_init(|| {
            let Waiting {
                before,
                segments,
                to_device,
                rule,
            } = self
                .waiting
                .as_ref()
                .expect("a clip waits until it is resolved");
            let mut clip = before.resolve(scratch).into_owned();
            scratch
                .polygons
                .fill(segments, *to_device, edges(clip.area()));
            match scratch.polygons.as_rect() {
                Some(rect) => clip.intersect_rect(FineRect::new(rect, clip.area())),
                None => clip.intersect_mask(scratch.mask(*rule, clip.area())),
            }
            clip
        })
    }
}
