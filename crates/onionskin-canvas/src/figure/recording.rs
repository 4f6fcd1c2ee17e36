//! The draws and figures that wait for a canvas's pixels to be read.

use std::sync::{Mutex, MutexGuard, PoisonError};

use onionskin_raster::{DrawList, Figures, Fingerprint, Remembering};

use super::{Figure, Form, Trace};
use crate::paint::{Engine, Scratch};
use crate::path::{Path, Segment};

#[derive(Clone, Default)]
pub(crate) struct Recording {
    pub list: DrawList,
    figures: Vec<Figure>,
    segments: Vec<Segment>,
    /// The figures that may come to too many pieces, until someone checks.
    doubtful: Vec<usize>,
}

impl Recording {
    /// Adds `figure`, unless it is out of view. `current` is the canvas's path.
    #[inline]
    pub fn defer(&mut self, mut figure: Figure, current: &Path) {
        let estimate = figure.estimate(current);
        if estimate.area.is_empty() {
            return;
        }
        let mut bytes = size_of::<Figure>() + estimate.bytes;
        if let Form::Fill(Trace::Current(range), ..) | Form::Stroke(Trace::Current(range), ..) =
            &mut figure.form
        {
            *range = self.segments.len()..self.segments.len() + current.len();
            self.segments.extend_from_slice(current.segments());
            bytes += current.bytes();
        }
        if let Some(bitmap) = figure.form.source() {
            // The list counts the memory that is held.
            self.list.source(bitmap);
        }
        if let Some(clip) = &figure.clip.path
            && !self
                .figures
                .last()
                .is_some_and(|last| last.clip.has_path(clip))
        {
            bytes += figure.clip.bytes_beyond(None);
        }
        if estimate.is_doubtful() {
            self.doubtful.push(self.figures.len());
        }
        self.list
            .push_figure(estimate.area, figure.look.blend, estimate.work, bytes);
        self.figures.push(figure);
    }

    #[inline(always)]
    pub fn has_doubts(&self) -> bool {
        !self.doubtful.is_empty()
    }

    /// Whether a figure that was in doubt does come to too many pieces. Its call is the only time to say so.
    pub fn overflows(&mut self, scratch: &mut Scratch) -> bool {
        scratch.polygons.overflowed = false;
        for index in self.doubtful.drain(..) {
            self.figures[index].resolve(&self.segments, scratch, &mut DrawList::default());
        }
        scratch.polygons.overflowed
    }

    /// The draws, with those of the figures after the rest.
    pub fn resolved(&self) -> DrawList {
        let (mut list, mut scratch) = (self.list.clone(), Scratch::default());
        list.draws
            .retain(|draw| !matches!(draw.shape, onionskin_raster::Shape::Figure(_)));
        for figure in &self.figures {
            figure.resolve(&self.segments, &mut scratch, &mut list);
        }
        list
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.figures.clear();
        self.segments.clear();
    }
}

/// Boxed, as it is large and is taken out for each use.
type Workshop = Box<Scratch>;

/// Working memory for as many threads as have resolved a canvas's figures at once.
#[derive(Default)]
pub(crate) struct Workshops {
    /// What their engines are made like.
    model: Engine,
    idle: Mutex<Vec<Workshop>>,
}

impl Workshops {
    /// Does `work` with one that no other thread is using.
    #[inline]
    pub fn with<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let idle = self.idle().pop();
        let mut scratch =
            idle.unwrap_or_else(|| Box::new(Scratch::new(Engine::new(self.model.settings))));
        let result = work(&mut scratch);
        self.idle().push(scratch);
        result
    }

    pub fn set_remembering(&mut self, remembering: Remembering) {
        self.model.settings.remembering = remembering;
        self.idle().clear();
    }

    /// Lets go of the working memory.
    pub fn release(&mut self) {
        *self.idle() = Vec::new();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Workshop>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A recording's figures, as the engine asks for them.
pub(crate) struct Resolver<'a>(pub &'a Recording, pub &'a Workshops);

impl Figures for Resolver<'_> {
    fn fingerprint(&self, figure: u32) -> Fingerprint {
        self.0.figures[figure as usize].fingerprint(&self.0.segments)
    }

    fn resolve(&self, figures: &[u32], list: &mut DrawList, ends: &mut Vec<usize>) {
        let Self(recording, workshops) = self;
        workshops.with(|scratch| {
            for &figure in figures {
                recording.figures[figure as usize].resolve(&recording.segments, scratch, list);
                ends.push(list.draws.len());
            }
        });
    }
}
