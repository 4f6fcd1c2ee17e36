//! The region that draws are cut to.

use std::sync::Arc;

use super::Mask;
use crate::{Area, FineRect, Fingerprint};

/// A rectangle and, once a path has been clipped to, a mask. Their coverages multiply.
#[derive(Clone, Debug)]
pub struct Clip {
    area: Area,
    soft: bool,
    rect: FineRect,
    mask: Option<Arc<Mask>>,
}

impl Clip {
    /// A clip that lets all of `area` through.
    pub fn new(area: Area) -> Self {
        Self {
            area,
            soft: false,
            rect: area.into(),
            mask: None,
        }
    }

    /// The pixels that anything gets through to.
    #[inline(always)]
    pub fn area(&self) -> Area {
        self.area
    }

    /// The rectangle.
    #[inline]
    pub fn rect(&self) -> FineRect {
        self.rect
    }

    /// The mask, which spans at least [`area`](Self::area).
    #[inline]
    pub fn mask(&self) -> Option<&Mask> {
        self.mask.as_deref()
    }

    /// Narrows the clip to what is also in `rect`.
    pub fn intersect_rect(&mut self, rect: FineRect) {
        self.rect = FineRect(self.rect.0.intersect(rect.0));
        self.area = self.rect.touched();
        self.soft = self.mask.is_some() || self.area != self.rect.filled();
    }

    /// Narrows the clip to what is also in `mask`, which lies within [`area`](Self::area).
    pub fn intersect_mask(&mut self, mut mask: Mask) {
        if let Some(outer) = self.mask() {
            mask.multiply(outer);
        }
        let bounds = mask.area().into();
        self.mask = Some(Arc::new(mask));
        self.intersect_rect(bounds);
    }

    /// `print` followed by this. A mask is never taken to be the same as another.
    #[inline]
    #[must_use]
    pub fn after(&self, print: Fingerprint) -> Fingerprint {
        match self.mask {
            Some(_) => Fingerprint::unique(),
            None => print.area(self.rect.0),
        }
    }

    /// Whether some pixel of the area is let through in part or not at all.
    #[inline(always)]
    pub(crate) fn is_soft(&self) -> bool {
        self.soft
    }

    pub(crate) fn leaves_whole(&self, area: Area) -> bool {
        self.mask.is_none() && self.rect.filled().intersect(area) == area
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        let address = |clip: &Self| clip.mask.as_ref().map(Arc::as_ptr);
        self.rect == other.rect && address(self) == address(other)
    }
}
