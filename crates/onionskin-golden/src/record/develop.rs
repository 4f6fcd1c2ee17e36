//! Stores each frame as its calls if they draw it again exactly, and otherwise as its pixels.

use onionskin::Image;
use onionskin::call::{Call, Operand};
use onionskin::internal::FrameHasher;

use super::Plan;
use crate::calls::{Encoder, Replayer};

/// The next calls of a run.
pub(super) struct Batch {
    pub calls: Vec<Call>,
    pub end: Option<FrameEnd>,
}

pub(super) enum FrameEnd {
    NoPicture,
    Picture {
        hash: u64,
        /// The canvas that it is, if the calls drew it.
        canvas: Option<u32>,
        pixels: Option<Image>,
    },
}

/// A frame's calls do not draw it, and its pixels were not given.
pub(super) struct NeedsPixels;

pub(super) struct Developer {
    pub encoder: Encoder,
    /// Why the frames from some point on could not be stored, budget aside.
    pub trouble: Option<String>,
    /// `None` once calls have proved to be of no use.
    replayer: Option<Replayer>,
    hasher: FrameHasher,
    all_are_keys: bool,
    frame: u32,
}

impl Developer {
    pub fn new(plan: &Plan) -> Self {
        Self {
            encoder: Encoder::new(plan.budget()),
            trouble: None,
            replayer: Some(Replayer::default()),
            hasher: FrameHasher::default(),
            all_are_keys: plan.all_are_keys,
            frame: 0,
        }
    }

    pub fn add(&mut self, Batch { calls, end }: Batch) -> Result<(), NeedsPixels> {
        if self.encoder.is_full() {
            return Ok(());
        }
        let is_foreign = matches!(end, Some(FrameEnd::Picture { canvas: None, .. }));
        self.replayer.take_if(|replayer| {
            is_foreign || calls.iter().any(|call| replayer.play(call).is_err())
        });
        let calls = if self.replayer.is_some() {
            &calls[..]
        } else {
            &[]
        };
        let stored = match end.map(|end| self.shown(end)).transpose()? {
            Some((shows, hash)) => self
                .encoder
                .add_frame(calls, &shows, hash)
                .map(|()| self.frame += 1),
            None => self.encoder.add_calls(calls),
        };
        self.trouble = stored
            .err()
            .map(|fault| format!("frame {} cannot be stored: {fault}", self.frame));
        Ok(())
    }

    /// What to store as the frame's picture, and that picture's hash.
    fn shown(&mut self, end: FrameEnd) -> Result<(Operand, u64), NeedsPixels> {
        let FrameEnd::Picture {
            hash,
            canvas,
            pixels,
        } = end
        else {
            return Ok((Operand::None, 0));
        };
        let redrawn = canvas.map(Operand::Canvas).filter(|canvas| {
            let picture = self.replayer.as_mut().and_then(|it| it.picture(canvas));
            picture.is_some_and(|picture| self.hasher.hash(picture) == hash)
        });
        Ok(match redrawn {
            Some(canvas) => (canvas, hash),
            None if self.all_are_keys => (Operand::None, 0),
            None => (Operand::Image(pixels.ok_or(NeedsPixels)?), hash),
        })
    }
}
