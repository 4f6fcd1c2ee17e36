//! An image as a fill.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use onionskin_raster::Wrap;

use super::ink::{Ink, Tiling};
use crate::call::{Operand, PatternData};
use crate::{Error, Image, ImageSource, Matrix, Repetition};

/// An image, as it was when the pattern was made, repeated across the canvas.
///
/// As in JavaScript this is a handle: clones are the same pattern.
#[derive(Clone)]
pub struct Pattern(Arc<Shared>);

struct Shared {
    image: Option<Image>,
    /// Why there is none, if that is a mistake.
    error: Option<String>,
    repetition: Repetition,
    placing: Mutex<Placing>,
}

#[derive(Default)]
struct Placing {
    transform: Matrix,
    /// How many times that has been set.
    revision: u64,
    ink: Option<Ink>,
}

impl Pattern {
    /// A pattern with the top left corner of `image` at the origin. If that is a `Result` with an
    /// error, setting the pattern as a style changes nothing and leaves a warning.
    pub fn new(image: &impl ImageSource, repetition: Repetition) -> Self {
        Self::of(image.image(), image.error(), repetition)
    }

    pub(crate) fn of(image: Option<&Image>, error: Option<&Error>, repetition: Repetition) -> Self {
        Self(Arc::new(Shared {
            image: image.cloned(),
            error: error.map(Error::to_string),
            repetition,
            placing: Mutex::default(),
        }))
    }

    /// Fails if its image did.
    pub(super) fn checked(self) -> Result<Self, Error> {
        match &self.0.error {
            Some(error) => Err(Error::Pattern(error.clone())),
            None => Ok(self),
        }
    }

    /// Moves, turns or scales the pattern within user space. Ignored unless it is finite.
    pub fn set_transform(&self, transform: Matrix) {
        if transform.is_finite() {
            let mut placing = self.placing();
            *placing = Placing {
                transform,
                revision: placing.revision + 1,
                ink: None,
            };
        }
    }

    pub(crate) fn image(&self) -> Option<&Image> {
        self.0.image.as_ref()
    }

    /// The pattern as it is now.
    pub(crate) fn ink(&self) -> Ink {
        let Placing { transform, ink, .. } = &mut *self.placing();
        let tiling = |image: &Image| {
            let (bitmap, wraps) = (Arc::clone(&image.bitmap), self.wraps());
            Ink::Pattern(Arc::new(Tiling {
                bitmap,
                wraps,
                transform: *transform,
            }))
        };
        ink.get_or_insert_with(|| self.image().map_or(Ink::Nothing, tiling))
            .clone()
    }

    /// Goes up with each change.
    pub(crate) fn revision(&self) -> u64 {
        self.placing().revision
    }

    pub(crate) fn to_operand(&self) -> Operand {
        Operand::Pattern(Arc::new(PatternData {
            source: self.0.image.clone().map_or(Operand::None, Operand::Image),
            repetition: self.0.repetition,
            transform: self.placing().transform,
        }))
    }

    fn placing(&self) -> MutexGuard<'_, Placing> {
        self.0
            .placing
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// What lies beside the image, and what above and below it.
    fn wraps(&self) -> [Wrap; 2] {
        match self.0.repetition {
            Repetition::Repeat => [Wrap::Repeat; 2],
            Repetition::RepeatX => [Wrap::Repeat, Wrap::Transparent],
            Repetition::RepeatY => [Wrap::Transparent, Wrap::Repeat],
            Repetition::NoRepeat => [Wrap::Transparent; 2],
        }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to_operand())
    }
}
