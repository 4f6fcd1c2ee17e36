//! The drawing state, and its stack.

use std::panic::Location;

use onionskin_raster::Area;

use super::Context;
use super::style_stack::StyleStack;
use crate::CallSite;
use crate::call::Method;
use crate::figure::Region;
use crate::limits::MAX_SAVE_DEPTH;
use crate::paint::Look;
use crate::{CompositeOperation, Matrix, Mistake, SmoothingQuality};

/// Everything that `save` saves.
#[derive(Debug)]
pub(crate) struct State {
    pub transform: Matrix,
    /// Nothing is drawn while the transform flattens the plane.
    pub invertible: bool,
    /// The transform is a translation.
    pub only_moves: bool,
    /// A call may be more than its own draws, or has to wait for the clip.
    pub has_effects: bool,
    pub clip: Region,
    pub alpha: f64,
    pub operation: CompositeOperation,
    pub smoothing: bool,
    pub quality: SmoothingQuality,
    pub styles: StyleStack,
}

/// An entry of the stack: all of a state but its styles. It is small enough to be moved without a call.
pub(super) struct Saved {
    transform: Matrix,
    invertible: bool,
    only_moves: bool,
    has_effects: bool,
    clip: Region,
    alpha: f64,
    operation: CompositeOperation,
    smoothing: bool,
    quality: SmoothingQuality,
    site: &'static Location<'static>,
}

impl State {
    pub fn new(canvas: Area) -> Self {
        Self {
            transform: Matrix::IDENTITY,
            invertible: true,
            only_moves: true,
            has_effects: false,
            clip: Region::new(canvas),
            alpha: 1.0,
            operation: CompositeOperation::SourceOver,
            smoothing: true,
            quality: SmoothingQuality::Low,
            styles: StyleStack::default(),
        }
    }

    /// Call this after changing the operator, the shadow, the filter or the clip.
    pub fn note_effects(&mut self) {
        self.has_effects = self.look().erases_around()
            || self.styles.filter.is_some()
            || self.clip.path.is_some()
            || self.styles.shadow.is_visible();
    }

    #[inline(always)]
    pub fn look(&self) -> Look {
        Look {
            transform: self.transform,
            alpha: self.alpha,
            blend: self.operation.blend(),
            smoothing: self.smoothing,
            quality: self.quality,
        }
    }

    #[inline]
    fn save(&mut self, site: &'static Location<'static>) -> Saved {
        let Self {
            transform,
            invertible,
            only_moves,
            has_effects,
            ref clip,
            alpha,
            operation,
            smoothing,
            quality,
            ref mut styles,
        } = *self;
        styles.save();
        Saved {
            transform,
            invertible,
            only_moves,
            has_effects,
            clip: clip.clone(),
            alpha,
            operation,
            smoothing,
            quality,
            site,
        }
    }

    #[inline]
    fn restore(&mut self, saved: Saved) {
        Saved {
            transform: self.transform,
            invertible: self.invertible,
            only_moves: self.only_moves,
            has_effects: self.has_effects,
            clip: self.clip,
            alpha: self.alpha,
            operation: self.operation,
            smoothing: self.smoothing,
            quality: self.quality,
            site: _,
        } = saved;
        self.styles.restore();
    }
}

/// # State
impl Context {
    /// Roughly the memory that the canvas holds besides its pixels: the state, saved states with
    /// their clips and patterns, the path, and an earlier copy of the pixels.
    pub(crate) fn held_bytes(&mut self) -> usize {
        self.saved_bytes
            + bytes_beyond(&self.state.clip, self.saved.back())
            + self.state.styles.bytes()
            + self.path.bytes()
            + self.surface.held_bytes()
    }

    /// Where each [`save`](Self::save) that has not been restored was called, oldest first.
    pub(crate) fn saves(&self) -> impl ExactSizeIterator<Item = CallSite> + DoubleEndedIterator {
        self.saved.iter().map(|saved| CallSite::at(saved.site))
    }

    /// Remembers the styles, the transform and the clip, for [`restore`](Self::restore). The path
    /// and the pixels are not part of the state.
    #[track_caller]
    pub fn save(&mut self) {
        self.accept(Method::Save, []);
        if self.saved.len() == MAX_SAVE_DEPTH {
            self.forget_oldest_state();
        }
        self.saved_bytes += bytes_beyond(&self.state.clip, self.saved.back());
        self.saved.push_back(self.state.save(Location::caller()));
    }

    /// Goes back to the state at the latest [`save`](Self::save), if there is one.
    #[track_caller]
    pub fn restore(&mut self) {
        self.accept(Method::Restore, []);
        match self.saved.pop_back() {
            Some(saved) => {
                self.saved_bytes -= bytes_beyond(&saved.clip, self.saved.back());
                self.state.restore(saved);
            }
            None if self.forgot_states => self.warn(Mistake::Limit(format!(
                "only the latest {MAX_SAVE_DEPTH} saved states are kept, so this one cannot be restored"
            ))),
            None => {}
        }
    }

    #[cold]
    fn forget_oldest_state(&mut self) {
        if let (Some(oldest), Some(next)) = (self.saved.pop_front(), self.saved.front()) {
            self.saved_bytes += bytes_beyond(&next.clip, None);
            self.saved_bytes -=
                bytes_beyond(&oldest.clip, None) + bytes_beyond(&next.clip, Some(&oldest));
        }
        self.state.styles.forget_oldest();
        self.forgot_states = true;
    }
}

/// The memory that an entry with `clip` keeps alive and the one `before` it does not.
#[inline]
fn bytes_beyond(clip: &Region, before: Option<&Saved>) -> usize {
    size_of::<Saved>() + clip.bytes_beyond(before.map(|saved| &saved.clip))
}
