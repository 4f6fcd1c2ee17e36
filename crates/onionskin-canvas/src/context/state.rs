//! The drawing state, and its stack.

use std::panic::Location;
use std::sync::Arc;

use onionskin_raster::Area;

use super::Context;
use crate::CallSite;
use crate::call::Method;
use crate::figure::Region;
use crate::limits::MAX_SAVE_DEPTH;
use crate::paint::{Filters, Look, Shadow};
use crate::path::LineStyle;
use crate::text::TextStyle;
use crate::{Color, CompositeOperation, Matrix, Mistake, SmoothingQuality, Style};

/// Everything that `save` saves.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub transform: Matrix,
    /// Nothing is drawn while the transform flattens the plane.
    pub invertible: bool,
    /// The transform is a translation.
    pub only_moves: bool,
    /// A call may be more than its own draws, or has to wait for the clip.
    pub has_effects: bool,
    pub clip: Region,
    pub fill: Style,
    pub stroke: Style,
    pub line: LineStyle,
    pub text: TextStyle,
    pub alpha: f64,
    pub operation: CompositeOperation,
    pub smoothing: bool,
    pub quality: SmoothingQuality,
    pub shadow: Shadow,
    pub filter: Option<Arc<Filters>>,
}

/// An entry of the stack.
pub(super) struct Saved {
    state: State,
    /// The memory that it adds to those before it.
    bytes: usize,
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
            fill: Style::Color(Color::BLACK),
            stroke: Style::Color(Color::BLACK),
            line: LineStyle::default(),
            text: TextStyle::default(),
            alpha: 1.0,
            operation: CompositeOperation::SourceOver,
            smoothing: true,
            quality: SmoothingQuality::Low,
            shadow: Shadow {
                color: Color::TRANSPARENT,
                blur: 0.0,
                offset: [0.0; 2],
            },
            filter: None,
        }
    }

    /// Call this after changing the operator, the shadow, the filter or the clip.
    pub fn note_effects(&mut self) {
        self.has_effects = self.look().erases_around()
            || self.filter.is_some()
            || self.clip.path.is_some()
            || self.shadow.is_visible();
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

    /// The memory that this keeps alive and the state `before` it does not.
    #[inline]
    fn bytes_beyond(&self, before: Option<&Self>) -> usize {
        size_of::<Self>()
            + self.clip.bytes_beyond(before.map(|state| &state.clip))
            + self.fill.bytes_beyond(before.map(|state| &state.fill))
            + self.stroke.bytes_beyond(before.map(|state| &state.stroke))
    }
}

/// # State
impl Context {
    /// Roughly the memory that the canvas holds besides its pixels: the state, saved states with
    /// their clips and patterns, the path, and an earlier copy of the pixels.
    pub(crate) fn held_bytes(&mut self) -> usize {
        let latest = self.saved.back().map(|saved| &saved.state);
        self.saved_bytes
            + self.state.bytes_beyond(latest)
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
            self.saved_bytes -= self.saved.pop_front().map_or(0, |saved| saved.bytes);
            self.forgot_states = true;
        }
        let bytes = self
            .state
            .bytes_beyond(self.saved.back().map(|saved| &saved.state));
        self.saved_bytes += bytes;
        self.saved.push_back(Saved {
            state: self.state.clone(),
            bytes,
            site: Location::caller(),
        });
    }

    /// Goes back to the state at the latest [`save`](Self::save), if there is one.
    #[track_caller]
    pub fn restore(&mut self) {
        self.accept(Method::Restore, []);
        match self.saved.pop_back() {
            Some(Saved { state, bytes, .. }) => (self.state, self.saved_bytes) = (state, self.saved_bytes - bytes),
            None if self.forgot_states => self.warn(Mistake::Limit(format!(
                "only the latest {MAX_SAVE_DEPTH} saved states are kept, so this one cannot be restored"
            ))),
            None => {}
        }
    }
}
